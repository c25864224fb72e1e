package saddle_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/work"
)

// loopyGame is a game on a random graph with cycles and repeat moves. Position n+size mirrors position n.
func loopyGame(seed uint64, size int, scored bool) *game.Custom[int] {
	random := rand.New(rand.NewPCG(seed, 2))
	moves, results := make([][]game.Choice[int], size), make([]game.Result, size)
	for n := range size {
		for _, to := range random.Perm(2 * size)[:1+random.IntN(3)] {
			moves[n] = append(moves[n], game.Choice[int]{To: to, Again: random.IntN(6) == 0})
		}
		switch {
		case random.IntN(6) > 0:
		case scored:
			results[n] = game.Scored(random.IntN(11) - 5)
		default:
			results[n].Outcome = game.Loss + game.Outcome(random.IntN(3))
		}
	}
	return game.New(game.Rules[int]{
		Moves:     func(n int, _ game.Player) []game.Choice[int] { return moves[n%size] },
		Result:    func(n int, _ game.Player) game.Result { return results[n%size] },
		Canonical: func(n int) int { return n % size },
	})
}

// valuesWithinRounds is minimax cut off as a draw after so many plies, which comes to the true values once they are enough.
func valuesWithinRounds(g game.Game, positions []game.Position) map[game.Position]game.Value {
	states, values := map[game.Position]game.State{}, map[game.Position]game.Value{}
	for _, p := range positions {
		states[p] = must(g.State(p))
	}
	for range len(positions) + 1 {
		next := map[game.Position]game.Value{}
		for p, state := range states {
			if next[p] = game.Lost; state.Over() {
				next[p] = must(state.Result.Value())
			}
			for _, move := range state.Moves {
				next[p] = max(next[p], values[move.To].Before(move))
			}
		}
		values = next
	}
	return values
}

