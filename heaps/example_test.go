package heaps_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle/heaps"
)

func Example() {
	kayles, err := heaps.Parse("kayles")
	if err != nil {
		log.Fatal(err)
	}
	position, _ := heaps.ParseHeaps("10^18 2")
	solution, err := kayles.Solve(context.Background(), position, heaps.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, solution.Grundy)
	// Output: win 3
}

func ExampleRules_Period() {
	dawson, _ := heaps.Parse("0.137")
	period, err := dawson.Period(context.Background(), heaps.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*period.Length, "from", *period.Preperiod)
	// Output: 34 from 52
}

func ExampleNew() {
	squares := heaps.New("subtract a square", func(heap int) (moves [][]int, err error) {
		for root := 1; root*root <= heap; root++ {
			moves = append(moves, []int{heap - root*root})
		}
		return moves, nil
	})
	table, err := squares.Values(context.Background(), 12, heaps.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Values)
	// Output: [0 1 0 1 2 0 1 0 1 2 0 1 0]
}
