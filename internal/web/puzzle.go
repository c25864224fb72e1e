package web

import (
	"context"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/puzzles"
	"github.com/saddle-solver/saddle/work"
)

type puzzleQuestion struct {
	Name      string            `json:"name"`
	Arguments string            `json:"arguments"`
	Options   map[string]string `json:"options"`
}

func solvePuzzle(_ context.Context, _ work.Limits, q puzzleQuestion) (*answer, error) {
	var names []string
	for _, puzzle := range puzzles.All() {
		if names = append(names, puzzle.Name); puzzle.Name != q.Name {
			continue
		}
		solution, err := puzzle.Solve(q.Arguments, q.Options)
		if err != nil {
			return nil, err
		}
		words, err := render(solution.WriteText)
		return &answer{Result: solution, Text: words}, err
	}
	return nil, fault.Input("unknown puzzle %s; the puzzles are %s", text.Quote(q.Name), text.List(names, "and"))
}
