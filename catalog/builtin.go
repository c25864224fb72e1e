package catalog

import (
	"context"
	"strings"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/work"
)

// OpenBuiltIn is [Open] without rules files. It touches no file, so the name may come from a stranger.
func OpenBuiltIn(name string) (game.Game, error) {
	name = strings.TrimSpace(name)
	var examples []string
	for _, f := range []family{linesFamily, connect4Family, heapsFamily} {
		if f.knows(name) {
			return f.open(context.Background(), name, work.Limits{})
		}
		examples = append(examples, f.examples...)
	}
	return nil, fault.Input("unknown game %s; try %s", text.Quote(name), text.List(examples, "or"))
}
