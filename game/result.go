package game

import "strconv"

// Outcome is who wins, seen by the player to move. A larger outcome is a better one.
type Outcome uint8

// The outcomes. Unknown stands for one that is not proved, or a game that goes on.
const (
	Unknown Outcome = iota
	Loss
	Draw
	Win
)

// Opposite returns the same outcome as the other player sees it.
func (o Outcome) Opposite() Outcome {
	switch o {
	case Loss:
		return Win
	case Win:
		return Loss
	}
	return o
}

// String returns "win", "draw", "loss" or "unknown".
func (o Outcome) String() string {
	switch o {
	case Loss:
		return "loss"
	case Draw:
		return "draw"
	case Win:
		return "win"
	}
	return "unknown"
}

// MarshalJSON writes the outcome's name, and null for Unknown.
func (o Outcome) MarshalJSON() ([]byte, error) {
	if o == Unknown {
		return []byte("null"), nil
	}
	return strconv.AppendQuote(nil, o.String()), nil
}

// Result is how a game ended, for the player who would move next. The zero Result is no result.
// A game ends in scores or in wins and losses, never both; a draw goes with either.
type Result struct {
	Outcome Outcome
	// Scored marks a game of points, in which each player wants the best Score and not the quickest end.
	Scored bool
	// Score is this player's points less the opponent's, within ±[MaxScore].
	Score int
}

// Scored returns the result of a game of points.
func Scored(score int) Result {
	outcome := Draw
	if score > 0 {
		outcome = Win
	} else if score < 0 {
		outcome = Loss
	}
	return Result{Outcome: outcome, Scored: true, Score: score}
}
