package catalog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/internal/text"
)

// boardSize is what the options in a name such as "tictactoe:6x5,k=4" say.
type boardSize struct {
	width, height, k int
	// hasK tells a k that was given from the default.
	hasK bool
}

// parseBoardSize reads the options after the colon of name: WxH and k=N, in any order. It passes over the allowed
// words, which the caller reads. Defaults holds what the options leave unsaid. The game's constructor checks the ranges.
func parseBoardSize(name string, defaults boardSize, allowed ...string) (boardSize, error) {
	size, given := defaults, map[string]bool{}
	for _, option := range boardOptions(name) {
		kind, ok := size.set(option, allowed)
		if !ok {
			return size, fault.Input("unknown option %s of %s; its options are %s", text.Quote(option), head(name),
				text.List(append([]string{"a size such as 6x5", "a length of line such as k=4"}, allowed...), "and"))
		}
		if given[kind] {
			return size, fault.Input("%s gives %s twice; give it once", text.Quote(name), kind)
		}
		given[kind] = true
	}
	return size, nil
}

// boardOptions returns the options after the colon of name, in lower case and without spaces.
func boardOptions(name string) []string {
	_, options, _ := strings.Cut(strings.ToLower(name), ":")
	options = strings.NewReplacer("×", "x", "è", "e").Replace(strings.Join(strings.Fields(options), ""))
	return strings.FieldsFunc(options, func(r rune) bool { return r == ',' })
}

// set applies one option and returns what it is about.
func (s *boardSize) set(option string, allowed []string) (kind string, ok bool) {
	if slices.Contains(allowed, option) {
		return option, true
	}
	if k, isK := strings.CutPrefix(option, "k="); isK {
		s.hasK = true
		return "k", readWholeNumber(k, &s.k)
	}
	width, height, _ := strings.Cut(option, "x")
	return "the size", readWholeNumber(width, &s.width) && readWholeNumber(height, &s.height)
}

func readWholeNumber(digits string, number *int) bool {
	var err error
	*number, err = strconv.Atoi(digits)
	return err == nil
}
