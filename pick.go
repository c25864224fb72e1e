package saddle

import (
	"context"
	"errors"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/graph"
	"github.com/saddle-solver/saddle/internal/search"
)

// Pick returns the first of the best moves of p in an order of preference, which lists all its legal moves.
//
// It is made for play against the clock. It proves a move that keeps the outcome, then a best move, and only then
// which best move comes first. If the error is one that [fault.Stopped] knows, the result is the latest of those
// that it reached, and may have an outcome but no move.
func (s *Solver) Pick(ctx context.Context, p game.Position, preferred []game.Move) (MoveValue, error) {
	if s.method == nil {
		return MoveValue{}, errors.New("the solver is closed")
	}
	if len(preferred) == 0 {
		return MoveValue{}, fault.Input("there is no move to pick")
	}
	s.method.begin()
	state := game.State{Moves: preferred}
	picked, err := s.keepOutcome(ctx, p, state)
	if err != nil {
		return picked, err
	}
	value, err := s.method.value(ctx, p)
	if err != nil {
		return picked, err
	}
	best, err := s.method.bestMove(ctx, p, state, value)
	if err != nil {
		return picked, err
	}
	best, err = s.firstOfEquals(ctx, preferred, best, value)
	if m, ok := s.method.(*graphMethod); ok && err == nil && value.Score != nil && *value.Score > 0 {
		best, err = m.moveForward(ctx, p, preferred, best)
	}
	return MoveValue{best.Name, value}, err
}

// firstOfEquals returns the first of the moves that is as good as best, or best itself with an error.
func (s *Solver) firstOfEquals(ctx context.Context, moves []game.Move, best game.Move, value Value) (game.Move, error) {
	for _, move := range moves {
		if move == best {
			break
		}
		if keeps, err := s.keeps(ctx, move, value); err != nil {
			return best, err
		} else if keeps {
			return move, nil
		}
	}
	return best, nil
}

// moveForward keeps a player who is ahead on points from going round in circles, each move as good as the last.
// Only retrograde analysis knows which of them get nearer the end, so it takes over if the best move can lead back to p.
func (m *graphMethod) moveForward(ctx context.Context, p game.Position, moves []game.Move, best game.Move) (game.Move, error) {
	if m.search != nil {
		if back, err := m.leadsTo(best.To, p); err != nil || !back {
			return best, err
		}
		m.givesUp(graph.ErrUnsearchable)
	}
	forward, err := m.retrograde.BestMove(ctx, p, moves)
	if err != nil {
		return best, err
	}
	return forward, nil
}

// leadsTo follows only the moves that the search has listed, which hold any circle that its choices could close.
func (m *graphMethod) leadsTo(from, to game.Position) (bool, error) {
	start, err := m.graph.Vertex(from)
	if err != nil {
		return false, err
	}
	goal, err := m.graph.Vertex(to)
	if err != nil {
		return false, err
	}
	seen := make([]bool, m.graph.Len())
	seen[start] = true
	for stack := []graph.Vertex{start}; len(stack) > 0 && !seen[goal]; {
		edges := m.graph.Edges(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		for _, edge := range edges {
			if !seen[edge.To()] {
				seen[edge.To()], stack = true, append(stack, edge.To())
			}
		}
	}
	return seen[goal], nil
}

// keepOutcome finds who wins, and a move that holds a win or a draw, where that is quicker than finding the value.
func (s *Solver) keepOutcome(ctx context.Context, p game.Position, state game.State) (MoveValue, error) {
	m := s.searcher()
	if m == nil {
		return MoveValue{}, nil
	}
	inquiry, err := m.engine.Ask(p)
	if err == nil {
		err = m.findOutcome(ctx, p, inquiry)
	}
	if err != nil {
		return MoveValue{}, s.searchError(err)
	}
	kept := MoveValue{Value: Value{Outcome: inquiry.Outcome()}}
	if kept.Outcome == game.Loss {
		return kept, nil
	}
	move, err := m.bestMove(ctx, p, state, kept.Value)
	if err == nil {
		kept.Move = move.Name
	}
	return kept, s.searchError(err)
}

// keeps reports whether a move is worth value, which no move betters. The search need not value the move to tell.
func (s *Solver) keeps(ctx context.Context, move game.Move, value Value) (bool, error) {
	if m := s.searcher(); m != nil && value.floor() > game.Lost {
		least, _, err := m.try(ctx, &candidate{move: move}, value.floor(), search.Unlimited)
		if err == nil || s.searchError(err) != nil {
			return least >= value.floor(), err
		}
	}
	after, err := s.valueOnce(ctx, move.To, map[game.Position]Value{})
	if after = after.across(move, 1); value.Plies == nil && value.Score == nil {
		return after.Outcome == value.Outcome, err
	}
	return after.floor() == value.floor(), err
}

// searcher returns the search that the solver is using, if any.
func (s *Solver) searcher() *searchMethod {
	switch m := s.method.(type) {
	case *searchMethod:
		return m
	case *graphMethod:
		return m.search
	}
	return nil
}

// searchError returns err, unless it only means that another method must take over from the search.
func (s *Solver) searchError(err error) error {
	if m, ok := s.method.(*graphMethod); ok && m.givesUp(err) {
		return nil
	}
	return err
}

// Before returns the value of a move for the player who makes it, given v, the value of the position that it leads to.
func (v Value) Before(move game.Move) Value { return v.across(move, 1) }
