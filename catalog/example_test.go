package catalog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/game"
)

func ExampleOpen() {
	ctx := context.Background()
	g, err := catalog.Open(ctx, "tictactoe", catalog.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := game.ParsePosition(g, "b2 a2")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := saddle.Solve(ctx, g, p, saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Game, solution.Outcome, *solution.Plies)
	// Output: tictactoe:3x3,k=3 win 5
}

// A name from a stranger must not reach the file system.
func ExampleOpen_noFiles() {
	_, err := catalog.Open(context.Background(), "../examples/chomp.star", catalog.Options{NoFiles: true})
	fmt.Println(err != nil)
	// Output: true
}
