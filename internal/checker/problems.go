package checker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// code names a rule. docs/errors.md has a section for each.
type code string

const (
	ambiguousName    code = "ambiguous-name"
	badChart         code = "chart"
	badControls      code = "controls"
	badImport        code = "import"
	badSyntax        code = "syntax"
	badType          code = "type"
	constantFault    code = "constant-fault"
	duplicateKey     code = "duplicate-key"
	duplicateName    code = "duplicate-name"
	eventlessLoop    code = "eventless-loop"
	floatArithmetic  code = "float-arithmetic"
	hostAccess       code = "host-access"
	impure           code = "impure"
	materialBinding  code = "material-binding"
	eventCoverage    code = "event-coverage"
	sceneSchema      code = "scene-schema"
	scriptAction     code = "script-action"
	overLimit        code = "limit"
	parallelConflict code = "parallel-conflict"
	recursion        code = "recursion"
	unboundedLoop    code = "unbounded-loop"
	undeclaredOrder  code = "undeclared-order"
	unknownName      code = "unknown-name"

	hiddenTransition code = "hidden-transition"
	roundsToZero     code = "rounds-to-zero"
	unheardEvent     code = "unheard-event"
	unreachableState code = "unreachable-state"
	unusedValue      code = "unused-value"
)

// maxDiagnostics is how many are given before one that counts the rest.
const maxDiagnostics = 1000

type problems struct {
	found    []*problem
	errors   int
	compared int // names, for suggestions
}

// problem is a diagnostic whose places are still offsets.
type problem struct {
	label
	severity Severity
	code     code
	advice   string
	notes    []label
	fixes    []label // whose messages take the place of their spans
	inLevel  Place   // for an editor: the character of a level file that it is about, if any
	parsers  bool    // and not the checker's own
}

type label struct {
	span    syntax.Span
	message string
}

func (p *problem) hint(format string, args ...any) *problem {
	p.advice, p.fixes = fmt.Sprintf(format, args...), nil
	return p
}

func (p *problem) note(at syntax.Node, format string, args ...any) *problem {
	p.notes = append(p.notes, label{at.Extent(), fmt.Sprintf(format, args...)})
	return p
}

func (c *checker) errorAt(at syntax.Node, code code, format string, args ...any) *problem {
	c.errors++
	c.scope.broken = true
	p := c.warnAt(at, code, format, args...)
	p.severity = Error
	return p
}

func (c *checker) warnAt(at syntax.Node, code code, format string, args ...any) *problem {
	p := &problem{label: label{at.Extent(), fmt.Sprintf(format, args...)}, severity: Warning, code: code}
	c.found = append(c.found, p)
	return p
}

// recoded runs work, and gives the code of an edge, if any, to the errors of names and types that it finds.
func (c *checker) recoded(edge code, work func()) {
	before := len(c.found)
	if work(); edge == "" {
		return
	}
	for _, p := range c.found[before:] {
		if p.code == badType || p.code == unknownName || p.code == duplicateName {
			p.code = edge
		}
	}
}

// reported gives the errors or, if there are none, the warnings: beside an error most
// warnings would be its echoes.
func (c *checker) reported() (list []*problem) {
	c.found = slices.DeleteFunc(c.found, func(p *problem) bool { return c.errors > 0 && p.severity == Warning || c.echoesParser(p) })
	slices.SortStableFunc(c.found, func(a, b *problem) int { return cmp.Compare(a.span.Start, b.span.Start) })
	seen := map[label]bool{} // the block of `on A, B` is checked twice
	for i, p := range c.found {
		if seen[p.label] {
			continue
		}
		seen[p.label] = true
		if len(list) == maxDiagnostics {
			rest := label{p.span, fmt.Sprintf("%d more from here on are not shown", len(c.found)-i)}
			return append(list, &problem{label: rest, severity: p.severity, code: overLimit})
		}
		list = append(list, p)
	}
	return list
}

func (c *checker) diagnostics() (list []Diagnostic) {
	for _, p := range c.reported() {
		d := Diagnostic{Location: c.locate(p.span), Severity: p.severity, Code: string(p.code), Message: p.message, Hint: p.advice}
		for _, note := range p.notes {
			d.Related = append(d.Related, Note{c.locate(note.span), note.message})
		}
		list = append(list, d)
	}
	return list
}

func (c *checker) locate(span syntax.Span) Location {
	source := c.sources[c.fileOf(span.Start)]
	line, column := source.Position(span.Start)
	marked, _, _ := strings.Cut(source.Slice(span), "\n")
	width := utf8.RuneCountInString(marked)
	return Location{File: source.Path, Line: line, Column: column, Width: width, Source: source.Line(line)}
}

// pos gives the place where a node starts.
func (c *checker) pos(at syntax.Node) ir.Pos { return c.posAt(at.Extent().Start) }

func (c *checker) posAt(offset int) ir.Pos {
	if c.isLibrary {
		return ir.Pos{}
	}
	file := c.fileOf(offset)
	line, column := c.sources[file].Position(offset)
	return ir.Pos{File: int32(file), Line: int32(line), Column: int32(column)}
}

// token gives the span of the token at a place in the typed tree.
func (c *checker) token(at ir.Pos) syntax.Span {
	return c.sources[at.File].Token(int(at.Line), int(at.Column))
}

// text gives a node's source on one line.
func (c *checker) text(node syntax.Node) string {
	span := node.Extent()
	return c.sources[c.fileOf(span.Start)].OneLine(span)
}

// excerpt gives a node's source if it is short enough for a message.
func (c *checker) excerpt(node syntax.Node) string {
	if span := node.Extent(); span.End-span.Start > 50 {
		return "…"
	}
	return c.text(node)
}

// enumerate spells "`a`, `b` and `c`", and cuts a long list short.
func enumerate(names []string) string {
	const most = 8
	last := len(names) - 1
	switch {
	case last < 1:
		return "`" + strings.Join(names, "") + "`"
	case last >= most:
		return fmt.Sprintf("`%s` and %d more", strings.Join(names[:most], "`, `"), len(names)-most)
	}
	return fmt.Sprintf("`%s` and `%s`", strings.Join(names[:last], "`, `"), names[last])
}
