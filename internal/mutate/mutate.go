// Package mutate injects faults into Forms, to measure how many the checker and
// the Forms' own tests find. docs/edges.md gives the method and the rates.
//
// load reads a Form, subject.mutants lists its mutants, each a small edit of
// the source found from the syntax tree, and subject.judge tries one. Start at [Campaign].
package mutate

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// subject is a sound Form whose tests pass. Its main file and its shaders are mutated.
type subject struct {
	source   *syntax.Source
	tree     *syntax.File
	form     *ir.Form
	shaders  map[*syntax.Material]*syntax.Source
	baseline baseline
}

// load reads a Form, and refuses one that has an error or a warning, or whose tests fail.
func load(path string) (*subject, error) {
	form, diagnostics := checker.CheckFile(path)
	if len(diagnostics) > 0 {
		return nil, fmt.Errorf("the unchanged Form is not clean: %v", diagnostics[0])
	}
	source, err := read(path)
	if err != nil {
		return nil, err
	}
	s := &subject{source: source, form: form}
	s.tree, _ = syntax.Parse(source) // the checker has accepted it
	if err := s.readShaders(); err != nil {
		return nil, err
	}
	return s, s.playBaseline()
}

func read(path string) (*syntax.Source, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return syntax.NewSource(path, content, 0), nil
}

// Operator is a kind of fault.
type Operator struct {
	Name string
	// Code is the diagnostic that the checker must give for a fault in an edge. It is
	// empty for a fault in behaviour, which is left to the tests.
	Code string
}

// Mutant is one fault in one file.
type Mutant struct {
	Operator
	file  *syntax.Source
	edits []edit // they do not overlap
}

// edit replaces a span with a text.
type edit struct {
	syntax.Span
	text string
}

func replace(node syntax.Node, text string) edit { return edit{node.Extent(), text} }

func before(node syntax.Node, text string) edit {
	start := node.Extent().Start
	return edit{syntax.Span{Start: start, End: start}, text}
}

func after(node syntax.Node, text string) edit {
	end := node.Extent().End
	return edit{syntax.Span{Start: end, End: end}, text}
}

// renamed gives a word that means nothing, as a slip of the keyboard would.
func renamed(name syntax.Name) edit { return after(name, "_x") }

// mutants lists every mutant, always in the same order.
func (s *subject) mutants() []Mutant {
	g := &generator{subject: s}
	g.breakScripts()
	g.breakScenes()
	g.breakMaterials()
	g.breakEvents()
	g.breakBehaviour()
	return g.mutants
}

type generator struct {
	*subject
	mutants []Mutant
}

func (g *generator) add(op Operator, edits ...edit) { g.addIn(g.source, op, edits...) }

func (g *generator) addIn(file *syntax.Source, op Operator, edits ...edit) {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	g.mutants = append(g.mutants, Mutant{op, file, edits})
}

func (g *generator) text(node syntax.Node) string { return g.source.Slice(node.Extent()) }

// Text gives the mutated file.
func (m Mutant) Text() string {
	var text strings.Builder
	done := 0
	for _, e := range m.edits {
		text.WriteString(m.file.Text[done:e.Start] + e.text)
		done = e.End
	}
	return text.String() + m.file.Text[done:]
}

// String gives the place of the first edit, and what it drops or else the line that it leaves.
func (m Mutant) String() string {
	first := m.edits[0]
	line, column := m.file.Position(first.Start)
	shown := m.file.OneLine(first.Span)
	if first.text != "" {
		shown = strings.TrimSpace(syntax.NewSource("", []byte(m.Text()), 0).Line(line))
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", m.file.Path, line, column, m.Name, shown)
}

// check checks the Form with the mutated file in place of the one on disk.
func (s *subject) check(m Mutant) (*ir.Form, []checker.Diagnostic) {
	main := s.source.Text
	if m.file == s.source {
		main = m.Text()
	}
	return checker.Check(s.source.Path, []byte(main), func(path string) ([]byte, error) {
		if path == m.file.Path {
			return []byte(m.Text()), nil
		}
		return os.ReadFile(path)
	})
}
