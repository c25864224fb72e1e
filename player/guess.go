package player

import (
	"context"
	"math"
	"slices"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

const (
	deepestGuess = 200
	// certain is beyond any estimate, and small enough that a float64 tells a win from one a move later.
	certain = 1e12
	// orderEntry is about the bytes that the move order takes for a position, beside the position itself.
	orderEntry = 64
)

// guesser is an alpha-beta search to a fixed depth, on the game's estimate. With no estimate, every unfinished game is level.
type guesser struct {
	game      game.Game
	estimator game.Estimator // nil if the game is not one
	// favourite holds the index of each position's best move so far, which the next, deeper search tries first.
	favourite map[game.Position]int
	room      int64
	guessed   bool // the latest search left some line unfinished
}

// guess deepens the search until the context ends, and returns its best move and the depth that it finished.
// Of equal moves it takes the first.
func guess(ctx context.Context, g game.Game, state game.State, memory int64) (move string, depth int, err error) {
	s := &guesser{game: g, favourite: map[game.Position]int{}, room: memory, guessed: true}
	s.estimator, _ = g.(game.Estimator)
	moves := slices.Clone(state.Moves)
	// The first search runs even if the time is up, so that a win in one is never missed.
	for within := context.WithoutCancel(ctx); s.guessed && depth < deepestGuess; within = ctx {
		s.guessed = false
		best, worth, err := s.bestOf(within, moves, 0, depth+1, math.Inf(-1), math.Inf(1))
		// A search that was stopped had begun with the best move so far, so its own best is no worse.
		found := moves[best]
		moves = slices.Insert(slices.Delete(moves, best, best+1), 0, found)
		if fault.Stopped(err) {
			break
		} else if err != nil {
			return "", 0, err
		}
		if depth++; len(moves) == 1 || math.Abs(worth) > certain-2*deepestGuess {
			break
		}
	}
	return moves[0].Name, depth, nil
}

// bestOf searches the moves, from the one at index first, and returns the best that it has searched in full.
func (s *guesser) bestOf(
	ctx context.Context, moves []game.Move, first, depth int, alpha, beta float64,
) (best int, most float64, err error) {
	best, most = first, math.Inf(-1)
	for i := 0; i < len(moves) && most < beta; i++ {
		index := (first + i) % len(moves)
		var worth float64
		if move := moves[index]; move.Again {
			worth, err = s.search(ctx, move.To, depth-1, max(alpha, most), beta)
		} else {
			worth, err = s.search(ctx, move.To, depth-1, -beta, -max(alpha, most))
			worth = -worth
		}
		if err != nil {
			break
		}
		if worth > most {
			best, most = index, worth
		}
	}
	return best, most, err
}

func (s *guesser) search(ctx context.Context, p game.Position, depth int, alpha, beta float64) (float64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if depth == 0 && s.estimator != nil {
		s.guessed = true
		estimate, err := s.estimator.Estimate(p)
		return max(-certain+deepestGuess, min(certain-deepestGuess, estimate)), err
	}
	state, err := game.NamelessState(s.game, p)
	switch {
	case err != nil:
		return 0, err
	case state.Over():
		return finalWorth(state, depth), nil
	case depth == 0:
		s.guessed = true
		return 0, nil
	}
	first, met := s.favourite[p]
	best, worth, err := s.bestOf(ctx, state.Moves, first, depth, alpha, beta)
	if !met {
		s.room -= int64(orderEntry + len(p))
	}
	if met || s.room > 0 {
		s.favourite[p] = best
	}
	return worth, err
}

// finalWorth values the end of a game. The more depth is left, the sooner it came.
func finalWorth(state game.State, depth int) float64 {
	if state.Result.Scored {
		return float64(state.Result.Score)
	}
	return float64(points(finalOutcome(state))) * (certain + float64(depth))
}

// points is 1 for a win, 0 for a draw and -1 for a loss.
func points(outcome game.Outcome) int { return int(outcome) - int(game.Draw) }
