package text

import "strings"

// ForSpreadsheet puts an apostrophe before a label that a spreadsheet would take for a formula.
func ForSpreadsheet(label string) string {
	if startsFormula(label) {
		return "'" + label
	}
	return label
}

// FromSpreadsheet undoes [ForSpreadsheet].
func FromSpreadsheet(cell string) string {
	if label, marked := strings.CutPrefix(cell, "'"); marked && startsFormula(label) {
		return label
	}
	return cell
}

func startsFormula(label string) bool {
	return strings.IndexAny(strings.TrimLeft(label, "' \n"), "=+-@\t\r") == 0
}
