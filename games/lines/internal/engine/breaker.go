package engine

// In the Maker-Breaker game, one side's lines do not count: Breaker only wants a stone on each of Maker's. If Breaker
// can get that, then in normal play Maker cannot win the real game either. If Maker gets a line, that proves nothing.
//
// Each of Breaker's wins comes with a zone: free cells such that Breaker wins playing only there, even if Maker is
// given all the others. So a zone depends only on which lines are live, and holds wherever Maker has no stone in it.

// breaker searches for Breaker's wins. It serves one goroutine.
type breaker[S set] struct {
	*board[S]
	memory *zoneTable[S]
	pairer *pairer[S]
	cover  cover[S]
	gaps   []gap[S]
	rounds []breakerRound[S]
	width  int // how many replies Breaker tries
	// thread, of threads, says where in the list of Maker's moves this one starts, in the first round.
	thread, threads int
	turned          []S // has a place for each symmetry
	budget          *budget
}

// breakerRound is the scratch space for a move of Maker's and Breaker's reply.
type breakerRound[S set] struct {
	lines  []S
	moves  []makerMove
	ranked []rankedCell
}

// makerMove is a cell, and the best of those that dominate it, or else itself.
type makerMove struct{ cell, dominator int }

func newBreaker[S set](b *board[S], memory *zoneTable[S]) *breaker[S] {
	return &breaker[S]{
		board: b, memory: memory, pairer: newPairer[S](b.Cells), cover: newCover[S](b.Cells), rounds: make([]breakerRound[S], b.Cells+2),
		turned: make([]S, len(b.Symmetries)),
	}
}

// linesWithout returns the lines that have none of these cells, in the space of a round.
func (b *breaker[S]) linesWithout(round int, lines []S, cells S) (live []S, span S) {
	live = b.rounds[round].lines[:0]
	for _, line := range lines {
		if !meets(line, cells) {
			live, span = append(live, line), union(span, line)
		}
	}
	b.rounds[round].lines = live
	return live, span
}

// listGaps fills b.gaps, and returns the cells that complete a line and those that make two threats at once.
func (b *breaker[S]) listGaps(lines []S, maker S) (threats, forks S) {
	gaps := b.gaps[:0]
	var once S
	for _, line := range lines {
		cells := minus(line, maker)
		need := size(cells)
		gaps = append(gaps, gap[S]{cells, need})
		switch need {
		case 1:
			threats = union(threats, cells)
		case 2:
			if shared := common(once, cells); shared != cells {
				forks = union(forks, shared)
			}
			once = union(once, cells)
		}
	}
	b.gaps = gaps
	return threats, forks
}

// stops reports whether Breaker is found to win against the attacker.
func (b *breaker[S]) stops(q proofKey[S]) bool {
	if q.attacker == mover {
		_, wins := b.holds(0, b.lines, q.mover, q.waiter)
		return wins
	}
	lines, _ := b.linesWithout(0, b.lines, q.mover)
	if len(lines) == 0 {
		return true
	}
	_, reply := b.answer(0, lines, q.waiter)
	return reply != noCell
}

// holds returns a zone in which Breaker wins although Maker is to move. Breaker has just taken the cells of taken.
func (b *breaker[S]) holds(round int, lines []S, maker, taken S) (zone S, wins bool) {
	b.budget.spend()
	lines, span := b.linesWithout(round, lines, taken)
	if threats, forks := b.listGaps(lines, maker); !isEmpty(union(threats, forks)) {
		return zone, false
	}
	// Two cells on the very same lines are a pair that costs Breaker nothing, and takes those lines out of the game.
	var paired S
	for {
		b.cover.reset()
		b.cover.add(b.gaps, makerWeights)
		twins := b.twins()
		if isEmpty(twins) {
			break
		}
		paired = union(paired, twins)
		lines, span = b.linesWithout(round, lines, twins)
		b.listGaps(lines, maker)
	}
	zone, wins = b.holdsReduced(round, lines, span, maker)
	return union(zone, paired), wins
}

// twins returns pairs of cells that lie on the same lines.
func (b *breaker[S]) twins() (paired S) {
	if !b.uses(byTwins) {
		return paired
	}
	var seen S
	for v := range each(b.cover.cells) {
		for u := range each(common(b.cover.always[v], seen)) {
			if has(b.cover.always[u], v) && !meets(b.cover.always[v], paired) {
				paired = with(with(paired, u), v)
			}
		}
		seen = with(seen, v)
	}
	return paired
}

