//go:build !purego

package oneword

import (
	"golang.org/x/sys/cpu"

	"github.com/saddle-solver/saddle/game"
)

func init() {
	if cpu.X86.HasAVX2 {
		vectorBreeder = newAVX2Breeder
	}
}

// vector is one word in each lane.
type vector [batch]uint64

func everyLane[N bitboard | int | uint | uint64 | game.Value](n N) vector {
	return vector{uint64(n), uint64(n), uint64(n), uint64(n)}
}

// kernel holds the constants of breedAVX2.
type kernel struct {
	cells, bottom, spare, topParity, height vector
	// shifts holds one, two and three steps along each direction but the vertical.
	shifts       [3][3]vector
	lost, winIn3 vector
	// nibbleCounts and lowNibbles count bits by table look-up.
	nibbleCounts, lowNibbles vector
	// byCentre ends with an empty column.
	byCentre [maxColumns + 1]bitboard
}

func newAVX2Breeder(l *layout) breeder {
	if l.k != 4 {
		return nil
	}
	k := &kernel{
		cells: everyLane(l.cells), bottom: everyLane(l.bottom), spare: everyLane(l.spare),
		topParity: everyLane(l.topParity), height: everyLane(l.height),
		lost: everyLane(game.Lost), winIn3: everyLane(game.WinIn(3)),
		nibbleCounts: vector{0x0302020102010100, 0x0403030203020201, 0x0302020102010100, 0x0403030203020201},
		lowNibbles:   everyLane(uint64(0x0f0f0f0f0f0f0f0f)),
	}
	copy(k.byCentre[:], l.byCentre)
	for direction, step := range l.steps[1:] {
		for times := range uint(3) {
			k.shifts[direction][times] = everyLane(step * (times + 1))
		}
	}
	return func(parent *position, options bitboard, empty int, b *brood, target game.Value) (ranking, game.Value) {
		return breedAVX2(k, parent, options, empty, b, int64(target))
	}
}

// breedAVX2 is layout.breed for k = 4, four moves at a time.
//
//go:noescape
func breedAVX2(k *kernel, parent *position, options bitboard, empty int, b *brood, target int64) (ranked ranking, bound game.Value)
