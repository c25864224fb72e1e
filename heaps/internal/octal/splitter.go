package octal

import "slices"

// firstPlan is the heap below which scanning every split is quick enough.
const firstPlan = 4 * nearParts

// splitter says which values the splits of the next heap have.
type splitter struct {
	rules    Rules
	counts   []int // what may be taken before a split
	census   census
	nextPlan int // the heap at which the space and the sieve are chosen afresh

	space  space
	rare   []int // the rare heaps from nearParts up
	sieve  *sieve
	mirror []uint16 // the first values, backwards, so that both parts of a split are read in one direction
	effort int64
}

func newSplitter(rules Rules) *splitter {
	return &splitter{rules: rules, counts: rules.splitCounts(), census: make(census, 2), nextPlan: firstPlan}
}

// prepare comes before the questions about the heap that follows these values.
func (s *splitter) prepare(values []uint16, memory int64) {
	if len(values) >= s.nextPlan {
		s.plan(values, memory)
	}
	if s.sieve != nil && len(values) >= s.sieve.end {
		s.effort += s.sieve.sift(values)
	}
}

// record notes a heap's value, and returns the effort that it took.
func (s *splitter) record(heap, value int) int64 {
	if value >= s.census.values() {
		s.census = append(s.census, make(census, len(s.census))...)
		if s.sieve != nil {
			s.nextPlan = 0 // the sieve has no row for this value
		}
	}
	s.census[2*value+heap&1]++
	if s.space.isRare(heap, value) {
		s.rare = append(s.rare, heap)
	}
	effort := s.effort
	s.effort = 0
	return effort
}

// plan fits the space and the sieve to the values so far.
func (s *splitter) plan(values []uint16, memory int64) {
	s.nextPlan = 2 * len(values)
	if len(values) < farthestProbe { // while the values are still spreading out
		s.nextPlan = len(values) + len(values)/4
	}
	s.space, s.rare = s.census.sparsest(s.counts), s.rare[:0]
	usual := s.census.usualValues(len(values))
	cost := 0 // of the rare heaps, in splits scanned
	for heap := nearParts; heap < len(values) && cost < len(values); heap++ {
		if s.space.isRare(heap, int(values[heap])) {
			s.rare = append(s.rare, heap)
			if heap < farthestProbe {
				cost += 1 + usual/scalarEffort
			} else {
				cost += scalarEffort
			}
		}
	}
	if cost >= len(values) {
		s.space, s.rare = space{}, nil
	}
	s.sieve = newSieve(s, values, usual, memory/4)
}

// sifted writes, into an empty set, values that splits of the heap are known to have.
func (s *splitter) sifted(heap int, set []uint64) {
	if s.sieve != nil {
		s.sieve.found(heap, set)
	}
}

// reaches reports whether a split of the next heap has this value, which is not among the sifted ones.
func (s *splitter) reaches(values []uint16, value int) bool {
	if value >= s.census.values() {
		return false
	}
	// The small parts come first for every count: a value that is there at all usually turns up among them.
	for _, count := range s.counts {
		left := len(values) - count
		if s.scan(values, left, 1, min(nearParts, s.rules.LastSplit(left)), value) {
			return true
		}
	}
	for from := nearParts + 1; from <= len(values)/2; from *= 2 {
		scanned := false
		for _, count := range s.counts {
			if left := len(values) - count; !s.space.needsRare(left, value) {
				scanned = true
				if s.scan(values, left, from, min(2*from-1, s.rules.LastSplit(left)), value) {
					return true
				}
			}
		}
		if !scanned {
			break
		}
	}
	return s.reachesByRare(values, value)
}

// reachesByRare tries the rare parts that the sieve has not, wherever the value needs one.
func (s *splitter) reachesByRare(values []uint16, value int) bool {
	rare := s.rare
	if s.sieve != nil && value < s.sieve.usual {
		rare = rare[s.sieve.rareTried:]
	}
	for _, count := range s.counts {
		left := len(values) - count
		if !s.space.needsRare(left, value) {
			continue
		}
		s.effort += int64(len(rare)) * scalarEffort
		for _, part := range rare {
			if part < left && int(values[part]^values[left-part]) == value && (!s.rules.Unequal || 2*part != left) {
				return true
			}
		}
	}
	return false
}

// scan reports whether a split of left tokens with a part from first to last has this value.
func (s *splitter) scan(values []uint16, left, first, last, value int) bool {
	if first > last {
		return false
	}
	if last >= len(s.mirror) {
		s.mirror = slices.Clone(values[:min(len(values), last+last/2+1)])
		slices.Reverse(s.mirror)
	}
	s.effort += int64(last-first) + 16*scalarEffort
	top := len(s.mirror) - 1
	return anyXor(s.mirror[top-last:top-first+1], values[left-last:left-first+1], uint16(value))
}
