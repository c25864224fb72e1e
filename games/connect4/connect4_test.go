package connect4_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/games/connect4"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestConformance(t *testing.T) {
	for _, size := range [][3]int{
		{7, 6, 4}, {8, 7, 4}, {5, 5, 4}, {4, 4, 3}, {12, 4, 5}, {2, 16, 4}, {1, 5, 2}, {3, 2, 1}, {3, 3, 9}, {16, 1, 3}, // one word
		{8, 8, 4}, {9, 7, 5}, {16, 7, 6}, // two
		{11, 11, 6}, {16, 16, 8}, {8, 16, 4}, // more
	} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			config := gametest.Options{Games: 5, Effort: 1000}
			if size[0]*size[1] > 100 {
				config = gametest.Options{Games: 2, Effort: 300}
			}
			gametest.Check(t, ok(connect4.New(size[0], size[1], size[2])), saddle.Evaluate, config)
		})
	}
}

func TestSpellingsOfOnePosition(t *testing.T) {
	g := ok(connect4.New(4, 3, 3))
	want := ok(game.Play(g, g.Start(), "2", "2", "3"))
	for _, typed := range []string{
		"223", " 2 2 3 ", "2,2, 3", "22 3", "223:o", "..../.O../.XX.", "----\r\n-o--\r\n-xx-\r\n", ok(g.Draw(want)),
	} {
		if got, err := g.ParsePosition(typed); got != want {
			t.Errorf("%q reads as %s, %v", typed, g.FormatPosition(got), err)
		}
	}
	wide := ok(connect4.New(12, 4, 4))
	if ok(wide.ParsePosition("12, 1 10")) != ok(game.Play(wide, wide.Start(), "12", "1", "10")) {
		t.Error("columns past 9 are misread")
	}
}

func TestOMayHaveStarted(t *testing.T) {
	g := ok(connect4.New(4, 3, 3))
	p := ok(game.Play(g, ok(g.ParsePosition("..../..../.O..")), "3"))
	if got := g.FormatPosition(p); got != "..../..../.OX.:o" || ok(g.ParsePosition(got)) != p {
		t.Errorf("got %s", got)
	}
}

func TestBadPositionsAreNamed(t *testing.T) {
	g := ok(connect4.New(4, 3, 3))
	for typed, want := range map[string]string{
		"125":              `move 3: "5" is not a column`,
		"1a":               `move 2: "a"`,
		"1111":             "move 4: column 1 is full",
		"121213":           "move 6: column 3 comes after the end",
		"12:o":             "it is X's turn",
		"..../X.../....":   "column 1, row 2 from the top, floats",
		"..../..../XX..":   "X has 2 stones more",
		"..../OOO./XXX.":   "X is to move but has a line already",
		"..../O.../XX..:x": "it is O's turn",
		"O.../XOO./XXX.":   "X had a line before the last move",
	} {
		if _, err := g.ParsePosition(typed); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
}

func TestForeignBytesAreNoPosition(t *testing.T) {
	g := ok(connect4.New(2, 2, 2))
	for _, p := range []game.Position{"", "\x00\x00", "\x02\x00\x00\x00\x00", "\x00\x03\x00\x00\x00", "\x00\x00\x01\x00\x00"} {
		if _, err := saddle.Solve(t.Context(), g, p, saddle.Options{}); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%q: got %v", p, err)
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	for _, seed := range []string{"1234", "..../.O../.XX.", "1:o", " 1 2 3 4\n . . . .\n . . . .\n X O . ."} {
		f.Add(seed)
	}
	g := ok(connect4.New(4, 3, 3))
	f.Fuzz(func(t *testing.T, typed string) {
		p, err := g.ParsePosition(typed)
		if err == nil && ok(g.ParsePosition(g.FormatPosition(p))) != p || err != nil && !errors.Is(err, fault.ErrInput) {
			t.Errorf("%q: %v", typed, err)
		}
	})
}
