package rules_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/rules"
)

const boardRules = `
def start(rows = 2, columns = 3, mark = """a
b"""):
    return (rows, columns, mark)

def moves(position, player):
    return []
`

func identity(t *testing.T, source, arguments string) string {
	t.Helper()
	return read(t, source, arguments).(game.Identified).Identity()
}

func TestIdentitySurvivesSavingAndMoving(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(boardRules)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := read(t, boardRules, "")
	for how, source := range map[string]string{
		"CRLF":          strings.ReplaceAll(boardRules, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(boardRules, "\n", "\r"),
		"a BOM":         "\ufeff" + boardRules,
		"UTF-16":        string(wide),
		"no last break": strings.TrimSuffix(boardRules, "\n"),
	} {
		got := must(rules.Read(t.Context(), "elsewhere/other.star", strings.NewReader(source), rules.Options{}))
		if got.(game.Identified).Identity() != want.(game.Identified).Identity() || got.Start() != want.Start() {
			t.Errorf("with %s the file is another game", how)
		}
	}
}

func TestIdentityIsOfTheTextAndTheArgumentsValues(t *testing.T) {
	const keywords = "start = lambda **keys: keys\nmoves = lambda position, player: []"
	seen := map[string]string{}
	for _, alike := range [][]string{
		{boardRules, "", "rows=2", "columns=3, rows=0x2"},
		{boardRules, "rows=3,columns=4", " columns = 4, rows = 3,"},
		{boardRules, "rows=4,columns=3", "rows=4"},
		{boardRules, "rows='4'"},
		{boardRules, "rows", "rows=True"},
		{boardRules, "rows=1"},
		{boardRules, "mark=x", "mark='x'", `mark="x"`},
		{boardRules, "mark=x,rows=1"},
		{boardRules, `mark='x",rows=1'`},
		{boardRules, "mark={'a':1,'b':2}"},
		{boardRules, "mark={'b':2,'a':1}"},
		{strings.Replace(boardRules, "[]", "[0]", 1), ""},
		{keywords, "a=1,b=2"},
		{keywords, "b=2,a=1"},
	} {
		want := identity(t, alike[0], alike[1])
		if other, taken := seen[want]; taken {
			t.Errorf("%q and %q share the identity %s", alike[1], other, want)
		}
		seen[want] = alike[1]
		for _, arguments := range alike[2:] {
			if got := identity(t, alike[0], arguments); got != want {
				t.Errorf("%q gives %s, but %q gives %s", arguments, got, alike[1], want)
			}
		}
	}
}
