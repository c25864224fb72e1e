package octal

import "math/bits"

const (
	// likelyHits is how often all of a value's likely parts should give it, on average, in one lane.
	likelyHits = 14
	// mostLikely bounds the likely parts of one value.
	mostLikely = 4096
	// batchGroups groups of probes are run at a time, which costs as much as the scans for batchCost lanes.
	batchGroups = 12
	batchCost   = 1.5
)

// likely is a short cut for a value that needs no rare part: the parts that give it with the most frequent
// other parts, the best first. What they miss is left to the scan.
type likely struct {
	probes probes
	// demand is the share of heaps with a larger value, which are those that ask for this one.
	demand float64
}

// run tries batches of probes while they promise to save more than they cost. It returns the effort that it took.
func (l *likely) run(hits *gathered, window []byte, value int) (effort int64) {
	missed := float64(64 * laneWords)
	for list := l.probes; len(list) > 0; list = list[min(batchGroups, len(list)):] {
		effort += list[:min(batchGroups, len(list))].run(hits, window, value)
		before, count := missed, 0
		for _, word := range hits.carry() {
			count += bits.OnesCount64(^word)
		}
		missed = float64(count)
		if promised := missed * (before - missed) / before; missed == 0 || promised*l.demand < batchCost {
			break
		}
	}
	return effort
}

// chooseLikely lists about so many parts at most for each usual value.
func (v *sieve) chooseLikely(c census, values []uint16, most int) []likely {
	groupsOf, frequent := v.groupsByValue(c, values), c.byFrequency()
	chosen, larger := make([]likely, v.usual), len(values)
	for value := range chosen {
		larger -= c.count(value)
		if v.space.needsRare(0, value) && v.space.needsRare(1, value) {
			continue
		}
		l := &chosen[value]
		l.demand = float64(larger) / float64(len(values))
		for i, hits := 0, 0.0; i < len(frequent) && hits < likelyHits && 8*len(l.probes) < most; i++ {
			groups := groupsOf[frequent[i]^value]
			l.probes = append(l.probes, groups...)
			hits += float64(8*len(groups)) * float64(c.count(frequent[i])) / float64(len(values))
		}
	}
	return chosen
}

// groupsByValue returns, for each value, groups of probes whose parts have it, or mostly do.
// Parts of one value tend to hit the same lanes, so two groups are enough.
func (v *sieve) groupsByValue(c census, values []uint16) []probes {
	const enough = 2
	groupsOf, used := make([]probes, c.values()), make([][8]uint8, c.values())
	blank := v.blankGroup(values)
	for part := nearParts; part < v.reach; part++ {
		value := values[part]
		slot, offset := v.probe(part, values)
		if group := int(used[value][slot]); group < enough {
			if group == len(groupsOf[value]) {
				groupsOf[value] = append(groupsOf[value], blank)
			}
			groupsOf[value][group][slot] = offset
			used[value][slot]++
		}
	}
	for value, slots := range used {
		filled := 0
		for _, count := range slots {
			filled += int(count)
		}
		groupsOf[value] = groupsOf[value][:min((filled+3)/8, len(groupsOf[value]))]
	}
	return groupsOf
}
