package retrograde

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/graph"
	"github.com/saddle-solver/saddle/work"
)

// result is what the way back finds for a class: its value, and the games that can be played from one of its positions.
type result struct {
	gamesLow  uint64
	gamesHigh uint32
	value     game.Value
}

// PackedCensus is a census with the value of the root, and of the position after each of its moves.
type PackedCensus struct {
	Census
	Value game.Value
	After []game.Value
}

// CountPacked takes the census of a packed game. It solves one position of each class, and counts it for all of them.
// The limits must be resolved.
func CountPacked(ctx context.Context, g game.Packed, limits work.Limits) (PackedCensus, error) {
	l := &lister{game: g, limits: limits, scratch: make([]scratch, limits.Threads)}
	err := l.list(ctx)
	var census PackedCensus
	census.Census = Census{Positions: l.positions, Classes: l.classes, Terminal: l.terminal, Plies: make([]Tally, len(l.layers))}
	if err != nil {
		return census, err
	}

	results, later := make([]result, l.widest), make([]result, l.widest)
	for ply, layer := range slices.Backward(l.layers) {
		results, later = later, results
		limits.Report(work.Progress{Stage: "solving", Done: int64(len(l.layers) - ply), Total: int64(len(l.layers)), Unit: "plies"})
		tallies := make([]Tally, len(layer))
		err := graph.Each(ctx, limits.Threads, len(layer), func(_, i int) (err error) {
			tallies[i], err = layer[i].solve(results[i*blockSlots:], later)
			return err
		})
		if err != nil {
			return census, err
		}
		for _, tally := range tallies {
			for outcome, count := range tally {
				census.Plies[ply][outcome] += count
			}
		}
	}

	root := results[0]
	census.Value, census.Games = root.value, big.NewInt(int64(root.gamesHigh))
	census.Games.Lsh(census.Games, 64).Add(census.Games, new(big.Int).SetUint64(root.gamesLow))
	for _, child := range l.layers[0][0].children {
		census.After = append(census.After, later[child].value)
	}
	return census, nil
}

// solve fills in the results of a block, given those of the next layer.
func (b block) solve(results, later []result) (tally Tally, err error) {
	children := b.children
	for _, c := range b.classes {
		var low, high, carry uint64
		worst := game.Won // for the opponent
		for _, child := range children[:c.moves] {
			r := &later[child]
			low, carry = bits.Add64(low, r.gamesLow, 0)
			high += uint64(r.gamesHigh) + carry
			worst = min(worst, r.value)
		}
		value := game.Move{}.Worth(worst)
		if children = children[c.moves:]; c.moves == 0 {
			low = 1
			value, err = game.Result{Outcome: c.outcome}.Value()
		}
		if high > math.MaxUint32 {
			err = fault.Input("there are 2^96 possible games or more, which is past what the census of a packed game counts")
		}
		if err != nil {
			return tally, err
		}
		results[c.slot] = result{low, uint32(high), value}
		tally[value.Outcome()] += int64(c.size)
	}
	return tally, nil
}