func (b *breaker[S]) holdsReduced(round int, lines []S, span, maker S) (zone S, wins bool) {
	if len(lines) == 0 {
		return zone, true
	}
	known := b.recall(span, maker)
	if isEmpty(known.open) || known.failed {
		return known.zone, !known.failed
	}
	sum := potential(b.gaps)
	if b.uses(byPairing) && sum <= pairingPotential {
		if zone, wins = b.pairer.find(b.gaps); wins {
			return zone, true
		}
	}
	if sum < safePotential(true) && b.uses(byPotential) {
		return b.cover.cells, true
	}
	if b.budget.spent() {
		return zone, false
	}
	return b.answerAll(round, lines, maker, known)
}

// answerAll tries Maker's moves until none is left open. The zone of an answer to one move also answers every move
// outside it, and the union of the zones that were used is the zone of the whole.
func (b *breaker[S]) answerAll(round int, lines []S, maker S, known recollection[S]) (zone S, wins bool) {
	zone, open := known.zone, known.open
	for _, move := range b.listMakerMoves(round) {
		if !has(open, move.cell) {
			continue
		}
		// A dominated move is answered as its dominator is, with the two cells swapped. So the dominator joins the zone.
		if !has(open, move.dominator) {
			zone, open = with(zone, move.dominator), without(open, move.cell)
			continue
		}
		answer, reply := b.answer(round, lines, with(maker, move.cell))
		if reply == noCell {
			if !b.budget.spent() {
				b.record(known.place, maker, failure+zoneKind(b.width))
			}
			return zone, false
		}
		// If the move dominates its reply, the two are a pair, and the rest of the zone holds with Maker to move.
		if b.uses(byTwins) && alwaysWith(lines, reply, move.cell) {
			zone = with(answer, move.cell)
			break
		}
		b.record(known.place, answer, breakerFirst)
		zone, open = union(zone, answer), common(open, answer)
	}
	b.record(known.place, zone, makerFirst)
	return zone, true
}

// listMakerMoves returns the cells of b.cover, the heaviest first. In the first round each thread starts at its own place.
func (b *breaker[S]) listMakerMoves(round int) []makerMove {
	r := &b.rounds[round]
	r.ranked, r.moves = b.cover.rank(b.cover.cells, r.ranked), r.moves[:0]
	start := 0
	if round == 0 {
		start = len(r.ranked) * b.thread / b.threads
	}
	for i := range r.ranked {
		cell := r.ranked[(start+i)%len(r.ranked)].cell()
		r.moves = append(r.moves, makerMove{cell, b.topDominator(cell)})
	}
	return r.moves
}

func (b *breaker[S]) topDominator(cell int) int {
	for b.uses(byDomination) && b.cover.dominator(cell) != noCell {
		cell = b.cover.dominator(cell)
	}
	return cell
}

// alwaysWith reports whether every line through v passes through u.
func alwaysWith[S set](lines []S, v, u int) bool {
	for _, line := range lines {
		if has(line, v) && !has(line, u) {
			return false
		}
	}
	return true
}

// answer returns a winning move for Breaker, or noCell, and a zone that includes it.
func (b *breaker[S]) answer(round int, lines []S, maker S) (zone S, reply int) {
	r := &b.rounds[round]
	threats, _ := b.listGaps(lines, maker)
	switch size(threats) {
	case 0:
		b.cover.reset()
		b.cover.add(b.gaps, breakerWeights)
		r.ranked = b.cover.rank(b.cover.undominated(b.cover.cells), r.ranked)
	case 1:
		r.ranked = append(r.ranked[:0], rankedCell(first(threats)))
	default:
		return zone, noCell
	}
	for _, ranked := range r.ranked[:min(len(r.ranked), b.width)] {
		stone := single[S](ranked.cell())
		if zone, wins := b.holds(round+1, lines, maker, stone); wins {
			if !b.uses(byZone) {
				zone = minus(b.all, maker)
			}
			return union(zone, stone), ranked.cell()
		}
	}
	return zone, noCell
}
