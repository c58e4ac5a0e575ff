package rhai

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
)

// printRules prints the flat program, with the functions that make its memory and copy its state.
func printRules(program *flat.Program) *printer.Printer {
	p := printer.New(program, &syntax, dialect{})
	function(&p.Writer, "private fn blank_game()", func() {
		p.Line("#{")
		p.Nest(func() { memory(p) })
		p.Line("}")
	})
	memento(p)
	for _, f := range program.Funcs {
		if !f.Extern {
			p.Func(f)
			p.Line("")
		}
	}
	return p
}

func memory(p *printer.Printer) {
	p.Line("_at: 0,")
	for _, v := range p.Program.Vars {
		zero := p.Zero(v)
		switch {
		case v.Len == 0:
			p.Line("$1: $2,", p.VarName(v), zero)
		case v.Table == nil:
			p.Line("$1: $2,", p.VarName(v), column(v.Storage, v.Len, zero))
		default:
			open, end := "[", "]"
			if v.Storage == flat.U8 {
				open, end = "blob_of([", "])"
			}
			p.Line("$1: $2", p.VarName(v), open)
			p.Items(v.Len, p.Entries(v))
			p.Line("$1,", end)
		}
	}
}

func memento(p *printer.Printer) {
	state := p.Program.API.State
	span := func(s flat.Stretch) flat.Span { return flat.Span{Var: s.Var, Offset: flat.Number(s.Offset)} }
	function(&p.Writer, "private fn copy_state()", func() {
		p.Line("[")
		for _, s := range state {
			if s.Var.Len == 0 {
				p.Line("$1$2,", indent, p.Var(s.Var))
			} else {
				p.Line("$1$2,", indent, extract(p, span(s), s.Count))
			}
		}
		p.Line("]")
	})
	function(&p.Writer, "private fn paste_state(parts)", func() {
		for i, s := range state {
			if s.Var.Len == 0 {
				p.Statement("$1 = parts[$2]", p.Var(s.Var), i)
			} else {
				splice(p, span(s), s.Count, printer.Format("parts[$1].take()", i))
			}
		}
	})
}
