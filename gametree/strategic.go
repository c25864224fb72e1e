package gametree

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/work"
)

// The largest [StrategicForm] that is solved.
const (
	// MaxPlans is the most reduced pure strategies of one player.
	MaxPlans = 4_096
	// MaxCells is the most pairs of them.
	MaxCells = 65_536
)

// plan is a reduced pure strategy: for each of a player's sets, a move, or unreached where it has no choice.
type plan []int32

const unreached = -1

// maxPlanEntries keeps the plans of a player with very many sets within 64 MiB.
const maxPlanEntries = 16 << 20

func (s *Solution) solveStrategicForm(ctx context.Context, form *sequenceForm, limits work.Limits) error {
	var plans [2][]plan
	for player := range plans {
		p := planner{Solution: s, ctx: ctx, form: form, player: player, current: slices.Repeat(plan{unreached}, len(form.sets[player]))}
		if p.extend(&agenda{at: s.root()}, 1) {
			plans[player] = p.plans
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if cells := len(plans[0]) * len(plans[1]); cells == 0 || cells > MaxCells {
		s.Unsolved = s.whyTooLarge()
		return nil
	}
	table, err := s.tabulate(ctx, form, plans)
	if err != nil {
		return err
	}
	result, err := matrix.Solve(ctx, table, matrix.Options{Limits: limits})
	if err != nil {
		return err
	}
	s.adopt(form, plans, result.Equilibria[0])
	return nil
}

func (s *Solution) whyTooLarge() string {
	reason := "its payoffs have no constant sum"
	if s.Forgetful != nil {
		reason = "it lacks perfect recall"
	}
	return fmt.Sprintf("%s, so it needs its reduced strategic form, which is past the limit of %s, or %s for one player",
		reason, text.Count(MaxCells, "cell"), text.Count(MaxPlans, "plan"))
}

// agenda lists the nodes that a plan has yet to answer for. Branches of the planning share its tail.
type agenda struct {
	at   spot
	rest *agenda
}

type planner struct {
	*Solution
	ctx     context.Context
	form    *sequenceForm
	player  int
	current plan
	plans   []plan
}

// extend lists every way to complete the current plan, and reports false if there are too many.
// Each of the forks on the way here stands for at least one plan.
func (p *planner) extend(todo *agenda, forks int) bool {
	if forks > MaxPlans || p.ctx.Err() != nil {
		return false
	}
	todo, open := p.advance(todo)
	if open == nil {
		p.plans = append(p.plans, slices.Clone(p.current))
		return len(p.plans) <= MaxPlans && len(p.plans)*len(p.current) <= maxPlanEntries
	}
	for move := range open.moves {
		if p.current[open.index] = int32(move); !p.extend(todo, forks+1) {
			return false
		}
	}
	p.current[open.index] = unreached
	return true
}

// advance follows the current plan until it meets a set with a choice to make.
func (p *planner) advance(todo *agenda) (*agenda, *infoSet) {
	for todo != nil {
		at := todo.at
		set := p.form.setAt[at.id]
		switch {
		case set == nil || set.Player != p.player || set.moves == 1:
			todo = todo.rest
			for _, child := range p.children(at) {
				todo = &agenda{child, todo}
			}
		case p.current[set.index] == unreached:
			return todo, set
		default:
			todo = &agenda{p.child(at, int(p.current[set.index])), todo.rest}
		}
	}
	return nil, nil
}

func (s *Solution) tabulate(ctx context.Context, form *sequenceForm, plans [2][]plan) (*matrix.Game, error) {
	var tables [2]*matrix.Table
	for player := range tables {
		var err error
		if tables[player], err = matrix.NewTable(len(plans[0]), len(plans[1])); err != nil {
			return nil, err
		}
	}
	chances := make([]Number, s.Nodes)
	for _, end := range form.endings {
		chances[end.id] = end.chance
	}
	for row, first := range plans[0] {
		for column, second := range plans[1] {
			payoffs := make([]Number, 2)
			for leaf := range s.playOut(form, [2]plan{first, second}) {
				if err := cmp.Or(ctx.Err(), addScaled(payoffs, chances[leaf], s.Game.AllPayoffs(s.notes[leaf].payoffs))); err != nil {
					return nil, err
				}
			}
			tables[0].Set(row, column, payoffs[0].Rat())
			tables[1].Set(row, column, payoffs[1].Rat())
		}
	}
	return &matrix.Game{Row: tables[0], Column: tables[1]}, nil
}

// playOut yields the leaves that two plans can lead to.
func (s *Solution) playOut(form *sequenceForm, plans [2]plan) iter.Seq[int] {
	return func(yield func(int) bool) {
		for todo := []spot{s.root()}; len(todo) > 0; {
			at := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if at.IsLeaf() && !yield(at.id) {
				return
			}
			set := form.setAt[at.id]
			for move, child := range s.children(at) {
				if set == nil || set.moves == 1 || int(plans[set.Player][set.index]) == move {
					todo = append(todo, child)
				}
			}
		}
	}
}

// adopt states an equilibrium in the game's terms. With perfect recall it is also behaviour, by Kuhn's theorem.
func (s *Solution) adopt(form *sequenceForm, plans [2][]plan, equilibrium matrix.Equilibrium) {
	s.settle(StrategicForm, []Number{FromRat(equilibrium.Payoffs[0]), FromRat(equilibrium.Payoffs[1])})
	var weights [2][]Number
	for player, mix := range [2][]*big.Rat{equilibrium.Row, equilibrium.Column} {
		weights[player] = make([]Number, form.sequences[player])
		for i, probability := range mix {
			if probability.Sign() == 0 {
				continue
			}
			used := Plan{Player: player + 1, Choices: []Choice{}, Probability: FromRat(probability)}
			for _, set := range form.sets[player] {
				if move := int(plans[player][i][set.index]); move != unreached {
					used.Choices = append(used.Choices, Choice{int(set.Number), set.Name, set.moveName(move)})
					weights[player][set.first+move] = weights[player][set.first+move].add(used.Probability)
				}
			}
			s.Plans = append(s.Plans, used)
		}
	}
	if s.Forgetful == nil {
		s.behave(form, func(player, sequence int) Number { return weights[player][sequence] })
	}
}
