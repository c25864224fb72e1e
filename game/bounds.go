package game

// Bounds is what has been proved of a value: Lower <= value <= Upper.
type Bounds struct{ Lower, Upper Value }

// Unbounded returns the bounds of a value of which nothing is known.
func Unbounded() Bounds { return Bounds{Lost, Won} }

// Meet returns all that b and other say together. If they contradict each other, its Lower is above its Upper.
func (b Bounds) Meet(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// Exact reports whether the bounds leave just one value.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// Outcome returns who wins, or [Unknown] if the bounds leave that open.
func (b Bounds) Outcome() Outcome {
	if outcome := b.Lower.Outcome(); outcome == b.Upper.Outcome() {
		return outcome
	}
	return Unknown
}

// Before returns bounds on the worth of m to the player who makes it, given b, the bounds of m.To.
func (b Bounds) Before(m Move) Bounds {
	one, other := b.Lower.Before(m), b.Upper.Before(m)
	return Bounds{min(one, other), max(one, other)}
}
