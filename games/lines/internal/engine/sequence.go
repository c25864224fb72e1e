package engine

import "slices"

// A threat sequence wins by force. Each of the attacker's moves leaves a line one stone short, so the defender has one
// reply, until a move leaves two such lines. If a reply makes a threat of its own, the attacker's next move must
// block it. The search here skips unlikely orders and stops at a budget, so finding none proves nothing.

// sequence is a threat sequence that wins.
type sequence[S set] struct {
	first   int // the attacker's first move
	threats int // the attacker's moves before the winning one
	// zone has the cells on which one more stone of the defender's could matter: those that either side plays,
	// the two that win, and each that would give the defender a threat at some step.
	zone S
}

// plies returns the moves of both players up to the win.
func (q sequence[S]) plies() int { return 2*q.threats + 1 }

// sequencer looks for threat sequences. It serves one goroutine.
type sequencer[S set] struct {
	*board[S]
	// twos is a stack, with the attacker's twos at each step: the gaps of two cells, a threat and its reply either way round.
	twos  []S
	steps int // left in this search
	found sequence[S]
}

// step is a position within a sequence, with the attacker to move.
type step[S set] struct {
	attacker, defender S
	// tries has the cells on which a threat is worth trying. One that failed at an earlier step is not, as threats
	// mostly commute. Later is the same for the steps that follow.
	tries, later S
	idle         S   // threats tried at this step that make no new two
	twos         int // where this step's twos start on the stack
	block        int // the cell of the defender's threat, or noCell
	threats      int // how many more the attacker may make
}

// stepsPerSequence is the budget of one search. Nearly every sequence is found in a few dozen steps.
const stepsPerSequence = 2000

// find looks for a win by the attacker, one side of the surveyed position, as if it were to move, within this many
// moves of both. Reply is one more stone for the defender, or noCell. The attacker must have no threat yet.
func (s *sequencer[S]) find(at *survey[S], attacker, reply, plies int) (sequence[S], bool) {
	start := step[S]{attacker: at.stones[attacker], defender: at.stones[1-attacker], threats: (plies - 1) / 2}
	start.tries, start.later = s.all, s.all
	counters := at.threats[1-attacker]
	if reply != noCell {
		start.defender = with(start.defender, reply)
		counters = union(counters, s.cellsOfLines(reply, start.defender, start.attacker, 1))
	}
	if start.threats < 1 || size(counters) > 1 || !s.uses(bySequence) {
		return sequence[S]{}, false
	}
	s.twos, s.steps, start.block = s.twos[:0], stepsPerSequence, first(counters)
	for _, g := range at.gaps[attacker] {
		if g.need == 2 && !meets(g.cells, start.defender) && !slices.Contains(s.twos, g.cells) {
			s.twos = append(s.twos, g.cells)
		}
	}
	if !s.search(&start) {
		return sequence[S]{}, false
	}
	for _, g := range at.gaps[1-attacker] {
		if g.need <= 2 && !has(g.cells, s.found.first) {
			s.found.zone = union(s.found.zone, g.cells)
		}
	}
	return s.found, true
}

// cellsOfLines returns the free cells of the owner's live lines through a cell that need this many at most.
func (s *sequencer[S]) cellsOfLines(cell int, owner, opponent S, need int) (cells S) {
	for _, line := range s.through[cell] {
		if rest := minus(line, owner); !meets(line, opponent) && size(rest) <= need {
			cells = union(cells, rest)
		}
	}
	return cells
}

func (s *sequencer[S]) search(at *step[S]) bool {
	s.steps--
	twos := s.twos[at.twos:]
	var once, twice S
	for _, two := range twos {
		once, twice = union(once, two), union(twice, common(once, two))
	}
	if at.block != noCell {
		at.tries = single[S](at.block)
		twice = common(twice, at.tries)
	}
	if !isEmpty(twice) {
		s.found = fork(first(twice), twos)
		return true
	}
	for i := 0; i < len(twos) && at.threats > 1 && s.steps > 0; i++ {
		for move := range each(common(twos[i], at.tries)) {
			if s.threaten(at, twos, move, first(without(twos[i], move))) {
				return true
			}
		}
	}
	return false
}

// fork returns the sequence of one move on two twos.
func fork[S set](move int, twos []S) sequence[S] {
	q := sequence[S]{first: move, threats: 1}
	for _, two := range twos {
		if has(two, move) && size(q.zone) < 3 {
			q.zone = union(q.zone, two)
		}
	}
	return q
}

// threaten plays a threat and its reply, and searches on.
func (s *sequencer[S]) threaten(at *step[S], twos []S, move, reply int) bool {
	end := at.twos + len(twos)
	attacker, defender := with(at.attacker, move), with(at.defender, reply)
	stack := s.twos[:end]
	var made, threes S
	for _, line := range s.through[move] {
		if meets(line, defender) {
			continue
		}
		switch rest := minus(line, attacker); size(rest) {
		case 2:
			if !slices.Contains(stack[end:], rest) && !slices.Contains(twos, rest) {
				stack, made = append(stack, rest), union(made, rest)
			}
		case 3:
			threes = union(threes, rest)
		}
	}
	later := union(at.later, made)
	tries := later
	// A threat that makes no two can wait until just before the one that makes a two with it.
	idle := isEmpty(made) && at.block == noCell
	if idle {
		if tries, at.idle = common(threes, at.idle), with(at.idle, move); isEmpty(tries) {
			return false
		}
	}
	counters := s.cellsOfLines(reply, defender, attacker, 1)
	if size(counters) > 1 {
		return false
	}
	for _, two := range twos {
		if !has(two, move) && !has(two, reply) {
			stack = append(stack, two)
		}
	}
	s.twos = stack
	next := step[S]{
		attacker: attacker, defender: defender, tries: tries, later: later,
		twos: end, block: first(counters), threats: at.threats - 1,
	}
	if !s.search(&next) {
		if !idle && isEmpty(counters) {
			at.later = without(at.later, move)
		}
		return false
	}
	zone := union(s.found.zone, s.cellsOfLines(reply, defender, with(attacker, s.found.first), 2))
	s.found = sequence[S]{first: move, threats: s.found.threats + 1, zone: with(with(zone, move), reply)}
	return true
}

// defences returns those of the moves after which the waiting player has no known sequence, and the most plies,
// from the surveyed position, that any other move holds out. Neither side may have a threat.
//
// A sequence that would win if the mover passed also wins after any move outside its zone. So does one that was
// found after some move, since taking a stone of the defender's away spoils no sequence.
func (s *sequencer[S]) defences(at *survey[S], moves S, plies int) (left S, longest int) {
	won, found := s.find(at, waiter, noCell, plies-1)
	if !found || !s.uses(byZone) {
		return moves, 0
	}
	left, longest = common(moves, won.zone), 1+won.plies()
	for reply := range each(left) {
		if !has(left, reply) {
			continue
		}
		if won, found = s.find(at, waiter, reply, plies-1); found {
			zone := union(won.zone, s.cellsOfLines(reply, with(at.at.mover, reply), with(at.at.waiter, won.first), 2))
			left, longest = without(common(left, zone), reply), max(longest, 1+won.plies())
		}
	}
	return left, longest
}
