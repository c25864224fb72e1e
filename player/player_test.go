package player_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/player"
	"github.com/saddle-solver/saddle/work"
)

var kinds = []player.Kind{player.Perfect, player.MonteCarlo, player.UCT, player.Random}

// unhurried keeps the clock out of a test.
var unhurried = player.Options{MoveTime: time.Hour, Trials: 300}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, name string) game.Game {
	if strings.Contains(name, ".star") {
		name = "../examples/" + name
	}
	return must(catalog.Open(t.Context(), name, catalog.Options{}))
}

func computer(t *testing.T, kind player.Kind, g game.Game, options player.Options) player.Player {
	c := must(player.New(kind, g, options))
	t.Cleanup(c.Close)
	return c
}

// maze is a game of points on a random graph, with cycles and repeat moves.
func maze(seed uint64) game.Game {
	const size = 12
	random := player.Dice(seed, 0)
	moves, results := make([][]game.Choice[int], size), make([]game.Result, size)
	for n := range size {
		for _, to := range random.Perm(size)[:1+random.IntN(3)] {
			moves[n] = append(moves[n], game.Choice[int]{To: to, Again: random.IntN(4) == 0})
		}
		if n > 0 && random.IntN(4) == 0 {
			results[n] = game.Scored(random.IntN(7) - 3)
		}
	}
	return game.New(game.Rules[int]{
		Moves:  func(n int, _ game.Player) []game.Choice[int] { return moves[n] },
		Result: func(n int, _ game.Player) game.Result { return results[n] },
	})
}

func TestPerfectWinsFastestAndLosesSlowest(t *testing.T) {
	for _, name := range []string{
		"tictactoe", "tictactoe:misere", "connect4:4x3,k=3", "nim:2,3,4", "nim:2,3,4,misere", "kayles:5,3", "kayles:5,3,misere",
		"kayles.star", "hexapawn.star", "dots-and-boxes.star:rows=1,columns=2",
	} {
		g := open(t, name)
		perfect, minimax, dice := computer(t, player.Perfect, g, unhurried), gametest.NewMinimax(g, 1<<20), player.Dice(1, 0)
		for range 10 {
			for p := g.Start(); !must(g.State(p)).Over(); {
				state, choice := must(g.State(p)), must(perfect.Choose(t.Context(), p, dice))
				move := must(state.Find(choice.Move))
				got, want := must(minimax.Value(move.To)).Before(move), must(minimax.Value(p))
				if got != want || choice.Outcome != want.Outcome() || choice.Unproved || choice.CutShort {
					t.Fatalf("%s, %s: %+v is worth %v, want %v", name, game.Describe(g, p), choice, got, want)
				}
				p = state.Moves[dice.IntN(len(state.Moves))].To
			}
		}
	}
}

func TestPerfectCollectsItsPointsWherePlayCanRepeat(t *testing.T) {
	for seed := range uint64(400) {
		g := maze(seed)
		want := must(saddle.Analyze(t.Context(), g, g.Start(), work.Limits{})).Score
		if want == nil || *want <= 0 {
			continue
		}
		match := player.Match{Game: g, Games: 4, Seed: seed, Options: unhurried}
		match.First, match.Second = computer(t, player.Perfect, g, unhurried), computer(t, player.Perfect, g, unhurried)
		if result := must(match.Play(t.Context())); result.FirstWins != 4 {
			t.Errorf("seed %d: %+v in a game that is worth %d", seed, result, *want)
		}
	}
}

func TestPerfectVariesAmongEqualMoves(t *testing.T) {
	g := open(t, "tictactoe")
	perfect, replies := computer(t, player.Perfect, g, unhurried), map[string]bool{}
	for seed := range uint64(40) {
		replies[must(perfect.Choose(t.Context(), must(game.ParsePosition(g, "b2")), player.Dice(seed, 0))).Move] = true
	}
	if len(replies) != 4 || !replies["a1"] || !replies["c1"] || !replies["a3"] || !replies["c3"] {
		t.Errorf("replies to the centre: %v, want the corners", replies)
	}
}

func TestPerfectSaysWhenItGuesses(t *testing.T) {
	g := open(t, "connect4:12x12")
	perfect := computer(t, player.Perfect, g, player.Options{MoveTime: 20 * time.Millisecond})
	choice := must(perfect.Choose(t.Context(), g.Start(), player.Dice(1, 0)))
	_, err := game.Play(g, g.Start(), choice.Move)
	if err != nil || !choice.Unproved || !choice.CutShort || choice.Outcome != game.Unknown {
		t.Errorf("%+v, %v", choice, err)
	}
}

