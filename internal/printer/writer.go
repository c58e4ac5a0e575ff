package printer

import (
	"bytes"
	"fmt"
	"strings"
)

// Format replaces $1 to $9 in a pattern with its arguments, which are never scanned themselves.
func Format(pattern string, args ...any) string {
	var text strings.Builder
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '$' && i+1 < len(pattern) {
			if n := int(pattern[i+1]) - '1'; 0 <= n && n < len(args) {
				fmt.Fprint(&text, args[n])
				i++
				continue
			}
		}
		text.WriteByte(pattern[i])
	}
	return text.String()
}

// Writer collects indented lines.
type Writer struct {
	Indent string // one level
	depth  int
	text   bytes.Buffer
}

// Line writes a [Format] pattern, which may hold several lines, or none for a blank one.
func (w *Writer) Line(pattern string, args ...any) {
	for line := range strings.SplitSeq(Format(pattern, args...), "\n") {
		if line != "" {
			for range w.depth {
				w.text.WriteString(w.Indent)
			}
		}
		w.text.WriteString(line)
		w.text.WriteByte('\n')
	}
}

// Nest indents what body writes.
func (w *Writer) Nest(body func()) {
	w.depth++
	body()
	w.depth--
}

// Items writes an indented list with a comma after each item, several to a line.
func (w *Writer) Items(count int, item func(i int) string) {
	const width = 88
	w.Nest(func() {
		line := ""
		for i := range count {
			line += " " + item(i) + ","
			if len(line) > width || i == count-1 {
				w.Line("$1", line[1:])
				line = ""
			}
		}
	})
}

// Bytes gives all that has been written.
func (w *Writer) Bytes() []byte { return w.text.Bytes() }
