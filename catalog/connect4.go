package catalog

import (
	"context"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/games/connect4"
)

var connect4Family = family{
	names:    []string{"connect4"},
	examples: []string{"connect4", "connect4:8x7,k=5"},
	knows:    func(name string) bool { return head(name) == "connect4" },
	open: func(_ context.Context, name string, _ Options) (game.Game, error) {
		size, err := parseBoardSize(name, boardSize{width: 7, height: 6, k: 4})
		if err != nil {
			return nil, err
		}
		g, err := connect4.New(size.width, size.height, size.k)
		if err != nil {
			return nil, err
		}
		return g, nil
	},
}
