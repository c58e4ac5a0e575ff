// Package syntax turns the text of a Form into a tree.
//
// [Parse] never gives up at the first error: it reports each broken clause, leaves it out of
// the tree and carries on. A clause is a run of tokens up to a line's end or a brace, such as
// `let x = 1` or `on Hit if armed -> Dead`. The lexer hands over one clause at a time, participle
// parses it by the tags on the node types, expressions are parsed by precedence climbing, and
// the parser nests the clauses by their braces. Start reading at parser.go.
package syntax

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Span is the bytes from Start up to End. Offsets count from a [Source]'s base, so a span also
// tells which of several files it is in.
type Span struct{ Start, End int }

// Extent returns the span. Every node has it by embedding a Span.
func (s Span) Extent() Span { return s }

// Through returns the span from the start of s to the end of last.
func (s Span) Through(last Node) Span { return Span{s.Start, last.Extent().End} }

func (s *Span) cover(span Span) { *s = span }

// Source is the text of one file.
type Source struct {
	Path string
	Text string // without a byte order mark
	Base int    // the offset of the text's first byte

	lines []int // where in Text each line starts
}

// NewSource returns a file whose offsets start at base.
func NewSource(path string, content []byte, base int) *Source {
	text := strings.TrimPrefix(string(content), "\ufeff")
	lines := make([]int, 1, strings.Count(text, "\n")+1)
	for i := range len(text) {
		if text[i] == '\n' {
			lines = append(lines, i+1)
		}
	}
	return &Source{Path: path, Text: text, Base: base, lines: lines}
}

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start-s.Base : span.End-s.Base] }

// Line returns the line of an offset, counting from 1.
func (s *Source) Line(offset int) int { return sort.SearchInts(s.lines, offset-s.Base+1) }

// Column returns the column of an offset in characters, counting from 1.
func (s *Source) Column(offset int) int {
	return utf8.RuneCountInString(s.Text[s.lines[s.Line(offset)-1]:offset-s.Base]) + 1
}

// LineText returns a line without its ending.
func (s *Source) LineText(line int) string {
	text, _, _ := strings.Cut(s.Text[s.lines[line-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}
