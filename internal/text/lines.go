package text

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"
)

// Lines returns a scanner of the lines of r, which may end in LF, CRLF or CR. It never waits for what follows a line's end.
func Lines(r io.Reader) *bufio.Scanner {
	lines, afterCR := bufio.NewScanner(r), false
	searched := 0 // of a long line, which comes in many pieces
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		from := max(start, searched)
		if at := bytes.IndexAny(data[from:], "\r\n"); at >= 0 {
			end := from + at
			afterCR, searched = data[end] == '\r', 0
			return end + 1, data[start:end], nil
		}
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		searched = len(data)
		return 0, nil, nil
	})
	return lines
}

// Unwrap takes away what comes with pasted data: the marks round a Markdown code block, and lines of comment
// above a list in brackets. The other lines keep their numbers.
func Unwrap(source string) string {
	if strings.HasPrefix(source, "```") {
		source = fromLineEnd(strings.TrimSuffix(strings.TrimSpace(source), "```"))
	}
	rest := strings.TrimLeftFunc(source, unicode.IsSpace)
	for strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, "//") {
		rest = strings.TrimLeftFunc(fromLineEnd(rest), unicode.IsSpace)
	}
	above := source[:len(source)-len(rest)]
	if strings.TrimSpace(above) == "" || !strings.HasPrefix(rest, "[") {
		return source
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return r
		}
		return ' '
	}, above) + rest
}

func fromLineEnd(source string) string {
	if at := strings.IndexAny(source, "\r\n"); at >= 0 {
		return source[at:]
	}
	return ""
}