func tableOf(t *testing.T, g game.Game, p game.Position) (entries []saddle.Entry) {
	t.Helper()
	err := saddle.Tabulate(t.Context(), g, p, work.Limits{Threads: 3}, func(e saddle.Entry) error {
		entries = append(entries, e)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestRepeatingGamesAgreeWithCutOffMinimax(t *testing.T) {
	for seed := range uint64(80) {
		const size = 14
		g := loopyGame(seed, size, seed%2 == 0)
		var positions []game.Position
		for n := range 4 * size {
			positions = append(positions, g.Encode(n/2, game.Player(n%2)))
		}
		want := valuesWithinRounds(g, positions)
		solver := must(saddle.NewSolver(g, saddle.Options{All: true, Limits: work.Limits{Threads: 1 + int(seed%3)}}))
		for _, p := range positions[:12] {
			solution, analysis := must(solver.Solve(t.Context(), p)), must(saddle.Analyze(t.Context(), g, p, work.Limits{}))
			if worth(solution.Value) != want[p] || worth(analysis.Value) != want[p] {
				t.Fatalf("seed %d: solved as %+v, analyzed as %+v, want %v", seed, solution, analysis, want[p])
			}
			for i, move := range must(g.State(p)).Moves {
				exact := want[move.To].Before(move)
				if worth(solution.Moves[i].Value) != exact || worth(analysis.Openings[i].Value) != exact ||
					move.Name == solution.Move && exact != want[p] {
					t.Fatalf("seed %d: move %s of %+v and %+v is worth %v", seed, move.Name, solution, analysis, exact)
				}
			}
		}
		solver.Close()
		checkTable(t, g, tableOf(t, g, g.Start()), want)
	}
}

// Going round in circles keeps a lead on points at every move, and yet never collects it.
func TestTheBestLineCollectsALeadOnPoints(t *testing.T) {
	for _, seed := range []uint64{1491, 3016, 5540, 11045} { // games in which the search alone would circle
		g := loopyGame(seed, 8, true)
		solution := must(saddle.Solve(t.Context(), g, g.Start(), saddle.Options{Limits: work.Limits{Threads: 1, Memory: 4 << 20}}))
		if end := must(game.Play(g, g.Start(), solution.Line...)); solution.Outcome != game.Draw && !must(g.State(end)).Over() {
			t.Errorf("seed %d: the line of %+v never ends", seed, solution)
		}
	}
}

// checkTable plays each position out by the table's last best moves. Unless it is drawn, that must end, and at its value.
func checkTable(t *testing.T, g game.Game, entries []saddle.Entry, want map[game.Position]game.Value) {
	t.Helper()
	best := map[game.Position][]string{}
	for _, e := range entries {
		best[e.Position] = e.Best
	}
	for _, e := range entries {
		p, plies := e.Position, 0
		for ; len(best[p]) > 0 && plies <= len(entries); plies++ {
			move := must(must(g.State(p)).Find(best[p][len(best[p])-1]))
			if want[move.To].Before(move) != want[p] {
				t.Fatalf("%s is no best move of %+v", move.Name, e)
			}
			p = move.To
		}
		if worth(e.Value) != want[e.Position] || want[e.Position] != 0 && !must(g.State(p)).Over() {
			t.Fatalf("%+v: want %v, and an end to best play", e, want[e.Position])
		}
	}
}

func choices(targets ...int) (moves []game.Choice[int]) {
	for _, to := range targets {
		moves = append(moves, game.Choice[int]{To: to})
	}
	return moves
}

func TestANearWinEndsAnEndlessGame(t *testing.T) {
	// The first player may stall or wander off for ever, but wins by walking down to -9.
	g := game.New(game.Rules[int]{Moves: func(n int, _ game.Player) []game.Choice[int] {
		switch {
		case n == -9:
			return nil
		case n < 0:
			return choices(n - 1)
		case n == 0:
			return choices(0, 1, -1)
		}
		return choices(2*n, 2*n+1)
	}})
	solution := must(saddle.Solve(t.Context(), g, g.Start(), saddle.Options{Limits: work.Limits{Memory: 8 << 20}}))
	if worth(solution.Value) != game.WinIn(9) || len(solution.Line) != 9 {
		t.Errorf("got %+v, want a win in 9", solution)
	}
	analysis, err := saddle.Analyze(t.Context(), g, g.Start(), work.Limits{Memory: 1 << 20})
	if !errors.Is(err, fault.ErrBudget) || !analysis.Stopped || analysis.AtLeast == 0 || analysis.Outcome != game.Unknown {
		t.Errorf("the analysis is %+v, %v", analysis, err)
	}
}

// askedOnce fails the test if the rules are asked twice about a position.
type askedOnce struct {
	game.Game
	t     *testing.T
	asked *sync.Map
}

func (g askedOnce) State(p game.Position) (game.State, error) {
	if _, twice := g.asked.LoadOrStore(p, true); twice && p != g.Start() {
		g.t.Errorf("asked twice about %q", p)
	}
	return g.Game.State(p)
}

func TestMovesAreComputedOnce(t *testing.T) {
	for seed := range uint64(4) {
		g, limits := loopyGame(seed, 500, false), work.Limits{Threads: 4}
		must(saddle.Solve(t.Context(), askedOnce{g, t, new(sync.Map)}, g.Start(), saddle.Options{ValueOnly: true, Limits: limits}))
		must(saddle.Analyze(t.Context(), askedOnce{g, t, new(sync.Map)}, g.Start(), limits))
		tableOf(t, askedOnce{g, t, new(sync.Map)}, g.Start())
	}
}

// rowGame is impartial: a position is the player and a row of heaps, and each size of heap has its list of what it may become.
type rowGame struct {
	becomes [][]string
	start   string
}

func (g rowGame) Start() game.Position { return game.Position("\x00" + g.start) }

func (g rowGame) State(p game.Position) (game.State, error) {
	state := game.State{Turn: game.Player(p[0])}
	for i := 1; i < len(p); i++ {
		for _, heaps := range g.becomes[p[i]] {
			to := game.Position([]byte{p[0] ^ 1}) + p[1:i] + game.Position(heaps) + p[i+1:]
			state.Moves = append(state.Moves, game.Move{Name: strconv.Itoa(len(state.Moves)), To: to})
		}
	}
	return state, nil
}

func (g rowGame) Parts(p game.Position) (parts []game.Position, _ error) {
	for _, heap := range []byte(p[1:]) {
		parts = append(parts, game.Position([]byte{0, heap}))
	}
	return parts, nil
}

func plainGrundy(g game.Game, p game.Position, known map[game.Position]int) int {
	if _, ok := known[p]; !ok {
		var reached []int
		for _, move := range must(g.State(p)).Moves {
			reached = append(reached, plainGrundy(g, move.To, known))
		}
		for known[p] = 0; slices.Contains(reached, known[p]); {
			known[p]++
		}
	}
	return known[p]
}

func TestGrundyValuesOfSumsAgreeWithTheDefinition(t *testing.T) {
	for seed := range uint64(100) {
		random, splits := rand.New(rand.NewPCG(seed, 3)), seed%2 == 0
		g := rowGame{becomes: make([][]string, 8), start: "\x07"}
		for size := 1; size < len(g.becomes); size++ {
			for range 1 + random.IntN(4) {
				left := random.IntN(size)
				heaps := []byte{byte(left), byte(random.IntN(size - left))}[:random.IntN(3-int(seed%2))]
				g.becomes[size] = append(g.becomes[size], string(heaps))
			}
		}
		known := map[game.Position]int{}
		for _, e := range tableOf(t, g, g.Start()) {
			want := strconv.Itoa(plainGrundy(g, e.Position, known))
			solution := must(saddle.Solve(t.Context(), g, e.Position, saddle.Options{}))
			if e.Grundy != want || solution.Grundy != want || solution.Outcome != e.Outcome || (want == "0") != (e.Outcome == game.Loss) {
				t.Fatalf("seed %d: %+v and %+v, want Grundy value %s", seed, e, solution, want)
			}
			if len(e.Best) > 0 && e.Plies == nil && !slices.Contains(e.Best, solution.Move) {
				t.Fatalf("seed %d: the move %s is not among %v", seed, solution.Move, e.Best)
			}
			if !splits && (worth(solution.Value) != worth(e.Value) || len(solution.Line) != *e.Plies) {
				t.Fatalf("seed %d: the distance of %+v differs from %+v", seed, solution, e)
			}
		}
	}
}

func TestAnImpartialGameMustEnd(t *testing.T) {
	g := rowGame{becomes: [][]string{{"\x01"}, {"", "\x00"}, {""}}, start: "\x01"}
	solver := must(saddle.NewSolver(g, saddle.Options{}))
	_, solveErr := solver.Solve(t.Context(), g.Start())
	if sound := must(solver.Solve(t.Context(), "\x00\x02")); sound.Grundy != "1" {
		t.Errorf("after the error, a heap that does end is %+v", sound)
	}
	_, analyzeErr := saddle.Analyze(t.Context(), g, g.Start(), work.Limits{})
	if !errors.Is(solveErr, fault.ErrInput) || !errors.Is(analyzeErr, fault.ErrInput) {
		t.Errorf("got %v and %v", solveErr, analyzeErr)
	}
}
