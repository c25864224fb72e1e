package gametree_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/gametree"
	"github.com/saddle-solver/saddle/gametree/nested"
)

// payoffs is a plain game tree: a leaf if it has no items.
type payoffs struct {
	value int
	items []payoffs
}

func drawPayoffs(t *rapid.T, depth int) payoffs {
	if depth == 0 || rapid.IntRange(0, 5).Draw(t, "stop") == 5 {
		return payoffs{value: rapid.IntRange(-4, 4).Draw(t, "payoff")}
	}
	var p payoffs
	for range rapid.IntRange(1, 3).Draw(t, "branches") {
		p.items = append(p.items, drawPayoffs(t, depth-1))
	}
	return p
}

func (p payoffs) String() string {
	if p.items == nil {
		return fmt.Sprint(p.value)
	}
	return strings.ReplaceAll(fmt.Sprint(p.items), " ", ",")
}

// minimax appends every node's value in pre-order, and returns the root's.
func (p payoffs) minimax(sign int, values *[]int) int {
	at, best := len(*values), p.value
	*values = append(*values, 0)
	for i, item := range p.items {
		if value := item.minimax(-sign, values); i == 0 || sign*value > sign*best {
			best = value
		}
	}
	(*values)[at] = best
	return best
}

// negamax is alpha-beta in its other textbook form. It appends, for each leaf, whether it is evaluated.
func (p payoffs) negamax(sign, alpha, beta int, live bool, evaluated *[]bool) int {
	if p.items == nil {
		*evaluated = append(*evaluated, live)
		return sign * p.value
	}
	best := -math.MaxInt
	for _, item := range p.items {
		if value := -item.negamax(-sign, -beta, -max(alpha, best), live, evaluated); live {
			best = max(best, value)
		}
		live = live && best < beta
	}
	return best
}

type fataler interface{ Fatal(...any) }

func solveNested(t fataler, source string, minimize bool, options gametree.Options) gametree.Solution {
	g, err := nested.Read(background, strings.NewReader(source), nested.Options{Minimize: minimize})
	if err != nil {
		t.Fatal(err)
	}
	return solve(t, g, options)
}

func solve(t fataler, g *gametree.Game, options gametree.Options) gametree.Solution {
	solution, err := gametree.Solve(background, g, options)
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func TestMinimaxAndPruningMatchTheTextbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, sign := drawPayoffs(t, 5), rapid.SampledFrom([]int{1, -1}).Draw(t, "sign")
		s := solveNested(t, p.String(), sign < 0, gametree.Options{Steps: true})
		var values, skipped, pruned []int
		var evaluated []bool
		p.minimax(sign, &values)
		p.negamax(sign, -math.MaxInt, math.MaxInt, true, &evaluated)
		for note := range s.Tree().PreOrder() {
			if note.Payoffs[0].Cmp(gametree.FromInt(int64(values[note.ID]))) != 0 || note.Played && (note.Pruned || values[note.ID] != values[0]) {
				t.Fatalf("%v: node %+v should be worth %d", p, note, values[note.ID])
			}
		}
		for i, live := range evaluated {
			if !live {
				skipped = append(skipped, i+1)
			}
		}
		for _, leaf := range s.Pruned {
			pruned = append(pruned, leaf.Number)
		}
		if !slices.Equal(pruned, skipped) || *s.AlphaBetaLeaves != len(evaluated)-len(skipped) {
			t.Fatalf("%v: pruned %v after %d leaves, want %v", p, pruned, *s.AlphaBetaLeaves, skipped)
		}
		checkTrace(t, s, values)
	})
}

// checkTrace requires that each returned value is what it claims to be, and that the steps account for every leaf.
func checkTrace(t *rapid.T, s gametree.Solution, values []int) {
	leaves := 0
	for _, step := range s.Steps {
		leaves += step.SkippedLeaves
		switch step.Kind {
		case gametree.Evaluate:
			leaves++
		case gametree.Return:
			excess := step.Value.Cmp(gametree.FromInt(int64(values[step.Node])))
			if excess > 0 && step.Bound != gametree.AtMost || excess < 0 && step.Bound != gametree.AtLeast {
				t.Fatalf("%+v, but the node is worth %d", step, values[step.Node])
			}
		}
	}
	if leaves != s.Leaves {
		t.Fatalf("the steps cover %d of %d leaves", leaves, s.Leaves)
	}
}

func TestCuttingKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source, depth := drawPayoffs(t, 5).String(), rapid.IntRange(0, 5).Draw(t, "depth")
		whole, cut := solveNested(t, source, false, gametree.Options{}), solveNested(t, source, false, gametree.Options{Depth: &depth})
		again := solve(t, cut.Game, gametree.Options{})
		if cut.Height != min(depth, whole.Height) || cut.Value.Cmp(*whole.Value) != 0 || again.Value.Cmp(*whole.Value) != 0 {
			t.Fatalf("%s at depth %d: height %d, values %v and %v, want %v", source, depth, cut.Height, cut.Value, again.Value, whole.Value)
		}
	})
}

func TestChanceAveragesAndUsesNoTurn(t *testing.T) {
	for source, want := range map[string]string{
		"[chance, 1/2: 3, 1/2: [4, 5]]":                "4",
		"[[chance, 1/2: 3, 1/2: [4, 5]], 2]":           "7/2",
		"[9, [[chance, 0.1: [1, 100], 0.9: 10], 20]]":  "19",
		"[chance, 1: [chance, 1/3: 1e30, 2/3: -5e29]]": "0",
	} {
		if got := solveNested(t, source, false, gametree.Options{}).Value.String(); got != want {
			t.Errorf("%s is worth %s, want %s", source, got, want)
		}
	}
}

func TestADeepTreeIsSolved(t *testing.T) {
	const depth = 100_000
	source := strings.Repeat("[", depth) + "7" + strings.Repeat("]", depth)
	if s := solveNested(t, source, false, gametree.Options{}); s.Height != depth || s.Value.String() != "7" || !s.MoreLine {
		t.Errorf("height %d and value %v", s.Height, s.Value)
	}
}

func TestSwellingValuesAreRefused(t *testing.T) {
	const depth = 300
	source := strings.Repeat("[chance, 0.999999999: 0, 1e-9: ", depth) + "1" + strings.Repeat("]", depth)
	g, err := nested.Read(background, strings.NewReader(source), nested.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err = gametree.Solve(background, g, gametree.Options{}); !errors.Is(err, fault.ErrInput) {
		t.Errorf("got %v, want a refusal", err)
	}
}
