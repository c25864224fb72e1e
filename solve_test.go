package saddle_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/work"
)

// randomGame is a game on a random acyclic graph, with repeat moves, that ends in scores or in outcomes.
func randomGame(seed uint64, size int, scored bool) game.Game {
	random := rand.New(rand.NewPCG(seed, 1))
	moves, results := make([][]game.Choice[int], size), make([]game.Result, size)
	for n := range size {
		for _, step := range random.Perm(12)[:1+random.IntN(4)] {
			moves[n] = append(moves[n], game.Choice[int]{To: n + 1 + step, Again: random.IntN(4) == 0})
		}
		switch {
		case n < size-12 && (n == 0 || random.IntN(40) > 0):
		case scored:
			results[n] = game.Scored(random.IntN(1001) - 500)
		default:
			results[n].Outcome = game.Loss + game.Outcome(random.IntN(3))
		}
	}
	return game.New(game.Rules[int]{
		Moves:  func(n int, _ game.Player) []game.Choice[int] { return moves[n] },
		Result: func(n int, _ game.Player) game.Result { return results[n] },
	})
}

func worth(v saddle.Value) game.Value {
	switch {
	case v.Score != nil:
		return game.Value(*v.Score)
	case v.Outcome == game.Win:
		return game.WinIn(*v.Plies)
	case v.Outcome == game.Loss:
		return game.LossIn(*v.Plies)
	}
	return 0
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRepeatMovesAndScoresConform(t *testing.T) {
	for seed := range uint64(6) {
		gametest.Check(t, randomGame(seed, 80, seed%2 == 0), saddle.Evaluate, gametest.Options{Seed: seed, Games: 5})
	}
}

func TestEveryPartOfASolutionAgreesWithMinimax(t *testing.T) {
	for seed := range uint64(60) {
		g := randomGame(seed, 50+20*int(seed), seed%2 == 0)
		minimax := gametest.NewMinimax(g, 1e6)
		want, state := must(minimax.Value(g.Start())), must(g.State(g.Start()))
		limits := work.Limits{Threads: 1 + int(seed%3)}

		solution := must(saddle.Solve(t.Context(), g, g.Start(), saddle.Options{All: true, Limits: limits}))
		if worth(solution.Value) != want || !slices.Contains(solution.Best, solution.Move) {
			t.Fatalf("seed %d: got %+v, want %v", seed, solution, want)
		}
		for i, move := range state.Moves {
			exact := must(minimax.Value(move.To)).Before(move)
			if worth(solution.Moves[i].Value) != exact || slices.Contains(solution.Best, move.Name) != (exact == want) {
				t.Fatalf("seed %d: move %s is %+v, want %v", seed, move.Name, solution.Moves[i], exact)
			}
		}
		p := g.Start()
		for _, name := range solution.Line {
			move := must(must(g.State(p)).Find(name))
			if must(minimax.Value(move.To)).Before(move) != must(minimax.Value(p)) {
				t.Fatalf("seed %d: %s in the line %v is not a best move", seed, name, solution.Line)
			}
			p = move.To
		}
		if !must(g.State(p)).Over() {
			t.Fatalf("seed %d: the line %v stops before the end", seed, solution.Line)
		}

		weak := must(saddle.Solve(t.Context(), g, g.Start(), saddle.Options{Weak: true, Limits: limits}))
		move := must(state.Find(weak.Move))
		if weak.Outcome != want.Outcome() || weak.Plies != nil || must(minimax.Value(move.To)).Before(move).Outcome() != weak.Outcome {
			t.Fatalf("seed %d: the weak solution is %+v, want %v", seed, weak, want)
		}
	}
}

func TestPositionsPast64Bits(t *testing.T) {
	// The two heaps lie 200 bytes apart, so a key of the first or the last word alone would merge unequal positions.
	type row = [200]uint8
	g := game.New(game.Rules[row]{
		Start: row{0: 5, 199: 6},
		Moves: func(from row, _ game.Player) (moves []game.Choice[row]) {
			for i, size := range from {
				for left := range size {
					to := from
					to[i] = left
					moves = append(moves, game.Choice[row]{To: to})
				}
			}
			return moves
		},
	})
	gametest.Check(t, g, saddle.Evaluate, gametest.Options{Games: 4})
	if got := must(saddle.Evaluate(t.Context(), g, g.Start())); got != game.WinIn(11) {
		t.Errorf("got %v, want a win in 11", got)
	}
}

func countdown(from int) game.Game {
	return game.New(game.Rules[int]{Start: from, Moves: func(n int, _ game.Player) []game.Choice[int] {
		return []game.Choice[int]{{To: n - 1}}[:min(n, 1)]
	}})
}

func TestAVeryLongGame(t *testing.T) {
	g := countdown(200_001)
	if got := must(saddle.Evaluate(t.Context(), g, g.Start())); got != game.WinIn(200_001) {
		t.Errorf("got %v", got)
	}
}

// failing is a game whose rules fail on every position but the first.
type failing struct{ game.Game }

var errRules = errors.New("the rules failed")

func (f failing) State(p game.Position) (game.State, error) {
	if p != f.Start() {
		return game.State{}, errRules
	}
	return f.Game.State(p)
}

func TestAFailureOfTheRulesIsNoAnswer(t *testing.T) {
	g := failing{countdown(9)}
	solution, err := saddle.Solve(t.Context(), g, g.Start(), saddle.Options{})
	if !errors.Is(err, errRules) || solution.Outcome != game.Unknown {
		t.Errorf("got %+v, %v", solution, err)
	}
}

func TestAStoppedSolveGuessesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := countdown(9)
	solution, err := saddle.Solve(ctx, g, g.Start(), saddle.Options{})
	const want = `{"game":"","position":"","turn":"first","outcome":null,"plies":null,"nodes":0,"stopped":true,"move":null}`
	if got := string(must(json.Marshal(solution))); !errors.Is(err, context.Canceled) || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	g := countdown(3)
	vast := game.New(game.Rules[int]{
		Moves:  func(int, game.Player) []game.Choice[int] { return nil },
		Result: func(int, game.Player) game.Result { return game.Scored(game.MaxScore + 1) },
	})
	for name, c := range map[string]struct {
		game     game.Game
		position game.Position
		limits   work.Limits
	}{
		"no game":          {},
		"foreign position": {game: g, position: "\xff\xff"},
		"negative threads": {g, g.Start(), work.Limits{Threads: -1}},
		"negative memory":  {g, g.Start(), work.Limits{Memory: -1}},
		"vast score":       {game: vast, position: vast.Start()},
	} {
		if _, err := saddle.Solve(t.Context(), c.game, c.position, saddle.Options{Limits: c.limits}); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
