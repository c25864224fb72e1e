package saddle_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/work"
)

func TestPublishedCensuses(t *testing.T) {
	for _, want := range []struct {
		name               string
		positions, classes int64
		games              string
		value              game.Value
	}{
		{"tictactoe", 5478, 765, "255168", 0},
		{"tictactoe:4x4", 9_722_011, 1_217_977, "15038733958272", 0},
		{"tictactoe:4x3,k=3", 111_973, 0, "", game.WinIn(7)},
		{"connect4:4x4", 161_029, 0, "", 0},
	} {
		g := must(catalog.Open(t.Context(), want.name, catalog.Options{}))
		got := must(saddle.Analyze(t.Context(), g, g.Start(), work.Limits{Memory: 200e6}))
		if got.Positions != want.positions || worth(got.Value) != want.value ||
			want.games != "" && (got.UpToSymmetry != want.classes || got.Games != want.games) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestGamesAreCountedPast64Bits(t *testing.T) {
	// Taking one or two from n sticks, there are as many games as the Fibonacci number F(n+1).
	const sticks = 1000
	g := game.New(game.Rules[int]{Start: sticks, Moves: func(n int, _ game.Player) []game.Choice[int] {
		return choices(n-1, n-2)[:min(n, 2)]
	}})
	a, b := big.NewInt(1), big.NewInt(1)
	for range sticks {
		a, b = b, a.Add(a, b)
	}
	if got := must(saddle.Analyze(t.Context(), g, g.Start(), work.Limits{})); got.Games != a.String() {
		t.Errorf("got %s games, want %s", got.Games, a)
	}
}

func TestAStoppedAnalysisGuessesNothing(t *testing.T) {
	const unproved = `"outcome":null,"plies":null,"stopped":true`
	const uncounted = `"positions":null,"up_to_symmetry":null,"terminal":null,"games":null,"openings":null,"by_ply":null}`
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, g := range []game.Game{countdown(1e6), must(catalog.Open(t.Context(), "tictactoe:4x4", catalog.Options{}))} {
		for ctx, reason := range map[context.Context]error{cancelled: context.Canceled, t.Context(): fault.ErrBudget} {
			analysis, err := saddle.Analyze(ctx, g, g.Start(), work.Limits{Memory: 1 << 20})
			got := string(must(json.Marshal(analysis)))
			if !errors.Is(err, reason) || !strings.Contains(got, unproved) || !strings.HasSuffix(got, uncounted) {
				t.Errorf("got %s, %v", got, err)
			}
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	games := map[string]string{"packed": "tictactoe:4x4", "plain": "connect4:4x4", "rules": "examples/connect4.star"}
	for name, typed := range games {
		b.Run(name, func(b *testing.B) {
			g := must(catalog.Open(b.Context(), typed, catalog.Options{}))
			if name == "plain" {
				g = struct{ game.Game }{g}
			}
			var analysis saddle.Analysis
			for b.Loop() {
				analysis = must(saddle.Analyze(b.Context(), g, g.Start(), work.Limits{}))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(analysis.Positions), "ns/position")
		})
	}
}
