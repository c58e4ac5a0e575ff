package godot

import (
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/flat/fit"
	"github.com/formc/formc/internal/printer"
)

// Godot's parsers and compilers recurse, on a stack that may be a thread's.
var limits = fit.Limits{Nesting: 40, Depth: 30, Statements: 2000}

const programHeader = `# $1
# warnings-disable
extends "primitives.gd"

const BYTES_SIZE = $2
`

// printProgram prints a flat program as a script. Constants may add some of its own.
func printProgram(program *flat.Program, title string, constants func(*printer.Printer)) *printer.Printer {
	fit.Program(program, limits)
	for _, f := range program.Funcs {
		f.Body = countFromZero(f.Body)
		closeFunc(f)
	}
	for _, v := range program.Vars {
		if v.Table != nil {
			v.Name = "table " + v.Name // the engine has hundreds of constants and classes in capitals
		}
	}
	p := printer.New(program, &syntax, dialect{})
	p.Line(programHeader, title, program.Bytes.Len)
	constants(p)
	for _, v := range program.Vars {
		if v != program.Bytes {
			declare(p, v)
		}
	}
	p.Line("\n\nfunc _init() -> void:\n\tbytes = _buffer(BYTES_SIZE)")
	for _, f := range program.Funcs {
		p.Line("\n")
		p.Func(f)
	}
	return p
}

func declare(p *printer.Printer, v *flat.Var) {
	name, zero := p.VarName(v), p.Zero(v)
	item := p.Entries(v)
	switch {
	case v.Table != nil && isBuffer(v):
		p.Line("var $1: StreamPeerBuffer = _table([", name)
		p.Items(v.Len, item)
		p.Line("])")
	case v.Table != nil:
		p.Line("const $1 = [", name)
		p.Items(v.Len, item)
		p.Line("]")
	case isBuffer(v):
		p.Line("var $1: StreamPeerBuffer = _buffer($2)", name, v.Len)
	case v.Len > 0:
		p.Line("var $1: Array = _column($2, $3)", name, v.Len, zero)
	default:
		p.Line(syntax.Let, name, syntax.Types[v.Storage.Type()], zero)
	}
}

// countFromZero makes every For start at 0, since Godot 3 rounds the ends of range(from, to) to 32-bit floats.
func countFromZero(block []flat.Stmt) []flat.Stmt {
	out := make([]flat.Stmt, 0, len(block))
	for _, s := range block {
		for _, inner := range flat.Blocks(s) {
			*inner = countFromZero(*inner)
		}
		if loop, ok := s.(*flat.For); ok && !flat.Alike(loop.From, flat.Zero(flat.Int)) {
			from, turn := loop.From, &flat.Local{Name: "turn", T: flat.Int}
			if _, known := flat.Constant(from); !known {
				first := &flat.Local{Name: "first", T: flat.Int}
				out, from = append(out, &flat.Let{Local: first, Value: from}), first
			}
			body := append([]flat.Stmt{&flat.Let{Local: loop.Counter, Value: flat.Apply(flat.Add, turn, from)}}, loop.Body...)
			s = &flat.For{Counter: turn, From: flat.Zero(flat.Int), To: flat.Apply(flat.Sub, loop.To, from), Body: body}
		}
		out = append(out, s)
	}
	return out
}

// closeFunc ends a function with a return, for GDScript cannot tell that an endless loop is.
func closeFunc(f *flat.Func) {
	if f.Result == flat.Void {
		return
	}
	switch f.Body[len(f.Body)-1].(type) {
	case *flat.Return, *flat.Fail:
	default:
		f.Body = append(f.Body, &flat.Return{Value: flat.Zero(f.Result)})
	}
}

func printRules(program *flat.Program) *printer.Printer {
	printer.NameAPI(program)
	return printProgram(program, "The Form's rules, lowered to scalars and columns.", func(p *printer.Printer) {
		p.Line("# The kind, the file, the line and the message of each fault.\nconst SITES = [")
		for _, site := range program.Sites {
			p.Line("\t[$1],", strings.Join([]string{quote(string(site.Kind)), quote(site.File), number(site.Line), quote(site.Message)}, ", "))
		}
		p.Line("]\n")
	})
}
