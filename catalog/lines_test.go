package catalog

import (
	"errors"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

func TestNamesOfLineGames(t *testing.T) {
	for name, want := range map[string]string{
		"tictactoe":                   "tictactoe:3x3,k=3",
		"tictactoe:5x4":               "tictactoe:5x4,k=4",
		"TicTacToe: K=3, Misère, 4×4": "tictactoe:4x4,k=3,misere",
		"mnk:6,5,4":                   "tictactoe:6x5,k=4",
		"mnk:3,3,3,misere":            "tictactoe:3x3,k=3,misere",
		"qubic":                       "qubic",
		"qubic:misere":                "qubic:misere",
	} {
		if g, err := Open(t.Context(), name, Options{}); err != nil || g.(game.Named).Name() != want {
			t.Errorf("%s: got %v, %v; want %s", name, g, err, want)
		}
	}
}

func TestBadNamesOfLineGames(t *testing.T) {
	for name, want := range map[string]string{
		"tictactoe:0x3":            "1 to 19",
		"tictactoe:100000x100000":  "1 to 19",
		"tictactoe:k=0":            "k=0",
		"tictactoe:3x3,colour=red": `"colour=red"`,
		"tictactoe:4":              "a size such as 6x5",
		"tictactoe:3x3,4x4":        "the size twice",
		"mnk:6,5":                  "mnk:6,5,4",
		"qubic:3x3":                "only option",
	} {
		g, err := Open(t.Context(), name, Options{})
		if g != nil || !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
