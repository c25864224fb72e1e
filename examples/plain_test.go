package examples_test

import (
	"math"
	"math/bits"
	"slices"
)

// These are the gallery's games again, in plain Go, with other representations and none of Saddle's solvers.

// remembered turns a recursive function into one that answers for each position once.
func remembered[P comparable, V any](step func(recurse func(P) V, p P) V) func(P) V {
	known := map[P]V{}
	var recurse func(P) V
	recurse = func(p P) V {
		value, found := known[p]
		if !found {
			value = step(recurse, p)
			known[p] = value
		}
		return value
	}
	return recurse
}

// kaylesWins plays on a row of pins as bits, with a Nim heap beside it. The heap that makes it a loss is the Grundy value.
func kaylesWins(pins, heap int) bool {
	return remembered(func(wins func([2]int) bool, p [2]int) bool {
		for left := range p[1] {
			if !wins([2]int{p[0], left}) {
				return true
			}
		}
		for at := range pins {
			for _, hit := range []int{1 << at, 3 << at} {
				if p[0]&hit == hit && !wins([2]int{p[0] &^ hit, p[1]}) {
					return true
				}
			}
		}
		return false
	})([2]int{1<<pins - 1, heap})
}

// hexapawnWins keeps the mover's pawns and the opponent's as bits, and turns the board round after each move.
func hexapawnWins(columns, rows int) bool {
	cells := columns * rows
	turned := func(pawns uint32) uint32 { return bits.Reverse32(pawns) >> (32 - cells) }
	return remembered(func(wins func([2]uint32) bool, p [2]uint32) bool {
		for from := range cells - columns {
			for aside := -1; aside <= 1 && p[0]>>from&1 == 1; aside++ {
				to, column := from+columns+aside, from%columns+aside
				if column < 0 || column >= columns || p[0]>>to&1 == 1 || (p[1]>>to&1 == 1) != (aside != 0) {
					continue
				}
				if to >= cells-columns || !wins([2]uint32{turned(p[1] &^ (1 << to)), turned(p[0] ^ 1<<from ^ 1<<to)}) {
					return true
				}
			}
		}
		return false
	})([2]uint32{1<<columns - 1, turned(1<<columns - 1)})
}

// domineeringWins keeps the covered squares as bits, and the player to move.
func domineeringWins(rows, columns int) bool {
	var dominoes [2][]int
	for at := range rows * columns {
		if at/columns < rows-1 {
			dominoes[0] = append(dominoes[0], 1<<at|1<<(at+columns))
		}
		if at%columns < columns-1 {
			dominoes[1] = append(dominoes[1], 3<<at)
		}
	}
	return remembered(func(wins func([2]int) bool, p [2]int) bool {
		return slices.ContainsFunc(dominoes[p[1]], func(d int) bool { return p[0]&d == 0 && !wins([2]int{p[0] | d, 1 - p[1]}) })
	})([2]int{})
}

// boxesScore keeps only the drawn lines, and values the boxes that are still to come.
func boxesScore(rows, columns int) int {
	flat := (rows + 1) * columns
	lines := flat + rows*(columns+1)
	closed := func(drawn int) (count int) {
		for box := range rows * columns {
			if sides := 1<<box | 1<<(box+columns) | 3<<(flat+box+box/columns); drawn&sides == sides {
				count++
			}
		}
		return count
	}
	return remembered(func(score func(int) int, drawn int) int {
		var scores []int
		for line := range lines {
			if after := drawn | 1<<line; closed(after) > closed(drawn) {
				scores = append(scores, closed(after)-closed(drawn)+score(after))
			} else if after != drawn {
				scores = append(scores, -score(after))
			}
		}
		if scores == nil {
			return 0
		}
		return slices.Max(scores)
	})(0)
}

// kalahScore keeps only the pits, the mover's first, and values the seeds that are still in them.
func kalahScore(pits int, seeds byte) int {
	return remembered(func(score func(string) int, board string) int {
		var sides [2]int
		for pit := range len(board) {
			sides[pit/pits] += int(board[pit])
		}
		if sides[0] == 0 || sides[1] == 0 {
			return sides[0] - sides[1]
		}
		best := math.MinInt
		for pit := range pits {
			if board[pit] == 0 {
				continue
			}
			if after, stored, again := sowKalah(board, pit); again {
				best = max(best, stored+score(after))
			} else {
				best = max(best, stored-score(after[pits:]+after[:pits]))
			}
		}
		return best
	})(string(slices.Repeat([]byte{seeds}, 2*pits)))
}

func sowKalah(board string, pit int) (after string, stored int, again bool) {
	store := len(board) / 2
	ring := slices.Insert([]byte(board), store, 0)
	hand := ring[pit]
	for ring[pit] = 0; hand > 0; hand-- {
		pit = (pit + 1) % len(ring)
		ring[pit]++
	}
	if stored = int(ring[store]); pit < store && ring[pit] == 1 {
		stored += 1 + int(ring[len(board)-pit])
		ring[pit], ring[len(board)-pit] = 0, 0
	}
	return string(slices.Delete(ring, store, store+1)), stored, pit == store
}

// muTorere is the mover's pieces and the opponent's as bits, with the centre above the rim.
type muTorere [2]uint16

func (p muTorere) moves() (next []muTorere) {
	const centre = 1 << 8
	empty := (2*centre - 1) &^ p[0] &^ p[1]
	for from := uint16(1); from <= centre; from *= 2 {
		beside := uint16(bits.RotateLeft8(uint8(from), 1) | bits.RotateLeft8(uint8(from), -1))
		if p[0]&from != 0 && (from == centre || beside&empty != 0 || empty == centre && beside&p[1] != 0) {
			next = append(next, muTorere{p[1], p[0] ^ from ^ empty})
		}
	}
	return next
}

// muTorereCensus counts the wins, draws and losses for the first player to move. The second has as many, by symmetry.
func muTorereCensus() (start int, counts map[int]int64) {
	all := []muTorere{{0x0f, 0xf0}}
	for k := 0; k < len(all); k++ {
		all = append(all, slices.DeleteFunc(all[k].moves(), func(p muTorere) bool { return slices.Contains(all, p) })...)
	}
	values := map[muTorere]int{}
	for changed := true; changed; {
		changed = false
		for _, p := range all {
			best := -1
			for _, next := range p.moves() {
				best = max(best, -values[next])
			}
			changed, values[p] = changed || values[p] != best, best
		}
	}
	counts = map[int]int64{}
	for _, value := range values {
		counts[value]++
	}
	return values[all[0]], counts
}

// simWins keeps the mover's edges and the opponent's as each point's neighbours, after an opening that symmetry makes the only one.
func simWins() bool {
	const points = 6
	type edges [points]uint8
	return !remembered(func(wins func([2]edges) bool, p [2]edges) bool {
		for a := range points {
			for b := range a {
				if own := p[0]; (own[a]|p[1][a])>>b&1 == 0 && own[a]&own[b] == 0 {
					if own[a], own[b] = own[a]|1<<b, own[b]|1<<a; !wins([2]edges{p[1], own}) {
						return true
					}
				}
			}
		}
		return false
	})([2]edges{{}, {2, 1}})
}
