package lines

import (
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// position is a [game.Position] unpacked.
//
// Packed, it is a row of two-bit fields, four to a byte, from the low bits of the first byte. Field i is cell i:
// 0 if free, 1 for X, 2 for O. The field after the last cell is 0 with X to move and 1 with O; any further bits are 0.
// Stores keep these bytes, so a change to them needs a new number in [Game.Identity].
type position struct {
	stones []game.Stone
	turn   game.Player
}

func packedSize(cells int) int { return cells/4 + 1 }

func field(p game.Position, i int) byte { return p[i/4] >> (i % 4 * 2) & 3 }

func toggleField(packed []byte, i int, bits byte) { packed[i/4] ^= bits << (i % 4 * 2) }

func (g *Game) emptyPosition() position { return position{stones: make([]game.Stone, len(g.cells))} }

func (pos position) encode() game.Position {
	packed := make([]byte, packedSize(len(pos.stones)))
	for cell, stone := range pos.stones {
		toggleField(packed, cell, byte(stone))
	}
	toggleField(packed, len(pos.stones), byte(pos.turn))
	return game.Position(packed)
}

func (g *Game) decode(p game.Position) (position, error) {
	cells := len(g.cells)
	valid := len(p) == packedSize(cells) && p[len(p)-1]>>(cells%4*2) <= 1
	pos := g.emptyPosition()
	for cell := 0; valid && cell < cells; cell++ {
		pos.stones[cell] = game.Stone(field(p, cell))
		valid = pos.stones[cell] <= game.O
	}
	if !valid {
		return position{}, fault.Input("%q is not a position of %s", p, g.name)
	}
	pos.turn = game.Player(field(p, cells))
	return pos, nil
}

// claim returns p, which unpacks to pos, after a move to a free cell.
func claim(p game.Position, cell int, pos position) game.Position {
	packed := []byte(p)
	toggleField(packed, cell, byte(pos.turn.Stone()))
	toggleField(packed, len(pos.stones), 1)
	return game.Position(packed)
}

func (pos position) count(stone game.Stone) int {
	count := 0
	for _, s := range pos.stones {
		if s == stone {
			count++
		}
	}
	return count
}

// owner returns the stone that fills the line, or Empty.
func (pos position) owner(line []int) game.Stone {
	for _, cell := range line[1:] {
		if pos.stones[cell] != pos.stones[line[0]] {
			return game.Empty
		}
	}
	return pos.stones[line[0]]
}

// usualTurn returns the side with fewer stones, and X if they are level.
func (pos position) usualTurn() game.Player {
	if pos.count(game.O) < pos.count(game.X) {
		return game.Second
	}
	return game.First
}
