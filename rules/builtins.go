package rules

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/saddle-solver/saddle/game"
)

// predeclared returns the names that Saddle adds to Starlark.
func predeclared() starlark.StringDict {
	return starlark.StringDict{
		"WIN":   outcome(game.Win),
		"DRAW":  outcome(game.Draw),
		"LOSS":  outcome(game.Loss),
		"again": starlark.NewBuiltin("again", makeAgain),
		"parts": starlark.NewBuiltin("parts", makeParts),
		"lines": starlark.NewBuiltin("lines", makeLines),
		"sum":   starlark.NewBuiltin("sum", sum),
	}
}

// outcome is WIN, DRAW or LOSS.
type outcome game.Outcome

func (o outcome) String() string        { return strings.ToUpper(game.Outcome(o).String()) }
func (outcome) Type() string            { return "outcome" }
func (outcome) Freeze()                 {}
func (outcome) Truth() starlark.Bool    { return true }
func (o outcome) Hash() (uint32, error) { return uint32(o), nil }

// wrapped is what again and parts return.
type wrapped struct {
	again  bool
	values starlark.Tuple
}

func (w *wrapped) Type() string {
	if w.again {
		return "again"
	}
	return "parts"
}

func (w *wrapped) String() string {
	items := starlark.NewList(w.values).String()
	return w.Type() + "(" + items[1:len(items)-1] + ")"
}

func (w *wrapped) Freeze()               { w.values.Freeze() }
func (w *wrapped) Truth() starlark.Bool  { return true }
func (w *wrapped) Hash() (uint32, error) { return w.values.Hash() }

// CompareSameType lets a file put wrapped positions in a set, or look for one in a list.
func (w *wrapped) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	o := other.(*wrapped)
	if w.again != o.again {
		return starlark.Compare(op, starlark.Bool(w.again), starlark.Bool(o.again))
	}
	return starlark.CompareDepth(op, w.values, o.values, depth-1)
}

func makeAgain(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var position starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &position); err != nil {
		return nil, err
	}
	return &wrapped{again: true, values: starlark.Tuple{position}}, nil
}

func makeParts(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(kwargs) > 0 {
		return nil, fmt.Errorf("parts: takes positions without names, as in parts(a, b)")
	}
	values := make(starlark.Tuple, 0, len(args))
	for _, arg := range args {
		if inner, ok := arg.(*wrapped); ok && !inner.again {
			values = append(values, inner.values...)
		} else {
			values = append(values, arg)
		}
	}
	return &wrapped{values: values}, nil
}

// sum is Python's, which Starlark lacks and nearly every game of points wants.
func sum(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "iterable", &items, "start?", &total)
	if err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if truth, ok := item.(starlark.Bool); ok {
			item = starlark.MakeInt(0)
			if truth {
				item = starlark.MakeInt(1)
			}
		}
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
	}
	return total, nil
}
