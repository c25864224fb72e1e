package text

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesEndInAnyWay(t *testing.T) {
	for source, want := range map[string][]string{
		"a\r\nb\rc\n\r\n\rd": {"a", "b", "c", "", "", "d"},
		"a\r\n":              {"a"},
		"a\r\n\n":            {"a", ""},
		"":                   nil,
	} {
		for _, r := range []io.Reader{strings.NewReader(source), iotest.OneByteReader(strings.NewReader(source))} {
			var got []string
			for lines := Lines(r); lines.Scan(); {
				got = append(got, lines.Text())
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q has the lines %q, want %q", source, got, want)
			}
		}
	}
}
