package engine

import "slices"

// The two sides of a position, as indices.
const (
	mover = iota
	waiter
)

// gap is what a live line still needs.
type gap[S set] struct {
	cells S
	need  int
}

// survey lists the live lines of one position at a time, and the moves that they call for. It serves one goroutine.
type survey[S set] struct {
	*board[S]
	// stones is the position that needs describes: for each side and line, its need, or at least blocked if it is not live.
	stones [2]S
	needs  [2][]int32

	at      position[S]
	gaps    [2][]gap[S]
	threats [2]S // the cells that complete a line

	cover     cover[S]
	pairer    *pairer[S]
	sequencer sequencer[S]
}

const blocked = 1 << 10

func newSurvey[S set](b *board[S]) *survey[S] {
	s := &survey[S]{board: b, cover: newCover[S](b.Cells), pairer: newPairer[S](b.Cells), sequencer: sequencer[S]{board: b}}
	for _, line := range b.Lines {
		s.needs[mover] = append(s.needs[mover], int32(len(line)))
	}
	s.needs[waiter] = slices.Clone(s.needs[mover])
	return s
}

// look lists the lines of p that each side can complete within this many moves of both, and always the threats.
func (s *survey[S]) look(p position[S], plies int) {
	s.moveTo(p)
	if !s.uses(byHorizon) {
		plies = 2 * s.Cells
	}
	for side, reach := range [2]int32{int32(max((plies+1)/2, 1)), int32(max(plies/2, 1))} {
		gaps, own := s.gaps[side][:0], s.stones[side]
		var threats S
		for number, need := range s.needs[side] {
			if need > reach {
				continue
			}
			cells := minus(s.lines[number], own)
			if gaps = append(gaps, gap[S]{cells, int(need)}); need == 1 {
				threats = union(threats, cells)
			}
		}
		s.gaps[side], s.threats[side] = gaps, threats
	}
}

// moveTo brings the needs up to date. One position is mostly near the last, so only the changed cells are visited.
func (s *survey[S]) moveTo(p position[S]) {
	if size(common(p.mover, s.stones[waiter]))+size(common(p.waiter, s.stones[mover])) >
		size(common(p.mover, s.stones[mover]))+size(common(p.waiter, s.stones[waiter])) {
		s.stones[mover], s.stones[waiter] = s.stones[waiter], s.stones[mover]
		s.needs[mover], s.needs[waiter] = s.needs[waiter], s.needs[mover]
	}
	for side, stones := range [2]S{p.mover, p.waiter} {
		s.place(side, minus(stones, s.stones[side]), 1)
		s.place(side, minus(s.stones[side], stones), -1)
		s.stones[side] = stones
	}
	s.at = p
}

func (s *survey[S]) place(side int, cells S, count int32) {
	own, other := s.needs[side], s.needs[1-side]
	for cell := range each(cells) {
		for _, number := range s.numbers[cell] {
			own[number] -= count
			other[number] += count * blocked
		}
	}
}

// weigh returns the moves of normal play that are worth trying, and leaves their weights in s.cover.
//
// A cell on none of the listed lines is dead: a stone there is a pass, and in normal play a stone never harms its owner.
func (s *survey[S]) weigh(own, opposing *weights) S {
	s.cover.reset()
	s.cover.add(s.gaps[mover], own)
	s.cover.add(s.gaps[waiter], opposing)
	moves := s.cover.cells
	if s.uses(byDomination) {
		moves = s.cover.undominated(moves)
	}
	return s.withoutMirrored(s.at, moves)
}
