package graph

import (
	"errors"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// ErrRepeats ends a search that has met a position twice in one line of play: depth-first search cannot value such a game.
var ErrRepeats = errors.New("a position repeats, so the search alone cannot solve this game")

// maxDepth keeps the search's recursion well within Go's stack limit.
const maxDepth = 1_000_000

// view shows the search a graph: every move, in the rules' own order.
type view struct {
	graph    *Graph
	path     []uint32
	onPath   map[uint32]bool
	children [][]game.Node
	err      error
}

// NewView returns a [game.FallibleView] of the graph.
func (g *Graph) NewView() game.View { return &view{graph: g, onPath: map[uint32]bool{}} }

func (v *view) Enter(p game.Position) (game.Root, error) {
	number, err := v.graph.number(p)
	v.err = nil
	return game.Root{Node: game.Node{Key: [2]uint64{uint64(number)}}}, err
}

func (v *view) Err() error { return v.err }

func (v *view) Expand(depth int, n *game.Node, target game.Value) ([]game.Node, game.Value) {
	at := v.graph.expanded(uint32(n.Key[0]))
	switch {
	case at.err != nil:
		v.err = at.err
		return nil, 0
	case len(at.edges) == 0:
		return nil, at.value
	case target > game.WinIn(1):
		return nil, game.WinIn(1)
	case target <= game.LossIn(1):
		return nil, game.LossIn(1)
	}
	if v.err = v.stepTo(depth, at.number); v.err != nil {
		return nil, 0
	}
	if depth == len(v.children) {
		v.children = append(v.children, nil)
	}
	children := v.children[depth][:0]
	for _, e := range at.edges {
		children = append(children, game.Node{Key: [2]uint64{uint64(e.to)}, Plies: 1, Again: e.again})
	}
	v.children[depth] = children
	return children, game.Lost
}

// stepTo puts a vertex on the path, at this depth.
func (v *view) stepTo(depth int, number uint32) error {
	for _, left := range v.path[depth:] {
		delete(v.onPath, left)
	}
	v.path = v.path[:depth]
	switch {
	case v.onPath[number]:
		return ErrRepeats
	case depth >= maxDepth:
		return fault.Budget("the game goes on for more than %d moves", maxDepth)
	}
	v.path, v.onPath[number] = append(v.path, number), true
	return nil
}
