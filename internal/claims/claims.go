// Package claims packs the games in which the players claim cells in turn until one of them owns a line.
//
// Only the cells that are free at the root take up bits, so the end of a game on any board fits. A code has the cells of
// the root's player in its low half, and the opponent's in its high half.
package claims

import (
	"math/bits"
	"slices"

	"github.com/saddle-solver/saddle/game"
)

// MaxFree is the most free cells that fit a code.
const MaxFree = 32

// Board is an unfinished position of such a game.
type Board struct {
	// Stones has the cells in the order in which the game lists its moves.
	Stones []game.Stone
	Turn   game.Player
	Lines  [][]int
	// Misere makes the player who completes a line lose.
	Misere bool
	// Stacked, if set, reports whether a cell can be claimed only after the one before it.
	Stacked func(cell int) bool
	// Symmetries is a group of permutations of the cells that keep the rules. The identity may be left out.
	Symmetries [][]int
}

type packed struct {
	free    uint32
	stacked uint32
	// lines has, for the root's player and then the opponent, the free cells of each line still open to them.
	lines      [2][]uint32
	afterLine  game.Outcome
	symmetries []symmetry // all but the identity
}

// symmetry permutes the bits of half a code.
type symmetry struct {
	ofCell [MaxFree]uint32
	ofByte [][256]uint32
}

// Pack returns the game from this board on, or false if it has too many free cells.
func Pack(b Board) (game.Packed, bool) {
	var free []int // the cell of each bit
	for cell, stone := range b.Stones {
		if stone == game.Empty {
			free = append(free, cell)
		}
	}
	if len(free) > MaxFree {
		return nil, false
	}
	p := &packed{free: uint32(uint64(1)<<len(free) - 1), afterLine: game.Loss}
	if b.Misere {
		p.afterLine = game.Win
	}
	bitOf := make([]uint32, len(b.Stones)) // 0 for a taken cell
	for i, cell := range free {
		bitOf[cell] = 1 << i
		if b.Stacked != nil && b.Stacked(cell) && bitOf[cell-1] != 0 {
			p.stacked |= 1 << i
		}
	}
	p.lines = [2][]uint32{b.openLines(b.Turn, bitOf), b.openLines(b.Turn.Opponent(), bitOf)}
	p.symmetries = b.keptSymmetries(free, bitOf)
	return p, true
}

func (b Board) openLines(player game.Player, bitOf []uint32) (masks []uint32) {
	for _, line := range b.Lines {
		if !slices.ContainsFunc(line, func(cell int) bool { return b.Stones[cell] == player.Opponent().Stone() }) {
			mask := uint32(0)
			for _, cell := range line {
				mask |= bitOf[cell]
			}
			masks = append(masks, mask)
		}
	}
	return masks
}

// keptSymmetries returns the different ways in which the symmetries that keep the stones move the free cells.
func (b Board) keptSymmetries(free []int, bitOf []uint32) (kept []symmetry) {
	var identity [MaxFree]uint32
	for i := range free {
		identity[i] = 1 << i
	}
	seen := map[[MaxFree]uint32]bool{identity: true}
	for _, images := range b.Symmetries {
		keeps := true
		for cell, image := range images {
			keeps = keeps && b.Stones[cell] == b.Stones[image]
		}
		var s symmetry
		for i, cell := range free {
			s.ofCell[i] = bitOf[images[cell]]
		}
		if !keeps || seen[s.ofCell] {
			continue
		}
		seen[s.ofCell], s.ofByte = true, make([][256]uint32, (len(free)+7)/8)
		for i := range s.ofByte {
			for set := uint(1); set < 256; set++ {
				s.ofByte[i][set] = s.ofByte[i][set&(set-1)] | s.ofCell[8*i+bits.TrailingZeros(set)]
			}
		}
		kept = append(kept, s)
	}
	return kept
}

func (s *symmetry) apply(code uint64) (image uint64) {
	for i := range s.ofByte {
		table := &s.ofByte[i]
		image |= uint64(table[uint8(code)]) | uint64(table[uint8(code>>32)])<<32
		code >>= 8
	}
	return image
}

// Expand names each class by its least code. A child's image is its parent's and one more stone,
// so the symmetries are applied once for all the moves.
func (p *packed) Expand(code uint64, ply int, next []uint64) ([]uint64, game.Class) {
	mover := uint(ply&1) * 32
	taken := uint32(code) | uint32(code>>32)
	open, outcome := p.free&^taken&(^p.stacked|taken<<1), game.Draw
	last := uint32(code >> (32 - mover))
	for _, line := range p.lines[^ply&1] {
		if line&^last == 0 {
			open, outcome = 0, p.afterLine
			break
		}
	}

	var cells [MaxFree]uint8
	first := len(next)
	for i := 0; open != 0; i, open = i+1, open&(open-1) {
		cells[i%MaxFree] = uint8(bits.TrailingZeros32(open))
		next = append(next, code|uint64(open&-open)<<mover)
	}
	children, fixing := next[first:], 1
	for i := range p.symmetries {
		s := &p.symmetries[i]
		image := s.apply(code)
		if image == code {
			fixing++
		}
		for j, child := range children {
			children[j] = min(child, image|uint64(s.ofCell[cells[j%MaxFree]%MaxFree])<<mover)
		}
	}
	return next, game.Class{Size: uint16(uint32(len(p.symmetries)+1) / uint32(fixing)), Outcome: outcome}
}
