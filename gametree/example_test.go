package gametree_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/gametree"
	"github.com/saddle-solver/saddle/gametree/nested"
)

// Which leaves does alpha-beta skip?
func ExampleSolve() {
	ctx := context.Background()
	g, err := nested.Read(ctx, strings.NewReader("[A, [B, 3, 12, 8], [C, 2, 4, 6], [D, 14, 5, 2]]"), nested.Options{})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := gametree.Solve(ctx, g, gametree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("value", solution.Value, "by", solution.Move)
	for _, leaf := range solution.Pruned {
		fmt.Println("skips", leaf.Value, "at", leaf.Path)
	}
	// Output:
	// value 3 by B
	// skips 4 at [C 2]
	// skips 6 at [C 3]
}

// Take one or two of seven stones; whoever takes the last one wins.
func ExampleGrow() {
	rules := game.New(game.Rules[int]{Start: 7, Moves: func(stones int, _ game.Player) (moves []game.Choice[int]) {
		for take := 1; take <= min(2, stones); take++ {
			moves = append(moves, game.Choice[int]{Name: fmt.Sprint("take ", take), To: stones - take})
		}
		return moves
	}})
	ctx := context.Background()
	g, err := gametree.Grow(ctx, rules, rules.Start(), gametree.GrowOptions{Depth: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := gametree.Solve(ctx, g, gametree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, child := range solution.Tree().Children {
		fmt.Println(child.Value.Move, "pays", child.Value.Payoffs[0])
	}
	// Output:
	// take 1 pays 1
	// take 2 pays -1
}
