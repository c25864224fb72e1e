package heaps

import (
	"context"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/saddle-solver/saddle/game"
)

// MaxListed is the most winning moves that an [Answer] lists.
const MaxListed = 100

// Answer says who wins a sum of heaps. Sizes and values are in decimal, as they can be of any length.
type Answer struct {
	Heaps  []Heap `json:"heaps"`
	Misere bool   `json:"misere"`
	// Outcome is for the player to move.
	Outcome game.Outcome `json:"outcome"`
	// Grundy is nil in misère play.
	Grundy *string `json:"grundy"`
	// WinningMoves has each split once. It is nil until the outcome is proved.
	WinningMoves []Move `json:"winning_moves"`
	// MoreMoves is true if there are more than MaxListed of them.
	MoreMoves bool `json:"more_moves"`

	misereReason string
}

// Heap is one heap of a sum.
type Heap struct {
	Size string `json:"size"`
	// Grundy is empty in misère play, and if it was not reached.
	Grundy string `json:"grundy,omitempty"`
}

// Move turns one heap into any number of others.
type Move struct {
	// Heap counts from 1.
	Heap int    `json:"heap"`
	From string `json:"from"`
	// To has no empty heaps, and the smallest first.
	To []string `json:"to"`
}

// String names the move: "2:3+4" turns heap 2 into heaps of 3 and 4, and "2:0" removes it.
func (m Move) String() string {
	return strconv.Itoa(m.Heap) + ":" + max(strings.Join(m.To, "+"), "0")
}

// add lists a winning move in the heap with this index, and reports whether to look for another.
func (a *Answer) add(index int, to []*big.Int) bool {
	if a.MoreMoves = len(a.WinningMoves) == MaxListed; !a.MoreMoves {
		a.WinningMoves = append(a.WinningMoves, Move{index + 1, a.Heaps[index].Size, decimals(to)})
	}
	return !a.MoreMoves
}

// Solve answers for a sum of heaps in normal play, where a player with no move loses.
// With an error that fault.Stopped knows, the answer holds what was proved.
func (r *Rules) Solve(ctx context.Context, heaps []*big.Int, options Options) (Answer, error) {
	return r.solve(ctx, heaps, false, options)
}

// SolveMisere is Solve for misère play, where a player with no move wins. Nim is solved by theory,
// and any other game by a search.
func (r *Rules) SolveMisere(ctx context.Context, heaps []*big.Int, options Options) (Answer, error) {
	return r.solve(ctx, heaps, true, options)
}

func (r *Rules) solve(ctx context.Context, heaps []*big.Int, misere bool, options Options) (Answer, error) {
	if err := checkHeaps(heaps); err != nil {
		return Answer{}, err
	}
	answer := Answer{Heaps: make([]Heap, len(heaps)), Misere: misere}
	for i, heap := range heaps {
		answer.Heaps[i].Size = heap.String()
	}
	err := r.begin(ctx, &options)
	if err != nil {
		return answer, err
	}
	defer r.end()
	switch {
	case r.isNim():
		solveNim(heaps, &answer)
	case misere:
		err = searchMisere(ctx, r.kind, heaps, options, &answer)
	default:
		err = r.solveByValues(ctx, heaps, options, &answer)
	}
	if answer.Outcome != game.Unknown && answer.WinningMoves == nil {
		answer.WinningMoves = []Move{}
	}
	return answer, err
}

func (r *Rules) solveByValues(ctx context.Context, heaps []*big.Int, options Options, answer *Answer) error {
	standIns, sum := make([]standIn, len(heaps)), 0
	for i, heap := range heaps {
		if err := r.kind.learn(ctx, standInFor(heap, 1).size, options); err != nil {
			return err
		}
		standIns[i] = standInFor(heap, max(r.provedPeriod().Length, 1))
		value := r.kind.value(standIns[i].size)
		answer.Heaps[i].Grundy = strconv.Itoa(value)
		sum ^= value
	}
	answer.Outcome, answer.Grundy = winIf(sum != 0), new(strconv.Itoa(sum))
	if sum == 0 {
		return nil
	}
	for i, heap := range standIns {
		if err := ctx.Err(); err != nil {
			return err
		}
		moves, err := r.movesTo(heap.size, r.kind.value(heap.size)^sum)
		if err != nil {
			return err
		}
		for parts := range moves {
			if !answer.add(i, heap.restore(parts)) {
				return nil
			}
		}
	}
	return nil
}

// movesTo lists the moves of a learnt heap that leave this value.
func (r *Rules) movesTo(heap, value int) (iter.Seq[[]int], error) {
	wanted := func(parts []int) bool { return valueOf(r.kind, parts) == value }
	if t, ok := r.kind.(*table); ok {
		return t.movesWhere(heap, wanted, t.values.Period()), nil
	}
	moves, err := r.kind.moves(heap)
	return func(yield func([]int) bool) {
		for parts := range moves {
			if wanted(parts) && !yield(parts) {
				return
			}
		}
	}, err
}
