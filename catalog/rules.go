package catalog

import (
	"context"
	"strings"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/rules"
)

var rulesFamily = family{
	examples: []string{"my.star"},
	knows: func(name string) bool {
		_, _, found := cutRulesPath(name)
		return found
	},
	open: func(ctx context.Context, name string, options Options) (game.Game, error) {
		path, arguments, _ := cutRulesPath(name)
		return rules.Load(ctx, path, options.forRules(arguments))
	},
}

func (o Options) forRules(arguments string) rules.Options {
	return rules.Options{Limits: o.Limits, Arguments: arguments, Output: o.Output}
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
