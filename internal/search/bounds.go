package search

import "github.com/saddle-solver/saddle/game"

// Bounds is what has been proved of a value: Lower <= value <= Upper.
type Bounds struct{ Lower, Upper game.Value }

var unbounded = Bounds{game.Lost, game.Won}

// boundsFrom reads the result of a search against target.
func boundsFrom(bound, target game.Value) Bounds {
	if bound >= target {
		return Bounds{bound, game.Won}
	}
	return Bounds{game.Lost, bound}
}

// decide returns what a search against target would, if the bounds are enough to tell.
func (b Bounds) decide(target game.Value) (bound game.Value, known bool) {
	if b.Lower >= target {
		return b.Lower, true
	}
	return b.Upper, b.Upper < target
}

func (b Bounds) meet(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// Outcome returns who wins, or [game.Unknown] if the bounds leave that open.
func (b Bounds) Outcome() game.Outcome {
	if outcome := b.Lower.Outcome(); outcome == b.Upper.Outcome() {
		return outcome
	}
	return game.Unknown
}

// pack stores each bound as its distance from the end of the scale, so that zeroed memory says nothing.
func (b Bounds) pack() uint64 {
	return uint64(uint32(b.Lower-game.Lost)) | uint64(uint32(game.Won-b.Upper))<<32
}

func unpack(word uint64) Bounds {
	return Bounds{game.Lost + game.Value(word), game.Won - game.Value(word>>32)}
}
