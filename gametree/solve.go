package gametree

import (
	"context"
	"fmt"
	"iter"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/tree"
	"github.com/saddle-solver/saddle/work"
)

// Options says what [Solve] reports. The zero value solves the whole tree.
type Options struct {
	work.Limits
	// Depth, if set, cuts the solved tree there. Under perfect information each cut keeps its exact value.
	Depth *int
	// Steps asks for the trace of alpha-beta.
	Steps bool
	// Order asks for a traversal.
	Order Order
}

// Solve measures a tree and, if it is a game, solves it. A game that no method fits is no error: see [Solution.Unsolved].
// If the error is one that [fault.Stopped] knows, the solution holds what was proved.
func Solve(ctx context.Context, g *Game, options Options) (Solution, error) {
	if g == nil || g.Root == nil {
		return Solution{}, fault.Input("there is no tree to solve")
	}
	if err := checkDepth(options.Depth); err != nil {
		return Solution{}, err
	}
	s := Solution{Game: g, Players: g.Players}
	err := s.fill(ctx, options)
	if s.Stopped = fault.Stopped(err); err != nil && !s.Stopped {
		return Solution{}, err
	}
	return s, err
}

func checkDepth(depth *int) error {
	if depth != nil && *depth < 0 {
		return fault.Input("a depth of %d: give 0 or more", *depth)
	}
	return nil
}

func (s *Solution) fill(ctx context.Context, options Options) error {
	facts, err := s.survey(ctx, options.Limits)
	if err != nil {
		return err
	}
	err = s.solve(ctx, facts, options.Limits)
	if options.Depth != nil && *options.Depth < s.Height {
		s.cut(*options.Depth)
	}
	if err != nil {
		return err
	}
	if s.inducted() {
		s.findLine()
	}
	if s.Method == Minimax {
		err = s.alphaBeta(ctx, options.Steps)
	} else if options.Steps {
		err = fault.Input("there are no steps to show: alpha-beta needs a game of two players, " +
			"with perfect information and payoffs of a constant sum")
	}
	if err == nil && options.Order != "" {
		s.Order, err = s.traverse(options.Order)
	}
	return err
}

func (s *Solution) solve(ctx context.Context, facts facts, limits work.Limits) error {
	switch players := len(s.Players); {
	case players == 0:
	case facts.unvalued:
		s.Unsolved = "it is cut short at a node that has no value"
	case !facts.hidden:
		return s.induct(ctx)
	case players != 2:
		s.Unsolved = fmt.Sprintf("games of imperfect information are solved for two players, and this one has %d", players)
	default:
		return s.solveHidden(ctx, limits)
	}
	return nil
}

func (s *Solution) solveHidden(ctx context.Context, limits work.Limits) error {
	form, err := s.sequenceForm(ctx)
	if err != nil {
		return err
	}
	for player, forgets := range form.forgets {
		if forgets {
			s.Forgetful = append(s.Forgetful, s.Game.PlayerName(player))
		}
	}
	if s.ConstantSum && s.Forgetful == nil {
		return s.solveSequenceForm(ctx, form, limits)
	}
	return s.solveStrategicForm(ctx, form, limits)
}

func (s *Solution) settle(method Method, payoffs []Number) {
	s.Method, s.Payoffs, s.Value = method, s.Game.AllPayoffs(payoffs), new(payoffs[0])
}

// inducted reports whether every node has a value and a best child.
func (s *Solution) inducted() bool { return s.Method == Minimax || s.Method == BackwardInduction }

// note is what is known of one node. Notes stand apart from the tree, whose subtrees may be shared.
type note struct {
	payoffs []Number // as the game lists them, and with all the outcomes above the node
	end     int32    // the first node past this one's subtree
	best    int32    // the index of the best child
}

// spot is a node with its number in pre-order, from 0.
type spot struct {
	*tree.Tree[Node]
	id int
}

func (s *Solution) root() spot { return spot{s.Game.Root, 0} }

// children yields the children that are present, with their indexes.
func (s *Solution) children(at spot) iter.Seq2[int, spot] {
	return func(yield func(int, spot) bool) {
		id := at.id + 1
		for i, child := range at.Children {
			if child == nil {
				continue
			}
			if !yield(i, spot{child, id}) {
				return
			}
			id = int(s.notes[id].end)
		}
	}
}

func (s *Solution) child(at spot, index int) (found spot) {
	for i, child := range s.children(at) {
		if i == index {
			return child
		}
	}
	return found
}

// numbered is [tree.Tree.Walk] with each node's number in pre-order.
func numbered(root *tree.Tree[Node]) iter.Seq2[int, tree.Visit[Node]] {
	return func(yield func(int, tree.Visit[Node]) bool) {
		var path []int
		next := 0
		for visit := range root.Walk() {
			if !visit.Leaving {
				path = append(path[:visit.Depth], next)
				next++
			}
			if !yield(path[visit.Depth], visit) {
				return
			}
		}
	}
}
