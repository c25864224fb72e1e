// Package read reads payoff matrices as people type them and as programs save them: inline text, CSV and TSV,
// Excel workbooks, Markdown tables, nested brackets and Gambit's .nfg files.
//
// Every number is read exactly. Text that could mean two things is refused, and the error names the option
// that settles it by its flag in the saddle command. All errors about the content are [fault.ErrInput].
package read

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/work"
)

// MaxBytes is the most that a file may hold, or a workbook unpack to.
const MaxBytes = 256 << 20

// Comma says what a comma inside a cell means.
type Comma int

// The meanings of a comma.
const (
	UnknownComma   Comma = iota // take it from the text, or refuse
	PairComma                   // 3,5 is a payoff for each player
	DecimalComma                // 3,5 is three and a half
	ThousandsComma              // 3,500 is three and a half thousand
)

// Labels says which of the first column and the first row hold names.
type Labels string

// The layouts. The zero value takes the layout from the text.
const (
	NoLabels     Labels = "none"
	RowLabels    Labels = "rows"
	ColumnLabels Labels = "columns"
	BothLabels   Labels = "both"
)

// Options settle what a text leaves open. The zero value suits most.
type Options struct {
	Comma  Comma
	Labels Labels
	// Sheet names a workbook's sheet. It is needed if several hold a matrix.
	Sheet string
	work.Limits
}

// Reading is a game, and how it was read.
type Reading struct {
	Game *matrix.Game
	// How lists the choices made, for the user to check: "semicolons between cells", "decimal commas".
	How []string
}

// Text reads a matrix as it is typed on one line or several: "9 7; 5 11". Here a semicolon ends a row.
func Text(ctx context.Context, typed string, options Options) (*Reading, error) {
	if len(typed) > MaxBytes {
		return nil, errTooLong()
	}
	b, err := newBudget(ctx, options.Limits)
	if err != nil {
		return nil, err
	}
	return fromText(b, typed, true, options)
}

// File reads a matrix in any of the formats, which it tells by the content. Here a semicolon separates cells.
func File(ctx context.Context, r io.Reader, options Options) (*Reading, error) {
	b, err := newBudget(ctx, options.Limits)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(len(zipMagic)) // a failure comes again below
	isWorkbook := string(start) == zipMagic
	if r = buffered; !isWorkbook {
		r = text.Decode(r)
	}
	var content strings.Builder
	size, err := io.Copy(&content, meteredReader{io.LimitReader(r, MaxBytes+1), b})
	switch {
	case err != nil:
		return nil, err
	case size > MaxBytes:
		return nil, errTooLong()
	case isWorkbook:
		return fromWorkbook(b, strings.NewReader(content.String()), options)
	}
	return fromText(b, content.String(), false, options)
}

func errTooLong() error {
	return fault.Input("the input is too long: the limit is %s", humanize.IBytes(MaxBytes))
}

func fromText(b *budget, source string, inline bool, options Options) (*Reading, error) {
	if options.Sheet != "" {
		return nil, fault.Input("--sheet is for .xlsx workbooks, and this is not one")
	}
	if strings.Contains(source, "\x00") {
		return nil, fault.Input("this is neither text nor an .xlsx workbook: save it as .xlsx, or as CSV in UTF-8")
	}
	if strings.Contains(source, "\r") {
		source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	}
	source = withoutFence(source)
	var s *sheet
	var err error
	switch {
	case isNFG(source):
		return fromNFG(b, source)
	case isBracketed(source):
		s, err = splitBrackets(b, source, options.Comma)
	case isMarkdown(source):
		s, err = splitMarkdown(b, source)
	default:
		s, err = splitDelimited(b, source, inline, options.Comma)
	}
	if err != nil {
		return nil, err
	}
	return s.read(options)
}

// Combine makes one game of two matrices: the row player's payoffs and the column player's.
func Combine(row, column *Reading) (*Reading, error) {
	if row.Game.Column != nil || column.Game.Column != nil {
		return nil, fault.Input("two matrices need one number a cell each, but one of them has two payoffs a cell")
	}
	g := *row.Game
	g.Column = column.Game.Row
	if err := g.Validate(); err != nil {
		return nil, err
	}
	for p, labels := range column.Game.Labels {
		if g.Labels[p] == nil {
			g.Labels[p] = labels
		}
		for s, label := range labels {
			if other := g.Labels[p][s]; label != other {
				return nil, fault.Input("%v %d is %s in the first matrix and %s in the second: both need the same labels in the same order",
					matrix.Player(p), s+1, text.Quote(other), text.Quote(label))
			}
		}
	}
	how := append([]string{"the row player's payoffs from the first matrix"}, row.How...)
	for _, choice := range column.How {
		if !slices.Contains(how, choice) {
			how = append(how, choice)
		}
	}
	return &Reading{&g, how}, nil
}
