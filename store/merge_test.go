package store_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"testing"

	"github.com/saddle-solver/saddle/store"
)

func TestMergeTightensAndAdds(t *testing.T) {
	into := contents{{"g", "p"}: between(0, 5), {"g", "q"}: between(1, 1)}.saveTo(newPath(t))
	first := contents{{"h", "p"}: between(7, 7)}.saveTo(newPath(t)) // h has the number that g has in into
	second := contents{{"g", "p"}: between(3, 9), {"g", "q"}: between(0, 2)}.saveTo(newPath(t))
	defer leftAlone(t, second)()
	want := contents{{"g", "p"}: between(3, 5), {"g", "q"}: between(1, 1), {"h", "p"}: between(7, 7)}
	merged := must(store.Merge(t.Context(), into, first, second))
	if got := readAll(into); merged != (store.Merged{Added: 1, Improved: 1, Known: 1}) || !maps.Equal(got, want) {
		t.Errorf("got %+v and %v", merged, got)
	}

	defer leftAlone(t, into)()
	if merged := must(store.Merge(t.Context(), into, into, first, first)); merged != (store.Merged{Known: 5}) {
		t.Errorf("with itself: %+v", merged)
	}
	fresh := newPath(t)
	must(store.Merge(t.Context(), fresh, into))
	if got := readAll(fresh); !maps.Equal(got, want) {
		t.Errorf("into a new file: %v", got)
	}
}

func TestMergeIsAllOrNothing(t *testing.T) {
	many := numbered("a", 10_000) // more than one commit, before the contradiction
	many[place{"z", "p"}] = between(0, 1)
	large, liar := many.saveTo(newPath(t)), contents{{"z", "p"}: between(2, 3)}.saveTo(newPath(t))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, into := range []string{numbered("b", 1).saveTo(newPath(t)), newPath(t)} {
		unchanged := leftAlone(t, into)
		_, err := store.Merge(t.Context(), into, large, liar)
		want := store.ContradictionError{Path: large, Source: liar, Name: "z", Identity: "z", Position: "p", Held: between(0, 1), Offered: between(2, 3)}
		if got, ok := errors.AsType[*store.ContradictionError](err); !ok || *got != want {
			t.Errorf("got %v", err)
		}
		if _, err := store.Merge(t.Context(), into, large, newPath(t)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("from a missing file: %v", err)
		}
		if _, err := store.Merge(stopped, into, large); !errors.Is(err, context.Canceled) {
			t.Errorf("stopped: %v", err)
		}
		unchanged()
	}
}
