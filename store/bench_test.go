package store_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/store"
)

func BenchmarkLoad(b *testing.B) {
	const count = 100_000
	file := must(store.Open(numbered("g", count).saveTo(filepath.Join(b.TempDir(), "results.db"))))
	defer file.Close()
	records := must(file.Records(identity("g")))
	positions := make([]game.Position, count)
	for i := range positions {
		positions[i] = game.Position(fmt.Sprint("position ", i*7919%(4*count))) // most are missing, as in a search
	}
	for i := 0; b.Loop(); i++ {
		_, _, err := records.Load(positions[i%count])
		check(err)
	}
}
