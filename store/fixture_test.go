package store_test

import (
	"os"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/store"
)

// testdata/version1.db is what saddle solve --no-book --store wrote for these positions in the first release. It is never
// made again: if this test fails, then the format, an identity or an encoding has changed, and users' files are lost.
func TestAVersion1FileIsStillUnderstood(t *testing.T) {
	exactly := func(v game.Value) game.Bounds { return game.Bounds{Lower: v, Upper: v} }
	won, lost := game.Bounds{Lower: 1, Upper: game.Won}, game.Bounds{Lower: game.Lost, Upper: -1}
	cases := []struct {
		game, position string
		want           saddle.Record
	}{
		{"connect4", "32164625", saddle.Record{Bounds: exactly(game.WinIn(13))}},
		{"connect4:4x4,k=3", "1", saddle.Record{Bounds: exactly(game.LossIn(14))}},
		{"tictactoe", "b2 a2", saddle.Record{Bounds: exactly(game.WinIn(5))}},
		{"tictactoe:misere", "a1", saddle.Record{Bounds: game.Bounds{Lower: game.WinIn(8), Upper: game.WinIn(6)}}},
		{"qubic", "1a1 4a2 1b1 4b3 1c1 3d1", saddle.Record{Bounds: exactly(game.WinIn(1))}},
		{"kayles:10,7", "", saddle.Record{Bounds: lost, Grundy: "0"}},
		{"nim:300,2^70", "", saddle.Record{Bounds: won, Grundy: "1180591620717411303724"}},
		{"subtract:1,3,4:7,misere", "", saddle.Record{Bounds: exactly(game.WinIn(4))}},
		{"testdata/lines.star", "", saddle.Record{Bounds: exactly(game.WinIn(3))}},
		{"testdata/parts.star", "", saddle.Record{Bounds: won, Grundy: "7"}},
		{"testdata/every-kind.star:coins=(8,15,3,7)", "", saddle.Record{Bounds: exactly(11), Scored: true}},
		{"testdata/every-kind.star:coins=(2,2),padding=300", "", saddle.Record{Bounds: exactly(0), Scored: true}},
	}
	path := newPath(t)
	check(os.WriteFile(path, must(os.ReadFile("testdata/version1.db")), 0o600))
	file := must(store.Open(path))
	defer file.Close()
	if games := must(file.Games()); len(games) != len(cases) {
		t.Errorf("it lists %v", games)
	}
	for _, c := range cases {
		g := must(catalog.Open(t.Context(), c.game, catalog.Options{})).(game.Identified)
		p := must(g.(game.Symmetric).Canonical(must(game.ParsePosition(g, c.position))))
		got, _, err := must(file.Records(g)).Load(p)
		if got.Nodes = 0; got != c.want || err != nil {
			t.Errorf("%s %s: got %+v, %v; want %+v", c.game, c.position, got, err, c.want)
		}
		for e, err := range file.Entries(g.Identity()) {
			if value := must(saddle.Evaluate(t.Context(), g, must(e.Position, err))); value < e.Lower || value > e.Upper {
				t.Errorf("%s: %q is worth %v, but its record is %+v", c.game, e.Position, value, e.Record)
			}
		}
	}
}
