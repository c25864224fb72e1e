package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/games/connect4"
	"github.com/saddle-solver/saddle/store"
)

// The second solve finds its answer in the file.
func Example() {
	folder, err := os.MkdirTemp("", "saddle")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	g, err := connect4.New(5, 5, 4)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		file, err := store.Open(filepath.Join(folder, "results.db"))
		if err != nil {
			log.Fatal(err)
		}
		solution, err := saddle.Solve(context.Background(), g, g.Start(), saddle.Options{Store: file})
		if err != nil {
			log.Fatal(err)
		}
		if err := file.Close(); err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution.Outcome, "searched:", solution.Nodes > 100)
	}
	// Output:
	// draw searched: true
	// draw searched: false
}
