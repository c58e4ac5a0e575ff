package python

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
)

const rulesHeader = generated + `"""The Form's rules, lowered to scalars and columns."""

# These checks judge what the Form's author wrote, or ask for calls that are slower.
# ruff: noqa: FURB136, PLR0124, PLR1704, PLR1708, PLR1711, PLR1716, PLR1730, PLW0127, RUF023, RUF034, RUF100
# ruff: noqa: SIM102, SIM103, SIM113, SIM114, SIM201, SIM202, SIM210, SIM220, SIM221
# mypy: disable-error-code="comparison-overlap"

from . import _primitives as _p
`

// printRules prints the module that holds the flat program.
func printRules(program *flat.Program) *printer.Printer {
	p := printer.New(program, &syntax, dialect{})
	p.Line(rulesHeader)
	if depth := program.CallDepth(); depth > usualCallDepth {
		p.Line("_p.allow_calls($1)\n", depth)
	}
	texts := program.Form.Strings
	table(p, "STRINGS", "str", len(texts), func(i int) string { return quote(texts[i]) })
	for _, v := range program.Vars {
		if v.Table != nil {
			table(p, p.VarName(v), syntax.Types[v.Storage.Type()], v.Len, p.Entries(v))
		}
	}
	p.Line("\nclass Rules:")
	p.Nest(func() {
		table(p, "SITES", "_p.Site", len(program.Sites), func(i int) string {
			site := program.Sites[i]
			return printer.Format("_p.Site($1, $2, $3, $4)", quote(string(site.Kind)), quote(site.File), site.Line, quote(site.Message))
		})
		constructor(p)
		for _, f := range program.Funcs {
			p.Line("")
			p.Func(f)
		}
	})
	return p
}

// usualCallDepth is the rules' share of Python's 1,000 frames.
const usualCallDepth = 500

func table(p *printer.Printer, name, element string, length int, item func(int) string) {
	p.Line("$1: tuple[$2, ...] = (", name, element)
	p.Items(length, item)
	p.Line(")\n")
}

func constructor(p *printer.Printer) {
	vars := slices.DeleteFunc(slices.Clone(p.Program.Vars), func(v *flat.Var) bool { return v.Table != nil })
	p.Line("__slots__ = (")
	p.Items(len(vars), func(i int) string { return quote(p.VarName(vars[i])) })
	p.Line(")\n\ndef __init__(self) -> None:")
	p.Nest(func() {
		for _, v := range vars {
			zero := p.Zero(v)
			if v.Len > 0 {
				zero = repeated(v.Storage, zero, v.Len)
			}
			p.Line("$1 = $2", p.Var(v), zero)
		}
	})
}
