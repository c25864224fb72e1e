package saddle

import (
	"context"

	"github.com/saddle-solver/saddle/game"
)

// method is one way to value the unfinished positions of a game.
type method interface {
	// begin says that an unrelated position comes next.
	begin()
	// value returns what it has proved of p, even with an error.
	value(ctx context.Context, p game.Position) (Value, error)
	// bestMove returns a move of p that is worth value, which is p's own.
	bestMove(ctx context.Context, p game.Position, state game.State, value Value) (game.Move, error)
	// measures reports whether values have a distance or a score, as they do unless Grundy values decide.
	measures() bool
	nodes() int64
	close()
}

func chooseMethod(g game.Game, options Options) method {
	switch g := g.(type) {
	case game.Theory:
		return &theoryMethod{theory: g, limits: options.Limits}
	case game.Searchable:
		return newSearchMethod(g, options)
	case game.Impartial:
		return newGrundyMethod(g, options)
	}
	return newGraphMethod(g, options)
}
