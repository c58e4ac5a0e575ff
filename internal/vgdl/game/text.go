package game

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/formc/formc/internal/checker"
)

// MostBytes is the size of the largest description or level.
const MostBytes = 1 << 20

const mostNesting = 100

// line is a line of a description that has words, with the lines that are indented under it.
type line struct {
	file     string
	number   int
	source   string
	indent   int
	words    []word
	children []*line
}

type word struct {
	text   string
	line   *line
	column int
}

func (w word) String() string { return "`" + w.text + "`" }

func (w word) location() checker.Location {
	return checker.Location{File: w.line.file, Line: w.line.number, Column: w.column, Width: utf8.RuneCountInString(w.text), Source: w.line.source}
}

func (w word) isParam() bool { return strings.Contains(w.text, "=") }

// bare gives the words that are neither `>` nor a parameter.
func (l *line) bare() (words []word) {
	for _, w := range l.words {
		if w.text != ">" && !w.isParam() {
			words = append(words, w)
		}
	}
	return words
}

// sides gives the words before the last `>`, and the bare ones after it.
func (l *line) sides() (left, right []word, ok bool) {
	for i := len(l.words) - 1; i > 0; i-- {
		if l.words[i].text == ">" {
			return l.words[:i], (&line{words: l.words[i:]}).bare(), true
		}
	}
	return nil, nil, false
}

func (l *line) text() string {
	texts := make([]string, len(l.words))
	for i, w := range l.words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// start is the place of what is wrong with a whole file.
func start(file string) word { return word{line: &line{file: file, number: 1}, column: 1} }

// lines decodes a file as an editor would: by its byte order mark, as UTF-8, or else as Windows-1252.
func (r *reader) lines(file string, content []byte) (lines []string, ok bool) {
	if len(content) > MostBytes {
		r.errorAt(start(file), pastLimit, "this file is larger than %d bytes", MostBytes)
		return nil, false
	}
	fallback := charmap.Windows1252.NewDecoder()
	if utf8.Valid(content) {
		fallback = utf.UTF8.NewDecoder()
	}
	content, _, err := transform.Bytes(utf.BOMOverride(fallback), content)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		r.errorAt(start(file), badSyntax, "this file is not text")
		return nil, false
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), true
}

// outline gives the root line, or nil after an error.
func (r *reader) outline(file string, content []byte) *line {
	sources, ok := r.lines(file, content)
	var open []*line
	for i, source := range sources {
		l := split(file, i+1, source)
		if len(l.words) == 0 {
			continue
		}
		for len(open) > 1 && open[len(open)-1].indent >= l.indent {
			open = open[:len(open)-1]
		}
		switch {
		case len(open) == 0:
		case open[0].indent >= l.indent:
			r.errorAt(l.words[0], badSyntax, "this line is not indented under %s on line %d", open[0].words[0], open[0].number).Hint = indentationHint
			return nil
		case len(open) > mostNesting:
			r.errorAt(l.words[0], pastLimit, "lines are nested more than %d deep", mostNesting)
			return nil
		default:
			parent := open[len(open)-1]
			parent.children = append(parent.children, l)
		}
		open = append(open, l)
	}
	if len(open) > 0 {
		return open[0]
	} else if ok {
		r.errorAt(start(file), badSyntax, "this file is empty").Hint = "a VGDL game starts with `BasicGame`"
	}
	return nil
}

func split(file string, number int, source string) *line {
	l := &line{file: file, number: number, source: source}
	code, _, _ := strings.Cut(source, "#")
	runes := []rune(code)
	for from := 0; from < len(runes); {
		if unicode.IsSpace(runes[from]) {
			from++
			continue
		}
		to := from + 1
		for runes[from] != '>' && to < len(runes) && runes[to] != '>' && !unicode.IsSpace(runes[to]) {
			to++
		}
		l.words = append(l.words, word{string(runes[from:to]), l, from + 1})
		from = to
	}
	if len(l.words) > 0 {
		l.indent = l.words[0].column - 1
	}
	return l
}
