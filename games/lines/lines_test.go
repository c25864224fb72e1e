package lines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// spelled returns a game whose cells are letters and whose lines are words.
func spelled(cells, words string, misere bool) *Game {
	rules := Rules{Cells: strings.Split(cells, ""), Misere: misere}
	for word := range strings.FieldsSeq(words) {
		rules.Lines = append(rules.Lines, strings.Split(word, ""))
	}
	return must(New(rules))
}

const (
	fifteen = "159 168 249 258 267 348 357 456"
	fano    = "123 145 167 246 257 347 356"
)

func reachable(g game.Game) []game.Position {
	all, seen := []game.Position{g.Start()}, map[game.Position]bool{}
	for i := 0; i < len(all); i++ {
		for _, move := range must(g.State(all[i])).Moves {
			if !seen[move.To] {
				all, seen[move.To] = append(all, move.To), true
			}
		}
	}
	return all
}

func TestTicTacToeHasItsKnownPositions(t *testing.T) {
	for _, g := range []game.Symmetric{must(NewGrid(3, 3, 3, false)), spelled("123456789", fifteen, false)} {
		all, classes := reachable(g), map[game.Position]bool{}
		for _, p := range all {
			classes[must(g.Canonical(p))] = true
			for _, text := range []string{game.Describe(g, p), must(g.(game.Drawer).Draw(p))} {
				if back, err := game.ParsePosition(g, text); err != nil || back != p {
					t.Fatalf("%q reads back as %q, %v", text, game.Describe(g, back), err)
				}
			}
		}
		if len(all) != 5478 || len(classes) != 765 {
			t.Errorf("%d positions and %d up to symmetry, want 5478 and 765", len(all), len(classes))
		}
	}
}

func TestLinesAndSymmetries(t *testing.T) {
	for _, c := range []struct {
		g                 *Game
		lines, symmetries int
	}{
		{must(NewGrid(1, 1, 1, false)).Game, 1, 1},
		{must(NewGrid(7, 1, 3, false)).Game, 5, 2},
		{must(NewGrid(3, 3, 4, false)).Game, 0, 8},
		{must(NewGrid(7, 6, 4, false)).Game, 69, 4},
		{must(NewGrid(19, 19, 5, false)).Game, 1020, 8},
		{NewQubic(false).Game, 76, 192},
		{spelled("1234567", fano, false), 7, 168},
		{spelled("abcd", "ab bcd ba", false), 2, 2},
		{spelled("abcdefghijkl", "", false), 0, 720}, // the largest subgroup of its kind within the limit
	} {
		symmetries := c.g.symmetries()
		if len(c.g.lines) != c.lines || len(symmetries) != c.symmetries {
			t.Errorf("%s: %d lines and %d symmetries, want %d and %d", c.g.name, len(c.g.lines), len(symmetries), c.lines, c.symmetries)
		}
		for _, symmetry := range symmetries {
			var images [][]int
			for _, line := range c.g.lines {
				image := slices.Clone(line)
				for i, cell := range line {
					image[i] = symmetry[cell]
				}
				images = append(images, image)
			}
			if !slices.EqualFunc(newGame("", nil, images, false).lines, c.g.lines, slices.Equal) {
				t.Fatalf("%s: %v is no symmetry", c.g.name, symmetry)
			}
		}
	}
	if large := must(NewGrid(19, 19, 5, false)); len(deriveSymmetries(MaxCells, large.lines)) != 8 {
		t.Error("the symmetries of the largest board are not derived")
	}
}

