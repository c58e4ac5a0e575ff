package syntax

import (
	"slices"
	"strings"
)

// mark is the place of a token among the lines.
type mark struct {
	at     int
	after  int // the end of the token before it
	line   int // counts the lines that a token starts
	indent int // of its line, or for a `{` of its clause
	first  byte

	leads      bool // its line
	continues  bool // a clause
	afterBrace bool
}

func (m *mark) span() Span { return Span{m.at, m.at + 1} }

// within reports whether the line that m leads is indented as a part of a block.
func (m *mark) within(block *mark) bool {
	return m.indent > block.indent || m.indent == block.indent && m.first == '}'
}

func nextLine(marks []mark) *mark {
	return &marks[slices.IndexFunc(marks, func(m mark) bool { return m.leads })]
}

// lineFinder marks tokens in their order.
type lineFinder struct {
	text      string
	base, end int // of the text, and of the last token
	last      mark
}

func (f *lineFinder) mark(token Span) mark {
	m := mark{at: token.Start, after: f.end, line: f.last.line, indent: f.last.indent, first: f.text[token.Start-f.base]}
	m.afterBrace = f.last.first == '{' || f.last.first == '}'
	gap := f.text[f.end-f.base : token.Start-f.base]
	if newline := strings.LastIndexByte(gap, '\n'); newline >= 0 || f.end == f.base {
		line := gap[newline+1:]
		m.line, m.indent, m.leads = m.line+1, len(line)-len(strings.TrimLeft(line, " \t")), true
	}
	f.last, f.end = m, token.End
	return m
}

// outline marks each brace, each line's first token and the end of a file, and tells how many more `{`
// it has than `}`. It runs on all of a file while an editor waits, so it goes by bytes and not by tokens.
func outline(source *Source) (marks []mark, balance int) {
	s := scanner{text: source.Text, base: source.Base}
	lines := lineFinder{text: s.text, base: s.base, end: s.base}
	marks = make([]mark, 0, 2*len(source.lines))
	indent := 0 // of the clause
	for s.skipSpace(); !s.exhausted(); s.skipSpace() {
		rest, before := s.text[s.at:], s.text[:lines.end-s.base]
		length, ends := pieceLength(rest)
		if !ends {
			return nil, 0
		}
		m := lines.mark(Span{s.base + s.at, s.base + s.at + length})
		s.at += length
		m.continues = m.first == ')' || m.first == ']' || before != "" && strings.IndexByte("+-*/%&|^<>=?:,([", before[len(before)-1]) >= 0
		if m.leads && !m.continues || m.indent < indent {
			indent = m.indent
		}
		switch {
		case m.first == '{':
			m.indent, balance = indent, balance+1
		case m.first == '}':
			balance--
		case !m.leads:
			continue
		}
		marks = append(marks, m)
	}
	return append(marks, mark{at: s.base + len(s.text), indent: -1, leads: true}), balance
}

// pieceLength measures a brace, a string, or the code up to the next of these or a comment on its
// line. It reports false for a comment or a text in triple quotes that never ends.
func pieceLength(rest string) (length int, ends bool) {
	switch rest[0] {
	case '{', '}':
		return 1, true
	case '"', '/':
		kind, length := classify(rest)
		return length, kind != illegal || length == lineLength(rest)
	case '\'':
		return max(1, len(celString.FindString(rest))), true
	}
	for i, c := range []byte(rest) {
		switch c {
		case '{', '}', '"', '/', '\'', '\n':
			return length, true
		case ' ', '\t', '\f':
		default:
			length = i + 1
		}
	}
	return length, true
}
