// Package syntax turns the text of a Form into a tree.
//
// [Parse] never gives up at the first error: it reports each broken clause, keeps what it can of it
// and carries on. A clause is a run of tokens up to a line's end or a brace, such as
// `let x = 1` or `on Hit if armed -> Dead`. The lexer hands over one clause at a time, participle
// parses it by the tags on the node types, expressions are parsed by precedence climbing, and
// the parser nests the clauses by their braces. The expressions of a script are CEL: cel-go parses
// them, and its tree is translated into the same nodes. Start reading at parser.go.
//
// A [Memory] parses a file again and again as it is edited, and [Format] lays the tokens of a file out again.
package syntax

import (
	"slices"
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

// Shift moves the span by so many bytes.
func (s *Span) Shift(by int) { s.Start, s.End = s.Start+by, s.End+by }

func (s *Span) cover(span Span) { *s = span }

// Source is the text of one file.
type Source struct {
	Path string
	Text string // without a byte order mark, and with "\n" for each line ending
	Base int    // the offset of the text's first byte

	lines []int32 // where in Text each line starts
	tails []int32 // where each byte is that does not start a character
	longs []int32 // where each character of four bytes starts
	index []int32 // the line of each stride's first byte
}

const stride = 32

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewSource returns a file whose offsets start at base. It must be smaller than 2 GiB.
func NewSource(path string, content []byte, base int) *Source {
	text := strings.TrimPrefix(string(content), "\ufeff")
	if strings.Contains(text, "\r") { // much faster than a replacer that finds nothing
		text = lineEndings.Replace(text)
	}
	s := &Source{Path: path, Text: text, Base: base, lines: make([]int32, 1, 1+strings.Count(text, "\n"))}
	for i, c := range []byte(text) {
		if c == '\n' {
			s.lines = append(s.lines, int32(i+1))
		} else if !utf8.RuneStart(c) {
			s.tails = append(s.tails, int32(i))
		} else if c >= 0xf0 {
			s.longs = append(s.longs, int32(i))
		}
	}
	s.index = make([]int32, len(text)/stride+1)
	line := 1
	for i := range s.index {
		line = s.lineFrom(line, int32(i*stride))
		s.index[i] = int32(line)
	}
	return s
}

// lineFrom finds the line of a place in Text, which is this line or a later one.
func (s *Source) lineFrom(line int, at int32) int {
	for line < len(s.lines) && s.lines[line] <= at {
		line++
	}
	return line
}

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start-s.Base : span.End-s.Base] }

// Position returns the line of an offset, and its column in characters. Both count from 1.
func (s *Source) Position(offset int) (line, column int) {
	at := int32(offset - s.Base)
	line = s.lineFrom(int(s.index[min(int(at)/stride, len(s.index)-1)]), at)
	start := s.lines[line-1]
	if column = int(at-start) + 1; s.tails != nil {
		column -= countBelow(s.tails, at) - countBelow(s.tails, start)
	}
	return line, column
}

// Before returns how many bytes, and how many UTF-16 units, stand before an offset on its line.
func (s *Source) Before(offset int) (bytes, units int) {
	line, column := s.Position(offset)
	start, at := s.lines[line-1], int32(offset-s.Base)
	return int(at - start), column - 1 + countBelow(s.longs, at) - countBelow(s.longs, start)
}

func countBelow(sorted []int32, limit int32) int {
	n, _ := slices.BinarySearch(sorted, limit)
	return n
}

// Line returns the text of a line without its ending.
func (s *Source) Line(line int) string {
	end := len(s.Text)
	if line < len(s.lines) {
		end = int(s.lines[line]) - 1
	}
	return s.Text[s.lines[line-1]:end]
}

// Token returns the span of the token that starts at a position.
func (s *Source) Token(line, column int) Span {
	start := int(s.lines[line-1])
	tails := s.tails[countBelow(s.tails, int32(start)):]
	start += column - 1 + sort.Search(len(tails), func(i int) bool { return int(tails[i])-i-start >= column })
	if start = min(start, len(s.Text)); line < len(s.lines) {
		start = min(start, int(s.lines[line]))
	}
	length := 0
	if start < len(s.Text) {
		_, length = classify(s.Text[start:])
	}
	return Span{s.Base + start, s.Base + start + length}
}

// OneLine returns the tokens of a span without its comments, and with one space for each gap.
func (s *Source) OneLine(span Span) string {
	if text := s.Slice(span); !strings.ContainsAny(text, "\n\t\f/") && !strings.Contains(text, "  ") {
		return text
	}
	var line strings.Builder
	for scan := (scanner{text: s.Slice(span)}); !scan.exhausted(); {
		start := scan.at
		if scan.skipSpace(); scan.at > start {
			line.WriteByte(' ')
			continue
		}
		scan.scan()
		line.WriteString(strings.ReplaceAll(scan.text[start:scan.at], "\n", " "))
	}
	return line.String()
}
