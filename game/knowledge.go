package game

import (
	"context"
	"math/big"

	"github.com/saddle-solver/saddle/work"
)

// Symmetric is a game in which some positions are the same game, only turned or mirrored.
type Symmetric interface {
	Game
	// Canonical returns one representative of all the positions that are symmetric to p. It has p's value.
	Canonical(p Position) (Position, error)
}

// Canonical returns the position that stands for p and all that are symmetric to it: p itself, unless g is [Symmetric].
func Canonical(g Game, p Position) (Position, error) {
	if symmetric, ok := g.(Symmetric); ok {
		return symmetric.Canonical(p)
	}
	return p, nil
}

// Impartial is a game in which both players have the same moves, the last to move wins, and no position repeats.
// Its positions have Grundy values.
type Impartial interface {
	Game
	// Parts splits p into independent games, a move being a move in one of them. It may return p alone, or
	// nothing for a finished game. A part's player to move is always [First], so that equal parts are equal.
	Parts(p Position) ([]Position, error)
}

// Estimator is a game that can guess who stands better. A guess guides play against the clock and never decides an answer.
type Estimator interface {
	Game
	// Estimate is higher the better p looks for the player to move.
	Estimate(p Position) (float64, error)
}

// Theory is a game that is solved by its own mathematics, with no search: Nim by the nim-sum, say.
type Theory interface {
	Game
	// Judge solves p. It is asked before [Game.State], so p may have more moves than could be listed.
	Judge(ctx context.Context, p Position, limits work.Limits) (Verdict, error)
}

// Verdict is a [Theory]'s answer, for the player to move.
type Verdict struct {
	Turn    Player
	Outcome Outcome
	// Grundy is the position's Grundy value, if it has one.
	Grundy *big.Int
	// Move keeps the outcome. It is empty when the game is over.
	Move string
}
