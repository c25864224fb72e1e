package octal

const (
	// A row of the sieve has a bit for each heap of a window, set if the heap has the row's value.
	rowShift = 13
	rowBytes = 1 << rowShift
	// laneWords words of a row are read at once, one lane for each size to split. A probe's bit offset costs a byte.
	laneWords = 16
	laneCount = 64*laneWords - 8
	// nearParts is the smallest part that leaves, in every lane, another part whose value is known already.
	nearParts = 64 * laneWords
	// farthestProbe bounds the parts that are probed, and so leaves the window a quarter of a row to move in.
	farthestProbe = 6 * rowBytes
)

// lanes has a bit for each of a run of heaps.
type lanes [laneWords]uint64

// sieve finds the values of splits for a block of heaps at once. A split with the part a has the value v where the
// other part has the value v^G(a). So the row of that value, moved along by a, marks all the heaps that a takes to v.
// One such read is a probe.
type sieve struct {
	counts []int
	space  space
	usual  int // the values that are sifted are those below this
	reach  int // every probed part is below this multiple of 8

	rows           []byte
	origin, marked int // the rows hold the heaps from origin up to marked

	rareProbes probes
	rareTried  int      // how many of the splitter's rare heaps those are
	likely     []probes // for each value, parts that are likely to give it

	first, end int      // the block of heaps
	words      int      // the length of a set of values
	sets       []uint64 // the values found for each heap of the block
}

// newSieve returns nil if a sieve does not fit the game or the memory.
func newSieve(s *splitter, values []uint16, usual int, memory int64) *sieve {
	size, mostTaken := s.census.values()*rowBytes, s.counts[len(s.counts)-1]
	if int64(size) > memory/2 || mostTaken > laneCount/2 {
		return nil
	}
	v := &sieve{counts: s.counts, space: s.space, usual: usual, words: (usual + 63) / 64}
	// Below half of what is left, a part is never equal to the other.
	v.reach = min(farthestProbe, (len(values)-mostTaken)/2-8) &^ 7
	if old := s.sieve; old != nil && len(old.rows) == size {
		old.unmark(values)
		v.rows = old.rows
	} else {
		v.rows = make([]byte, size)
	}
	v.sets = make([]uint64, 64*laneWords*v.words)
	for v.rareTried < len(s.rare) && s.rare[v.rareTried] < v.reach {
		v.rareTried++
	}
	v.rareProbes = v.probesOf(s.rare[:v.rareTried], values)
	v.likely = v.likelyProbes(s.census, values, int(min(mostLikely, memory/2/8/int64(usual))))
	return v
}

// found returns the set of values found for a heap of the block.
func (v *sieve) found(heap int) []uint64 {
	return v.sets[(heap-v.first)*v.words:][:v.words]
}

// sift does the block that starts with the next heap, and returns the effort that it took.
func (v *sieve) sift(values []uint16) (effort int64) {
	leastTaken, mostTaken := v.counts[0], v.counts[len(v.counts)-1]
	left := (len(values) - mostTaken) &^ 7 // what the first lane splits
	v.first, v.end = left+mostTaken, left+leastTaken+laneCount
	window := v.slide(values, left-v.reach)
	for word := range v.words {
		var heapsByValue [64]lanes
		for value := 64 * word; value < min(64*word+64, v.usual); value++ {
			var hits gathered
			if v.space.needsRare(0, value) || v.space.needsRare(1, value) {
				effort += v.rareProbes.run(&hits, window, value)
			}
			effort += v.likely[value].run(&hits, window, value)
			hit := hits.lanes()
			for _, count := range v.counts {
				heapsByValue[value%64].orShifted(&hit, mostTaken-count)
			}
		}
		v.store(word, &heapsByValue)
	}
	return effort
}

// slide brings the rows up to date, and returns them from this heap on.
func (v *sieve) slide(values []uint16, from int) []byte {
	if v.marked == 0 || len(values)+nearParts-v.origin > 8*rowBytes {
		v.unmark(values)
		v.origin, v.marked = from, from
	}
	for i, value := range values[v.marked:] {
		at := uint(v.marked - v.origin + i)
		v.rows[uint(value)<<rowShift+at/8] |= 1 << (at % 8)
	}
	v.marked = len(values)
	return v.rows[(from-v.origin)/8:]
}

// unmark empties the rows, touching only the bytes in use.
func (v *sieve) unmark(values []uint16) {
	for at, value := range values[v.origin:v.marked] {
		v.rows[int(value)<<rowShift+at>>3] = 0
	}
}

// store turns the heaps found for each of 64 values into one word of each heap's set.
func (v *sieve) store(word int, heapsByValue *[64]lanes) {
	for column := range laneWords {
		var square [64]uint64
		for i := range square {
			square[i] = heapsByValue[i][column]
		}
		transpose(&square)
		sets := v.sets[64*column*v.words+word:]
		for i := range square {
			sets[i*v.words] = square[i]
		}
	}
}

// orShifted adds the lanes of other, each moved down by shift.
func (l *lanes) orShifted(other *lanes, shift int) {
	from, low := other[shift/64:], uint(shift)%64
	var above uint64
	for i := len(from) - 1; i >= 0; i-- {
		l[i] |= from[i]>>low | above<<1<<(63-low)
		above = from[i]
	}
}

// transpose mirrors a square of bits in its diagonal, by swapping ever smaller corners.
func transpose(square *[64]uint64) {
	swapCorners(square, 32, 0x00000000ffffffff)
	swapCorners(square, 16, 0x0000ffff0000ffff)
	swapCorners(square, 8, 0x00ff00ff00ff00ff)
	swapCorners(square, 4, 0x0f0f0f0f0f0f0f0f)
	swapCorners(square, 2, 0x3333333333333333)
	swapCorners(square, 1, 0x5555555555555555)
}

func swapCorners(square *[64]uint64, size uint, mask uint64) {
	for i := uint(0); i < 64; i = (i + size + 1) &^ size {
		upper, lower := &square[i], &square[(i+size)%64]
		change := (*upper>>size ^ *lower) & mask
		*upper, *lower = *upper^change<<size, *lower^change
	}
}
