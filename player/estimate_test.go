package player_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/player"
)

// greedy looks one move ahead, so its strength is the estimate's alone.
func greedy(g game.Estimator) player.Func {
	return func(_ context.Context, p game.Position, random *rand.Rand) (choice player.Choice, _ error) {
		moves, least := must(g.State(p)).Moves, math.Inf(1)
		for _, i := range random.Perm(len(moves)) {
			if estimate := must(g.Estimate(moves[i].To)); estimate < least {
				choice.Move, least = moves[i].Name, estimate
			}
		}
		return choice, nil
	}
}

func TestEstimatesAloneBeatMonteCarlo(t *testing.T) {
	for _, name := range []string{"connect4", "connect4:9x7,k=5", "qubic", "tictactoe:9x9,k=5", "tictactoe:6x6,k=3,misere"} {
		g := open(t, name).(game.Estimator)
		match := player.Match{Game: g, Games: 20, Options: player.Options{MoveTime: time.Nanosecond}}
		match.First, match.Second = computer(t, player.MonteCarlo, g, player.Options{Trials: 100, MoveTime: time.Hour}), greedy(g)
		result := must(match.Play(t.Context()))
		if result.SecondWins <= 2*result.FirstWins {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestEstimatesKnowNoBadPosition(t *testing.T) {
	for _, name := range []string{"connect4", "tictactoe"} {
		if _, err := open(t, name).(game.Estimator).Estimate("no position"); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
