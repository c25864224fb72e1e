package saddle_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/work"
)

func TestWatchAgreesWithSolve(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for _, name := range []string{
		"tictactoe", "tictactoe:4x3,misere", "connect4:5x4", "kayles:5,4", "kayles:5,3,misere",
		"examples/hexapawn.star", "examples/mu-torere.star", "examples/kayles.star", "examples/dots-and-boxes.star",
	} {
		g, err := catalog.Open(t.Context(), name, catalog.Options{})
		if err != nil {
			t.Fatal(err)
		}
		p := g.Start()
		for range 12 {
			compareWatch(t, name, g, p)
			state, _ := g.State(p)
			if state.Over() {
				break
			}
			p = state.Moves[random.IntN(len(state.Moves))].To
		}
	}
}

func compareWatch(t *testing.T, name string, g game.Game, p game.Position) {
	t.Helper()
	limits := work.Limits{Threads: 1}
	want, err := saddle.Solve(t.Context(), g, p, saddle.Options{All: true, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	got, err := saddle.Watch(t.Context(), g, p, saddle.Options{Limits: limits}, func(early saddle.Solution) {
		for i, move := range early.Moves {
			if move.Outcome != game.Unknown && move.Outcome != want.Moves[i].Outcome {
				t.Errorf("%s at %s: %s was reported as a %v", name, game.Describe(g, p), move.Move, move.Outcome)
			}
		}
	})
	if err != nil || !reflect.DeepEqual([]any{got.Value, got.Moves, got.Best}, []any{want.Value, want.Moves, want.Best}) {
		t.Errorf("%s at %s: Watch gives %+v and %v, and Solve %+v", name, game.Describe(g, p), got, err, want)
	}
}

func TestWatchPassesOverAHopelessMove(t *testing.T) {
	// O must block column 1, after which the game is far too large. Every other move loses at once.
	g, err := catalog.Open(t.Context(), "connect4:12x12", catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := game.ParsePosition(g, "1 12 1 12 1")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := saddle.Watch(ctx, g, p, saddle.Options{Limits: work.Limits{Threads: 1}}, func(early saddle.Solution) {
		if early.Moves[11].Plies != nil {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || !got.Stopped || got.Moves[0].Outcome != game.Unknown || got.Moves[11].Outcome != game.Loss {
		t.Errorf("got %+v and %v", got, err)
	}
}
