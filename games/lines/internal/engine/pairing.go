package engine

// unit is the potential of a complete line. A live line has 2^-need of it, rounded up.
const (
	unitBits = 40
	unit     = 1 << unitBits
)

func potential[S set](gaps []gap[S]) (sum uint64) {
	for _, g := range gaps {
		sum += unit >> min(g.need, unitBits)
	}
	return sum
}

// safePotential is the bound of Erdős and Selfridge. A player who always takes the cell of most potential never lets
// the sum grow over a pair of moves, and so stops every line while it is below one. A move of the attacker's before
// that may double it.
func safePotential(attackerMoves bool) uint64 {
	if attackerMoves {
		return unit / 2
	}
	return unit
}

// pairingPotential is the potential above which a pairing is too rare to look for.
const pairingPotential = 3 * unit / 2

// isHarmless reports whether a side can be kept from completing any of its listed lines: by the potential,
// if that is below safe, or by a pairing.
func (s *survey[S]) isHarmless(side int, safe uint64) bool {
	sum := potential(s.gaps[side])
	if sum == 0 || sum < safe && s.uses(byPotential) {
		return true
	}
	if sum > pairingPotential || !s.uses(byPairing) {
		return false
	}
	_, found := s.pairer.find(s.gaps[side])
	return found
}

// pairer looks for a pairing: pairs of free cells, none in two pairs, such that every gap holds a pair.
// Whoever answers a stone in a pair with its partner then gets a stone on every line, even moving second.
type pairer[S set] struct {
	open []S // the gaps with no pair yet, less the paired cells
	// harm is what pairing a cell takes from the open gaps, and gain what pairing two gives, by their places in a gap.
	harm [widestChoice]int32
	gain [widestChoice][widestChoice]int32
	at   []uint8
}

// widestChoice is how many cells of a gap are considered for its pair.
const widestChoice = 8

// urgency weighs an open gap by the cells that it has left to choose from.
var urgency = [...]int32{0, 0, 4096, 120, 24, 20, 12, 8, 6}

func newPairer[S set](cells int) *pairer[S] { return &pairer[S]{at: make([]uint8, cells)} }

// find returns the paired cells. It is greedy, serving the shortest gap first, and may miss a pairing.
func (p *pairer[S]) find(gaps []gap[S]) (paired S, found bool) {
	open, shortest, least := p.open[:0], 0, blocked
	for i, g := range gaps {
		if open = append(open, g.cells); g.need < least {
			shortest, least = i, g.need
		}
	}
	for p.open = open; len(open) > 0; {
		if least < 2 {
			return paired, false
		}
		pair := open[shortest]
		if least > 2 {
			pair = p.choose(pair, open)
		}
		paired, least = union(paired, pair), blocked
		kept := 0
		for _, cells := range open {
			if within(pair, cells) {
				continue
			}
			cells = minus(cells, pair)
			if n := size(cells); n < least {
				shortest, least = kept, n
			}
			open[kept] = cells
			kept++
		}
		open = open[:kept]
	}
	return paired, true
}

// choose returns the two cells of a gap that serve the most other gaps and rob the fewest.
func (p *pairer[S]) choose(from S, open []S) (pair S) {
	var cells [widestChoice]int
	n := 0
	for cell := range each(from) {
		if n == widestChoice {
			from = without(from, cell)
			continue
		}
		cells[n], p.at[cell], p.harm[n], p.gain[n] = cell, uint8(n), 0, [widestChoice]int32{}
		n++
	}
	for _, other := range open {
		shared := common(other, from)
		if isEmpty(shared) {
			continue
		}
		worth := urgency[min(size(other), len(urgency)-1)]
		for a := range each(shared) {
			i := p.at[a] % widestChoice
			p.harm[i] += worth
			shared = without(shared, a)
			for b := range each(shared) {
				p.gain[i][p.at[b]%widestChoice] += worth
			}
		}
	}
	bestA, bestB, best := 0, 1, int32(-1<<31)
	for a := range n {
		for b := a + 1; b < n; b++ {
			if score := 5*p.gain[a][b] - p.harm[a] - p.harm[b]; score > best {
				bestA, bestB, best = a, b, score
			}
		}
	}
	return with(with(pair, cells[bestA]), cells[bestB])
}
