package text

import (
	"strings"
	"unicode/utf8"
)

// Wrap breaks a paragraph at its spaces, into lines that fit a terminal of 80 columns.
func Wrap(paragraph string) string {
	const columns = 79
	var wrapped strings.Builder
	used := 0
	for word := range strings.FieldsSeq(paragraph) {
		width := utf8.RuneCountInString(word)
		if used > 0 && used+1+width > columns {
			wrapped.WriteByte('\n')
			used = 0
		} else if used > 0 {
			wrapped.WriteByte(' ')
			used++
		}
		wrapped.WriteString(word)
		used += width
	}
	return wrapped.String()
}
