package web

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/matrix/draw"
	"github.com/saddle-solver/saddle/matrix/read"
	"github.com/saddle-solver/saddle/matrix/steps"
	"github.com/saddle-solver/saddle/matrix/write"
	"github.com/saddle-solver/saddle/work"
)

type matrixQuestion struct {
	Matrix   string `json:"matrix"`
	All      bool   `json:"all"`
	Steps    bool   `json:"steps"`
	Minimize bool   `json:"minimize"`
	Comma    string `json:"comma"`
	Labels   string `json:"labels"`
}

type matrixResult struct {
	*matrix.Result
	ReadAs []string     `json:"read_as"`
	Steps  []steps.Step `json:"steps,omitempty"`
}

func solveMatrix(ctx context.Context, limits work.Limits, q matrixQuestion) (*answer, error) {
	reading, err := q.read(ctx)
	if err != nil {
		return nil, err
	}
	g := reading.Game
	g.Minimize = q.Minimize
	solved, stop := matrix.Solve(ctx, g, matrix.Options{All: q.All, Limits: limits})
	if solved == nil {
		return nil, stop
	}
	result := matrixResult{Result: solved, ReadAs: reading.How}
	if stop == nil && q.Steps {
		result.Steps, stop = steps.Explain(ctx, g, solved, limits)
	}
	reply := &answer{Result: result}
	reply.Text, err = render(func(w io.Writer) error { return write.Text(w, g, solved, reading.How) })
	// A game that is too large to draw has an answer all the same.
	if picture, err := render(func(w io.Writer) error { return draw.SVG(w, g, solved) }); err == nil {
		reply.SVG = picture
	}
	return reply, cmp.Or(err, stop)
}

func (q matrixQuestion) read(ctx context.Context) (*read.Reading, error) {
	comma, known := map[string]read.Comma{
		"": read.UnknownComma, "pairs": read.PairComma, "decimal-comma": read.DecimalComma, "thousands": read.ThousandsComma,
	}[q.Comma]
	if !known {
		return nil, fault.Input("comma %.40q: give pairs, decimal-comma or thousands", q.Comma)
	}
	options := read.Options{Comma: comma, Labels: read.Labels(q.Labels)}
	if isPastedFile(q.Matrix) {
		return read.File(ctx, strings.NewReader(q.Matrix), options)
	}
	return read.Text(ctx, q.Matrix, options)
}

// isPastedFile tells lines in which semicolons separate the cells from typing in which they end the rows.
// Text with a NUL is never one, which keeps workbooks, and their unpacking, out of the server.
func isPastedFile(source string) bool {
	lines := strings.Split(strings.TrimSpace(source), "\n")
	return len(lines) > 1 && !strings.Contains(source, "\x00") && slices.ContainsFunc(lines, func(line string) bool {
		return strings.Contains(strings.TrimSuffix(strings.TrimSpace(line), ";"), ";")
	})
}
