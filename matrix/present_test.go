package matrix_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/matrix/draw"
	"github.com/saddle-solver/saddle/matrix/steps"
	"github.com/saddle-solver/saddle/matrix/write"
	"github.com/saddle-solver/saddle/work"
)

// The working computes its formulas and checks by itself, so in degenerate games too it must arrive at the solver's value.
func TestWorkingAndPicturesAgreeWithTheAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	entry := func(_, _ int) string { return fmt.Sprint(random.IntN(4) - 1) }
	for k := range 900 {
		rows, columns := 1+random.IntN(4), 1+random.IntN(4)
		g := &matrix.Game{Row: filled(t, rows, columns, entry), Minimize: k%2 == 0, Title: "<b>&"}
		if k%3 == 0 {
			g.Column = filled(t, rows, columns, entry)
		}
		result, err := matrix.Solve(t.Context(), g, matrix.Options{All: k%5 == 0})
		if err != nil {
			t.Fatal(err)
		}
		working, err := steps.Explain(t.Context(), g, result, work.Limits{})
		var words, picture strings.Builder
		if err := errors.Join(err, write.Text(&words, g, result, nil), steps.Write(&words, working), draw.SVG(&picture, g, result),
			xml.Unmarshal([]byte(picture.String()), new(any))); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(words.String(), "%!") || strings.Contains(picture.String(), "NaN") || !agrees(working, result) {
			t.Fatal(words.String(), picture.String())
		}
	}
}

func agrees(working []steps.Step, result *matrix.Result) bool {
	if result.Value == nil {
		return strings.Contains(working[len(working)-1].Text, "neither player can do better")
	}
	value := result.Value.RatString()
	for _, step := range working {
		if step.Title == "The 2x2 formula" && !strings.HasSuffix(step.Text, "= "+value+"\n") {
			return false
		}
	}
	return strings.Count(working[len(working)-1].Text, "than "+value+",") == 2
}
