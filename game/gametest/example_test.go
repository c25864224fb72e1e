package gametest_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
)

// Take one or two of seven stones; whoever takes the last one wins.
var stones = game.New(game.Rules[int]{Start: 7, Moves: func(left int, _ game.Player) []game.Choice[int] {
	return []game.Choice[int]{{To: left - 1}, {To: left - 2}}[:min(left, 2)]
}})

// This is all that the test of a game needs.
func TestStones(t *testing.T) { gametest.Check(t, stones, saddle.Evaluate, gametest.Options{}) }

func ExampleMinimax() {
	value, err := gametest.NewMinimax(stones, 100).Value(stones.Start())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(value)
	// Output: win in 5
}
