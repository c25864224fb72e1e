package matrixio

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
type Comma string

// The meanings of a comma. The zero value takes the meaning from the text, or refuses.
const (
	PairComma      Comma = "pairs"         // 3,5 is a payoff for each player
	DecimalComma   Comma = "decimal-comma" // 3,5 is three and a half
	ThousandsComma Comma = "thousands"     // 3,500 is three and a half thousand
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
	work.Limits
	Comma  Comma
	Labels Labels
	// Sheet names a workbook's sheet. It is needed if several hold a matrix.
	Sheet string
}

// begin checks the options, and returns the budget of one reading.
func (o Options) begin(ctx context.Context) (*budget, error) {
	if !slices.Contains([]Comma{"", PairComma, DecimalComma, ThousandsComma}, o.Comma) {
		return nil, fault.Input("Options.Comma %s: give pairs, decimal-comma or thousands", text.Quote(string(o.Comma)))
	}
	if !slices.Contains([]Labels{"", NoLabels, RowLabels, ColumnLabels, BothLabels}, o.Labels) {
		return nil, fault.Input("Options.Labels %s: give none, rows, columns or both", o.Labels)
	}
	return newBudget(ctx, o.Limits)
}

// Reading is a game, and how it was read.
type Reading struct {
	Game *matrix.Game
	// How lists the choices made, for the user to check: "semicolons between cells", "decimal commas".
	How []string
}

// Parse reads a matrix as it is typed on one line or several: "9 7; 5 11". Here a semicolon ends a row.
func Parse(ctx context.Context, typed string, options Options) (*Reading, error) {
	if len(typed) > MaxBytes {
		return nil, errTooLong()
	}
	b, err := options.begin(ctx)
	if err != nil {
		return nil, err
	}
	return fromText(b, typed, true, options)
}

// Read reads a matrix in any of the formats, which it tells by the content. Here a semicolon separates cells.
func Read(ctx context.Context, r io.Reader, options Options) (*Reading, error) {
	b, err := options.begin(ctx)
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
		return nil, fault.Input("Options.Sheet is for .xlsx workbooks, and this is not one")
	}
	if strings.Contains(source, "\x00") {
		return nil, fault.Input("this is neither text nor an .xlsx workbook: save it as .xlsx, or as CSV in UTF-8")
	}
	if strings.Contains(source, "\r") {
		source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	}
	source = text.Unwrap(source)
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
