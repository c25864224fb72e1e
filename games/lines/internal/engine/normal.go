package engine

import (
	"github.com/saddle-solver/saddle/game"
)

// listNormalMoves leaves in v.ranked the moves of normal play that could be worth target, and returns the bound of
// [hook.View.Expand].
func (v *view[S]) listNormalMoves(p position[S], target game.Value) game.Value {
	// 1. Only lines that can be completed in the time that the target allows have a bearing on it.
	free := v.free(p)
	q := v.ask(target, size(free))
	v.look(p, q.plies)

	// 2. A threat wins at once, and two of the opponent's cannot both be blocked.
	switch {
	case !isEmpty(v.threats[mover]):
		return game.WinIn(1)
	case size(v.threats[waiter]) > 1:
		return game.LossIn(2)
	case q.plies < 2:
		return q.miss
	}

	// 3. The attacker may have a forced win, or no hope. With two moves left it needs a fork, which no search for
	// a sequence misses. If there is none even after a pass by the defender, then any move will do.
	twoMoves := q.plies <= 4 && v.uses(bySequence)
	if q.attacker == mover {
		if won, found := v.sequencer.find(v.survey, mover, noCell, q.plies); found {
			return game.WinIn(won.plies())
		} else if twoMoves {
			return q.miss
		}
	} else if twoMoves && isEmpty(v.threats[waiter]) {
		if _, found := v.sequencer.find(v.survey, waiter, noCell, q.plies-1); !found {
			return q.miss
		}
	}
	if v.isHarmless(q.attacker, safePotential(q.attacker == mover)) {
		return q.miss
	}

	// 4. A single threat must be blocked.
	if block := first(v.threats[waiter]); block != noCell {
		v.only(block)
		return game.Lost
	}

	// 5. A move that has no bearing on the question is left out, but it may be the best one if the answer is no.
	if q.attacker == mover {
		v.ranked = v.cover.rank(v.weigh(hasteWeights, cautionWeights), v.ranked)
		return q.miss
	}

	// 6. The defender must stop every threat sequence.
	moves, longest := v.sequencer.defences(v.survey, v.weigh(plainWeights, plainWeights), q.plies)
	if v.ranked = v.cover.rank(moves, v.ranked); q.miss != 0 {
		longest = q.plies
	}
	return game.LossIn(longest)
}
