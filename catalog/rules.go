package catalog

import (
	"context"
	"math"
	"os"
	"strings"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/rules"
	"github.com/saddle-solver/saddle/work"
)

var rulesFamily = family{
	examples: []string{"my.star"},
	knows: func(name string) bool {
		_, _, found := cutRulesPath(name)
		return found
	},
	open: openRulesFile,
}

func openRulesFile(ctx context.Context, name string, limits work.Limits) (game.Game, error) {
	path, arguments, _ := cutRulesPath(name)
	// What a file prints is its author's debugging, so it goes where Starlark's own tools put it.
	options := rules.Options{Limits: limits, Arguments: arguments, Output: os.Stderr}
	if _, timed := ctx.Deadline(); timed {
		options.Steps = math.MaxInt64
	}
	return rules.Load(ctx, path, options)
}

// cutRulesPath splits "my.star:rows=3" after the extension, since a path may have colons of its own.
func cutRulesPath(name string) (path, arguments string, found bool) {
	const extension = ".star"
	for end := len(extension); end <= len(name); end++ {
		if strings.EqualFold(name[end-len(extension):end], extension) && (end == len(name) || name[end] == ':') {
			return name[:end], strings.TrimPrefix(name[end:], ":"), true
		}
	}
	return "", "", false
}
