package puzzles

import (
	"fmt"
	"math"

	"github.com/saddle-solver/saddle/internal/text"
)

var multiplesNimPuzzle = Puzzle{
	Name:      "multiples-nim",
	Arguments: "A...",
	Summary:   "One player removes multiples of 3, the other of 5",
	Rules: "The first player removes any set of multiples of 3 from the numbers, and the second any set of multiples of 5, " +
		"at least one number a move. A player who cannot move loses.",
	Example: "3 5 15 20 6 9",
	solve:   func(in *input) (Solution, error) { return MultiplesNim(in.numbers) },
}

// MultiplesNim solves the game in which the first player removes multiples of 3, and the second multiples of 5.
func MultiplesNim(numbers []int64) (Solution, error) {
	if err := allAtLeast(math.MinInt64, "number", numbers); err != nil {
		return Solution{}, err
	}
	var threes, fives, shared int
	var move string
	for _, n := range numbers {
		switch {
		case n%15 == 0:
			shared++
		case n%3 == 0:
			if threes++; threes == 1 {
				move = "remove " + decimal(n)
			}
		case n%5 == 0:
			fives++
		}
	}
	why := fmt.Sprintf("Only the first player can remove %s, and only the second %d; each does best to spend these one at a time. ",
		text.Count(threes, "number"), fives)
	moves := threes
	if shared > 0 {
		moves, move = moves+1, "remove every multiple of 15"
		why += fmt.Sprintf("Both could remove %s of 15, so the first player clears those in one move. ", text.Count(shared, "multiple"))
	}
	why += fmt.Sprintf("That is %s against %d, and the first player, who has to start, needs more than the second.",
		text.Count(moves, "move"), fives)
	if moves > fives {
		return won(move, why), nil
	}
	return lost(why), nil
}
