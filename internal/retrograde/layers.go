package retrograde

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/graph"
	"github.com/saddle-solver/saddle/work"
)

// A packed game is listed ply by ply. The classes of a ply go into a hash set, and are known from then on by their
// slots, so that their codes can be forgotten as soon as they are expanded. What remains of a move is four bytes.

// layer is the classes of one ply.
type layer []block

// block is the classes in blockSlots slots of a layer: one thread's piece of work.
type block struct {
	classes []class
	// children has, class by class, the slot in the next layer that each move leads to.
	children []uint32
}

type class struct {
	slot    uint16 // within the block
	size    uint16
	moves   uint8
	outcome game.Outcome
}

const (
	blockSlots = 2048
	maxSlots   = 1 << 31
	// slotBytes is what the widest layer costs a slot: two sets of codes, and then two rows of results.
	slotBytes, classBytes, childBytes = 2*8 + 2*16, 6, 4
)

// codeSet is a hash set that threads fill together. A free slot holds 0.
type codeSet []uint64

var errCrowded = errors.New("the set of codes is too full")

func (s codeSet) home(code uint64) uint64 {
	code *= 0x9e3779b97f4a7c15
	slot, _ := bits.Mul64((code^code>>32)*0xd6e8feb86659fd93, uint64(len(s)))
	return slot
}

// addAll adds the codes, and writes where each lies into slots.
func (s codeSet) addAll(codes []uint64, slots []uint32) error {
	const batch, longestProbe = 64, 1000
	for len(codes) > 0 {
		count := min(len(codes), batch)
		// Touching a batch of slots in a loop with no branch lets their cache misses overlap.
		for i, code := range codes[:count] {
			slots[i] = uint32(s.home(code))
			atomic.LoadUint64(&s[slots[i]])
		}
		for i, code := range codes[:count] {
			slot := int(slots[i])
			for probes := 0; ; probes++ {
				held := atomic.LoadUint64(&s[slot])
				if held == code || held == 0 && (atomic.CompareAndSwapUint64(&s[slot], 0, code) || atomic.LoadUint64(&s[slot]) == code) {
					break
				}
				if slot++; slot == len(s) {
					slot = 0
				}
				if probes == longestProbe {
					return errCrowded
				}
			}
			slots[i] = uint32(slot)
		}
		codes, slots = codes[count:], slots[count:]
	}
	return nil
}

// lister lists the layers of a packed game.
type lister struct {
	game    game.Packed
	limits  work.Limits
	layers  []layer
	scratch []scratch // for each thread

	widest int          // the most slots of a layer
	bytes  atomic.Int64 // of the blocks
	counts
}

type counts struct{ positions, classes, terminal, moves int64 }

type scratch struct {
	codes   []uint64
	classes []class
	counts
	_ [64]byte // keeps two threads off one cache line
}

// list goes forward from the root until no move is left.
func (l *lister) list(ctx context.Context) error {
	codes, next := codeSet{0}, codeSet(nil)
	var before counts // of the layer before the one that is being expanded
	for {
		var found counts
		err := errCrowded
		for slots := guessSlots(codes, before); errors.Is(err, errCrowded); slots *= 2 {
			if next, err = l.emptySet(next, slots); err == nil {
				found, err = l.expand(ctx, codes, next)
			}
		}
		if err != nil {
			return err
		}
		l.add(found)
		if found.moves == 0 {
			return nil
		}
		codes, next, before = next, codes, found
	}
}

func (c *counts) add(more counts) {
	*c = counts{c.positions + more.positions, c.classes + more.classes, c.terminal + more.terminal, c.moves + more.moves}
}

// guessSlots sizes the set for the next ply, supposing that the game grows no faster than it just has.
// If it does, the set gets crowded and the ply is listed again.
func guessSlots(codes codeSet, before counts) int {
	const fewest, slotsPerClass = 512, 1.8
	filled := uint64(0)
	for _, code := range codes {
		filled += min(code, 1)
	}
	count := float64(filled)
	return fewest + int(slotsPerClass*count*count/float64(max(before.classes, 1)))
}

func (l *lister) emptySet(old codeSet, slots int) (codeSet, error) {
	if slots > maxSlots {
		return nil, fault.Input("one ply of the game has more than a billion positions, the most that can be listed")
	}
	l.widest = max(l.widest, slots)
	if err := l.spend(0); err != nil {
		return nil, err
	}
	if slots > cap(old) {
		return make(codeSet, slots), nil
	}
	clear(old[:slots])
	return old[:slots], nil
}

func (l *lister) spend(bytes int) error {
	if l.bytes.Add(int64(bytes))+int64(l.widest)*slotBytes > l.limits.Memory {
		return graph.OutOfMemory(l.positions)
	}
	return nil
}

// expand makes a layer of the codes, and puts their children into next.
func (l *lister) expand(ctx context.Context, codes, next codeSet) (found counts, err error) {
	ply, spent := len(l.layers), l.bytes.Load()
	blocks := make(layer, (len(codes)+blockSlots-1)/blockSlots)
	err = graph.Each(ctx, l.limits.Threads, len(blocks), func(thread, i int) error {
		s := &l.scratch[thread]
		if thread == 0 {
			l.limits.Report(work.Progress{Stage: "listing positions", Done: l.positions, Unit: "positions"})
		}
		s.expand(l.game, ply, codes[i*blockSlots:min((i+1)*blockSlots, len(codes))])
		if err := l.spend(len(s.classes)*classBytes + len(s.codes)*childBytes); err != nil {
			return err
		}
		blocks[i] = block{slices.Clone(s.classes), make([]uint32, len(s.codes))}
		return next.addAll(s.codes, blocks[i].children)
	})
	for i := range l.scratch {
		found.add(l.scratch[i].counts)
		l.scratch[i].counts = counts{}
	}
	if err != nil {
		l.bytes.Store(spent)
		return found, err
	}
	l.layers = append(l.layers, blocks)
	return found, nil
}

// expand fills the scratch with the classes of one block and the codes of their children.
func (s *scratch) expand(g game.Packed, ply int, codes codeSet) {
	var filled [blockSlots]uint16 // gathered without a branch, which would be a coin toss
	count := 0
	for slot, code := range codes {
		filled[count%blockSlots] = uint16(slot)
		count += int(min(code, 1))
	}
	if ply == 0 {
		count = 1 // the root, whose code is 0
	}
	s.codes, s.classes = s.codes[:0], s.classes[:0]
	for _, slot := range filled[:count] {
		first := len(s.codes)
		var c game.Class
		s.codes, c = g.Expand(codes[slot], ply, s.codes)
		s.classes = append(s.classes, class{slot, c.Size, uint8(len(s.codes) - first), c.Outcome})
		if s.positions += int64(c.Size); len(s.codes) == first {
			s.terminal += int64(c.Size)
		}
	}
	s.counts.classes += int64(count)
	s.moves += int64(len(s.codes))
}
