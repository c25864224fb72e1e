package engine

// expander is one thread's tools for the leaves of a proofTree.
type expander[S set] struct {
	*survey[S]
	path   []*proofNode[S]
	ranked []rankedCell
}

// expansion is what a leaf turns out to be.
type expansion struct {
	// safe is set where the attacker cannot win.
	safe bool
	// moves has the moves that are still in question. Any other move of the defender's loses within plies.
	moves []uint16
	plies int
}

func (e *expander[S]) expand(leaf proofKey[S]) expansion {
	free := size(e.free(leaf.position))
	e.look(leaf.position, free)
	if leaf.attacker == mover {
		return e.attacks()
	}
	return e.defences(free)
}

// attacks expands a position where the attacker is to move and has no threat.
func (e *expander[S]) attacks() expansion {
	if size(e.threats[waiter]) > 1 || e.isHarmless(mover, safePotential(true)) {
		return expansion{safe: true}
	}
	if !isEmpty(e.threats[waiter]) {
		return expansion{moves: e.list(e.threats[waiter])}
	}
	moves := e.weigh(attackWeights, attackWeights)
	// Threats come later, since the search for a sequence has tried them.
	for _, g := range e.gaps[mover] {
		if g.need == 2 {
			for cell := range each(g.cells) {
				e.cover.weight[cell] /= 2
			}
		}
	}
	return expansion{moves: e.list(moves)}
}

// defences expands a position where the defender is to move, with this many cells free.
func (e *expander[S]) defences(free int) expansion {
	switch block := first(e.threats[waiter]); {
	case !isEmpty(e.threats[mover]) || len(e.gaps[waiter]) == 0 || free < 2:
		return expansion{safe: true}
	case size(e.threats[waiter]) > 1:
		return expansion{plies: 2}
	case block != noCell:
		if won, found := e.sequencer.find(e.survey, waiter, block, free-1); found {
			return expansion{plies: 1 + won.plies()}
		}
		return expansion{moves: e.list(e.threats[waiter])}
	}
	moves, longest := e.sequencer.defences(e.survey, e.weigh(plainWeights, plainWeights), free)
	return expansion{moves: e.list(moves), plies: longest}
}

func (e *expander[S]) list(moves S) []uint16 {
	e.ranked = e.cover.rank(moves, e.ranked)
	cells := make([]uint16, len(e.ranked))
	for i, move := range e.ranked {
		cells[i] = uint16(move.cell())
	}
	return cells
}
