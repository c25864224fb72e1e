// Package catalog opens a game by the name that the command line uses, such as "connect4:6x5".
// It is the only package that knows every game.
package catalog

import (
	"context"
	"strings"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/work"
)

// family is a group of games that share a way to be named.
type family struct {
	examples []string
	// knows reports whether a name is meant for this family, be its options right or wrong.
	knows func(name string) bool
	open  func(ctx context.Context, name string, limits work.Limits) (game.Game, error)
}

// families are asked in this order, so that a rules file may have any name.
var families = []family{rulesFamily, linesFamily, connect4Family, heapsFamily}

// Knows reports whether name looks like a game's, so that [Open] will open it or say what is wrong with its options.
func Knows(name string) bool {
	_, found := familyOf(name)
	return found
}

// Open returns the game with this name. The context and the limits bound the code of a rules file.
func Open(ctx context.Context, name string, limits work.Limits) (game.Game, error) {
	f, found := familyOf(name)
	if !found {
		return nil, fault.Input("unknown game %s; try %s", text.Quote(name), text.List(Examples(), "or"))
	}
	return f.open(ctx, strings.TrimSpace(name), limits)
}

// Examples returns a few names of each kind of game.
func Examples() []string {
	var examples []string
	for _, f := range families {
		examples = append(examples, f.examples...)
	}
	return examples
}

func familyOf(name string) (family, bool) {
	for _, f := range families {
		if f.knows(strings.TrimSpace(name)) {
			return f, true
		}
	}
	return family{}, false
}

// head returns the part of a name before its options, in lower case.
func head(name string) string {
	before, _, _ := strings.Cut(name, ":")
	return strings.ToLower(before)
}
