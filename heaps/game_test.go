package heaps_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/heaps"
)

func parseGame(t *testing.T, name string) game.Game {
	t.Helper()
	g, err := heaps.ParseGame(name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestConformance(t *testing.T) {
	names := []string{"nim:3,0,4,5", "nim:1,2,4,misere", "kayles:6,4", "kayles:6,4,misere", "subtract:1,3,4:20,7", "grundy:11"}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { gametest.Check(t, parseGame(t, name), saddle.Evaluate, gametest.Options{Games: 8}) })
	}
}

func TestTypedMovesAreExactlyTheListedOnes(t *testing.T) {
	for _, name := range someGames() {
		for heap := range 8 {
			g := parseGame(t, fmt.Sprintf("%s:%d,2", name, heap))
			state, _ := g.State(g.Start())
			for pair := range 81 {
				small, large := min(pair/9, pair%9), max(pair/9, pair%9)
				listedAs := fmt.Sprintf("1:%d+%d", small, large)
				if small == 0 {
					listedAs = fmt.Sprintf("1:%d", large)
				}
				want, _ := state.Find(listedAs)
				if got, _ := game.ParsePosition(g, fmt.Sprintf("1:%d+%d", pair/9, pair%9)); got != want.To {
					t.Fatalf("%s, heap %d, move %s: got %q, want %q", name, heap, listedAs, got, want.To)
				}
			}
		}
	}
}

func TestAPositionWithTooManyMovesIsSolvedButNotListed(t *testing.T) {
	g := parseGame(t, "nim:1000000000000,5")
	if solution, err := saddle.Solve(t.Context(), g, g.Start(), saddle.Options{}); err != nil || solution.Move != "1:5" {
		t.Errorf("got %+v, %v", solution, err)
	}
	if _, err := g.State(g.Start()); !errors.Is(err, fault.ErrInput) {
		t.Errorf("got %v", err)
	}
}

func TestIdentityIsOfTheRules(t *testing.T) {
	identity := func(name string) string { return parseGame(t, name).(game.Identified).Identity() }
	if identity("kayles:3") != identity("0.770:4,5") || identity("kayles:3") == identity("kayles:3,misere") {
		t.Errorf("got %q, %q and %q", identity("kayles:3"), identity("0.770:4,5"), identity("kayles:3,misere"))
	}
}
