package oneword

import (
	"math/bits"

	"github.com/saddle-solver/saddle/game"
)

// Reader returns a position's cells, column by column from the bottom left, and its player to move.
type Reader func(game.Position) ([]game.Stone, game.Player, error)

// view is the [game.View]. The nodes at one depth are the lanes of that depth's frame, and a node's State
// holds its lane and its number of empty cells.
type view struct {
	layout
	read       Reader
	breed      breeder
	passCounts []key
	// mirrorAbove is the number of empty cells down to which a key is merged with its mirror image.
	// Later in the game the two are rarely both met, and looking costs more than it saves.
	mirrorAbove int
	frames      []frame
	parent      position // the one being expanded, kept here so that it needs no allocation
}

type frame struct {
	brood
	nodes [maxColumns]game.Node
}

// NewView returns a view of the game of this size.
func NewView(width, height, k int, read Reader) game.View {
	v := &view{layout: newLayout(width, height, k), read: read, mirrorAbove: width * height * 2 / 3}
	v.passCounts, v.frames = v.layout.passCounts(), make([]frame, width*height+1)
	if vectorBreeder != nil {
		v.breed = vectorBreeder(&v.layout)
	}
	if v.breed == nil {
		v.breed = v.layout.breed
	}
	if words > 1 {
		return wideView{v}
	}
	return v
}

func (v *view) Enter(encoded game.Position) (game.Root, error) {
	cells, turn, err := v.read(encoded)
	if err != nil {
		return game.Root{}, err
	}
	var held [game.O + 1]bitboard
	for i, stone := range cells {
		held[stone] = held[stone].or(v.cell(i/v.height, i%v.height))
	}
	p, empty := position{mover: held[turn.Stone()], other: held[turn.Opponent().Stone()]}, held[game.Empty]
	p.moverThreats, p.otherThreats = v.threats(p.mover, empty), v.threats(p.other, empty)

	f := &v.frames[0]
	f.setPosition(0, &p)
	k, dead := v.liveKey(&p)
	if !v.playable(&p).and(p.moverThreats.or(p.otherThreats)).isEmpty() {
		k, dead = v.plainKey(&p), empty.without(empty)
	}
	f.moverKey[0], f.otherKey[0], f.dead[0] = k.mover, k.other, dead
	root := game.Root{MaxPlies: empty.count()}
	v.finish(f, 0, root.MaxPlies, &root.Node)
	return root, nil
}

func (v *view) Expand(depth int, n *game.Node, target game.Value) ([]game.Node, game.Value) {
	p, empty := &v.parent, int(n.State[1])
	*p = v.frames[depth].position(n.State[0])
	options := v.playable(p).without(p.otherThreats.down(1))
	if depth == 0 { // below the root no threat is playable, and there are always options
		if !v.playable(p).and(p.moverThreats).isEmpty() {
			return nil, game.WinIn(1)
		}
		if options = v.options(p); options.isEmpty() {
			return nil, game.LossIn(2)
		}
	}

	f, moves := &v.frames[depth+1], uint(0)
	for _, column := range v.byCentre {
		move := options.and(column)
		f.moves[moves%maxColumns] = move
		moves += oneUnless(move.isEmpty())
	}
	*(*[batch]bitboard)(f.moves[moves:]) = [batch]bitboard{}

	ranked, bound := v.breed(p, empty, &f.brood, target)
	children := f.nodes[:bits.OnesCount64(uint64(ranked))]
	for i := range children {
		lane := bits.TrailingZeros64(uint64(ranked)) % maxColumns
		ranked &= ranked - 1
		plies := f.plies[lane]
		children[i].Plies, children[i].Again = uint16(plies), plies%2 == 0
		v.finish(f, lane, empty-int(plies), &children[i])
	}
	return children, bound
}

// oneUnless compiles to no branch, where one would be mispredicted half the time.
func oneUnless(condition bool) uint {
	if condition {
		return 0
	}
	return 1
}

// finish completes the key of a lane, and makes n stand for it.
func (v *view) finish(f *frame, lane, empty int, n *game.Node) {
	lane &= maxColumns - 1
	k := key{f.moverKey[lane], f.otherKey[lane]}
	if v.passCounts == nil {
		p := f.position(uint64(lane))
		k = v.plainKey(&p)
	}
	if empty > v.mirrorAbove {
		k = v.lesserImage(k)
	}
	if v.passCounts != nil {
		passes := &v.passCounts[f.dead[lane].count()]
		k = key{k.mover.or(passes.mover), k.other.or(passes.other)}
	}
	if words > 1 {
		f.moverKey[lane], f.otherKey[lane] = k.mover, k.other
	}
	n.Key, n.State[0], n.State[1] = [2]uint64{k.mover.hash(), k.other.hash()}, uint64(lane), uint64(empty)
}

// wideView is the view where a key does not fit a node.
type wideView struct{ *view }

func (wideView) KeyWords() int { return 2 * words }

func (v wideView) WholeKey(depth int, n *game.Node, key []uint64) {
	f, lane := &v.frames[depth], n.State[0]
	f.moverKey[lane].put(key)
	f.otherKey[lane].put(key[words:])
}
