package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// A missing brace or bracket changes the meaning of all that follows it, but the indentation
// mostly tells where it belongs. So a file that has errors is scanned for such places, and is
// parsed again as if they were mended. A file without errors never depends on its indentation.

// mend is a change to the tokens, before the one at an offset.
type mend struct {
	at   int
	kind mendKind
	err  *Error // may be nil
}

type mendKind uint8

const (
	openBlock  mendKind = iota // a `{` ends the line before
	endClause                  // the line before is unfinished, and this one does not continue it
	closeBlock                 // a `}` comes first
	dropBrace                  // this `}` closes nothing
)

// mend gives the token that the next mend asks for. The last token has ended at end.
func (s *scanner) mend(end int) lexer.Token {
	m, token := s.mends[0], lexer.Token{Type: ending, Pos: lexer.Position{Offset: end}}
	s.closed = true
	switch m.kind {
	case openBlock:
		token.Type, token.Value = symbol, "{"
	case closeBlock:
		if s.tokens > 0 {
			return token // so that no error speaks of a brace that is not there
		}
		token.Type, token.Value, token.Pos.Offset = symbol, "}", m.at-1
	case dropBrace:
		s.at++
	}
	s.mends = s.mends[1:]
	return token
}

// maxMended is the size of the largest file that is mended, and maxBraces the most that it may lack.
const (
	maxMended = 1 << 20
	maxBraces = 20
)

// findMends gives the mends for a file that has been parsed, in order.
func (p *parser) findMends(source *Source) []mend {
	mends := p.cuts
	if p.file.Garbled && len(source.Text) <= maxMended && firstJunk(source.Text) < 0 {
		if marks, balance := outline(source); 0 < balance && balance <= maxBraces {
			mends = append(mends, closings(marks, balance)...)
		} else if -maxBraces <= balance && balance < 0 {
			mends = append(mends, openings(marks, -balance)...)
		}
	}
	slices.SortStableFunc(mends, func(a, b mend) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.kind, b.kind)) })
	return mends
}

// cutsBefore ends the current clause before each line that is not indented as its continuation,
// if that is within a bracket that is never closed, or follows an operator and leads to the error.
func (p *parser) cutsBefore(err *Error) (cuts []mend) {
	if len(p.scanner.text) > maxMended {
		return nil
	}
	var inBrackets []mend
	lines, brackets, indent := lineFinder{text: p.scanner.text, base: p.scanner.base, end: p.scanner.base}, 0, 0
	for i := 0; !p.clause.room[i].EOF(); i++ {
		token := &p.clause.room[i]
		if token.Value == "" {
			continue
		}
		m := lines.mark(spanOf(token))
		if cut := (mend{at: m.at, kind: endClause}); i == 0 {
			indent = m.indent
		} else if m.leads && m.indent <= indent && !strings.Contains(")]{", token.Value) {
			if before := &p.clause.room[i-1]; brackets > 0 {
				inBrackets = append(inBrackets, cut)
			} else if before.Type == symbol && before.Value != "," && !p.scanner.cel && m.at <= err.Span.Start {
				cuts = append(cuts, cut)
			}
		}
		if brackets = max(brackets+bracketSign(token.Value), 0); brackets == 0 {
			inBrackets = nil
		}
	}
	return append(cuts, inBrackets...)
}

// closings closes each block before a line that is too far left for it. It gives nothing unless
// that accounts for just the missing braces.
func closings(marks []mark, missing int) (mends []mend) {
	var open []*mark
	for i := range marks {
		m := &marks[i]
		for m.leads && len(open) > 0 && !m.within(open[len(open)-1]) {
			closing := mend{at: m.at, kind: closeBlock}
			if len(mends) == 0 || mends[len(mends)-1].at < m.at {
				closing.err = neverClosed(open[len(open)-1].span())
			}
			mends, open = append(mends, closing), open[:len(open)-1]
		}
		if m.first == '{' {
			open = append(open, m)
		} else if m.first == '}' && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(mends) != missing {
		return nil
	}
	return mends
}

// openings finds each `}` after which its block seems to go on, and opens a block for it or drops
// it. It gives nothing unless that accounts for just the spare braces.
func openings(marks []mark, spare int) (mends []mend) {
	var open []*mark
	for i := 0; i < len(marks) && len(mends) <= spare && len(open) <= MaxNesting; i++ {
		switch m := &marks[i]; {
		case m.first == '{':
			open = append(open, m)
		case m.first != '}':
		case len(open) == 0 || goesOn(open[len(open)-1], marks[i:]):
			mends = append(mends, opening(marks[:i+1]))
		default:
			open = open[:len(open)-1]
		}
	}
	if len(mends) != spare {
		return nil
	}
	return mends
}

// goesOn reports whether a block seems to go on after the `}` that is the first of the marks.
func goesOn(block *mark, marks []mark) bool {
	closing := &marks[0]
	return closing.line > block.line && closing.indent > block.indent && nextLine(marks[1:]).within(block)
}

// opening mends the spare `}` that is the last of the marks.
func opening(marks []mark) mend {
	closing := &marks[len(marks)-1]
	inside := closing // the first clause of its block
	drop := mend{closing.at, dropBrace, closesNothing(closing.span())}
	for i := len(marks) - 2; i >= 0 && closing.leads; i-- {
		switch m := &marks[i]; {
		case !m.leads || m.continues:
		case m.indent > closing.indent:
			inside = m
		case m.indent == closing.indent && !inside.afterBrace:
			return mend{inside.at, openBlock, errorAt(Span{inside.after, inside.after}, "expected `{`, found the end of the line")}
		default:
			return drop
		}
	}
	return drop
}

// withErrorsOf adds the errors of the mends to the parser's. A line with a mend gets just one.
func withErrorsOf(mends []mend, errs []*Error, source *Source) []*Error {
	line := func(err *Error) int {
		line, _ := source.Position(err.Span.Start)
		return line
	}
	for _, m := range mends {
		if m.err == nil {
			continue
		}
		own, onLine := m.err, func(err *Error) bool { return line(err) == line(m.err) && err.Code != codeLimit }
		if i := slices.IndexFunc(errs, onLine); i >= 0 && (m.kind != openBlock || errs[i].Span.Start < own.Span.Start) {
			own = errs[i]
		}
		errs = append(slices.DeleteFunc(errs, onLine), own)
	}
	slices.SortStableFunc(errs, func(a, b *Error) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return errs
}
