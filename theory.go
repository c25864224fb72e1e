package saddle

import (
	"context"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/work"
)

// theoryMethod lets a game judge its own positions.
type theoryMethod struct {
	theory game.Theory
	limits work.Limits
	judged int64
}

// fill answers for p without listing its moves, of which there may be too many.
func (m *theoryMethod) fill(ctx context.Context, p game.Position, solution *Solution) error {
	m.judged++
	verdict, err := m.theory.Judge(ctx, p, m.limits)
	solution.Turn, solution.Outcome, solution.Move = verdict.Turn, verdict.Outcome, verdict.Move
	if verdict.Grundy != nil {
		solution.Grundy = verdict.Grundy.String()
	}
	if err == nil && verdict.Move == "" {
		solution.Plies = new(0)
	}
	return err
}

func (m *theoryMethod) value(ctx context.Context, p game.Position) (Value, error) {
	var solution Solution
	err := m.fill(ctx, p, &solution)
	return solution.Value, err
}

func (m *theoryMethod) bestMove(ctx context.Context, p game.Position, state game.State, _ Value) (game.Move, error) {
	verdict, err := m.theory.Judge(ctx, p, m.limits)
	if err != nil {
		return game.Move{}, err
	}
	return state.Find(verdict.Move)
}

func (m *theoryMethod) begin()         {}
func (m *theoryMethod) measures() bool { return false }
func (m *theoryMethod) nodes() int64   { return m.judged }
func (m *theoryMethod) close()         {}
