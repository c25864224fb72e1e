package saddle_test

import (
	"context"
	"fmt"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
)

// Nim, from function literals: a move takes any number of stones from one heap, and whoever cannot move loses.
func ExampleSolve() {
	type heaps = [3]int
	nim := game.New(game.Rules[heaps]{
		Start: heaps{3, 4, 5},
		Moves: func(from heaps, _ game.Player) (moves []game.Choice[heaps]) {
			for i, size := range from {
				for left := range size {
					to := from
					to[i] = left
					moves = append(moves, game.Choice[heaps]{To: to})
				}
			}
			return moves
		},
	})
	solution, err := saddle.Solve(context.Background(), nim, nim.Start(), saddle.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(solution.Outcome, "in", *solution.Plies, "by moving to", solution.Move)
	// Output: win in 11 by moving to [1,4,5]
}
