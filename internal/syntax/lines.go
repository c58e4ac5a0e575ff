package syntax

import (
	"strings"
	"unicode/utf8"
)

const indentation = "  "

// line is a line of formatted text. Its code may hold a literal or a comment of several lines.
type line struct {
	depth        int
	afterBlank   bool
	code, remark string
}

func isLineComment(a *atom) bool { return strings.HasPrefix(a.Value, "//") }

// level is an open bracket or brace.
type level struct {
	outer   int  // the depth of the line that closes it
	bracket bool // no clause starts within it
	clause  int  // the depth of the line on which its latest clause has started
}

// indent cuts atoms into lines. However many brackets a line opens, the next is one deeper.
func indent(atoms []atom) (lines []line) {
	levels := []level{{outer: -1}}
	for len(atoms) > 0 {
		length := 1
		for length < len(atoms) && atoms[length].breaks == 0 {
			length++
		}
		first, within := &atoms[0], levels[len(levels)-1]
		depth := within.outer + 1
		if first.closes() {
			depth = within.outer
		} else if !first.leads && !within.bracket {
			depth = within.clause + 2 // so that it is not taken for a part of the clause's block
		}
		for _, a := range atoms[:length] {
			within := &levels[len(levels)-1]
			if a.leads {
				within.clause = depth
			}
			switch {
			case a.Value == "{":
				levels = append(levels, level{outer: within.clause})
			case a.opens():
				levels = append(levels, level{outer: depth, bracket: true})
			case a.closes():
				levels = levels[:len(levels)-1]
			}
		}
		lines, atoms = append(lines, lineOf(atoms[:length], depth)), atoms[length:]
	}
	return lines
}

func lineOf(atoms []atom, depth int) line {
	l := line{depth: depth, afterBlank: atoms[0].breaks > 1}
	var code strings.Builder
	for i, a := range atoms {
		if isLineComment(&a) {
			l.remark = strings.TrimRight(a.Value, " \t")
			break
		}
		if i > 0 && a.spaced {
			code.WriteByte(' ')
		}
		code.WriteString(a.Value)
	}
	l.code = code.String()
	return l
}

// render aligns the remarks of lines that stand together at one depth.
func render(lines []line) string {
	var text strings.Builder
	for len(lines) > 0 {
		run, widest := 1, lines[0].width()
		for ; run < len(lines) && lines[run].alignsWith(lines[run-1]); run++ {
			widest = max(widest, lines[run].width())
		}
		for _, l := range lines[:run] {
			if l.afterBlank {
				text.WriteByte('\n')
			}
			text.WriteString(strings.Repeat(indentation, l.depth) + l.code)
			if l.code != "" && l.remark != "" {
				text.WriteString(strings.Repeat(" ", 1+widest-l.width()))
			}
			text.WriteString(l.remark + "\n")
		}
		lines = lines[run:]
	}
	return text.String()
}

func (l line) width() int { return utf8.RuneCountInString(l.code) }

func (l line) alignsWith(above line) bool {
	return !l.afterBlank && l.depth == above.depth && l.aligns() && above.aligns()
}

// widestAligned keeps one long line from pushing the remarks of its neighbours out of sight.
const widestAligned = 100

func (l line) aligns() bool {
	return l.code != "" && l.remark != "" && l.width() <= widestAligned && !strings.Contains(l.code, "\n") && !l.bounds()
}

// bounds reports whether a line starts or ends lines that are further in.
func (l line) bounds() bool {
	return strings.IndexByte(")]}", l.code[0]) >= 0 || strings.IndexByte("([{", l.code[len(l.code)-1]) >= 0
}