func TestMonteCarloBeatsChance(t *testing.T) {
	for _, name := range []string{
		"tictactoe", "tictactoe:4x4,k=3,misere", "connect4:5x4", "nim:2,3,4,misere", "dots-and-boxes.star:rows=1,columns=3",
	} {
		for _, kind := range []player.Kind{player.MonteCarlo, player.UCT} {
			g := open(t, name)
			match := player.Match{Game: g, Games: 20, Options: player.Options{MoveTime: time.Nanosecond}}
			match.First, match.Second = computer(t, kind, g, unhurried), computer(t, player.Random, g, unhurried)
			if result := must(match.Play(t.Context())); result.FirstWins < 15 {
				t.Errorf("%s, %s: %+v", name, kind, result)
			}
		}
	}
}

func TestUCTSeesAForkComing(t *testing.T) {
	g := open(t, "tictactoe") // a corner looks active here, but only an edge holds the draw
	p := must(game.ParsePosition(g, "a1 b2 c3"))
	uct := computer(t, player.UCT, g, player.Options{Trials: 5000, MoveTime: time.Hour})
	choice := must(uct.Choose(t.Context(), p, player.Dice(1, 0)))
	if !slices.Contains([]string{"b1", "a2", "c2", "b3"}, choice.Move) || choice.Playouts != 5000 {
		t.Errorf("%+v", choice)
	}
}

func TestAnOverlongPlayoutIsADraw(t *testing.T) {
	// From 0, one move loses at once, and the other leads down a corridor that has no end.
	g := game.New(game.Rules[int]{Moves: func(n int, _ game.Player) []game.Choice[int] {
		switch n {
		case 0:
			return []game.Choice[int]{{To: -1, Again: true}, {To: 1}}
		case -1:
			return nil
		}
		return []game.Choice[int]{{To: n + 1}}
	}})
	for _, kind := range []player.Kind{player.MonteCarlo, player.UCT} {
		if choice := must(computer(t, kind, g, unhurried).Choose(t.Context(), g.Start(), player.Dice(1, 0))); choice.Move != "1" {
			t.Errorf("%s: %+v", kind, choice)
		}
	}
}

func TestTheClockCutsPlayoutsShort(t *testing.T) {
	g := open(t, "qubic")
	for _, kind := range []player.Kind{player.MonteCarlo, player.UCT} {
		hurried := computer(t, kind, g, player.Options{Trials: 1 << 30, MoveTime: time.Millisecond})
		if choice := must(hurried.Choose(t.Context(), g.Start(), player.Dice(1, 0))); !choice.CutShort || choice.Move == "" {
			t.Errorf("%s: %+v", kind, choice)
		}
	}
}

func TestPlayersRefuseAndStop(t *testing.T) {
	g := open(t, "tictactoe")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, kind := range kinds {
		c := computer(t, kind, g, unhurried)
		for _, p := range []game.Position{must(game.ParsePosition(g, "XXX/OO./...")), "no position"} {
			if _, err := c.Choose(t.Context(), p, player.Dice(1, 0)); !errors.Is(err, fault.ErrInput) {
				t.Errorf("%s at %q: %v", kind, p, err)
			}
		}
		if _, err := c.Choose(ended, g.Start(), player.Dice(1, 0)); kind != player.Random && !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", kind, err)
		}
	}
	for kind, options := range map[player.Kind]player.Options{"oracle": {}, player.UCT: {Trials: -1}, player.Perfect: {MoveTime: -1}} {
		if _, err := player.New(kind, g, options); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s, %+v: %v", kind, options, err)
		}
	}
}

func TestAHumanIsAskedAgain(t *testing.T) {
	g, typed := open(t, "kayles:5"), []string{"1:5", " 1: 1 + 2 "}
	var complaints []error
	human := player.Human(g, func(_ context.Context, _ game.Position, wrong error) (string, error) {
		complaints = append(complaints, wrong)
		return typed[len(complaints)-1], nil
	})
	choice := must(human.Choose(t.Context(), g.Start(), rand.New(rand.NewPCG(1, 1))))
	if choice.Move != "1:1+2" || complaints[0] != nil || !errors.Is(complaints[1], fault.ErrInput) {
		t.Errorf("%+v after %v", choice, complaints)
	}
}
