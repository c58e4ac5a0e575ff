package graph

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// mermaid gives one flowchart. Mermaid's state diagrams have no histories, and
// a file can hold only one diagram.
func (d *Drawing) mermaid() []byte {
	m := &mermaid{ids: map[*figure]string{}, anchored: map[*figure]bool{}}
	m.line("flowchart TB")
	m.depth++
	for _, c := range d.charts {
		m.chart(c)
	}
	if d.steps != nil {
		m.tick(d.steps)
	}
	m.line("classDef dot fill:#333,stroke:#333")
	m.line("classDef region stroke-dasharray:5 3")
	m.line("classDef drain stroke-dasharray:5 3")
	return m.text.Bytes()
}

// markdown gives a Mermaid block for each diagram.
func (d *Drawing) markdown() []byte {
	var parts []*Drawing
	for _, c := range d.charts {
		parts = append(parts, &Drawing{charts: []*chart{c}})
	}
	if d.steps != nil {
		parts = append(parts, &Drawing{steps: d.steps})
	}
	blocks := make([][]byte, len(parts))
	for i, part := range parts {
		blocks[i] = fmt.Appendf(nil, "```mermaid\n%s```\n", part.mermaid())
	}
	return bytes.Join(blocks, []byte("\n"))
}

type mermaid struct {
	text     bytes.Buffer
	depth    int
	ids      map[*figure]string
	anchored map[*figure]bool
}

func (m *mermaid) line(format string, args ...any) {
	fmt.Fprintf(&m.text, strings.Repeat("  ", m.depth)+format+"\n", args...)
}

func (m *mermaid) subgraph(id, title string, body func()) {
	m.line("subgraph %s[%s]", id, quote(title))
	m.depth++
	m.line("direction TB")
	body()
	m.depth--
	m.line("end")
}

// inward reports whether an arrow between two figures lies within the first.
// mermaid cannot draw that to a subgraph, so a node in it stands for it.
func inward(f, other *figure) bool { return len(f.children) > 0 && (f == other || other.within(f)) }

func (m *mermaid) chart(c *chart) {
	for _, a := range c.arrows {
		for _, target := range a.to {
			m.anchored[a.from] = m.anchored[a.from] || inward(a.from, target)
			m.anchored[target] = m.anchored[target] || inward(target, a.from)
		}
	}
	m.figure(c.root)
	end := func(f, other *figure) string {
		if inward(f, other) {
			return m.ids[f] + "_self"
		}
		return m.ids[f]
	}
	for _, a := range c.arrows {
		link := "-->"
		if a.label != "" {
			link += "|" + quote(wrap(a.label)...) + "|"
		}
		for _, target := range a.to {
			m.line("%s %s %s", end(a.from, target), link, end(target, a.from))
		}
	}
}

func (m *mermaid) figure(f *figure) {
	id := fmt.Sprint("s", len(m.ids))
	m.ids[f] = id
	lines := []string{f.title}
	for _, note := range f.notes {
		lines = append(lines, wrap(note)...)
	}
	switch {
	case len(f.children) > 0:
		m.subgraph(id, f.title, func() {
			if m.anchored[f] || len(f.notes) > 0 {
				m.line("%s_self[%s]", id, quote(lines...))
			}
			for _, child := range f.children {
				m.figure(child)
			}
		})
	case f.kind == dot:
		m.line(`%s((" "))`, id)
	case f.kind == history:
		m.line("%s((%s))", id, quote(lines...))
	case f.kind == final:
		m.line("%s(((%s)))", id, quote(lines...))
	default:
		m.line("%s(%s)", id, quote(lines...))
	}
	if f.kind == dot || f.kind == region {
		m.line("class %s %s", id, f.kind)
	}
}

func (m *mermaid) tick(steps []step) {
	m.subgraph("tick", "The tick", func() {
		var before string
		for first, end := 0, 1; first < len(steps); first, end = end, end+1 {
			for end < len(steps) && steps[end].beside(steps[first]) {
				end++
			}
			var ids []string
			for i := first; i < end; i++ {
				ids = append(ids, m.step(i, steps[i]))
			}
			if first > 0 {
				m.line("%s ==> %s", before, strings.Join(ids, " & "))
			}
			before = strings.Join(ids, " & ")
		}
		m.flows(steps)
	})
}

func (m *mermaid) step(number int, s step) (id string) {
	c := s.caption()
	lines := slices.Concat(c.title, c.notes)
	for _, a := range []access{reads, writes} {
		var names []string
		for _, u := range s.uses {
			if u.access&a != 0 {
				names = append(names, u.name)
			}
		}
		if names != nil {
			lines = append(lines, a.verb()+": "+strings.Join(names, ", "))
		}
	}
	id = fmt.Sprint("t", number)
	if m.line("%s[%s]", id, quote(lines...)); s.kind == drain {
		m.line("class %s %s", id, s.kind)
	}
	return id
}

// flows leads to each read from the last step before it that writes the same.
func (m *mermaid) flows(steps []step) {
	writers := map[*lane]int{}
	for i, s := range steps {
		carried := map[int][]string{}
		for _, u := range s.uses {
			if writer, written := writers[u.lane]; written && u.access&reads != 0 {
				carried[writer] = append(carried[writer], u.name)
			}
			if u.access&writes != 0 {
				writers[u.lane] = i
			}
		}
		for _, writer := range slices.Sorted(maps.Keys(carried)) {
			m.line("t%d -.->|%s| t%d", writer, quote(carried[writer]...), i)
		}
	}
}

// quote writes as a character's code all that Mermaid, Markdown or HTML could take for more than text.
func quote(lines ...string) string {
	var quoted strings.Builder
	for i, line := range lines {
		if i > 0 {
			quoted.WriteString("<br>")
		}
		letters := []rune("\n" + line + "\n")
		for j, r := range letters[1 : len(letters)-1] {
			if harmless(letters[j], r, letters[j+2]) {
				quoted.WriteRune(r)
			} else {
				fmt.Fprintf(&quoted, "#%d;", r)
			}
		}
	}
	// Its lexer looks for this word anywhere in a line.
	return `"` + strings.ReplaceAll(quoted.String(), "direction ", "direction#32;") + `"`
}

func harmless(before, r, after rune) bool {
	wordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch r {
	case '_':
		return wordy(before) && wordy(after)
	case ':':
		return after == ' '
	case '(':
		return before != ']'
	}
	return wordy(r) || before != '\n' && strings.ContainsRune(" .,)[]=+-/!?", r)
}
