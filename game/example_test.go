package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
)

// threeHeaps is a game from function literals with one more method, which makes it impartial.
type threeHeaps struct{ *game.Custom[[3]int] }

func (g threeHeaps) Parts(p game.Position) (parts []game.Position, err error) {
	heaps, _, err := g.Decode(p)
	for _, size := range heaps {
		parts = append(parts, g.Encode([3]int{size}, game.First))
	}
	return parts, err
}

// Take one or two stones from one of three heaps. Solved heap by heap, a billion positions come down to a thousand.
func ExampleCustom() {
	g := threeHeaps{game.New(game.Rules[[3]int]{
		Start: [3]int{1000, 1001, 1002},
		Moves: func(from [3]int, _ game.Player) (moves []game.Choice[[3]int]) {
			for i, size := range from {
				for take := 1; take <= min(size, 2); take++ {
					to := from
					to[i] -= take
					moves = append(moves, game.Choice[[3]int]{To: to})
				}
			}
			return moves
		},
	})}
	solution, err := saddle.Solve(context.Background(), g, g.Start(), saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, "with Grundy value", solution.Grundy)
	// Output: win with Grundy value 3
}
