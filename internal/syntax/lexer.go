package syntax

import (
	"regexp"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// The kinds of token. A token's value is always its source text.
const (
	word     lexer.TokenType = iota + 1 // a name, or a contextual keyword
	reserved                            // a word that is never a name
	number
	text
	color
	symbol
	ending  // `;`, or with no text the end of a line
	illegal // see explainIllegal
)

func spanOf(token *lexer.Token) Span {
	return Span{token.Pos.Offset, token.Pos.Offset + len(token.Value)}
}

// scanner gives the tokens of one clause, the ending or brace that closes it, and an EOF;
// then it starts on the next clause. So no more than a clause's tokens are ever in memory.
type scanner struct {
	text     string
	base     int
	at       int
	brackets int  // open `(` and `[` in this clause
	tokens   int  // in this clause
	prefixes int  // how many operators such as `!` have come in a row
	open     bool // the last token asks for more, so a newline is only space
	closed   bool // the clause is complete
	cel      bool // the clauses are a script's rules
	signed   bool // the clauses are controls, which may start with a minus
	rulePart int  // the latest of the ruleWords in this clause
	comments []Span
	mends    []mend            // those still to come
	witness  func(lexer.Token) // may be nil

	swallowed bool // a comment or a text that never ends has taken the lines after it
}

// seek moves to the start of a clause.
func (s *scanner) seek(at int) {
	s.at, s.closed, s.open, s.brackets, s.tokens, s.prefixes, s.rulePart = at, false, false, 0, 0, 0, 0
}

// countRest counts the tokens that the clause still has, with its EOF.
func (s *scanner) countRest() (int, *Error) {
	ahead := *s
	for n := 1; ; n++ {
		ahead.comments = ahead.comments[:len(s.comments)]
		if token, err := ahead.next(); err != nil || token.EOF() {
			return n, err
		}
	}
}

func (s *scanner) next() (lexer.Token, *Error) {
	if s.closed {
		s.seek(s.at)
		return s.token(lexer.EOF, s.at), nil
	}
	end := s.at
	if newline := s.skipSpace(); len(s.mends) > 0 && s.mends[0].at <= s.base+s.at {
		return s.mend(s.base + end), nil
	} else if s.exhausted() || newline && s.newlineEnds() {
		if s.tokens > 0 && !s.exhausted() && needsLeftSide(s.text[s.at:]) && !s.startsAxis() {
			return s.token(illegal, s.at), nil // keep the clause whole, so that it has just this error
		}
		s.closed = true
		return lexer.Token{Type: ending, Pos: lexer.Position{Offset: s.base + end}}, nil
	}
	start := s.at
	token := s.token(s.scan(), start)
	if token.Type == illegal && strings.Contains(strings.TrimSpace(token.Value), "\n") {
		s.swallowed = true
	}
	err := s.track(&token)
	return token, err
}

func (s *scanner) startsAxis() bool { return s.signed && s.startsWith("-") && !s.startsWith("->") }

func (s *scanner) exhausted() bool { return s.at == len(s.text) }

// finished reports whether there are no more clauses.
func (s *scanner) finished() bool { return s.exhausted() && len(s.mends) == 0 }

// startsWith reports whether the text after the current clause starts with prefix.
func (s *scanner) startsWith(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

func (s *scanner) token(kind lexer.TokenType, start int) lexer.Token {
	return lexer.Token{Type: kind, Value: s.text[start:s.at], Pos: lexer.Position{Offset: s.base + start}}
}

// track notes how a token bears on the newlines after it.
func (s *scanner) track(token *lexer.Token) *Error {
	if s.tokens++; s.tokens > maxClause {
		return tooMany(spanOf(token))
	}
	if s.prefixes++; !isPrefix(token.Value) {
		s.prefixes = 0
	} else if s.prefixes > MaxNesting+1 { // the first may be a binary operator
		return tooDeep(spanOf(token))
	}
	s.open = token.Type == symbol
	switch token.Value {
	case "(", "[":
		if s.brackets++; s.brackets > MaxNesting {
			return tooDeep(spanOf(token))
		}
	case ")", "]":
		s.brackets, s.open = max(s.brackets-1, 0), false
	case "!", "~", ".":
		s.open = false
	case ";":
		if s.closed = s.brackets == 0; !s.closed {
			token.Type = symbol
		}
	case "{", "}":
		s.closed = true
	}
	if s.cel {
		s.trackRule(token)
	}
	return nil
}

// newlineEnds reports whether the newline just passed ends the clause.
func (s *scanner) newlineEnds() bool {
	if s.cel {
		return s.newlineEndsRule()
	} else if s.brackets == 0 && !s.open {
		return true
	}
	// What cannot continue a clause starts a new one, so that a missing operand or bracket spoils one line.
	return startsClause(s.text[s.at:])
}

// needsLeftSide reports whether a line starts with something that only makes sense after another.
func needsLeftSide(rest string) bool {
	return strings.ContainsRune("+-*%&|^<>=?:,.", rune(rest[0])) || strings.HasPrefix(rest, "/ ") || strings.HasPrefix(rest, "!=")
}

func startsClause(rest string) bool {
	first := rest[:wordLength(rest)]
	switch first {
	case "let", "var", "if", "for", "while", "match", "return", "break", "continue":
		return true
	case "const", "fn", "system", "entity", "struct", "enum", "component":
		after := strings.TrimLeft(rest[len(first):], " \t")
		return wordLength(after) > 0
	}
	return false
}

// skipSpace passes space and comments, and reports whether a newline was among them.
func (s *scanner) skipSpace() (newline bool) {
	for !s.exhausted() {
		switch s.text[s.at] {
		case '\n':
			newline = true
			s.at++
		case ' ', '\t', '\f':
			s.at++
		case '/':
			length := commentLength(s.text[s.at:])
			if length == 0 {
				return newline
			}
			s.comments = append(s.comments, Span{s.base + s.at, s.base + s.at + length})
			newline = newline || strings.Contains(s.text[s.at:s.at+length], "\n")
			s.at += length
		default:
			return newline
		}
	}
	return newline
}

func commentLength(rest string) int {
	if strings.HasPrefix(rest, "//") {
		return lineLength(rest)
	}
	if strings.HasPrefix(rest, "/*") {
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			return end + 4
		}
	}
	return 0
}

func lineLength(rest string) int {
	line, _, _ := strings.Cut(rest, "\n")
	return len(line)
}

// scan passes one token and returns its kind.
func (s *scanner) scan() lexer.TokenType {
	classify := classify
	if s.cel {
		classify = classifyCEL
	}
	kind, length := classify(s.text[s.at:])
	s.at += length
	return kind
}

var colorPattern = regexp.MustCompile(`^#[[:xdigit:]]{6}([[:xdigit:]]{2})?$`)