func TestPositionsAsTyped(t *testing.T) {
	g := must(NewGrid(3, 3, 3, false))
	for typed, want := range map[string]string{
		"":                  ".../.../...",
		":o":                ".../.../...:o",
		"B2,A1":             "O../.X./...",
		"b2 a1 :O":          "O../.X./...:o",
		"xx-/---/---":       "XX./.../...",
		"XX./.../...:o:x":   "XX./.../...:x",
		"X..\n...\n...\n:o": "X../.../...",
		"XXX/XOO/XOO":       "XXX/XOO/XOO",
	} {
		if p, err := g.ParsePosition(typed); err != nil || g.FormatPosition(p) != want {
			t.Errorf("%q reads as %q, %v; want %q", typed, g.FormatPosition(p), err, want)
		}
	}
	qubic := NewQubic(false)
	if got := qubic.FormatPosition(must(qubic.ParsePosition("2B3"))); !strings.HasPrefix(got, "..../..../..../....//..../..../.X../") {
		t.Errorf("2b3 is at %s", got)
	}
}

func TestEndOfTheGame(t *testing.T) {
	for typed, normal := range map[string]game.Outcome{"XXX/OO./...": game.Loss, "XXX/OO./...:x": game.Win, "XOX/XOO/OXX": game.Draw} {
		for misere, want := range map[bool]game.Outcome{false: normal, true: normal.Opposite()} {
			g := must(NewGrid(3, 3, 3, misere))
			if state := must(g.State(must(g.ParsePosition(typed)))); !state.Over() || state.Result.Outcome != want {
				t.Errorf("%s %s: %+v, want a %s", g.name, typed, state, want)
			}
		}
	}
}

func TestEncodingAndIdentityAreStable(t *testing.T) {
	g := must(NewGrid(3, 3, 3, false))
	if got := must(g.ParsePosition("XO./.../..X")); got != "\x09\x00\x05" {
		t.Errorf("the position is packed as %q", got)
	}
	if got := g.Identity(); got != "lines/1/b7622d01c4c8adf55e4cd9587fc789dc35aabf8fb67a8fb35d772a84d402f4e2" {
		t.Errorf("the identity is %s", got)
	}
	if g.Identity() == must(NewGrid(3, 3, 3, true)).Identity() {
		t.Error("misère play has the identity of normal play")
	}
}

func TestBadInput(t *testing.T) {
	grid, custom := must(NewGrid(3, 3, 3, false)), spelled("abcd", "ab bcd", false)
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		`move 2: "b2" is taken by X`:            failure(grid.ParsePosition("b2 b2")),
		`"d4" is not a cell; the cells go from`: failure(grid.ParsePosition("d4")),
		`move 6: "c3" comes after the end`:      failure(grid.ParsePosition("a1 a2 b1 b2 c1 c3")),
		"O's a2 b2 c2 as well as X's a1 b1 c1":  failure(grid.ParsePosition("XXX/OOO/...")),
		"X's a3 b3 c3 as well as X's a1 b1 c1":  failure(grid.ParsePosition("XXX/OO./XXX")),
		`":y" after the position`:               failure(grid.ParsePosition("b2:y")),
		`"a" is listed twice`:                   failure(custom.ParsePosition("X=a/O=a")),
		"start each list":                       failure(custom.ParsePosition("Z=a")),
		`"" is not a position`:                  failure(grid.State("")),
		`"\x03\x00\x00" is not a position`:      failure(grid.State("\x03\x00\x00")),
		`"\x00\x00\b" is not a position`:        failure(grid.Canonical("\x00\x00\x08")),
		"20x3":                                  failure(NewGrid(20, 3, 3, false)),
		"k=0":                                   failure(NewGrid(3, 3, 0, false)),
		"0 cells":                               failure(New(Rules{})),
		`named "a b"`:                           failure(New(Rules{Cells: []string{"a b"}})),
		"cells 1 and 2":                         failure(New(Rules{Cells: []string{"a", "a"}})),
		`"b" is not one of the cells`:           failure(New(Rules{Cells: []string{"a"}, Lines: [][]string{{"b"}}})),
		`it has "a" twice`:                      failure(New(Rules{Cells: []string{"a"}, Lines: [][]string{{"a", "a"}}})),
		"it is empty":                           failure(New(Rules{Cells: []string{"a"}, Lines: [][]string{{}}})),
	} {
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
