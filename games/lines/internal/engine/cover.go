package engine

import "slices"

// weights says what a line is worth to the order of the moves, by its need. Longer needs share the last entry.
type weights [24]uint32

// The weights of each use. The shares were chosen by counting nodes; no answer depends on them.
var (
	plainWeights   = falling(1<<24, 50)
	halfWeights    = falling(1<<23, 50)
	attackWeights  = falling(1<<24, 65)
	hasteWeights   = falling(1<<24, 80)
	cautionWeights = falling(5<<20, 80)
	makerWeights   = falling(1<<24, 30)
	breakerWeights = falling(1<<24, 25)
)

// falling returns weights that start at top and lose this many hundredths with each further cell.
func falling(top, percent uint64) *weights {
	w := new(weights)
	for need := range w {
		w[need], top = uint32(top), top*(100-percent)/100+1
	}
	return w
}

// cover says, for each cell, how the gaps that were added lie over it.
type cover[S set] struct {
	cells  S // all cells of all gaps; the slices hold only for these
	weight []uint64
	// always has cells that lie in every gap through a cell, itself included: all of them, unless the gaps are many.
	always []S
}

func newCover[S set](cells int) cover[S] {
	return cover[S]{weight: make([]uint64, cells), always: make([]S, cells)}
}

func (c *cover[S]) reset() { c.cells = minus(c.cells, c.cells) }

// manyGaps is where domination becomes too rare to pay for finding it.
const manyGaps = 200

func (c *cover[S]) add(gaps []gap[S], w *weights) {
	weight, always := c.weight, c.always[:len(c.weight)]
	var cells S
	for _, g := range gaps {
		cells = union(cells, g.cells)
	}
	for cell := range each(minus(cells, c.cells)) {
		weight[cell], always[cell] = 0, cells
	}
	c.cells = union(c.cells, cells)
	crowded := len(gaps) > manyGaps
	if crowded {
		for cell := range each(cells) {
			always[cell] = single[S](cell)
		}
	}
	for _, g := range gaps {
		worth := uint64(w[min(g.need, len(w)-1)])
		for cell := range each(g.cells) {
			if weight[cell] += worth; !crowded {
				always[cell] = common(always[cell], g.cells)
			}
		}
	}
}

// dominator returns a cell that is a better move than this one, or noCell.
//
// If every live line through v passes through u, then u is at least as good as v, for either player of a normal
// game: play u, and from then on let v stand in for u. Of two cells on the very same lines, the lesser counts as better.
func (c *cover[S]) dominator(v int) int {
	for u := range each(without(c.always[v], v)) {
		if u < v || !has(c.always[u], v) {
			return u
		}
	}
	return noCell
}

func (c *cover[S]) undominated(moves S) S {
	for cell := range each(moves) {
		if c.dominator(cell) != noCell {
			moves = without(moves, cell)
		}
	}
	return moves
}

// rankedCell is a cell under its weight, so that sorting puts the heaviest first.
type rankedCell uint64

func (r rankedCell) cell() int { return int(uint16(r)) }

// rank returns the moves, heaviest first, in the space of ranked.
func (c *cover[S]) rank(moves S, ranked []rankedCell) []rankedCell {
	ranked = ranked[:0]
	for cell := range each(moves) {
		ranked = append(ranked, rankedCell(^c.weight[cell]<<16|uint64(cell)))
	}
	slices.Sort(ranked)
	return ranked
}
