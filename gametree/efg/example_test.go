package efg_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/saddle-solver/saddle/gametree"
	"github.com/saddle-solver/saddle/gametree/efg"
	"github.com/saddle-solver/saddle/work"
)

// In matching pennies the second player's two nodes are one information set.
func ExampleRead() {
	const file = `EFG 2 R "Matching pennies" { "Even" "Odd" }
p "" 1 1 "" { "heads" "tails" } 0
p "" 2 1 "" { "heads" "tails" } 0
t "" 1 "" { 1, -1 }
t "" 2 "" { -1, 1 }
p "" 2 1 0
t "" 2
t "" 1`
	ctx := context.Background()
	g, err := efg.Read(ctx, strings.NewReader(file), work.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := gametree.Solve(ctx, g, gametree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Value, solution.Behaviour[0].Probabilities)
	// Output: 0 [1/2 1/2]
}
