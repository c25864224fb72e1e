package matrixio

import (
	"slices"
	"strings"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/internal/text"
)

// layout says where a sheet's payoffs and labels are.
type layout struct {
	header       *line
	body         []line
	left         int // the first column of payoffs
	hasRowLabels bool
	columnLabels []string
}

func (l layout) width() int { return len(l.body[0].cells) - l.left }

func (l layout) labels() (labels [2][]string) {
	for _, row := range l.body {
		if l.hasRowLabels {
			labels[0] = append(labels[0], text.FromSpreadsheet(row.cells[l.left-1]))
		}
	}
	for _, label := range l.columnLabels {
		labels[1] = append(labels[1], text.FromSpreadsheet(label))
	}
	return labels
}

// findLayout sets aside titles, notes and labels. Its rules lean towards taking a line for payoffs,
// so that a faulty one is reported and not skipped.
func (s *sheet) findLayout(given Labels) (layout, error) {
	if len(s.lines) == 0 {
		return layout{}, fault.Input("there is no matrix here: give rows of numbers, such as 9 7 and 5 11")
	}
	if last := s.lines[len(s.lines)-1]; !slices.ContainsFunc(s.lines, line.hasNumbers) {
		c := len(last.cells) - 1
		return layout{}, s.errorf(last, c, "%s is not a number, nor is any other cell: write payoffs like 3, -2.5, 7/2 or 1e-3",
			text.Quote(last.cells[c]))
	}
	lines := s.withoutFootnotes()
	top := 0
	for isCaption(lines[top:]) {
		top++
	}
	l := layout{body: lines[top:]}
	l.left = margin(l.body)
	if err := s.findHeader(&l, lines[:top], given); err != nil {
		return l, err
	}
	l.findRowLabels(given)
	s.fitHeader(&l, given)
	if top > 0 && (l.header == nil || l.header.number != lines[0].number) {
		s.title = strings.TrimSpace(strings.Join(lines[0].cells, " "))
	}
	s.describe(l, lines[:top])
	if given == "" {
		return l, s.checkSummaries(l)
	}
	return l, nil
}

// checkSummaries refuses a last row or column whose label suggests that it only sums up the others.
func (s *sheet) checkSummaries(l layout) error {
	var ends []spot
	if l.hasRowLabels {
		ends = append(ends, spot{l.body[len(l.body)-1], l.left - 1})
	}
	if l.header != nil {
		ends = append(ends, spot{*l.header, len(l.header.cells) - 1})
	}
	for _, end := range ends {
		if name := strings.ToLower(end.line.cell(end.column)); name == "total" || name == "sum" ||
			strings.HasPrefix(name, "row min") || strings.HasPrefix(name, "column max") || strings.HasPrefix(name, "col max") {
			return s.errorf(end.line, end.column, "%s could be a strategy or a summary of the others: delete a summary, "+
				"or keep a strategy with Options.Labels rows, columns or both", text.Quote(end.text()))
		}
	}
	return nil
}

// withoutFootnotes leaves out lines of words that follow the payoffs after an empty line.
func (s *sheet) withoutFootnotes() []line {
	end := len(s.lines)
	for !s.lines[end-1].hasNumbers() {
		end--
	}
	if end == len(s.lines) || s.lines[end].number == s.lines[end-1].number+1 ||
		len(s.lines[end].cells) > 1 && len(s.lines[end].cells) == len(s.lines[end-1].cells) {
		return s.lines
	}
	s.note("%s of text below the matrix left out", text.Count(len(s.lines)-end, "line"))
	return s.lines[:end]
}

// isCaption reports whether the first of the lines stands above the payoffs: it has no numbers,
// or it is like "Exercise 3", which starts with a word and fits neither the next line nor the last.
func isCaption(lines []line) bool {
	first, last := lines[0], lines[len(lines)-1]
	if !first.hasNumbers() {
		return true
	}
	if len(lines) == 1 || !looksLikeName(first.cells[0]) || !slices.ContainsFunc(lines[1:], line.hasNumbers) {
		return false
	}
	next := lines[1]
	if looksLikeName(next.cells[0]) && next.hasNumbers() {
		return false
	}
	return len(first.cells) != len(last.cells) && len(first.cells) != len(next.cells)
}

// margin counts the columns on the left that are empty in all these lines.
func margin(lines []line) (left int) {
	for !slices.ContainsFunc(lines, func(l line) bool { return l.cell(left) != "" }) {
		left++
	}
	return left
}

// findHeader takes the first line with numbers for the header if its corner says so, and otherwise the last caption.
func (s *sheet) findHeader(l *layout, captions []line, given Labels) error {
	first := l.body[0]
	if given == NoLabels || given == RowLabels {
		return nil
	}
	if len(captions) > 0 {
		above := captions[len(captions)-1]
		if spare := len(l.body[len(l.body)-1].cells) - len(above.cells); spare == 0 || spare == 1 && len(above.cells) > 1 ||
			above.cell(l.left) == "" && first.cell(l.left) != "" && len(above.cells)-margin([]line{above}) > 1 {
			l.header = &above
			return nil
		}
	}
	if len(l.body) > 1 && (given != "" || isCorner(first.cell(l.left))) {
		l.header, l.body = &first, l.body[1:]
	} else if s.ruledHeader && len(captions) == 0 {
		return s.errorf(first, l.left, "this header holds numbers, which could be labels or payoffs: "+
			"say where the labels are with Options.Labels none, rows, columns or both")
	}
	return nil
}

// isCorner reports whether a top left cell marks its row and column as labels: it is empty, or like "A\B".
func isCorner(cell string) bool {
	return cell == "" || strings.Contains(cell, `\`) ||
		slices.Contains([]string{"strategy", "strategies", "payoff", "payoffs"}, strings.ToLower(cell))
}

func (l *layout) findRowLabels(given Labels) {
	allNames := func(column int) bool {
		return !slices.ContainsFunc(l.body, func(row line) bool { return !looksLikeName(row.cell(column)) })
	}
	if l.header != nil && l.header.cell(l.left) == "" && l.header.cell(l.left+1) == "" && allNames(l.left+1) {
		l.left++ // the row player's name stands left of the labels
	}
	if given != "" {
		l.hasRowLabels = given == RowLabels || given == BothLabels
	} else {
		l.hasRowLabels = allNames(l.left) || l.header != nil && isCorner(l.header.cell(l.left))
	}
	if l.hasRowLabels {
		l.left++
	}
}

// fitHeader finds the labels in the header, which may lack its corner cell. Words that do not fit were a title after all.
func (s *sheet) fitHeader(l *layout, given Labels) {
	if l.header == nil {
		return
	}
	cells, start := l.header.cells, l.left
	marked := l.hasRowLabels && l.header.cell(start-1) == ""
	if l.hasRowLabels && !marked && len(cells) == len(l.body[0].cells)-1 {
		start--
	}
	l.columnLabels = cells[min(start, len(cells)):]
	if len(l.columnLabels) != l.width() && !marked && given == "" && !l.header.hasNumbers() {
		l.header, l.columnLabels = nil, nil
	}
}

func (s *sheet) describe(l layout, captions []line) {
	skipped := len(captions)
	if skipped > 0 && l.header != nil && l.header.number == captions[skipped-1].number {
		skipped--
	}
	if skipped > 0 {
		s.note("%s of title", text.Count(skipped, "line"))
	}
	switch {
	case l.header != nil && l.hasRowLabels:
		s.note("row and column labels")
	case l.header != nil:
		s.note("column labels")
	case l.hasRowLabels:
		s.note("row labels")
	default:
		s.note("no labels")
	}
}
