package checker

import (
	"github.com/formc/formc/internal/syntax"
)

// Overlay is asked about each file that a Form names, before the disk is. It gives an editor's
// unsaved text.
type Overlay func(path string) (text string, found bool)

// Analysis is what an editor needs to know of a Form, which may have errors.
type Analysis struct {
	Problems []Problem // in the order of the source

	c *checker
}

// Place is a span in a file.
type Place struct {
	Source *syntax.Source
	syntax.Span
}

// Problem is a [Diagnostic] with its whole spans.
type Problem struct {
	Remark
	Severity Severity
	Code     string
	Hint     string // may be empty
	Related  []Remark
	Fixes    []Fix // any one of them
}

// Remark is a message about a place.
type Remark struct {
	Place
	Message string
}

// Analyze checks the Form whose main file is at path. The last analysis that had the same cache
// is then of no more use, since this one takes its room.
func Analyze(path string, overlay Overlay, cache *Cache) *Analysis {
	if cache == nil {
		return Try(path, overlay, nil)
	}
	clear(cache.mentions)
	a := analyze(path, overlay, cache, cache.mentions[:0])
	cache.mentions = a.c.names.mentions
	return a
}

// Try is Analyze, but leaves the last analysis in use. The cache's trees move even so, which is
// why an analysis answers only from the spans that it has copied.
func Try(path string, overlay Overlay, cache *Cache) *Analysis {
	var room []mention
	if cache != nil {
		room = make([]mention, 0, cap(cache.mentions))
	}
	return analyze(path, overlay, cache, room)
}

func analyze(path string, overlay Overlay, cache *Cache, room []mention) *Analysis {
	c := newChecker(func(path string) ([]byte, error) {
		if text, found := overlay(path); found {
			return []byte(text), nil
		}
		return readFile(path)
	})
	c.probe = func(path string) error {
		if _, found := overlay(path); found {
			return nil
		}
		return probeFile(path)
	}
	c.names, c.cache = newIndex(), cache
	c.names.mentions = room
	source, _ := c.open(path) // a file that is gone is an empty one
	c.check(path, source, nil)
	if !c.garbled { // or it may only seem to have lost its imports
		cache.keep(c.form.Files)
	}
	a := &Analysis{c: c}
	for _, p := range c.reported() {
		a.Problems = append(a.Problems, a.problem(p))
	}
	return a
}

// Sources gives the Form's files and shaders.
func (a *Analysis) Sources() []*syntax.Source { return a.c.sources }

// Source gives one of those, or nil.
func (a *Analysis) Source(path string) *syntax.Source {
	for _, source := range a.c.sources {
		if source.Path == path {
			return source
		}
	}
	return nil
}

// Bindings counts the buttons that `controls` binds, which depends on the names of an enum's members.
func (a *Analysis) Bindings() int {
	if a.c.form.Controls == nil {
		return 0
	}
	return len(a.c.form.Controls.Bindings)
}

func (a *Analysis) place(span syntax.Span) Place {
	return Place{a.c.sources[a.c.fileOf(span.Start)], span}
}

func (a *Analysis) problem(p *problem) Problem {
	problem := Problem{Remark: Remark{a.place(p.span), p.message}, Severity: p.severity, Code: string(p.code), Hint: p.advice}
	for _, note := range p.notes {
		problem.Related = append(problem.Related, Remark{a.place(note.span), note.message})
	}
	for _, fix := range p.fixes {
		problem.Fixes = append(problem.Fixes, Fix{a.place(fix.span), fix.message})
	}
	if p.inLevel.Source != nil {
		problem.Related = append(problem.Related, Remark{p.inLevel, "in the level"})
	}
	return problem
}

// ReadFile reads a file as [Analyze] does: only a plain one, within the size limit.
func ReadFile(path string) ([]byte, error) { return readFile(path) }
