package saddle

import (
	"cmp"

	"github.com/saddle-solver/saddle/game"
)

// Record is what is proved of one unfinished position, for the player to move.
type Record struct {
	game.Bounds
	// Scored marks a game of points, and so tells a score of 0 from a draw.
	Scored bool
	// Grundy is the Grundy value of an impartial game, in decimal, or empty.
	Grundy string
	// Nodes is about how many positions the proof examined.
	Nodes int64
}

// Merge returns all that r and other say together. It reports false if they contradict each other.
func (r Record) Merge(other Record) (merged Record, ok bool) {
	merged = Record{r.Meet(other.Bounds), r.Scored || other.Scored, cmp.Or(r.Grundy, other.Grundy), max(r.Nodes, other.Nodes)}
	return merged, merged.Lower <= merged.Upper && (other.Grundy == "" || other.Grundy == merged.Grundy)
}

// Store keeps what solvers prove, for later ones. Package store has one that is a file.
type Store interface {
	// Records returns the part of the store that belongs to g's identity.
	Records(g game.Identified) (Records, error)
}

// Records are the records of one game. Many goroutines may call the methods. Of positions that are the same by
// symmetry, a solver passes only the one that [game.Symmetric] picks.
type Records interface {
	Load(p game.Position) (r Record, found bool, err error)
	// Save merges r with the record that p has. A later Load sees the result.
	Save(p game.Position, r Record) error
}

func unproved() Record { return Record{Bounds: game.Unbounded()} }

func exactly(v game.Value) game.Bounds { return game.Bounds{Lower: v, Upper: v} }

// boundsOf returns what an outcome says of a value.
func boundsOf(outcome game.Outcome) game.Bounds {
	switch outcome {
	case game.Win:
		return game.Bounds{Lower: 1, Upper: game.Won}
	case game.Loss:
		return game.Bounds{Lower: game.Lost, Upper: -1}
	case game.Draw:
		return exactly(0)
	}
	return game.Unbounded()
}

// value spells a record out. It leaves out a distance or a score that is not exact, or not wanted.
func (r Record) value(measured bool) Value {
	value := Value{Outcome: r.Outcome()}
	if measured && r.Exact() {
		value = exactValue(r.Lower, r.Lower != 0 || r.Scored)
	}
	value.Grundy = r.Grundy
	return value
}

// record returns what v says of an unfinished position, its Grundy value aside.
func (v Value) record() Record {
	if v.Score != nil || v.Plies != nil {
		return Record{Bounds: exactly(v.floor()), Scored: v.Score != nil}
	}
	return Record{Bounds: boundsOf(v.Outcome)}
}
