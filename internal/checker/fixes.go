package checker

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// Fix is text that mends a problem, in the place of a span. That is empty for an insertion.
type Fix struct {
	Place
	Text string
}

// fix adds a way to do what the hint says. A later hint drops it.
func (p *problem) fix(at syntax.Node, format string, args ...any) *problem {
	p.fixes = append(p.fixes, label{at.Extent(), fmt.Sprintf(format, args...)})
	return p
}

// instead says what to write in the place that is marked.
func (p *problem) instead(text string) *problem {
	return p.hint("write `%s`", text).fix(p.span, "%s", text)
}

func ahead(of syntax.Node) syntax.Span {
	return syntax.Span{Start: of.Extent().Start, End: of.Extent().Start}
}

func behind(of syntax.Node) syntax.Span {
	return syntax.Span{Start: of.Extent().End, End: of.Extent().End}
}

// verbatim gives a node's source as it is.
func (c *checker) verbatim(node syntax.Node) string {
	return c.sources[c.fileOf(node.Extent().Start)].Slice(node.Extent())
}

// wrap adds a fix for each function, which makes a node its argument.
func (c *checker) wrap(p *problem, node syntax.Node, functions ...string) {
	for _, function := range functions {
		p.fix(node, "%s(%s)", function, c.verbatim(unparen(node)))
	}
}

// compareWithZero adds the fix that makes a number a `bool`.
func (c *checker) compareWithZero(p *problem, number syntax.Node) {
	source, start := c.sources[c.fileOf(number.Extent().Start)], number.Extent().Start
	before := source.Text[:start-source.Base]
	if _, chooses := number.(*syntax.Conditional); chooses || strings.HasSuffix(before, "!!") {
		return
	} else if strings.HasSuffix(before, "!") {
		p.fix(syntax.Span{Start: start - 1}.Through(number), "%s == 0", c.verbatim(number))
	} else {
		p.fix(behind(number), " != 0")
	}
}

// keywordOf finds the word that starts the declaration of a name.
func (c *checker) keywordOf(name syntax.Name, keyword string) syntax.Span {
	source := c.sources[c.fileOf(name.Start)]
	start := source.Base + max(strings.LastIndex(source.Text[:name.Start-source.Base], keyword), 0)
	return syntax.Span{Start: start, End: start + len(keyword)}
}

// orderBySpawn adds the fix that gives a kind an order.
func (c *checker) orderBySpawn(p *problem, decl *syntax.Entity) {
	at := behind(decl.Capacity)
	if n := len(decl.Components); n > 0 {
		at = behind(decl.Components[n-1])
	} else if bracket := strings.IndexByte(c.verbatim(at.Through(decl)), ']'); bracket >= 0 {
		at = behind(syntax.Span{End: at.End + bracket + 1})
	}
	p.fix(at, " order by spawn")
}

// addArms adds the fix that puts an empty arm for each head at the end of a `match`.
func (c *checker) addArms(p *problem, node *syntax.Match, heads ...string) {
	text, closed := strings.CutSuffix(c.verbatim(node), "}")
	if !closed {
		return
	}
	last := strings.TrimRight(text, " \t\n")
	separator := "; "
	if gap := text[len(last):]; strings.Contains(gap, "\n") {
		separator = gap[strings.LastIndexByte(gap, '\n'):] + "  "
	}
	p.fix(behind(syntax.Span{End: node.Start + len(last)}), "%s%s {}", separator, strings.Join(heads, " {}"+separator))
}
