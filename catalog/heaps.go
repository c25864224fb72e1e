package catalog

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/heaps"
	"github.com/saddle-solver/saddle/rules"
	"github.com/saddle-solver/saddle/work"
)

var heapsFamily = family{
	examples: []string{"nim:3,4,5", "kayles:10,7"},
	knows:    heaps.Knows,
	open:     func(_ context.Context, name string, _ work.Limits) (game.Game, error) { return heaps.ParseGame(name) },
}

// OpenHeaps returns the heap game with this name, which has no heaps in it: one that [heaps.Parse] knows, or an
// impartial rules file whose position is one integer. The context and the limits bound the code of a rules file.
func OpenHeaps(ctx context.Context, name string, limits work.Limits) (*heaps.Rules, error) {
	if !rulesFamily.knows(name) {
		return heaps.Parse(name)
	}
	g, err := rulesFamily.open(ctx, name, limits)
	if err != nil {
		return nil, err
	}
	impartial, ok := g.(game.Impartial)
	if !ok {
		return nil, fault.Input("%s is no heap game: it needs the line impartial = True", name)
	}
	file := heapFile{game: impartial, name: name}
	if _, err := file.heapsOf(g.Start()); err != nil {
		return nil, err
	}
	file.checkEmptyHeap = sync.OnceValue(func() error {
		state, err := g.State(rules.IntegerPosition(0))
		if err == nil && !state.Over() {
			err = fault.Input("%s is no heap game: position 0 is the empty heap, and must have no moves", name)
		}
		return err
	})
	return heaps.New(name, file.moves), nil
}

// heapFile reads a rules file as a heap game.
type heapFile struct {
	game game.Impartial
	name string
	// checkEmptyHeap waits until a move leaves 0, since a game of divisors, say, need not make sense there.
	checkEmptyHeap func() error
}

func (f heapFile) moves(heap int) ([][]int, error) {
	state, err := game.NamelessState(f.game, rules.IntegerPosition(int64(heap)))
	// The rules need not make sense at 0, where a game of divisors, say, fails or stays put. But a game may also count up from it.
	staysAtZero := func(move game.Move) bool {
		n, ok := rules.Integer(move.To)
		return ok && n == 0
	}
	if heap == 0 && (errors.Is(err, fault.ErrInput) || slices.ContainsFunc(state.Moves, staysAtZero)) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	moves := make([][]int, len(state.Moves))
	for i, move := range state.Moves {
		if moves[i], err = f.heapsOf(move.To); err != nil {
			return nil, err
		}
		if slices.Contains(moves[i], 0) && f.checkEmptyHeap() != nil {
			return nil, f.checkEmptyHeap()
		}
	}
	return moves, nil
}

func (f heapFile) heapsOf(p game.Position) ([]int, error) {
	parts, err := f.game.Parts(p)
	if err != nil {
		return nil, err
	}
	sizes := make([]int, len(parts))
	for i, part := range parts {
		size, ok := rules.Integer(part)
		if sizes[i] = int(size); !ok || int64(sizes[i]) != size {
			return nil, fault.Input("%s is no heap game: the position %.80s is not one integer of 64 bits", f.name, game.Describe(f.game, part))
		}
	}
	return sizes, nil
}
