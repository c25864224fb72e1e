package player_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/game/gametest"
	"github.com/saddle-solver/saddle/player"
)

func matchOf(t *testing.T, g game.Game, first, second player.Kind, options player.Options) player.Match {
	return player.Match{Game: g, First: computer(t, first, g, options), Second: computer(t, second, g, options), Options: options}
}

func transcriptOf(g game.Game, moves string) *player.Transcript {
	transcript := must(player.NewTranscript(g, g.Start()))
	for _, move := range strings.Fields(moves) {
		must(0, transcript.Play(move))
	}
	return transcript
}

func TestASeedRepeatsAMatchOnAnyNumberOfThreads(t *testing.T) {
	for _, name := range []string{"tictactoe", "connect4:4x4", "kayles:6,3", "mu-torere.star"} {
		for i, kind := range kinds {
			play := func(seed uint64, threads int) (games [][]player.Step) {
				options := player.Options{MoveTime: time.Hour, Trials: 10}
				options.Threads = threads
				match := matchOf(t, open(t, name), kind, kinds[(i+3)%4], options)
				match.Seed, match.Games = seed, 3
				match.Finished = func(transcript *player.Transcript) { games = append(games, transcript.Steps()) }
				must(match.Play(t.Context()))
				return games
			}
			if games := play(1, 1); !reflect.DeepEqual(games, play(1, 3)) || reflect.DeepEqual(games, play(2, 1)) {
				t.Errorf("%s, %s: the seed does not decide the games", name, kind)
			}
		}
	}
}

func TestAMatchCountsWhatMinimaxCounts(t *testing.T) {
	for _, name := range []string{"tictactoe", "nim:2,3,4", "dots-and-boxes.star:rows=1,columns=2"} {
		g := open(t, name)
		minimax, match := gametest.NewMinimax(g, 1<<20), matchOf(t, g, player.Random, player.Random, unhurried)
		outcome := func(p game.Position, side game.Player) game.Outcome {
			if must(g.State(p)).Turn != side {
				return must(minimax.Value(p)).Outcome().Opposite()
			}
			return must(minimax.Value(p)).Outcome()
		}
		var worsened [2][game.Win + 1]int
		var ended [game.Win + 1]int
		match.Games, match.Finished = 40, func(transcript *player.Transcript) {
			ended[outcome(transcript.Position(), game.First)]++
			for _, step := range transcript.Steps() {
				if before := outcome(step.From, step.Side); outcome(must(game.Play(g, step.From, step.Move)), step.Side) < before {
					worsened[step.Side][before]++
				}
			}
		}
		got := must(match.Play(t.Context()))
		want := player.Result{
			Games: 40, FirstWins: ended[game.Win], SecondWins: ended[game.Loss], Draws: ended[game.Draw],
			FirstThrew:  &player.Thrown{Wins: worsened[0][game.Win], Draws: worsened[0][game.Draw]},
			SecondThrew: &player.Thrown{Wins: worsened[1][game.Win], Draws: worsened[1][game.Draw]},
		}
		if !reflect.DeepEqual(got, want) || *got.FirstThrew == (player.Thrown{}) {
			t.Errorf("%s: %+v, %v and %v; want %+v, %v", name, got, got.FirstThrew, got.SecondThrew, want, worsened)
		}
	}
}

func TestAnUnsolvedGameHasNoCountOfMistakes(t *testing.T) {
	match := matchOf(t, open(t, "connect4:12x12"), player.Random, player.Random, player.Options{MoveTime: time.Millisecond})
	if result := must(match.Play(t.Context())); result.Games != 1 || result.FirstThrew != nil || result.SecondThrew != nil {
		t.Errorf("%+v", result)
	}
}

func TestAStoppedMatchCountsItsFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	match := matchOf(t, open(t, "tictactoe"), player.Perfect, player.Perfect, unhurried)
	match.Games, match.Finished = 5, func(*player.Transcript) { cancel() }
	if result, err := match.Play(ctx); !errors.Is(err, context.Canceled) || !result.Stopped || result.Games != 1 || result.Draws != 1 {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestAnIllegalMoveEndsAMatch(t *testing.T) {
	match := matchOf(t, open(t, "tictactoe"), player.Random, player.Random, unhurried)
	match.Second = player.Func(func(context.Context, game.Position, *rand.Rand) (player.Choice, error) {
		return player.Choice{Move: "z9"}, nil
	})
	_, err := match.Play(t.Context())
	if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "move 2, by the second player") {
		t.Error(err)
	}
}

func TestRepetitionIsADrawUntilItIsUndone(t *testing.T) {
	shuttle := game.New(game.Rules[int]{Moves: func(n int, _ game.Player) []game.Choice[int] { return []game.Choice[int]{{To: 1 - n}} }})
	transcript := transcriptOf(shuttle, "1 0 1 0")
	if !transcript.Over() || transcript.Outcome(game.First) != game.Draw || transcript.Play("1") == nil {
		t.Error("the third time is no draw")
	}
	if must(0, transcript.Undo()); transcript.Over() || transcript.Outcome(game.First) != game.Unknown {
		t.Error("the draw outlasts an undo")
	}
}

func TestReviewNamesEachMistake(t *testing.T) {
	review := must(transcriptOf(open(t, "tictactoe"), "b2 b1 b3 a1 a3 c1").Review(t.Context(), unhurried))
	review.Mistakes[0].Better, review.Mistakes[1].Better = "", "" // these two have several
	want := player.Review{Mistakes: []player.Mistake{
		{Number: 2, Side: game.Second, Move: "b1", Before: game.Draw, After: game.Loss},
		{Number: 3, Side: game.First, Move: "b3", Before: game.Win, After: game.Draw},
		{Number: 5, Side: game.First, Move: "a3", Before: game.Draw, After: game.Loss, Better: "c1"},
	}}
	if !reflect.DeepEqual(review, want) {
		t.Errorf("%+v", review)
	}
}
