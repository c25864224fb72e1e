package connect4_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/games/connect4"
)

func Example() {
	g, err := connect4.New(7, 6, 4)
	if err != nil {
		log.Fatal(err)
	}
	p, err := g.ParsePosition("32164625")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := saddle.Solve(context.Background(), g, p, saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, "in", *solution.Plies, "moves")
	// Output: win in 13 moves
}
