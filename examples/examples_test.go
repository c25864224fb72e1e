// Package examples_test holds each rules file of the gallery against a published result or an independent solution.
package examples_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/work"
)

func open(t *testing.T, format string, args ...any) game.Game {
	t.Helper()
	g, err := catalog.Open(t.Context(), fmt.Sprintf(format, args...), work.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func solve(t *testing.T, g game.Game) saddle.Solution {
	t.Helper()
	solution, err := saddle.Solve(t.Context(), g, g.Start(), saddle.Options{All: true})
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func analyze(t *testing.T, g game.Game) saddle.Analysis {
	t.Helper()
	analysis, err := saddle.Analyze(t.Context(), g, g.Start(), work.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func winningMoves(s saddle.Solution) (names []string) {
	for _, move := range s.Moves {
		if move.Outcome == game.Win {
			names = append(names, move.Move)
		}
	}
	return names
}

func TestEveryFileKeepsTheContract(t *testing.T) {
	paths, err := filepath.Glob("*.star")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %v, %v", paths, err)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			g := open(t, "%s", path)
			if drawing, err := g.(game.Drawer).Draw(g.Start()); err != nil || drawing == "" {
				t.Errorf("drawn as %q, %v", drawing, err)
			}
			if path != "mu-torere.star" { // the kit's minimax cannot follow play that repeats
				gametest.Check(t, g, saddle.Evaluate, gametest.Config{Games: 2, Effort: 100})
			}
		})
	}
}

func TestTwentyOneIsLostOneAboveAMultipleOfFour(t *testing.T) {
	for target := 1; target <= 25; target++ {
		if s := solve(t, open(t, "twentyone.star:target=%d", target)); (s.Outcome == game.Loss) != (target%4 == 1) {
			t.Errorf("counting to %d is a %v", target, s.Outcome)
		}
	}
}

// Wythoff's theorem: the lost positions are (⌊nφ⌋, ⌊nφ⌋ + n).
func TestWythoffFollowsTheGoldenRatio(t *testing.T) {
	for a := range 12 {
		for b := a; b < 19; b++ {
			lost := a == int(float64(b-a)*math.Phi)
			if s := solve(t, open(t, "wythoff.star:a=%d,b=%d", a, b)); (s.Outcome == game.Loss) != lost {
				t.Errorf("(%d, %d) is a %v", a, b, s.Outcome)
			}
		}
	}
}

// On a square bar only the bite next to the poison wins, and on two rows only the far corner.
func TestChompOnSquaresAndTwoRows(t *testing.T) {
	for size, want := range map[[2]int]string{{3, 3}: "b2", {5, 5}: "b2", {2, 4}: "d2", {2, 9}: "i2"} {
		got := winningMoves(solve(t, open(t, "chomp.star:rows=%d,columns=%d", size[0], size[1])))
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%v is won by %v, want %s", size, got, want)
		}
	}
}

// The start of Kayles's well-known sequence.
func TestKaylesGrundyValues(t *testing.T) {
	for pins, want := range []int{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8} {
		if s := solve(t, open(t, "kayles.star:pins=%d", pins)); s.Grundy != strconv.Itoa(want) {
			t.Errorf("%d pins have the Grundy value %q, want %d", pins, s.Grundy, want)
		}
	}
}

// The second player wins on three columns, and the first on four.
func TestHexapawn(t *testing.T) {
	for columns, want := range map[int]game.Outcome{3: game.Loss, 4: game.Win} {
		if s := solve(t, open(t, "hexapawn.star:columns=%d", columns)); s.Outcome != want {
			t.Errorf("%d columns are a %v, want a %v", columns, s.Outcome, want)
		}
	}
}

// The known outcomes of small boards, with the upright player first.
func TestDomineering(t *testing.T) {
	for size, want := range map[[2]int]game.Outcome{
		{2, 2}: game.Win, {2, 3}: game.Win, {2, 4}: game.Loss, {4, 2}: game.Win, {2, 5}: game.Win, {5, 2}: game.Loss,
		{3, 3}: game.Win, {3, 4}: game.Loss, {4, 4}: game.Win,
	} {
		if s := solve(t, open(t, "domineering.star:rows=%d,columns=%d", size[0], size[1])); s.Outcome != want {
			t.Errorf("%v is a %v, want a %v", size, s.Outcome, want)
		}
	}
}

// The first player is known to take three of four boxes. The smaller boards can be checked by hand.
func TestDotsAndBoxes(t *testing.T) {
	for size, want := range map[[2]int]int{{1, 1}: -1, {1, 2}: 0, {2, 2}: 2} {
		if s := solve(t, open(t, "dots-and-boxes.star:rows=%d,columns=%d", size[0], size[1])); *s.Score != want {
			t.Errorf("%v scores %d, want %d", size, *s.Score, want)
		}
	}
}

// The known outcomes for the first player, with 1, 2, 3... seeds a pit.
func TestKalah(t *testing.T) {
	outcomes := map[rune]game.Outcome{'W': game.Win, 'D': game.Draw, 'L': game.Loss}
	for pits, row := range map[int]string{1: "DLWLWD", 2: "WLLLWW", 3: "DW", 4: "W"} {
		for i, want := range row {
			if s := solve(t, open(t, "kalah.star:pits=%d,seeds=%d", pits, i+1)); s.Outcome != outcomes[want] {
				t.Errorf("%d pits of %d seeds are a %v, want %c", pits, i+1, s.Outcome, want)
			}
		}
	}
}

// The game is known to be a draw, with 86 positions up to symmetry.
func TestMuTorere(t *testing.T) {
	g := open(t, "mu-torere.star")
	if a := analyze(t, g); a.Outcome != game.Draw || a.UpToSymmetry != 86 || a.Games != "" || solve(t, g).Outcome != game.Draw {
		t.Errorf("got %+v", a)
	}
}

// The second player is known to win. By Ramsey's theorem, no game is drawn.
func TestSim(t *testing.T) {
	a := analyze(t, open(t, "sim.star"))
	if a.Outcome != game.Loss || slices.ContainsFunc(a.ByPly, func(ply saddle.PlyCount) bool { return ply.Draws > 0 }) {
		t.Errorf("got %+v", a)
	}
}

func TestConnectFourAgreesWithTheNativeGame(t *testing.T) {
	for _, size := range [][2]int{{4, 3}, {3, 4}, {5, 2}} {
		got := analyze(t, open(t, "connect4.star:width=%d,height=%d", size[0], size[1]))
		want := analyze(t, open(t, "connect4:%dx%d", size[0], size[1]))
		if got.Game, got.Position = want.Game, want.Position; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
