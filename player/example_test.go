package player_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/heaps"
	"github.com/saddle-solver/saddle/player"
)

func ExampleNew() {
	nim, err := heaps.ParseGame("nim:3,4,5")
	if err != nil {
		log.Fatal(err)
	}
	perfect, err := player.New(player.Perfect, nim, player.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer perfect.Close()
	choice, err := perfect.Choose(context.Background(), nim.Start(), player.Dice(1, 0))
	fmt.Println(choice.Move, choice.Outcome, *choice.Plies, err)
	// Output: 1:1 win 11 <nil>
}

// A player of your own is one function. This one always takes the first legal move.
func ExampleMatch() {
	nim, err := heaps.ParseGame("nim:3,4,5")
	if err != nil {
		log.Fatal(err)
	}
	hasty := player.Func(func(_ context.Context, p game.Position, _ *rand.Rand) (player.Choice, error) {
		state, err := nim.State(p)
		if err != nil {
			return player.Choice{}, err
		}
		return player.Choice{Move: state.Moves[0].Name}, nil
	})
	perfect, err := player.New(player.Perfect, nim, player.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer perfect.Close()
	result, err := player.Match{Game: nim, First: hasty, Second: perfect, Games: 10}.Play(context.Background())
	fmt.Println(result.FirstWins, result.SecondWins, result.FirstThrew.Wins, err)
	// Output: 0 10 10 <nil>
}
