package saddle_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

func TestPickTakesTheFirstBestMoveOfTheTable(t *testing.T) {
	var games []game.Game
	for _, name := range []string{"tictactoe", "tictactoe:misere", "connect4:4x3,k=3", "kayles:4,3,misere", "examples/hexapawn.star"} {
		games = append(games, must(catalog.Open(t.Context(), name, catalog.Options{})))
	}
	for seed := range uint64(40) {
		games = append(games, loopyGame(seed, 14, false))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for number, g := range games {
		solver, table := must(saddle.NewSolver(g, saddle.Options{})), tableOf(t, g, g.Start())
		for range 100 {
			entry := table[random.IntN(len(table))]
			moves := slices.Clone(must(g.State(entry.Position)).Moves)
			if len(moves) == 0 {
				continue
			}
			random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			// Only some are named, and the rest follow as the rules list them.
			var names []string
			moves = moves[:random.IntN(len(moves)+1)]
			for _, move := range moves {
				names = append(names, move.Name)
			}
			moves = append(moves, must(g.State(entry.Position)).Moves...)
			want := moves[slices.IndexFunc(moves, func(m game.Move) bool { return slices.Contains(entry.Best, m.Name) })]
			got := must(solver.Pick(t.Context(), entry.Position, names...))
			if got.Move != want.Name || worth(got.Value) != worth(entry.Value) {
				t.Fatalf("game %d, %s: picked %+v, want %s of %+v", number, game.Describe(g, entry.Position), got, want.Name, entry)
			}
		}
		solver.Close()
	}
}

func TestPickGuessesNothing(t *testing.T) {
	g := must(catalog.Open(t.Context(), "connect4:9x9", catalog.Options{}))
	solver := must(saddle.NewSolver(g, saddle.Options{}))
	defer solver.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := solver.Pick(ctx, g.Start()); !fault.Stopped(err) || got != (saddle.MoveValue{}) {
		t.Errorf("stopped: %+v, %v", got, err)
	}
	if _, err := solver.Pick(t.Context(), must(game.ParsePosition(g, "1212121"))); !errors.Is(err, fault.ErrInput) {
		t.Errorf("no moves: %v", err)
	}
}
