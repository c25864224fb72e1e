package player

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// guessShare is the part of the move time that is kept for a guess, in case the proof fails.
const guessShare = 4

// perfect keeps its solver from move to move, so what it proved earlier speeds up the rest of the game.
type perfect struct {
	game    game.Game
	options Options
	solver  *saddle.Solver // nil until it is needed
	timer   *timer         // likewise
}

func (f *perfect) Choose(ctx context.Context, p game.Position, random *rand.Rand) (Choice, error) {
	state, err := openState(f.game, p)
	if err != nil {
		return Choice{}, err
	}
	state.Moves = shuffled(state.Moves, random)
	moveTime, cancel := context.WithTimeout(ctx, f.options.MoveTime)
	defer cancel()

	proved, err := f.prove(moveTime, p, state.Moves)
	choice := Choice{Move: proved.Move, Value: proved.Value, CutShort: err != nil}
	if err != nil && !fault.Stopped(err) {
		return Choice{}, err
	}
	if choice.Move == "" {
		choice.Unproved = true
		if choice.Move, choice.Depth, err = guess(moveTime, f.game, state.Moves); err != nil {
			return Choice{}, err
		}
		if choice.Outcome != game.Loss { // only a loss holds for whichever move is played
			choice.Value = saddle.Value{}
		}
	}
	return choice, ctx.Err()
}

// prove picks the first best move, as far as its share of the time and memory allows.
func (f *perfect) prove(ctx context.Context, p game.Position, moves []game.Move) (picked saddle.MoveValue, err error) {
	ctx, cancel := context.WithTimeout(ctx, f.options.MoveTime-f.options.MoveTime/guessShare)
	defer cancel()
	if f.solver == nil {
		options := saddle.Options{Limits: f.options.Limits, Store: f.options.Store, NoBook: f.options.NoBook}
		options.Memory -= options.Memory / timerShare
		if f.solver, err = saddle.NewSolver(f.game, options); err != nil {
			return picked, err
		}
	}
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.Name
	}
	picked, err = f.solver.Pick(ctx, p, names...)
	switch {
	case errors.Is(err, fault.ErrBudget):
		f.Close() // a full solver would fail on the later, smaller positions too
	case err == nil && picked.Plies == nil && picked.Score == nil && picked.Outcome != game.Draw:
		return f.hurry(ctx, p, moves, picked)
	}
	return picked, err
}

func (f *perfect) Close() {
	if f.solver != nil {
		f.solver.Close()
	}
	f.solver, f.timer = nil, nil
}
