package catalog

import (
	"context"
	"os"
	"strings"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/rules"
)

const extension = ".star"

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

// adviseExtension suggests "my.star:rows=3" for "my:rows=3", if there is such a file.
func adviseExtension(name string) string {
	path, _, _ := strings.Cut(name, ":")
	if _, err := os.Stat(path + extension); err != nil {
		return ""
	}
	return "did you mean " + path + extension + name[len(path):] + "?"
}

// cutRulesPath splits "my.star:rows=3" after the extension, since a path may have colons of its own.
func cutRulesPath(name string) (path, arguments string, found bool) {
	for end := len(extension); end <= len(name); end++ {
		if strings.EqualFold(name[end-len(extension):end], extension) && (end == len(name) || name[end] == ':') {
			return name[:end], strings.TrimPrefix(name[end:], ":"), true
		}
	}
	return "", "", false
}
