// Package names turns a Form's names, and the flat program's hints, into
// identifiers that every target accepts.
//
// A [Style] spells any text as ASCII letters, digits and underscores, starting
// with a letter. A [Scope] keeps the results apart from each other and from a
// target's own words. The same requests in the same order give the same names.
package names

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Style is a way to join words.
type Style uint8

// The styles.
const (
	Snake  Style = iota // hit_points
	Camel               // hitPoints
	Pascal              // HitPoints
	Upper               // HIT_POINTS
	Kept                // as written, where that is an identifier already
)

// longest keeps one huge name from multiplying the size of the output.
const longest = 96

// Spell gives the identifier for a hint. Different hints may give the same one.
func (s Style) Spell(hint string) string {
	text := strings.TrimLeft(ascii(hint), "_")
	if text == "" || unicode.IsDigit(rune(text[0])) {
		text = "n" + text
	}
	if s == Kept {
		return text
	}
	parts := words(text)
	for i, word := range parts {
		parts[i] = strings.ToLower(word)
		switch {
		case s == Upper:
			parts[i] = strings.ToUpper(word)
		case s == Pascal, s == Camel && i > 0:
			parts[i] = strings.ToUpper(word[:1]) + parts[i][1:]
		}
	}
	return strings.Join(parts, s.separator())
}

func (s Style) separator() string {
	if s == Camel || s == Pascal {
		return ""
	}
	return "_"
}

// plain spells the Latin letters that are not another letter with an accent.
var plain = map[rune]string{
	'ß': "ss", 'æ': "ae", 'Æ': "Ae", 'œ': "oe", 'Œ': "Oe", 'ø': "o", 'Ø': "O",
	'ł': "l", 'Ł': "L", 'đ': "d", 'Đ': "D", 'ð': "d", 'Ð': "D", 'þ': "th", 'Þ': "Th", 'ı': "i",
}

// ascii drops accents, writes other scripts as code points, and turns all else into underscores.
func ascii(hint string) string {
	var text strings.Builder
	for _, r := range norm.NFKD.String(hint[:min(len(hint), 4*longest)]) {
		switch {
		case unicode.IsMark(r):
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			text.WriteByte('_')
		case r <= unicode.MaxASCII:
			text.WriteRune(r)
		case plain[r] != "":
			text.WriteString(plain[r])
		default:
			fmt.Fprintf(&text, "U%04x", r)
		}
	}
	return text.String()[:min(text.Len(), longest)]
}

// words splits at underscores and at changes of case: "maxHPBar_2" is max, HP, Bar, 2.
func words(text string) (all []string) {
	upper := func(c byte) bool { return unicode.IsUpper(rune(c)) }
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '_' }) {
		start := 0
		for i := 1; i < len(part); i++ {
			beforeLower := i+1 < len(part) && unicode.IsLower(rune(part[i+1]))
			if upper(part[i]) && (!upper(part[i-1]) || beforeLower) {
				all, start = append(all, part[start:i]), i
			}
		}
		all = append(all, part[start:])
	}
	return all
}
