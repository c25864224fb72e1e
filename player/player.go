// Package player plays any [game.Game]: perfectly, by Monte Carlo, at random, or by asking a person.
//
// [New] builds a computer player, and any type with a Choose method is a player too. A [Match] sets two against
// each other. A [Transcript] holds one game, and [Transcript.Review] finds the moves that threw it away.
package player

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/work"
)

// Player chooses the moves of one game. It serves one caller at a time.
type Player interface {
	// Choose picks a move at p, which is not over. All that it leaves to chance comes from random, so a seed repeats it.
	Choose(ctx context.Context, p game.Position, random *rand.Rand) (Choice, error)
}

// Func is a function that serves as a [Player].
type Func func(ctx context.Context, p game.Position, random *rand.Rand) (Choice, error)

// Choose calls f.
func (f Func) Choose(ctx context.Context, p game.Position, random *rand.Rand) (Choice, error) {
	return f(ctx, p, random)
}

// Choice is a move, and what its player knows of it. Only Move is required.
type Choice struct {
	Move string `json:"move"`
	// Value is what was proved of the move, for the player who makes it and counting it.
	saddle.Value
	// Unproved marks a move that the perfect player took from a search on the game's estimate, Depth moves deep.
	Unproved bool `json:"unproved,omitempty"`
	Depth    int  `json:"depth,omitempty"`
	// Playouts counts the random games behind a Monte Carlo move.
	Playouts int `json:"playouts,omitempty"`
	// CutShort marks a move whose search ran out of time or memory, so that the same seed may not repeat it.
	CutShort bool `json:"cut_short,omitempty"`
}

// Computer is a player that [New] builds.
type Computer interface {
	Player
	// Close gives the player's memory back at once.
	Close()
}

// Kind names a computer player.
type Kind string

// The computer players.
const (
	// Perfect wins fastest and loses slowest. What it cannot prove in time, it searches on the game's estimate.
	Perfect Kind = "perfect"
	// MonteCarlo plays random games, and scores the cells, or else the first moves, by who won.
	MonteCarlo Kind = "montecarlo"
	// UCT is Monte Carlo tree search, which spends its random games on the most promising lines.
	UCT Kind = "uct"
	// Random takes any legal move.
	Random Kind = "random"
)

// The defaults and limits of the players.
const (
	DefaultTrials   = 1000
	DefaultMoveTime = 2 * time.Second
	// MaxPlayout is the number of moves after which a playout counts as a draw.
	MaxPlayout = 1000
)

// Options sets up a player. The zero value means the defaults.
type Options struct {
	work.Limits
	// Trials is the number of playouts for each Monte Carlo move.
	Trials int
	// MoveTime is the longest that a move may take. When it is up the player moves; when the context ends, it fails.
	MoveTime time.Duration
	// Store and NoBook go to every solver, as in [saddle.Options].
	Store  saddle.Store
	NoBook bool
}

func (o Options) resolve() (_ Options, err error) {
	if o.Trials < 0 {
		return o, fault.Input("%d trials: give 1 or more, or 0 for the default", o.Trials)
	}
	if o.MoveTime < 0 {
		return o, fault.Input("a move time of %v: give a positive time, or 0 for the default", o.MoveTime)
	}
	o.Trials, o.MoveTime = cmp.Or(o.Trials, DefaultTrials), cmp.Or(o.MoveTime, DefaultMoveTime)
	o.Limits, err = o.Resolve()
	return o, err
}

// New returns a computer player of g. It is cheap: a player takes memory only as it thinks.
func New(kind Kind, g game.Game, options Options) (Computer, error) {
	if g == nil {
		return nil, fault.Input("there is no game to play")
	}
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	switch kind {
	case Perfect:
		return &perfect{game: g, options: options}, nil
	case MonteCarlo:
		return &classroom{newSampler(g, options)}, nil
	case UCT:
		return &uct{sampler: newSampler(g, options)}, nil
	case Random:
		return anyMove{g}, nil
	}
	return nil, fault.Input("there is no player %s; the computer players are perfect, montecarlo, uct and random",
		text.Quote(string(kind)))
}

// anyMove is the random player.
type anyMove struct{ game game.Game }

func (a anyMove) Choose(_ context.Context, p game.Position, random *rand.Rand) (Choice, error) {
	state, err := openState(a.game, p)
	if err != nil {
		return Choice{}, err
	}
	return Choice{Move: state.Moves[random.IntN(len(state.Moves))].Name}, nil
}

func (anyMove) Close() {}

// openState returns the state of a position that must have a move.
func openState(g game.Game, p game.Position) (game.State, error) {
	state, err := g.State(p)
	if err == nil && state.Over() {
		err = fault.Input("the game is over, so there is no move to choose")
	}
	return state, err
}

// shuffled returns a copy of the moves in a random order.
func shuffled(moves []game.Move, random *rand.Rand) []game.Move {
	mixed := make([]game.Move, len(moves))
	for i, from := range random.Perm(len(moves)) {
		mixed[i] = moves[from]
	}
	return mixed
}

// finalOutcome returns how a finished game ended for the player who would move next.
func finalOutcome(state game.State) game.Outcome {
	if state.Result.Scored {
		return game.Scored(state.Result.Score).Outcome
	}
	return cmp.Or(state.Result.Outcome, game.Loss)
}

// outcomeFor turns the outcome of one side into that of another, who may be the same.
func outcomeFor(side, seenBy game.Player, outcome game.Outcome) game.Outcome {
	if side == seenBy {
		return outcome
	}
	return outcome.Opposite()
}
