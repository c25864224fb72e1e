package saddle

import (
	"context"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/work"
)

// Options says how much of an answer is wanted. The zero value asks for the value, a best move and the line of best play.
type Options struct {
	work.Limits
	// Weak proves only who wins, which is faster.
	Weak bool
	// All also values every legal move.
	All bool
	// ValueOnly looks for no best move and no line.
	ValueOnly bool
	// Store, if set, answers what it can, and gets the answers and the costly results on the way to them.
	// The game must be [game.Identified].
	Store Store
	// WholeLine searches for as much of the line of a stored answer as the store lacks. See [Solution.PartialLine].
	WholeLine bool
	// NoBook ignores the opening book that a game comes with.
	NoBook bool
}

// Solve answers for one position of g. If the error is one that [fault.Stopped] knows, the solution holds what was proved.
func Solve(ctx context.Context, g game.Game, p game.Position, options Options) (Solution, error) {
	solver, err := NewSolver(g, options)
	if err != nil {
		return Solution{}, err
	}
	defer solver.Close()
	return solver.Solve(ctx, p)
}

// Evaluate returns only the value of p, on the scale of [game.Value]. Where Grundy values decide, a win is 1 and a loss -1.
// It is the solver to hand to package gametest.
func Evaluate(ctx context.Context, g game.Game, p game.Position) (game.Value, error) {
	solution, err := Solve(ctx, g, p, Options{ValueOnly: true})
	if solution.Outcome == game.Loss && solution.Plies == nil && solution.Score == nil {
		return -1, err
	}
	return solution.floor(), err
}

// Solver answers for many positions of one game, and keeps what it learns. It serves one caller at a time.
type Solver struct {
	game    game.Game
	options Options
	ledger  *ledger
	method  method
}

// NewSolver returns a solver for g.
func NewSolver(g game.Game, options Options) (*Solver, error) {
	if g == nil {
		return nil, fault.Input("there is no game to solve")
	}
	var err error
	if options.Limits, err = options.Resolve(); err != nil {
		return nil, err
	}
	l, err := newLedger(g, options)
	if err != nil {
		return nil, err
	}
	return &Solver{game: g, options: options, ledger: l, method: chooseMethod(g, options, l)}, nil
}

// Close gives the solver's memory back at once, without waiting for the garbage collector.
func (s *Solver) Close() {
	if s.method != nil {
		s.method.close()
		s.method = nil
	}
}

// Solve answers for one position, as the function [Solve] does.
func (s *Solver) Solve(ctx context.Context, p game.Position) (Solution, error) {
	if s.method == nil {
		return Solution{}, errClosed
	}
	var solution Solution
	before := s.method.nodes()
	err := s.fill(ctx, p, &solution)
	if solution.Stopped = fault.Stopped(err); err != nil && !solution.Stopped {
		return Solution{}, err
	}
	solution.Nodes = s.method.nodes() - before
	solution.Game, solution.Position = namesOf(s.game, p)
	return solution, err
}

// fill proves the parts of a solution in the order of their worth to a user whose time runs out.
func (s *Solver) fill(ctx context.Context, p game.Position, solution *Solution) (err error) {
	if theory, ok := s.method.(*theoryMethod); ok {
		if err = theory.fill(ctx, p, solution); err != nil || !s.options.All {
			return err
		}
	}
	state, err := s.game.State(p)
	if err != nil {
		return err
	}
	solution.Turn = state.Turn
	if s.options.All {
		solution.Moves = make([]MoveValue, len(state.Moves))
		for i, move := range state.Moves {
			solution.Moves[i].Move = move.Name
		}
	}
	stored, err := s.ledger.stored(p)
	if err != nil {
		return err
	}
	s.method.begin()
	if solution.Value, err = s.value(ctx, p, state); err != nil {
		return err
	}
	if !s.options.ValueOnly && !state.Over() && solution.Move == "" {
		if err = s.findLine(ctx, p, state, solution, stored.Exact() && !s.options.WholeLine); err != nil {
			return err
		}
	}
	if s.options.All {
		return s.valueMoves(ctx, state, solution)
	}
	return nil
}

func (s *Solver) value(ctx context.Context, p game.Position, state game.State) (Value, error) {
	if !state.Over() {
		return s.openValue(ctx, p)
	}
	value, err := finalValue(state.Result)
	if _, impartial := s.game.(game.Impartial); impartial || !s.method.measures() {
		value.Grundy = "0"
	}
	return value, err
}

// openValue values p, which is not over.
func (s *Solver) openValue(ctx context.Context, p game.Position) (Value, error) {
	record, err := s.method.prove(ctx, p)
	return record.value(err == nil && !s.options.Weak && s.method.measures()), err
}

// valueMoves values every move, once for each class of symmetric ones.
func (s *Solver) valueMoves(ctx context.Context, state game.State, solution *Solution) error {
	known := map[game.Position]Value{}
	for i, move := range state.Moves {
		after, err := s.valueOnce(ctx, move.To, known)
		solution.Moves[i].Value = after.across(move, 1)
		if s.options.Weak {
			solution.Moves[i].Plies, solution.Moves[i].Score = nil, nil
		} else if !s.method.measures() {
			solution.Moves[i].Plies = nil
		}
		if err != nil {
			return err
		}
	}
	solution.Best = []string{}
	for _, move := range solution.Moves {
		if move.floor() == solution.floor() {
			solution.Best = append(solution.Best, move.Move)
		}
	}
	return nil
}

func (s *Solver) valueOnce(ctx context.Context, p game.Position, known map[game.Position]Value) (value Value, err error) {
	class, err := game.Canonical(s.game, p)
	if err != nil {
		return value, err
	}
	if value, ok := known[class]; ok {
		return value, nil
	}
	value, err = s.valueAfterMove(ctx, p)
	known[class] = value
	return value, err
}

// valueAfterMove lets a theory judge p unlisted: the moves of every move's position may be billions.
func (s *Solver) valueAfterMove(ctx context.Context, p game.Position) (Value, error) {
	if _, judges := s.method.(*theoryMethod); judges {
		return s.openValue(ctx, p)
	}
	state, err := s.game.State(p)
	if err != nil {
		return Value{}, err
	}
	return s.value(ctx, p, state)
}
