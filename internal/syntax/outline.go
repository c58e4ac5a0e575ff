package syntax

import (
	"slices"
	"strings"
)

// outline is what the search for mends needs to know of a file.
type outline struct {
	marks   []mark // of each brace and each line's first token, and one for the end of the file
	cuts    []mend // that end the clauses with errors
	balance int    // how many more `{` there are than `}`
}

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

type outliner struct {
	outline
	scanner scanner
	errors  []*Error // from the current clause on
	last    mark
	end     int // of the last token
}

// outlineOf reports false if the file is past a limit, or if a part of it cannot be told from text.
func outlineOf(source *Source, errs []*Error) (outline, bool) {
	o := outliner{scanner: scanner{text: source.Text, base: source.Base}, errors: errs, end: source.Base}
	o.marks = make([]mark, 0, 2*len(source.lines))
	for !o.scanner.exhausted() {
		if !o.clause() || o.scanner.swallowed {
			return outline{}, false
		}
	}
	o.marks = append(o.marks, mark{at: source.Base + len(source.Text), indent: -1, leads: true})
	return o.outline, true
}

// clause marks the next one. A line that is not indented as its continuation is cut off if it is
// within a bracket that is never closed, or if it follows an operator and leads to an error.
func (o *outliner) clause() bool {
	var inBrackets, afterOperator []mend
	s, indent, keyword := &o.scanner, 0, ""
	for {
		brackets, dangling := s.brackets, s.open && !s.cel && o.last.first != ','
		token, err := s.next()
		if err != nil {
			return false
		} else if token.EOF() {
			o.cuts = append(append(o.cuts, inBrackets...), o.beforeError(afterOperator)...)
			s.cel = o.last.first == '{' && keyword == "script" || s.cel && o.last.first != '}'
			return true
		} else if token.Value == "" {
			continue
		}
		m := o.advance(spanOf(&token))
		if m.continues = keyword != ""; !m.continues {
			indent, keyword = m.indent, token.Value
		} else if m.leads && m.indent <= indent && !strings.Contains(")]{", token.Value) {
			if indent = m.indent; brackets > 0 {
				inBrackets = append(inBrackets, mend{at: m.at, kind: endClause})
			} else if dangling {
				afterOperator = append(afterOperator, mend{at: m.at, kind: endClause})
			}
		}
		if s.brackets == 0 {
			inBrackets = nil
		}
		if m.first == '{' {
			m.indent = indent
			o.balance++
		} else if m.first == '}' {
			o.balance--
		}
		if m.leads || m.first == '{' || m.first == '}' {
			o.marks = append(o.marks, m)
		}
	}
}

// advance gives the mark of the next token.
func (o *outliner) advance(token Span) mark {
	text, base := o.scanner.text, o.scanner.base
	m := mark{at: token.Start, after: o.end, line: o.last.line, indent: o.last.indent, first: text[token.Start-base]}
	m.afterBrace = o.last.first == '{' || o.last.first == '}'
	gap := text[o.end-base : token.Start-base]
	if newline := strings.LastIndexByte(gap, '\n'); newline >= 0 || o.end == base {
		line := gap[newline+1:]
		m.line, m.indent, m.leads = m.line+1, len(line)-len(strings.TrimLeft(line, " \t")), true
	}
	o.last, o.end = m, token.End
	return m
}

// beforeError gives those cuts of the clause just read that come before an error in it.
func (o *outliner) beforeError(cuts []mend) []mend {
	latest := -1
	for ; len(o.errors) > 0 && o.errors[0].Span.Start <= o.end; o.errors = o.errors[1:] {
		latest = o.errors[0].Span.Start
	}
	return slices.DeleteFunc(cuts, func(cut mend) bool { return cut.at > latest })
}
