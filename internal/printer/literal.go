package printer

import (
	"strings"

	"github.com/formc/formc/ir"
)

// Float spells the float that an ir.FloatN holds, so that no language takes it for an integer.
func Float(n int64) string {
	text := ir.FormatFloat(n)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// Quote spells a string between double quotes, given as its bytes, UTF-16 units or runes. It puts a backslash
// before a quote or a backslash, and asks escape for each other character, which gives "" to leave it as it is.
func Quote[Char byte | uint16 | rune](text []Char, escape func(Char) string) string {
	var literal strings.Builder
	for _, c := range text {
		if c == '"' || c == '\\' {
			literal.WriteByte('\\')
		} else if escaped := escape(c); escaped != "" {
			literal.WriteString(escaped)
			continue
		}
		literal.WriteRune(rune(c))
	}
	return `"` + literal.String() + `"`
}

// Each spells each of some things.
func Each[T any](things []T, spell func(T) string) []string {
	spelled := make([]string, len(things))
	for i, thing := range things {
		spelled[i] = spell(thing)
	}
	return spelled
}
