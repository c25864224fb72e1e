// Package text turns the bytes of users' files into text, and holds the wording that all messages share.
package text

import (
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads r as UTF-8, or as what its byte-order mark says.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Count writes a number with its noun: "1 move", "1,200 moves".
func Count[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// List joins items as a sentence does: "a, b or c" for the conjunction "or".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Quote quotes what a user typed for a message, cut short if it is long.
func Quote(typed string) string {
	const longest = 40
	if runes := []rune(typed); len(runes) > longest {
		typed = string(runes[:longest]) + "..."
	}
	return strconv.Quote(typed)
}
