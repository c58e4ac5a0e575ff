package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/formc/formc/internal/checker"
)

// A long line is cut to this many characters, with up to lead of them before the mark.
const (
	window = 140
	lead   = 60
)

// style is an ANSI select-graphic-rendition code.
type style string

const (
	bold   style = "1"
	red    style = "1;31"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "1;36"
)

type page struct {
	strings.Builder
	color  bool
	gutter int // the width of the line numbers
}

// Text writes each diagnostic with its source line marked, its related places and its hint.
func Text(w io.Writer, diagnostics []checker.Diagnostic, color bool) error {
	p := page{color: color}
	for i, d := range diagnostics {
		if i > 0 {
			p.line("")
		}
		p.diagnostic(d)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) line(parts ...string) { p.WriteString(strings.Join(parts, "") + "\n") }

func (p *page) paint(s style, text string) string {
	if !p.color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *page) diagnostic(d checker.Diagnostic) {
	tint, last := red, d.Line
	if d.Severity == checker.Warning {
		tint = yellow
	}
	for _, note := range d.Related {
		last = max(last, note.Line)
	}
	p.gutter = len(strconv.Itoa(last)) + 1
	p.line(p.paint(bold, where(d.Location)), " ", p.paint(tint, fmt.Sprintf("%s[%s]:", d.Severity, d.Code)), " ", p.paint(bold, printable(d.Message)))
	p.excerpt(d.Location, tint, "^", "")
	for _, note := range d.Related {
		if note.File != d.File {
			p.line(p.margin("", "in"), printable(note.File))
		}
		p.excerpt(note.Location, blue, "-", " "+printable(note.Message))
	}
	if d.Hint != "" {
		p.line(p.margin("", "="), p.paint(cyan, "hint:"), " ", printable(d.Hint))
	}
}

func where(at checker.Location) string {
	return fmt.Sprintf("%s:%d:%d:", printable(at.File), at.Line, at.Column)
}

func (p *page) margin(number, rule string) string {
	return p.paint(blue, fmt.Sprintf("%*s %s", p.gutter, number, rule)) + " "
}

// excerpt shows a line of source, and under it the mark and the label.
func (p *page) excerpt(at checker.Location, tint style, mark, label string) {
	if at.Source == "" {
		return
	}
	before, marked, after := cut(at)
	p.line(p.margin(strconv.Itoa(at.Line), "|"), before, marked, after)
	p.line(p.margin("", "|"), strings.Repeat(" ", cells(before)), p.paint(tint, strings.Repeat(mark, max(1, cells(marked)))+label))
}

// cut splits a location's line around the mark, and shortens it to the window.
func cut(at checker.Location) (before, marked, after string) {
	before, rest := split(at.Source, at.Column-1)
	room := window - (at.Column - 1)
	if _, beyond := split(at.Source, window); beyond != "" && at.Column-1 > lead {
		_, before = split(before, at.Column-1-lead)
		before, room = "…"+before, window-lead
	}
	rest, beyond := split(rest, room)
	marked, after = split(rest, at.Width)
	if beyond != "" {
		after += "…"
	}
	return printable(before), printable(marked), printable(after)
}

// split cuts text after n characters.
func split(text string, n int) (head, tail string) {
	for i := range text {
		if n--; n < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}

// cells counts the columns that text takes on a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
