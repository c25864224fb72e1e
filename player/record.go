package player

import (
	"maps"
	"slices"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// Endless play is a draw. A [Record] calls it so when a position comes up for the Repetitions-th time, or after MaxMoves.
const (
	Repetitions = 3
	MaxMoves    = 1_000_000
)

// Record is one game as it is played.
type Record struct {
	game     game.Game
	steps    []Step
	position game.Position
	state    game.State
	seen     map[game.Position]int
}

// Step is a move of a [Record], with the position in which it was made.
type Step struct {
	From game.Position
	Side game.Player
	Move string
}

// NewRecord starts a game of g at p.
func NewRecord(g game.Game, p game.Position) (*Record, error) {
	if g == nil {
		return nil, fault.Input("there is no game to play")
	}
	state, err := g.State(p)
	if err != nil {
		return nil, err
	}
	return &Record{game: g, position: p, state: state, seen: map[game.Position]int{p: 1}}, nil
}

// Clone returns a copy that goes on by itself.
func (r *Record) Clone() *Record {
	clone := *r
	clone.steps, clone.seen = slices.Clone(r.steps), maps.Clone(r.seen)
	return &clone
}

// Position returns the position that play has reached.
func (r *Record) Position() game.Position { return r.position }

// State returns what the rules say of that position.
func (r *Record) State() game.State { return r.state }

// Steps returns the moves so far. The slice lasts until the next call of Play or Undo.
func (r *Record) Steps() []Step { return r.steps }

// Over reports whether the game has ended, by its rules or as endless play.
func (r *Record) Over() bool {
	return r.state.Over() || r.seen[r.position] >= Repetitions || len(r.steps) >= MaxMoves
}

// Outcome returns how the game has ended for one side, or Unknown while it goes on.
func (r *Record) Outcome(side game.Player) game.Outcome {
	switch {
	case r.state.Over():
		return outcomeFor(side, r.state.Turn, finalOutcome(r.state))
	case r.Over():
		return game.Draw
	}
	return game.Unknown
}

// Play makes the move with this name. After an error the record is as it was.
func (r *Record) Play(name string) error {
	if r.Over() {
		return fault.Input("%q comes after the end of the game", name)
	}
	move, err := findTyped(r.state, name)
	if err != nil {
		return err
	}
	state, err := r.game.State(move.To)
	if err != nil {
		return err
	}
	r.steps = append(r.steps, Step{From: r.position, Side: r.state.Turn, Move: move.Name})
	r.position, r.state = move.To, state
	r.seen[move.To]++
	return nil
}

// Undo takes back the last move.
func (r *Record) Undo() error {
	if len(r.steps) == 0 {
		return fault.Input("there is no move to take back")
	}
	last := r.steps[len(r.steps)-1]
	state, err := r.game.State(last.From)
	if err != nil {
		return err
	}
	r.seen[r.position]--
	r.steps, r.position, r.state = r.steps[:len(r.steps)-1], last.From, state
	return nil
}
