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
	ledger *ledger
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
	} else if err == nil {
		err = m.ledger.save(p, Record{Bounds: boundsOf(solution.Outcome), Grundy: solution.Grundy, Nodes: 1})
	}
	return err
}

func (m *theoryMethod) prove(ctx context.Context, p game.Position) (Record, error) {
	if stored, err := m.ledger.load(p); err != nil || stored.Grundy != "" {
		return stored, err
	}
	var solution Solution
	err := m.fill(ctx, p, &solution)
	return Record{Bounds: boundsOf(solution.Outcome), Grundy: solution.Grundy, Nodes: 1}, err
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
