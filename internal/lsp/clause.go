package lsp

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// surroundings is what the tokens before a cursor say about it, which they do in any half-typed text.
type surroundings struct {
	blocks   []string       // the keyword of each open block, the innermost last
	clause   []syntax.Token // since the start of the declaration or statement, less the word being typed
	indent   int            // of its first line
	brackets []bracket      // that are open in it
	closed   string         // the keyword of a block that has ended just before the clause
	within   syntax.Token   // the word, number, string or comment that the cursor is in or ends; else empty
}

type bracket struct {
	at     int // in the clause
	commas int
	start  int // of the present argument, in the clause
}

func surroundingsOf(source *syntax.Source, offset int) (s surroundings) {
	s.within.Span = syntax.Span{Start: offset, End: offset}
	indent, startsLine := 0, false
	for token := range source.Tokens(source.Whole()) {
		switch {
		case token.Start > offset || token.Start == offset && token.Class != syntax.WordToken && token.Class != syntax.ReservedToken:
			return s
		case holds(token, offset):
			s.within = token
			return s
		case token.Class == syntax.CommentToken:
		case token.Class == syntax.NewlineToken:
			if startsLine = true; !s.goesOn() || !s.continuesAt(source, token.End) {
				s.clause, s.brackets = s.clause[:0], nil
			}
			indent = indentAt(source, token.End)
		default:
			if len(s.clause) == 0 {
				s.indent = indent
			}
			if startsLine && indent == 0 && slices.Contains(onlyAtTheTop, token.Text) {
				s.blocks = s.blocks[:0] // whatever braces are missing
			}
			s.take(token)
			startsLine = false
		}
	}
	return s
}

var onlyAtTheTop = []string{"fn", "entity", "struct", "enum", "component", "test", "script", "prefab", "controls"}

// holds reports whether what is typed at an offset becomes a part of a token.
func holds(token syntax.Token, offset int) bool {
	switch {
	case token.Class == syntax.SymbolToken || token.Class == syntax.NewlineToken:
		return false
	case token.Class == syntax.StringToken && isClosed(token), token.Class == syntax.CommentToken && strings.HasSuffix(token.Text, "*/"):
		return offset < token.End
	}
	return offset <= token.End
}

func isClosed(text syntax.Token) bool { return len(text.Text) > 1 && strings.HasSuffix(text.Text, `"`) }

func (s *surroundings) goesOn() bool {
	return len(s.brackets) > 0 || len(s.clause) > 0 && !s.followsOperand() && s.last(0) != "." && s.clause[len(s.clause)-1].Class == syntax.SymbolToken
}

func indentAt(source *syntax.Source, line int) int {
	rest := source.Text[line-source.Base:]
	return len(rest) - len(strings.TrimLeft(rest, " \t"))
}

// continuesAt reports whether a line is deeper than the unfinished clause, or closes one of its brackets.
func (s *surroundings) continuesAt(source *syntax.Source, line int) bool {
	indent := indentAt(source, line)
	rest := source.Text[line-source.Base+indent:]
	return indent > s.indent || strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, "]")
}

// missingClosers gives the end of the clause, and the brackets that it lacks there.
func (s *surroundings) missingClosers(source *syntax.Source) (end int, closers string) {
	end, open := s.within.End, len(s.brackets)
	for token := range source.Tokens(syntax.Span{Start: end, End: source.Whole().End}) {
		if open == 0 || strings.Contains("{};", token.Text) || token.Class == syntax.NewlineToken && !s.continuesAt(source, token.End) {
			break
		} else if token.Class != syntax.NewlineToken && token.Class != syntax.CommentToken {
			end, open = token.End, open+map[string]int{"(": 1, "[": 1, ")": -1, "]": -1}[token.Text]
		}
	}
	for _, b := range slices.Backward(s.brackets[:min(open, len(s.brackets))]) {
		closers += map[string]string{"(": ")", "[": "]"}[s.clause[b.at].Text]
	}
	return end, closers
}

func (s *surroundings) take(token syntax.Token) {
	innermost := len(s.brackets) - 1
	s.closed = ""
	switch token.Text {
	case "{":
		s.blocks = append(s.blocks, s.keyword())
		if len(s.clause) > 1 && s.keyword() == "parallel" && s.clause[1].Text != "for" {
			s.blocks[len(s.blocks)-1] = "state"
		}
	case "}":
		if n := len(s.blocks); n > 0 {
			s.blocks, s.closed = s.blocks[:n-1], s.blocks[n-1]
		}
	case "(", "[":
		s.brackets = append(s.brackets, bracket{at: len(s.clause), start: len(s.clause) + 1})
	case ")", "]":
		s.brackets = s.brackets[:max(innermost, 0)]
	case ",":
		if innermost >= 0 {
			s.brackets[innermost].commas++
			s.brackets[innermost].start = len(s.clause) + 1
		}
	}
	if s.clause = append(s.clause, token); token.Text == "{" || token.Text == "}" || token.Text == ";" {
		s.clause, s.brackets = s.clause[:0], nil
	}
}

// keyword gives the first word of the clause, which for a `parallel for` is the second.
func (s *surroundings) keyword() string {
	switch {
	case len(s.clause) == 0:
		return ""
	case len(s.clause) > 1 && s.clause[0].Text == "parallel" && s.clause[1].Text == "for":
		return "for"
	}
	return s.clause[0].Text
}

// last gives a token of the clause, counted back from 0, or "".
func (s *surroundings) last(back int) string {
	if back >= len(s.clause) {
		return ""
	}
	return s.clause[len(s.clause)-1-back].Text
}

// followsOperand reports whether the clause could end here, so that no value can come next.
func (s *surroundings) followsOperand() bool {
	if len(s.clause) < 2 {
		return false
	}
	switch last := s.clause[len(s.clause)-1]; last.Class {
	case syntax.SymbolToken:
		return last.Text == ")" || last.Text == "]"
	case syntax.ReservedToken:
		return slices.Contains([]string{"true", "false", "none", "self"}, last.Text)
	default:
		return true
	}
}

// callee gives the name before the innermost open parenthesis that follows one.
func (s *surroundings) callee() (name syntax.Token, open bracket, found bool) {
	for _, open := range slices.Backward(s.brackets) {
		if open.at > 0 && s.clause[open.at].Text == "(" && s.clause[open.at-1].Class == syntax.WordToken {
			return s.clause[open.at-1], open, true
		}
	}
	return name, open, false
}

// label gives that of the present argument in a bracket, or "".
func (s *surroundings) label(open bracket) string {
	if open.start+1 < len(s.clause) && s.clause[open.start+1].Text == ":" {
		return s.clause[open.start].Text
	}
	return ""
}
