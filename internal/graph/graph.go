// Package graph numbers the positions of any game and keeps their moves, so that the rules run once a position.
package graph

import (
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// Graph is the part of a game that has been met so far, one vertex for each class of symmetric positions.
// It is safe for many goroutines.
type Graph struct {
	game   game.Game
	memory int64

	mu       sync.Mutex
	vertices map[game.Position]*vertex
	byNumber []*vertex
	used     int64
	scored   bool // some game has ended in a score
	decisive bool // some game has ended in a win or a loss
}

type vertex struct {
	number   uint32
	position game.Position
	once     sync.Once
	edges    []edge
	value    game.Value // of a finished game
	err      error
}

type edge struct {
	to    uint32
	again bool
}

const vertexBytes, edgeBytes = 200, 8

// New returns an empty graph that may grow to this many bytes.
func New(g game.Game, memory int64) *Graph {
	return &Graph{game: g, memory: memory, vertices: map[game.Position]*vertex{}}
}

// Scored reports whether a game of points has been seen to end.
func (g *Graph) Scored() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.scored
}

func (g *Graph) number(p game.Position) (uint32, error) {
	if symmetric, ok := g.game.(game.Symmetric); ok {
		var err error
		if p, err = symmetric.Canonical(p); err != nil {
			return 0, err
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	v := g.vertices[p]
	if v == nil {
		v = &vertex{number: uint32(len(g.byNumber)), position: p}
		g.vertices[p], g.byNumber = v, append(g.byNumber, v)
		g.used += vertexBytes + int64(len(p))
	}
	if g.used += edgeBytes; g.used > g.memory {
		return 0, fault.Budget("out of memory after %s positions; raise --memory", humanize.Comma(int64(len(g.byNumber))))
	}
	return v.number, nil
}

// expanded returns a vertex with its edges or its value.
func (g *Graph) expanded(number uint32) *vertex {
	g.mu.Lock()
	v := g.byNumber[number]
	g.mu.Unlock()
	v.once.Do(func() { v.err = g.expand(v) })
	return v
}

func (g *Graph) expand(v *vertex) error {
	state, err := g.game.State(v.position)
	if err != nil {
		return err
	}
	if state.Over() {
		return g.finish(v, state.Result)
	}
	v.edges = make([]edge, len(state.Moves))
	for i, move := range state.Moves {
		v.edges[i].again = move.Again
		if v.edges[i].to, err = g.number(move.To); err != nil {
			return err
		}
	}
	return nil
}

func (g *Graph) finish(v *vertex, result game.Result) (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.scored = g.scored || result.Scored
	g.decisive = g.decisive || !result.Scored && result.Outcome != game.Draw
	if g.scored && g.decisive {
		return fault.Input("the game ends both in scores and in wins or losses, as at %s; use one kind", game.Describe(g.game, v.position))
	}
	v.value, err = result.Value()
	return err
}
