package syntax

import (
	"iter"
	"strings"
)

// Token is a piece of text that is not space.
type Token struct {
	Name
	Class TokenClass
}

// TokenClass tells tokens apart as far as an editor needs.
type TokenClass uint8

// The classes. A string that lacks its closing quote is a StringToken too.
const (
	SymbolToken TokenClass = iota
	WordToken
	ReservedToken
	NumberToken // or a color
	StringToken
	CommentToken
	NewlineToken
)

// Tokens cuts a span of the source into tokens, whatever errors it has.
func (s *Source) Tokens(span Span) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for rest := s.Slice(span); ; {
			if rest = strings.TrimLeft(rest, " \t\f"); rest == "" {
				return
			}
			class, length := classOf(rest)
			start := span.End - len(rest)
			if !yield(Token{Name{Span{start, start + length}, rest[:length]}, class}) {
				return
			}
			rest = rest[length:]
		}
	}
}

// Whole gives the span of all the text.
func (s *Source) Whole() Span { return Span{s.Base, s.Base + len(s.Text)} }

func classOf(rest string) (TokenClass, int) {
	if rest[0] == '\n' {
		return NewlineToken, 1
	} else if length := commentLength(rest); length > 0 {
		return CommentToken, length
	}
	switch kind, length := classify(rest); {
	case kind == word:
		return WordToken, length
	case kind == reserved:
		return ReservedToken, length
	case kind == number || kind == color:
		return NumberToken, length
	case rest[0] == '"':
		return StringToken, length
	case strings.HasPrefix(rest, "/*"):
		return CommentToken, length
	default:
		return SymbolToken, length
	}
}
