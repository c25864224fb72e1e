package lines_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/games/lines"
)

func ExampleNewGrid() {
	g, err := lines.NewGrid(3, 3, 3, false)
	if err != nil {
		log.Fatal(err)
	}
	position, err := g.ParsePosition("X../OO./.X.")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := saddle.Solve(context.Background(), g, position, saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, solution.Move)
	// Output: draw c2
}

// Whoever first holds both ends of a road wins.
func ExampleNew() {
	g, err := lines.New(lines.Rules{
		Cells: []string{"farm", "mill", "port"},
		Lines: [][]string{{"farm", "mill"}, {"mill", "port"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := saddle.Solve(context.Background(), g, g.Start(), saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, "in", *solution.Plies, "by", solution.Move)
	// Output: win in 3 by mill
}
