package puzzles_test

import (
	"fmt"
	"log"

	"github.com/saddle-solver/saddle/puzzles"
)

func ExampleDigitSum() {
	solution, err := puzzles.DigitSum(19)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Answer, solution.Multiple)
	// Output: 2 1000000001
}

func ExampleFindersKeepers() {
	solution, err := puzzles.FindersKeepers(20, puzzles.Taking{Least: 2, Most: 5, Misere: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s\n", solution.Answer, solution.Move)
	// Output: first: take 5
}
