package octal

import "slices"

const (
	// likelyHits is how often a value's likely parts should give it, on average, in one lane.
	// A lane that they all miss costs a scan.
	likelyHits = 9
	// mostLikely bounds the likely parts of one value.
	mostLikely = 4096
)

// probes is a list of reads from the sieve's rows. Each entry is a byte offset: the part's value picks the row,
// and its size the place. Slot i of a group holds a probe that starts at bit i of its byte, so that
// the probes of a slot can be merged first and shifted once.
type probes [][8]uint32

// gathered is the union of some probes, as two halves that need no carry between words:
// the bits that stay in their word when shifted, and those that drop into the word before.
type gathered struct{ stay, drop lanes }

func (g *gathered) lanes() lanes {
	union := g.stay
	for i := range laneWords - 1 {
		union[i] |= g.drop[i+1]
	}
	return union
}

// run adds the lanes in which a probe finds the value, and returns the effort that it took.
func (p probes) run(hits *gathered, window []byte, value int) int64 {
	if len(p) > 0 {
		gather(hits, window, p, uint32(value)<<rowShift)
	}
	return int64(len(p)) * 8 * 2 * scalarEffort
}

// probesOf returns the probes that try these parts.
func (v *sieve) probesOf(parts []int, values []uint16) probes {
	var slots [8][]uint32
	groups := 0
	for _, part := range parts {
		at := v.reach - part
		slots[at%8] = append(slots[at%8], uint32(values[part])<<rowShift|uint32(at/8))
		groups = max(groups, len(slots[at%8]))
	}
	list := make(probes, groups)
	for slot, offsets := range slots {
		if len(offsets) == 0 {
			// Any part is a fair probe, so the nearest one fills an empty slot.
			at := v.reach - nearParts - 8 + slot
			offsets = []uint32{uint32(values[v.reach-at])<<rowShift | uint32(at/8)}
		}
		// Sorted and spread evenly, the slots pass through the rows together and share what is in the cache.
		slices.Sort(offsets)
		for group := range list {
			list[group][slot] = offsets[group*len(offsets)/groups]
		}
	}
	return list
}

// likelyProbes picks, for each value that needs no rare part, about as many as most of the parts that give it with
// the most frequent other parts. They are only a short cut: what they miss is left to the scan.
func (v *sieve) likelyProbes(c census, values []uint16, most int) []probes {
	partsOf, frequent := v.someParts(c, values), c.byFrequency()
	likely := make([]probes, v.usual)
	var parts []int
	for value := range likely {
		if v.space.needsRare(0, value) && v.space.needsRare(1, value) {
			continue
		}
		parts = parts[:0]
		hits := 0.0
		for i := 0; i < len(frequent) && hits < likelyHits && len(parts) < most; i++ {
			found := partsOf[frequent[i]^value]
			parts = append(parts, found...)
			hits += float64(len(found)) * float64(c.count(frequent[i])) / float64(len(values))
		}
		likely[value] = v.probesOf(parts, values)
	}
	return likely
}

// someParts lists parts by their value. Parts of one value tend to hit the same lanes, so two for each slot will do.
func (v *sieve) someParts(c census, values []uint16) [][]int {
	partsOf, inSlot := make([][]int, c.values()), make([][8]uint8, c.values())
	for part := nearParts; part < v.reach; part++ {
		if value := values[part]; inSlot[value][part%8] < 2 {
			inSlot[value][part%8]++
			partsOf[value] = append(partsOf[value], part)
		}
	}
	return partsOf
}
