package game_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/saddle-solver/saddle/game"
)

func TestSplitMoves(t *testing.T) {
	for typed, want := range map[string][]string{
		"":                   nil,
		" a1,b2 , c3\r\n":    {"a1", "b2", "c3"},
		"(1, 2),[3,(4,5)] 6": {"(1,2)", "[3,(4,5)]", "6"},
		"a) b":               {"a)", "b"},
	} {
		if got := game.SplitMoves(typed); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestAWinnerHurriesAndALoserDelays(t *testing.T) {
	ascending := []game.Value{game.Lost, game.LossIn(2), game.LossIn(200_000), -game.MaxScore, 0, game.MaxScore, game.WinIn(9), game.WinIn(1)}
	if !slices.IsSorted(ascending) {
		t.Errorf("out of order: %v", ascending)
	}
}

func ExampleValue_Before() {
	fmt.Println(game.LossIn(4).Before(game.Move{}))
	fmt.Println(game.LossIn(4).Before(game.Move{Again: true}))
	fmt.Println(game.Value(7).Before(game.Move{}))
	// Output:
	// win in 5
	// loss in 5
	// score -7
}

func ExampleParsePosition() {
	countdown := game.New(game.Rules[int]{Start: 5, Moves: func(n int, _ game.Player) []game.Choice[int] {
		return []game.Choice[int]{{Name: "one", To: n - 1}, {Name: "two", To: n - 2}}[:min(n, 2)]
	}})
	p, _ := game.ParsePosition(countdown, "two, ONE")
	fmt.Println(game.Describe(countdown, p))
	_, err := game.ParsePosition(countdown, "two two two")
	fmt.Println(err)
	// Output:
	// 2
	// move 3: "two" is not a legal move; the legal moves are one
}
