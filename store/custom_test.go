package store_test

import (
	"path/filepath"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/store"
)

// Each run starts elsewhere, and so meets the positions in another order.
func TestAGameFromFunctionLiteralsIsStored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "stones.store")
	for run, start := range []int{31, 30, 29, 31, 30} {
		g := game.New(game.Rules[int]{Identity: "take one or two", Start: start, Moves: func(left int, _ game.Player) []game.Choice[int] {
			return []game.Choice[int]{{To: left - 1}, {To: left - 2}}[:min(left, 2)]
		}})
		file, err := store.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		got, err := saddle.Solve(t.Context(), g, g.Start(), saddle.Options{Store: file})
		if err != nil || (got.Outcome == game.Loss) != (start%3 == 0) || run > 2 && got.Nodes > 0 {
			t.Errorf("run %d, from %d: got %+v, %v", run, start, got, err)
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
