package catalog

import (
	"context"
	"slices"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/games/lines"
	"github.com/saddle-solver/saddle/internal/text"
)

var linesFamily = family{
	names:    []string{"tictactoe", "mnk:", "qubic"},
	examples: []string{"tictactoe", "tictactoe:4x4,k=3,misere", "mnk:6,5,4", "qubic"},
	knows:    func(name string) bool { return slices.Contains([]string{"tictactoe", "mnk", "qubic"}, head(name)) },
	open: func(_ context.Context, name string, _ Options) (game.Game, error) {
		grid, err := openLinesGrid(name)
		if err != nil {
			return nil, err
		}
		return grid, nil
	},
}

func openLinesGrid(name string) (*lines.Grid, error) {
	options := boardOptions(name)
	misere := slices.Contains(options, "misere")
	options = slices.DeleteFunc(options, func(option string) bool { return option == "misere" })
	switch head(name) {
	case "qubic":
		if len(options) > 0 {
			return nil, fault.Input("unknown option %s of qubic; its only option is misere", text.Quote(options[0]))
		}
		return lines.NewQubic(misere), nil
	case "mnk":
		var m, n, k int
		if len(options) != 3 || !readWholeNumber(options[0], &m) || !readWholeNumber(options[1], &n) || !readWholeNumber(options[2], &k) {
			return nil, fault.Input("%s: give the width, the height and the length of a line, as in mnk:6,5,4", text.Quote(name))
		}
		return lines.NewGrid(m, n, k, misere)
	}
	size, err := parseBoardSize(name, boardSize{width: 3, height: 3}, "misere")
	if err != nil {
		return nil, err
	}
	if !size.hasK {
		size.k = min(size.width, size.height)
	}
	return lines.NewGrid(size.width, size.height, size.k, misere)
}
