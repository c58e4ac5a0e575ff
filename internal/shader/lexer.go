package shader

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formc/formc/internal/syntax"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	number
	quoted
	symbol
	stray // a character or an open quote that is an error unless Slang's preprocessor drops it
)

type token struct {
	syntax.Span
	text      string
	partner   int32 // of a bracket that has one: its index
	kind      tokenKind
	spaced    bool // space or a comment comes before it
	firstWord bool // on its line
}

func (t token) String() string {
	if t.kind == end {
		return "the end of the file"
	}
	return "`" + abridge(t.text) + "`"
}

func abridge(text string) string {
	const most = 60
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most]) + "…"
	}
	return text
}

// Symbols, the longer first. A ">" always stands alone, since it may close a template; the
// parser joins it to what follows.
var symbols = map[Language][]string{
	WGSL: strings.Fields("<<= && || == != <= << ++ -- -> += -= *= /= %= &= |= ^= @ ( ) [ ] { } < > = + - * / % & | ^ ~ ! , ; : ."),
	Slang: strings.Fields("<<= ... && || == != <= << ++ -- -> => += -= *= /= %= &= |= ^= :: ## " +
		"# $ @ ? ( ) [ ] { } < > = + - * / % & | ^ ~ ! , ; : ."),
}

var (
	// A number is first taken whole, as in C, so that `1.0.0` and `2px` are one mistake each.
	numberPattern = regexp.MustCompile(`^(?:0[xX](?:[pP][+-]|#INF|[\w.])*|\.?\d(?:[eE][+-]|#INF|[\w.])*)`)
	quotedPattern = regexp.MustCompile(`^(?:"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\.)+')`)
	rawPattern    = regexp.MustCompile(`^R"([^\s()\\]{0,16})\(`)
)

type lexer struct {
	language Language
	source   *syntax.Source
	rest     string
}

// lex gives a file's tokens, with an end as the last.
func lex(language Language, source *syntax.Source) (tokens []token) {
	l := lexer{language, source, source.Text}
	for {
		before := len(l.rest)
		t := token{firstWord: l.skipSpace() || tokens == nil}
		t.spaced = len(l.rest) < before
		var length int
		t.kind, length = l.classify()
		t.Span, t.text, l.rest = l.span(length), l.rest[:length], l.rest[length:]
		if tokens = append(tokens, t); t.kind == end {
			return tokens
		}
	}
}

func (l *lexer) span(length int) syntax.Span {
	start := l.source.Base + len(l.source.Text) - len(l.rest)
	return syntax.Span{Start: start, End: start + length}
}

func (l *lexer) skipSpace() (newLine bool) {
	for {
		r, size := utf8.DecodeRuneInString(l.rest)
		switch {
		case strings.HasPrefix(l.rest, "//"):
			size = l.lineComment()
		case strings.HasPrefix(l.rest, "/*"):
			size = l.blockComment()
		case l.language == Slang && strings.HasPrefix(l.rest, "\\\n"):
			size = 2
		case !unicode.Is(unicode.Pattern_White_Space, r):
			return newLine
		}
		newLine, l.rest = newLine || r == '\n', l.rest[size:]
	}
}

func (l *lexer) lineComment() (length int) {
	for i, r := range l.rest {
		if l.language == WGSL && strings.ContainsRune("\n\v\f\u0085\u2028\u2029", r) || r == '\n' && l.rest[i-1] != '\\' {
			return i
		}
	}
	return len(l.rest)
}

func (l *lexer) blockComment() (length int) {
	depth := 1
	for length = 2; depth > 0; length++ {
		switch rest := l.rest[length:]; {
		case rest == "":
			err := refuse(Malformed, l.span(2), "this comment is never closed")
			if l.language == WGSL {
				err.Hint = "in WGSL comments nest, so each `/*` needs its own `*/`"
			}
			panic(err)
		case strings.HasPrefix(rest, "*/"):
			depth, length = depth-1, length+1
		case l.language == WGSL && strings.HasPrefix(rest, "/*"):
			depth, length = depth+1, length+1
		}
	}
	return length
}

func (l *lexer) classify() (kind tokenKind, length int) {
	r, size := utf8.DecodeRuneInString(l.rest)
	switch {
	case l.rest == "":
		return end, 0
	case l.language == Slang && (r == '"' || r == '\'' || strings.HasPrefix(l.rest, `R"`)):
		return l.quote()
	case startsWord(r):
		return word, len(l.rest) - len(strings.TrimLeftFunc(l.rest, continuesWord))
	case r == '.' || '0' <= r && r <= '9':
		if length = len(numberPattern.FindString(l.rest)); length > 0 {
			return number, length
		}
	}
	for _, s := range symbols[l.language] {
		if s[0] == l.rest[0] && strings.HasPrefix(l.rest, s) {
			return symbol, len(s)
		}
	}
	return stray, size
}

func (l *lexer) quote() (kind tokenKind, length int) {
	if raw := rawPattern.FindStringSubmatch(l.rest); raw != nil {
		_, after, closed := strings.Cut(l.rest, ")"+raw[1]+`"`)
		if !closed {
			panic(refuse(Malformed, l.span(2), "this string is never closed"))
		}
		return quoted, len(l.rest) - len(after)
	} else if length = len(quotedPattern.FindString(l.rest)); length > 0 {
		return quoted, length
	}
	line, _, _ := strings.Cut(l.rest, "\n")
	return stray, len(line)
}

func startsWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesWord(r rune) bool {
	return startsWord(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}
