package rules_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/rules"
)

func ExampleRead() {
	const source = `
def start(sticks = 21):
    return sticks

def moves(sticks, player):
    return {"take%d" % n: sticks - n for n in (1, 2, 3) if n <= sticks}
`
	ctx := context.Background()
	g, err := rules.Read(ctx, "sticks.star", strings.NewReader(source), rules.Options{Arguments: "sticks=30"})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := saddle.Solve(ctx, g, g.Start(), saddle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Outcome, "in", *solution.Plies, "with", solution.Move)
	// Output: win in 15 with take2
}
