package engine

import (
	"sync"
	"unsafe"
)

// zoneKind says what an entry of a zoneTable claims of its cells.
type zoneKind int32

const (
	makerFirst   zoneKind = iota // a zone in which Breaker wins moving second
	breakerFirst                 // a zone in which Breaker wins moving first
	failure                      // plus a width: stones of Maker's against which that many replies were not enough
)

type zoneEntry[S set] struct {
	cells S
	kind  zoneKind
}

// zoneTable keeps zones by the live lines that they are for. The key is the least image of the span of those lines,
// all their cells. That is exact, as a line is live just if it lies within the span. Threads share the table.
type zoneTable[S set] struct {
	shards [64]zoneShard[S]
	memory int64
}

type zoneShard[S set] struct {
	mu      sync.Mutex
	entries map[S][]zoneEntry[S] // a list is only appended to, so it can be read after the lock is given up
	bytes   int64
	_       [40]byte // keeps two locks off one cache line
}

func (t *zoneTable[S]) shard(span S) *zoneShard[S] {
	return &t.shards[hash(0, span)%uint64(len(t.shards))]
}

func (t *zoneTable[S]) list(span S) []zoneEntry[S] {
	shard := t.shard(span)
	shard.mu.Lock()
	defer shard.mu.Unlock()
	return shard.entries[span]
}

// add starts a shard afresh once it has used its share of the memory.
func (t *zoneTable[S]) add(span S, entry zoneEntry[S]) {
	shard := t.shard(span)
	shard.mu.Lock()
	defer shard.mu.Unlock()
	if shard.entries == nil || shard.bytes > t.memory/int64(len(t.shards)) {
		shard.entries, shard.bytes = map[S][]zoneEntry[S]{}, 0
	}
	list := shard.entries[span]
	if list == nil {
		shard.bytes += overhead * int64(unsafe.Sizeof(span)+unsafe.Sizeof(list))
	}
	shard.entries[span] = append(list, entry)
	shard.bytes += overhead * int64(unsafe.Sizeof(entry))
}

// place is where the table keeps the zones of some live lines: the key, and the symmetry that turns them to it.
type place[S set] struct {
	span     S
	symmetry int
}

// recollection is what the table says of a position with Maker to move.
type recollection[S set] struct {
	place[S]
	open   S // Maker's moves that have no answer yet
	zone   S // the zone that answers the others
	failed bool
}

// record keeps those of the cells that lie on a live line. The others make no difference.
func (b *breaker[S]) record(at place[S], cells S, kind zoneKind) {
	b.memory.add(at.span, zoneEntry[S]{common(b.image(at.symmetry, cells), at.span), kind})
}

func (b *breaker[S]) recall(span, maker S) recollection[S] {
	b.allImages(minus(b.all, span), b.turned)
	r := recollection[S]{open: minus(span, maker)}
	for i, outside := range b.turned {
		if less(outside, b.turned[r.symmetry]) {
			r.symmetry = i
		}
	}
	r.span = minus(b.all, b.turned[r.symmetry])
	list := b.memory.list(r.span)
	// Lines that are symmetric in themselves can be turned to the key in several ways, and each may find more.
	for i := r.symmetry; i < len(b.turned) && len(list) > 0 && !isEmpty(r.open); i++ {
		if b.turned[i] == b.turned[r.symmetry] {
			b.read(&r, list, i, b.image(i, maker))
		}
	}
	r.failed = r.failed && !isEmpty(r.open)
	return r
}

// read adds to r what the entries say about Maker's stones, which the symmetry has turned.
func (b *breaker[S]) read(r *recollection[S], list []zoneEntry[S], symmetry int, maker S) {
	var zone S
	open := minus(r.span, maker)
	for i := len(list) - 1; i >= 0; i-- {
		switch e := &list[i]; {
		case e.kind >= failure:
			r.failed = r.failed || int(e.kind-failure) >= b.width && within(e.cells, maker)
		case meets(e.cells, maker):
		case e.kind == makerFirst:
			*r = recollection[S]{zone: b.preimage(symmetry, e.cells)}
			return
		case !within(open, e.cells):
			open, zone = common(open, e.cells), union(zone, e.cells)
		}
	}
	if !isEmpty(zone) {
		r.open, r.zone = common(r.open, b.preimage(symmetry, open)), union(r.zone, b.preimage(symmetry, zone))
	}
}
