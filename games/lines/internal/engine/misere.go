package engine

import (
	"slices"

	"github.com/saddle-solver/saddle/game"
)

// In misère play the attacker wins when the other side, the victim, has only cells left that complete a line.

// listMisereMoves leaves in v.ranked the moves of misère play that could be worth target, and returns the bound of
// [hook.View.Expand].
func (v *view[S]) listMisereMoves(p position[S], target game.Value) game.Value {
	// 1. A cell that completes a line is the last resort.
	free := v.free(p)
	cells := size(free)
	v.look(p, cells)
	safe := minus(free, v.threats[mover])
	switch {
	case cells == 0:
		return 0
	case isEmpty(safe):
		return game.LossIn(1)
	}

	// 2. The victim may be able to hold out for long enough, or for good.
	//
	// The potential bounds it as in normal play: whoever always takes the cell of least potential adds no more than
	// the reply takes away, and only a last move with no reply may double the sum. So does a pairing: the victim takes
	// an unpaired cell or the partner of the attacker's, and opens a pair only when the attacker has the last move.
	q := v.ask(target, cells)
	victim := 1 - q.attacker
	if v.isHarmless(victim, safePotential((victim == mover) == (cells%2 == 1))) {
		return 0
	}
	if q.plies < 2 || v.uses(byStalling) && v.stalls(victim, free) >= q.plies {
		return q.miss
	}

	// 3. Cells on few live lines come first. Those on none are all alike, so one stands for the rest.
	v.cover.reset()
	v.cover.add(v.gaps[mover], plainWeights)
	v.cover.add(v.gaps[waiter], halfWeights)
	moves := common(safe, v.cover.cells)
	if dead := first(minus(free, v.cover.cells)); dead != noCell {
		moves, v.cover.weight[dead] = with(moves, dead), 0
	}
	v.ranked = v.cover.rank(v.withoutMirrored(p, moves), v.ranked)
	slices.Reverse(v.ranked)
	return game.Lost
}

// stalls returns a number of moves, of both players, that the victim survives. It finds free cells that complete no line
// even all together. The victim plays only there, and each move of either side uses up one of them at most.
func (v *view[S]) stalls(victim int, free S) int {
	for _, g := range v.gaps[victim] {
		if within(g.cells, free) {
			free = without(free, first(g.cells))
		}
	}
	return size(free)
}
