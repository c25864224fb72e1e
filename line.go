package saddle

import (
	"context"

	"github.com/saddle-solver/saddle/game"
)

// findLine sets the best move, and plays on from it where the values say how long the game lasts. The line of an answer
// that was recalled from a store ends where the store's knowledge does, since the rest could take hours to prove again.
func (s *Solver) findLine(ctx context.Context, root game.Position, rootState game.State, solution *Solution, recalled bool) error {
	var line []string
	searched := s.searcher() != nil
	p, state, seen := root, rootState, map[game.Position]bool{}
	for value := solution.Value; !state.Over() && !seen[p]; {
		seen[p] = true
		move, found, err := s.ledger.moveWorth(state.Moves, value.floor())
		switch {
		case err != nil:
		case found:
			move, err = s.moveForward(ctx, p, state.Moves, move, value)
		case recalled && len(line) > 0:
			solution.Line, solution.PartialLine = line, true
			return nil
		default:
			move, err = s.method.bestMove(ctx, p, state, value)
		}
		if err == nil {
			err = s.ledger.saveAfter(move, value)
		}
		if err != nil {
			return err
		}
		line = append(line, move.Name)
		if solution.Move = line[0]; s.options.Weak || !s.method.measures() {
			return nil
		}
		p, value = move.To, value.across(move, -1)
		if state, err = s.game.State(p); err != nil {
			return err
		}
	}
	// A store can hide from the search that its line goes round, and so never collects the points.
	if m, ok := s.method.(*graphMethod); ok && !state.Over() && solution.Outcome != game.Draw && searched {
		m.stopSearching()
		return s.findLine(ctx, root, rootState, solution, recalled)
	}
	solution.Line = line
	return nil
}

// moveForward returns best, or another best move if best could lead round in a circle.
func (s *Solver) moveForward(ctx context.Context, p game.Position, moves []game.Move, best game.Move, value Value) (game.Move, error) {
	if m, ok := s.method.(*graphMethod); ok {
		return m.moveForward(ctx, p, moves, best, value)
	}
	return best, nil
}
