package octal

import (
	"cmp"
	"math/bits"
	"slices"
)

// space colours each pair of a heap and a value 0 or 1, so that colours add up as sizes and nim-sums do.
// A split of colour 1 therefore has one part of each colour. Where the heaps of one colour are rare,
// those few splits are all that has to be tried. Any space is sound; a good one is only faster.
// The zero space gives everything colour 0, and so saves nothing.
type space struct {
	mask      int // the bits of the value that count
	heapMask  int // 1 if the parity of the heap counts too
	rareColor int
}

func (s space) color(heap, value int) int {
	return (bits.OnesCount(uint(value&s.mask)) ^ heap&s.heapMask) & 1
}

func (s space) isRare(heap, value int) bool {
	return s != space{} && s.color(heap, value) == s.rareColor
}

// needsRare reports whether a split of left tokens can have this value only if one part is rare.
func (s space) needsRare(left, value int) bool { return s.color(left, value) == 1 }

// census counts the heaps so far: entry 2*value+parity is for the heaps of that value and parity.
// Its length is a power of two.
type census []int

func (c census) values() int { return len(c) / 2 }

func (c census) count(value int) int { return c[2*value] + c[2*value+1] }

// byFrequency returns the values that occur, the most frequent first.
func (c census) byFrequency() []int {
	var values []int
	for value := range c.values() {
		if c.count(value) > 0 {
			values = append(values, value)
		}
	}
	slices.SortStableFunc(values, func(a, b int) int { return cmp.Compare(c.count(b), c.count(a)) })
	return values
}

// sparsest returns the space with the fewest rare heaps, for a game that splits after taking these counts.
func (c census) sparsest(splitCounts []int) space {
	// The Walsh-Hadamard transform gives, for every mask at once, the heaps of colour 0 less those of colour 1.
	excess := slices.Clone(c)
	for step := 1; step < len(excess); step *= 2 {
		for i := range excess {
			if i&step == 0 {
				excess[i], excess[i+step] = excess[i]+excess[i+step], excess[i]-excess[i+step]
			}
		}
	}
	// The usual value of a heap should have colour 1 as a split of what is left, whichever count is taken.
	parity := splitCounts[0] & 1
	mixed := slices.ContainsFunc(splitCounts, func(count int) bool { return count&1 != parity })
	best, bestLead := space{}, 0
	for i, lead := range excess {
		s := space{mask: i >> 1, heapMask: i & 1, rareColor: i & parity}
		if s.rareColor == 0 {
			lead = -lead
		}
		if lead > bestLead && (s.heapMask == 0 || !mixed) {
			best, bestLead = s, lead
		}
	}
	return best
}

// usualValues returns a bound that the values of all but a few heaps are below.
func (c census) usualValues(heaps int) int {
	bound := c.values()
	for above := 0; bound > 1; bound-- {
		if above += c.count(bound - 1); above > heaps/1024 {
			break
		}
	}
	return bound
}
