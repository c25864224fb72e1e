package saddle_test

import (
	"errors"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/graph"
)

func TestARepeatingGameIsAnError(t *testing.T) {
	g := game.New(game.Rules[int]{Moves: func(n int, _ game.Player) []game.Choice[int] {
		return []game.Choice[int]{{To: (n + 1) % 6}}
	}})
	if _, err := saddle.Solve(t.Context(), g, g.Start(), saddle.Options{}); !errors.Is(err, graph.ErrRepeats) {
		t.Errorf("got %v", err)
	}
}
