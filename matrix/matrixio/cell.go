package matrixio

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/matrix"
)

// spot is a cell of the sheet.
type spot struct {
	line   line
	column int
}

func (s spot) text() string { return s.line.cells[s.column] }

// containing yields the payoff cells that hold this character outside brackets.
func (l layout) containing(char byte) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for _, row := range l.body {
			for c := l.left; c < len(row.cells); c++ {
				cell := row.cells[c]
				if strings.IndexByte(cell, char) < 0 || !looksNumeric(cell) {
					continue
				}
				if _, bracketed := cutBrackets(cell); !bracketed && !yield(spot{row, c}) {
					return
				}
			}
		}
	}
}

// findComma decides what the commas in the cells mean, once for the whole sheet.
func (s *sheet) findComma(l layout, given Comma) (Comma, error) {
	var first *spot
	pairs, grouped := false, true
	for at := range l.containing(',') {
		if first == nil {
			first = new(at)
		}
		_, isGrouped := ungroup(at.text(), ",", ".")
		grouped = grouped && isGrouped
		pairs = pairs || !isGrouped && onlyPair(at.text())
	}
	comma := given
	switch {
	case first == nil:
		return given, nil
	case given != "":
	case pairs && !l.startsWithPlainNumber():
		comma = PairComma
	case s.separator == ';' || s.separator == '\t' && !grouped:
		comma = DecimalComma
	default:
		return "", s.errorf(first.line, first.column, "%w", ambiguousComma(first.text(), grouped))
	}
	s.note("%s", map[Comma]string{PairComma: "a comma between the two payoffs", DecimalComma: "decimal commas",
		ThousandsComma: "commas between thousands"}[comma])
	if comma == DecimalComma && given == "" {
		return comma, s.checkPoints(l, *first)
	}
	return comma, nil
}

// onlyPair reports whether a cell such as "3, 1", "3,-1" or "0.5,2" cannot be a number with a decimal comma.
func onlyPair(cell string) bool {
	left, right, _ := strings.Cut(cell, ",")
	_, isGrouped := ungroup(cell, ".", ",")
	return !isGrouped && right != "" && (right[0] < '0' || right[0] > '9' || strings.ContainsAny(left+right, "./"))
}

func (l layout) startsWithPlainNumber() bool {
	return l.left < len(l.body[0].cells) && !strings.Contains(l.body[0].cells[l.left], ",")
}

func ambiguousComma(cell string, grouped bool) error {
	meanings := []string{"two payoffs (matrixio.PairComma)", "a number with a decimal comma (matrixio.DecimalComma)"}
	if grouped {
		meanings = append(meanings, "a number with a comma between thousands (matrixio.ThousandsComma)")
	}
	return fmt.Errorf("%s could be %s: give the one that fits", text.Quote(cell), text.List(meanings, "or"))
}

// checkPoints refuses a number like 1.234 among decimal commas.
func (s *sheet) checkPoints(l layout, comma spot) error {
	for at := range l.containing('.') {
		if _, isGrouped := ungroup(at.text(), ".", ","); isGrouped && !strings.Contains(at.text(), ",") {
			return s.errorf(at.line, at.column, "the point in %s could be a decimal point or group thousands, since %s has a "+
				"decimal comma: matrixio.DecimalComma reads it as thousands", text.Quote(at.text()), text.Quote(comma.text()))
		}
	}
	return nil
}

// ungroup takes the separators out of a number such as -1,234,567.5, and reports whether it has that form.
func ungroup(number, separator, point string) (string, bool) {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(number, "+-−–"), point)
	groups := strings.Split(whole, separator)
	if len(groups) < 2 || strings.HasPrefix(whole, "0") || strings.Contains(fraction, separator) {
		return number, false
	}
	for k, group := range groups {
		if group == "" || len(group) > 3 || k > 0 && len(group) < 3 || strings.Trim(group, "0123456789") != "" {
			return number, false
		}
	}
	return strings.ReplaceAll(number, separator, ""), true
}

func cutBrackets(cell string) (inside string, found bool) {
	if last := len(cell) - 1; last > 0 && (cell[0] == '(' && cell[last] == ')' || cell[0] == '[' && cell[last] == ']') {
		return strings.TrimSpace(cell[1:last]), true
	}
	return cell, false
}

// splitPair cuts a cell with two payoffs, such as (3,1), (2,5; 1) or (3 1).
func splitPair(cell string, comma Comma) (first, second string, isPair bool) {
	inside, bracketed := cutBrackets(cell)
	if !bracketed && comma != PairComma {
		return "", "", false
	}
	for _, separator := range [...]string{";", ", ", ",", " "} {
		if first, second, found := strings.Cut(inside, separator); found {
			return strings.TrimSpace(first), strings.TrimSpace(second), true
		}
	}
	return "", "", false
}

func setCell(g *matrix.Game, r, c int, cell string, comma Comma) error {
	first, second, isPair := splitPair(cell, comma)
	switch {
	case cell == "":
		return errors.New("the cell is empty: every cell needs a number, 0 included")
	case !isPair && (g.Column == nil || !looksNumeric(cell)):
		return g.Row.SetText(r, c, withPoint(cell, comma))
	case !isPair:
		return fmt.Errorf("%s is one payoff, but every cell needs two, like (3, 1)", text.Quote(cell))
	case g.Column == nil:
		return fmt.Errorf("%s is a pair, but the first cell has one payoff: give all cells one, or all two", text.Quote(cell))
	case strings.Contains(cell, ";"):
		comma = DecimalComma
	case strings.Contains(second, ",") && (comma != DecimalComma && comma != ThousandsComma || !strings.Contains(cell, ", ")):
		return fmt.Errorf("%s has more than two payoffs, and a game here has two players: write (3, 1), or (2,5; 1) with "+
			"decimal commas", text.Quote(cell))
	}
	if err := g.Row.SetText(r, c, withPoint(first, comma)); err != nil {
		return err
	}
	return g.Column.SetText(r, c, withPoint(second, comma))
}

// withPoint rewrites a number with no thousands separators, and a point for its decimal mark.
func withPoint(number string, comma Comma) string {
	switch {
	case comma == ThousandsComma:
		number, _ = ungroup(number, ",", ".")
	case comma == DecimalComma && looksNumeric(number):
		number, _ = ungroup(number, ".", ",")
		if strings.Count(number, ",") == 1 && !strings.Contains(number, ".") {
			number = strings.Replace(number, ",", ".", 1)
		}
	}
	return number
}
