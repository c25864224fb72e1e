package oneword

import "math/bits"

// urgency sorts moves into four kinds, in the order to search them. Within a kind the central columns come first.
// Finer orders cost more than they save: a steady order leads to the same positions again, which the table then settles.
type urgency int

const (
	sharp    urgency = iota // makes a threat that must be blocked at once, or more than one threat
	building                // makes one threat for later
	quiet
	spoiling // lies below a threat of the mover's, and so lets the other side block it
)

// urgencyOf judges the move that led from parent to child.
func (l *layout) urgencyOf(parent, child *position, move bitboard) urgency {
	// Play seldom gets past a threat that is there already, so a new one further up does not count.
	near := l.upTo(parent.otherThreats.or(parent.moverThreats.up(1)))
	made := child.otherThreats.without(parent.moverThreats).and(near)
	switch {
	case !made.withoutLowest().isEmpty():
		return sharp
	case !move.and(parent.moverThreats.down(1)).isEmpty():
		return spoiling
	case made.isEmpty():
		return quiet
	case made.and(l.playable(child)).isEmpty():
		return building
	}
	return sharp
}

// ranking is a set of lanes that comes out in the order to search them: a quarter of the word for each urgency,
// and in it a bit for each lane.
type ranking uint64

func rank(u urgency, lane int) ranking { return 1 << (int(u)*maxColumns + lane) }

func (r ranking) first() (lane uint64) { return uint64(bits.TrailingZeros64(uint64(r))) % maxColumns }
