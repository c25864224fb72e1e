package saddle

import (
	"encoding/json"

	"github.com/saddle-solver/saddle/game"
)

// Value is what perfect play makes of a position, for the player to move. What is unproved or does not apply is left zero.
type Value struct {
	Outcome game.Outcome `json:"outcome"`
	// Plies counts both players' moves to the end, when the winner hurries and the loser delays.
	// It is nil for an unfinished draw, after a weak solve, and where Grundy values or scores decide.
	Plies *int `json:"plies"`
	// Score is the final score of a game of points.
	Score *int `json:"score,omitempty"`
	// Grundy is the Grundy value of an impartial game, in decimal.
	Grundy string `json:"grundy,omitempty"`
}

// MoveValue is the value of a move, seen by the player who makes it and counting it.
type MoveValue struct {
	Move string `json:"move"`
	Value
}

// Solution is the answer for one position.
type Solution struct {
	// Game and Position are empty for a game that is not [game.Named], or has no [game.Notation].
	Game     string      `json:"game"`
	Position string      `json:"position"`
	Turn     game.Player `json:"turn"`
	Value
	// Move is a best move, and empty if the game is over. After a weak solve it keeps the outcome.
	Move string `json:"move"`
	// Line is a game played perfectly from here, to its end or until a position repeats.
	// There is none after a weak solve, or where Grundy values decide.
	Line []string `json:"line,omitempty"`
	// PartialLine marks a line that ends early, because the answer came from a store that holds no more of it.
	PartialLine bool `json:"partial_line,omitempty"`
	// Moves has every legal move, and Best the equally best ones, under [Options.All].
	Moves []MoveValue `json:"moves,omitzero"`
	Best  []string    `json:"best,omitzero"`
	// Nodes counts the positions examined.
	Nodes int64 `json:"nodes"`
	// Stopped marks an answer that was cut short. What it does say is proved.
	Stopped bool `json:"stopped,omitempty"`
}

// MarshalJSON writes a missing move as null.
func (s Solution) MarshalJSON() ([]byte, error) {
	type fields Solution
	var move *string
	if s.Move != "" {
		move = &s.Move
	}
	return json.Marshal(struct {
		fields
		Move *string `json:"move"`
	}{fields(s), move})
}

// namesOf returns the game's name and the position as it is typed. Each is empty if the game offers none.
func namesOf(g game.Game, p game.Position) (name, position string) {
	if notation, ok := g.(game.Notation); ok {
		position = notation.FormatPosition(p)
	}
	return game.Name(g), position
}

// exactValue spells out a value of an unfinished game.
func exactValue(v game.Value, scored bool) Value {
	value := Value{Outcome: v.Outcome()}
	if plies, ends := v.Plies(); ends {
		value.Plies = &plies
	} else if scored {
		value.Score = new(int(v))
	}
	return value
}

// finalValue spells out the end of a game.
func finalValue(result game.Result) (Value, error) {
	v, err := result.Value()
	if err != nil {
		return Value{}, err
	}
	value := exactValue(v, result.Scored)
	value.Plies = new(0)
	return value, nil
}

// floor returns the least that v can be worth, which is its worth if it is exact.
func (v Value) floor() game.Value {
	switch {
	case v.Score != nil:
		return game.Value(*v.Score)
	case v.Outcome == game.Draw:
		return 0
	case v.Outcome == game.Win && v.Plies != nil:
		return game.WinIn(*v.Plies)
	case v.Outcome == game.Win:
		return 1
	case v.Outcome == game.Loss && v.Plies != nil:
		return game.LossIn(*v.Plies)
	}
	return game.Lost
}

// across returns the value on the other side of a move: the move's own for plies 1, given the position after it,
// and that position's for plies -1, given the move's.
func (v Value) across(move game.Move, plies int) Value {
	if !move.Again {
		v.Outcome = v.Outcome.Opposite()
		if v.Score != nil {
			v.Score = new(-*v.Score)
		}
	}
	if v.Plies != nil && v.Score == nil && v.Outcome != game.Draw {
		v.Plies = new(*v.Plies + plies)
	} else {
		v.Plies = nil
	}
	return v
}

// Before returns the value of a move for the player who makes it, given v, the value of the position that it leads to.
func (v Value) Before(move game.Move) Value { return v.across(move, 1) }
