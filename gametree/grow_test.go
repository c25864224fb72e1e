package gametree_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/gametree"
	"github.com/saddle-solver/saddle/tree"
)

func grow(t *testing.T, rules game.Game, options gametree.GrowOptions) gametree.Solution {
	g, err := gametree.Grow(background, rules, rules.Start(), options)
	if err != nil {
		t.Fatal(err)
	}
	return solve(t, g, gametree.Options{})
}

func open(t *testing.T, name string) game.Game {
	rules, err := catalog.Open(background, name, catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestTicTacToeHasItsKnownSize(t *testing.T) {
	rules := open(t, "tictactoe")
	if s := grow(t, rules, gametree.GrowOptions{}); s.Shape != (tree.Shape{Nodes: 549946, Leaves: 255168, Height: 9}) || s.Value.Sign() != 0 {
		t.Errorf("got %+v, worth %v", s.Shape, s.Value)
	}
	if s := grow(t, rules, gametree.GrowOptions{MergeSymmetric: true, Depth: new(2)}); s.Nodes != 1+3+12 {
		t.Errorf("%d nodes up to symmetry, want 3 openings and 12 replies", s.Nodes)
	}
}

// coins is a game of points: take 1 or 2 of the coins, and move again after taking 2 from an odd number.
func coins() game.Game {
	type position struct{ left, lead int }
	return game.New(game.Rules[position]{
		Start: position{left: 8},
		Moves: func(p position, player game.Player) (choices []game.Choice[position]) {
			for take := 1; take <= min(2, p.left); take++ {
				to := position{p.left - take, p.lead + take*(1-2*int(player))}
				choices = append(choices, game.Choice[position]{To: to, Again: take == 2 && p.left%2 == 1})
			}
			return choices
		},
		Result: func(p position, player game.Player) (result game.Result) {
			if p.left == 0 {
				result = game.Scored(p.lead * (1 - 2*int(player)))
			}
			return result
		},
	})
}

func TestCutsHoldTheValuesOfTheWholeTree(t *testing.T) {
	for _, rules := range []game.Game{open(t, "tictactoe:3x2,k=2"), open(t, "tictactoe:3x2,k=3,misere"), open(t, "connect4:3x3,k=3"), coins()} {
		whole := grow(t, rules, gametree.GrowOptions{})
		for depth := range 5 {
			options := gametree.Options{Depth: &depth}
			want := tree.Map(solve(t, whole.Game, options).Tree(), firstPayoff)
			got := tree.Map(grow(t, rules, gametree.GrowOptions{Depth: &depth}).Tree(), firstPayoff)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs at depth %d", whole.Game.Title, depth)
			}
		}
	}
}

func firstPayoff(note gametree.Note) string { return note.Payoffs[0].String() }

func TestEndlessPlayNeedsADepth(t *testing.T) {
	endless := game.New(game.Rules[int]{Moves: func(n int, _ game.Player) []game.Choice[int] {
		return []game.Choice[int]{{To: (n + 1) % 3}, {To: (n + 2) % 3}}
	}})
	if _, err := gametree.Grow(background, endless, endless.Start(), gametree.GrowOptions{}); !errors.Is(err, fault.ErrInput) {
		t.Errorf("got %v, want a refusal", err)
	}
	if s := grow(t, endless, gametree.GrowOptions{Depth: new(3)}); s.Nodes != 15 || s.Value.Sign() != 0 {
		t.Errorf("%d nodes worth %v, want 15 and a draw", s.Nodes, s.Value)
	}
}

func TestAStoppedSolveHasNoValue(t *testing.T) {
	ctx, cancel := context.WithCancel(background)
	cancel()
	s, err := gametree.Solve(ctx, grow(t, coins(), gametree.GrowOptions{}).Game, gametree.Options{})
	if !errors.Is(err, context.Canceled) || !s.Stopped || s.Value != nil {
		t.Errorf("got %+v, %v", s, err)
	}
}
