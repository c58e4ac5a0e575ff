package lsp

import (
	"io/fs"
	"regexp"
	"strings"
	"sync"

	_ "github.com/formc/formc/docs" // sets manual.Pages
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/manual"
)

// entry is what the manual's tables say of a built-in.
type entry struct {
	text   string
	usages []checker.Description // the calls of it that they show
	page   string
}

// pages are read in this order. The first that has a name describes it, but each call counts.
var pages = []string{"arithmetic", "code", "types", "game-maths", "tests", "scenes", "floats", "controls"}

func entryOf(symbol checker.Symbol) entry {
	entries := tables()
	switch call, isCalled := entries[symbol.Name+"()"]; {
	case symbol.Kind == checker.KindField || symbol.Kind == checker.KindMember:
		return entries[symbol.Owner+"."+symbol.Name]
	case symbol.Kind == checker.KindWord:
		return entry{}
	case isCalled && symbol.Kind != checker.KindType && symbol.Kind != checker.KindValue:
		return call
	}
	return entries[symbol.Name]
}

// tables has an entry for each name in the first column of a table: under "abs()" for `abs(x)`
// or `xs.abs(x)`, and under "Rect" for `Rect`. The fields in the second column are under "Rect.size".
var tables = sync.OnceValue(func() map[string]entry {
	r := reader{
		entries: map[string]entry{},
		name:    regexp.MustCompile("`(?:\\w+\\.)?(\\w+)(?:\\(([^`]*)\\))?`"),
		field:   regexp.MustCompile("`(\\w+)(?:[: ][^`]*)?`"),
		link:    regexp.MustCompile(`\[([^]]*)\]\([^)]*\)`),
	}
	for _, r.page = range pages {
		content, _ := fs.ReadFile(manual.Pages, "language/"+r.page+".md") // a test shows that each is embedded
		for line := range strings.Lines(string(content)) {
			r.read(strings.TrimSpace(line))
		}
	}
	return r.entries
})

type reader struct {
	entries           map[string]entry
	name, field, link *regexp.Regexp

	page   string
	header []string // of the present table, or nil
	owner  string   // the last name in its first column
}

func (r *reader) read(line string) {
	if !strings.HasPrefix(line, "|") {
		r.header = nil
		return
	}
	cells := strings.Split(strings.ReplaceAll(r.link.ReplaceAllString(line, "$1"), `\|`, "\x00"), "|")
	cells = cells[1:max(len(cells)-1, 2)]
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|")
	}
	if r.header == nil || len(cells) != len(r.header) {
		r.header = cells
		return
	}
	hasFields := len(cells) == 3 && (strings.HasPrefix(r.header[1], "field") || strings.HasPrefix(r.header[1], "argument"))
	text := r.describe(cells)
	if hasFields {
		text = cells[2]
	}
	if owner := r.name.FindStringSubmatch(r.header[0]); owner != nil && strings.HasPrefix(r.header[0], "field") {
		r.owner = owner[1]
		r.addFields(cells[0], text)
		return
	}
	for _, match := range r.name.FindAllStringSubmatch(cells[0], -1) {
		r.owner = match[1]
		if !strings.HasSuffix(match[0], ")`") {
			r.add(r.owner, text, nil)
			continue
		}
		usage := checker.Description{Head: r.owner, Called: true}
		if match[2] != "" {
			usage.Parts = strings.Split(match[2], ", ")
		}
		r.add(r.owner+"()", text, &usage)
	}
	if hasFields {
		r.addFields(cells[1], text)
	}
}

func (r *reader) addFields(cell, text string) {
	for _, match := range r.field.FindAllStringSubmatch(cell, -1) {
		r.add(r.owner+"."+match[1], text, nil)
	}
}

// describe gives a row as its first cell, and a list of the others under their headings.
func (r *reader) describe(cells []string) string {
	text := cells[0]
	if len(cells) == 2 {
		return text + ": " + cells[1]
	}
	for i, cell := range cells[1:] {
		if heading := r.header[i+1]; cell != "" && heading != "" {
			text += "\n- *" + heading + ":* " + cell
		} else if cell != "" {
			text += "\n- " + cell
		}
	}
	return text
}

func (r *reader) add(key, text string, usage *checker.Description) {
	e, known := r.entries[key]
	if known && e.page != r.page && usage == nil {
		return
	}
	if e.page = r.page; !strings.Contains(e.text, text) {
		e.text = strings.TrimSpace(e.text + "\n\n" + text)
	}
	if usage != nil {
		e.usages = append(e.usages, *usage)
	}
	r.entries[key] = e
}
