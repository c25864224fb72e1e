package matrix

import (
	"context"
	"fmt"
	"slices"
)

// pairing is the graph whose nodes are the strategies of the extreme equilibria, and whose edges are the equilibria.
// Its components are the connected sets of equilibria, and its maximal complete bipartite subgraphs their convex pieces
// (Avis, Rosenberg, Savani and von Stengel, 2010).
type pairing struct {
	ends  [][2]int   // each equilibrium's row node and column node
	edges [2][][]int // each node's equilibria
}

func newPairing(equilibria []Equilibrium) *pairing {
	g := &pairing{ends: make([][2]int, len(equilibria))}
	for p := range g.edges {
		nodes := map[string]int{}
		for k, e := range equilibria {
			key := fmt.Sprint(e.Strategy(Player(p)))
			if _, known := nodes[key]; !known {
				nodes[key] = len(nodes)
				g.edges[p] = append(g.edges[p], nil)
			}
			node := nodes[key]
			g.ends[k][p], g.edges[p][node] = node, append(g.edges[p][node], k)
		}
	}
	return g
}

func findContinua(ctx context.Context, equilibria []Equilibrium) (continua []Continuum, err error) {
	g := newPairing(equilibria)
	seen := [2][]bool{make([]bool, len(g.edges[Row])), make([]bool, len(g.edges[Column]))}
	for _, ends := range g.ends {
		rows := g.reach(ends[Row], seen)
		var members []int
		for _, row := range rows {
			members = append(members, g.edges[Row][row]...)
		}
		if len(members) < 2 {
			continue
		}
		pieces, err := g.pieces(ctx, rows)
		if err != nil {
			return nil, err
		}
		continua = append(continua, Continuum{fromOne(members), pieces})
	}
	return continua, nil
}

// reach returns the row nodes of a row node's component, unless that has been seen before.
func (g *pairing) reach(row int, seen [2][]bool) (rows []int) {
	var visit func(p Player, node int)
	visit = func(p Player, node int) {
		if seen[p][node] {
			return
		}
		if seen[p][node] = true; p == Row {
			rows = append(rows, node)
		}
		for _, k := range g.edges[p][node] {
			visit(p.Opponent(), g.ends[k][p.Opponent()])
		}
	}
	visit(Row, row)
	return rows
}

// pieces returns a component's convex pieces. Their sets of column nodes are the intersections of row nodes' neighbours.
func (g *pairing) pieces(ctx context.Context, rows []int) (pieces [][]int, err error) {
	var sets [][]int
	known := map[string]bool{}
	for _, row := range rows {
		neighbours := g.neighbours(row)
		for _, set := range append(slices.Clip(sets), neighbours) {
			shared := slices.DeleteFunc(slices.Clone(set), func(column int) bool { return !inSorted(neighbours, column) })
			if key := fmt.Sprint(shared); len(shared) > 0 && !known[key] {
				sets, known[key] = append(sets, shared), true
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for _, set := range sets {
		var piece []int
		for _, edge := range g.edges[Column][set[0]] {
			within := slices.Clone(g.edges[Row][g.ends[edge][Row]])
			within = slices.DeleteFunc(within, func(k int) bool { return !inSorted(set, g.ends[k][Column]) })
			if len(within) == len(set) {
				piece = append(piece, within...)
			}
		}
		pieces = append(pieces, fromOne(piece))
	}
	slices.SortFunc(pieces, slices.Compare)
	return pieces, ctx.Err()
}

func (g *pairing) neighbours(row int) (columns []int) {
	for _, k := range g.edges[Row][row] {
		columns = append(columns, g.ends[k][Column])
	}
	slices.Sort(columns)
	return columns
}

func inSorted(list []int, item int) bool {
	_, found := slices.BinarySearch(list, item)
	return found
}

// fromOne sorts places in a list, and counts them from 1.
func fromOne(places []int) []int {
	for k := range places {
		places[k]++
	}
	slices.Sort(places)
	return places
}
