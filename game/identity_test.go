package game_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

type mixed struct {
	words [2]string
	step  int
	inner struct {
		cells [2]uint8
		flag  bool
	}
}

func TestStoredPositionsKeepTheirBytes(t *testing.T) {
	position := mixed{words: [2]string{"ab", ""}, step: -2}
	position.inner.cells[1], position.inner.flag = 200, true
	g := game.New(game.Rules[mixed]{Identity: "mixed"})
	if got, want := g.Encode(position, game.Second), game.Position("\x01\x02ab\x00\x03\x00\xc8\x01\x01"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := g.Identity(); got != "custom/1 mixed" {
		t.Errorf("the identity is %q", got)
	}
}

func TestStoredPositionsAreEqualOnlyIfTheyAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, seen := game.New(game.Rules[mixed]{Identity: "mixed"}), map[game.Position]mixed{}
		word := rapid.SampledFrom([]string{"", "\x00", "\x01", "\x01\x00"})
		for range 50 {
			position := mixed{words: [2]string{word.Draw(t, "word"), word.Draw(t, "word")}, step: rapid.IntRange(-1, 1).Draw(t, "step")}
			position.inner.flag = rapid.Bool().Draw(t, "flag")
			p := g.Encode(position, game.Second)
			if earlier, met := seen[p]; met && earlier != position {
				t.Fatalf("%+v and %+v are both %q", earlier, position, p)
			}
			seen[p] = position
			if back, player, err := g.Decode(p); err != nil || back != position || player != game.Second {
				t.Fatalf("%+v comes back as %+v, %v, %v", position, back, player, err)
			}
		}
	})
}

// boastful claims an identity for positions that are numbered as they are met.
type boastful struct{ *game.Custom[int] }

func (boastful) Identity() string { return "mine" }

func TestIdentifySaysWhatAGameLacks(t *testing.T) {
	for g, want := range map[game.Game]string{
		game.New(game.Rules[int]{}):                                  "set game.Rules.Identity",
		boastful{game.New(game.Rules[int]{})}:                        "set game.Rules.Identity",
		game.New(game.Rules[[1]struct{ at *int }]{Identity: "mine"}): "holds the type *int",
		game.New(game.Rules[any]{Identity: "mine"}):                  "holds the type interface {}",
		struct{ game.Game }{}:                                        "see game.Identified",
	} {
		if _, err := game.Identify(g); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%T: got %v, want %q", g, err, want)
		}
	}
}
