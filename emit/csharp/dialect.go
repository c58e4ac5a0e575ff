package csharp

import (
	"math"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// The rules' names start with a small letter, and so meet only these. The primitives' start with a capital.
const keywords = `abstract as base bool break byte case catch char checked class const continue decimal default delegate do
	double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is
	lock long namespace new null object operator out override params private protected public readonly ref return sbyte sealed
	short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
	virtual void volatile while
	and async await from global nameof not or partial var when with yield STRINGS`

var syntax = printer.Syntax{
	Reserved: keywords, Style: names.Camel,
	Indent: "    ", Semicolon: ";", Comment: " // $1",

	Types: map[flat.Type]string{flat.Void: "void", flat.Bool: "bool", flat.Int: "long", flat.Word: "uint", flat.Float: "double"},
	False: "false", True: "true", Word: "$1u", WideInts: true,

	Func: "public $3 $1($2) {", Proc: "public $3 $1($2) {", Param: "$2 $1", Call: "$1($2)",

	Let: "$2 $1 = $3", LetMutable: "$2 $1 = $3",
	If: "if ($1) {", ElseIf: "} else if ($1) {", Else: "} else {",
	For: "for (long $1 = $2; $1 < $3; $1++) {", Loop: "while (true) {", End: "}",

	Var:    "$1",
	Loads:  map[flat.Storage]printer.Operator{flat.U8: cast("(long)"), flat.I32: cast("(long)")},
	Stores: map[flat.Storage]printer.Operator{flat.U8: cast("(byte)"), flat.I32: cast("(int)")},
	Peeks: map[flat.Storage]printer.Operator{
		flat.U8: {Pattern: "(long)$1[$2]", Result: printer.Cast}, flat.I32: printer.Call("PeekI32($1, $2)"),
		flat.I64: printer.Call("PeekI64($1, $2)"), flat.U32: printer.Call("PeekU32($1, $2)"), flat.F64: printer.Call("PeekF64($1, $2)"),
	},
	Pokes: map[flat.Storage]string{
		flat.U8: "PokeU8($1, $2, $3)", flat.I32: "PokeI32($1, $2, $3)",
		flat.I64: "PokeI64($1, $2, $3)", flat.U32: "PokeU32($1, $2, $3)", flat.F64: "PokeF64($1, $2, $3)",
	},

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.Min: printer.Call("Math.Min($1, $2)"), flat.Max: printer.Call("Math.Max($1, $2)"),
		flat.Abs: printer.Call("Math.Abs($1)"), flat.Sqrt: printer.Call("Sqrt($1)"),
		flat.MulFixed: printer.Call("MulFixed($1, $2)"), flat.DivFixed: printer.Call("DivFixed($1, $2)"),
		// The count of a compound shift would not be cast.
		flat.ShiftLeft: printer.Simple("<<", printer.Bits), flat.ShiftRight: printer.Simple(">>", printer.Bits), flat.RotateLeft: printer.Call("RotateLeft($1, $2)"),
		flat.ToWord: cast("(uint)"), flat.Signed: cast("(long)(int)"), flat.Unsigned: cast("(long)"),
		flat.ToFloat: cast("(double)"), flat.ToInt: cast("(long)"),
		flat.FromBool: {Pattern: "$1 ? 1L : 0L", Result: printer.Choice, X: printer.Or},
	}),
	Floats: map[flat.Op]printer.Operator{flat.Sqrt: printer.Call("Math.Sqrt($1)")},
}

var storages = [...]string{flat.Flag: "bool", flat.U8: "byte", flat.I32: "int", flat.I64: "long", flat.U32: "uint", flat.F64: "double"}

func cast(to string) printer.Operator {
	return printer.Operator{Pattern: to + "$1", Result: printer.Cast, X: printer.Cast}
}

type dialect struct{ *sweep }

// enclosed is an expression that stands in parentheses.
type enclosed struct{ flat.Expr }

func (d dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	if code, ok := d.expr(p, e); ok {
		return code, true
	}
	switch e := e.(type) {
	case enclosed:
		return printer.Code{Text: p.Expr(e.Expr).At(printer.Prefixed), Level: printer.Prefixed}, true
	case *flat.Same:
		return printer.Atom.Code("Same($1, $2, $3)", p.Span(e.X), p.Span(e.Y), p.Expr(e.Count)), true
	case *flat.Outside:
		if e.Min == math.MinInt32 && e.Max == math.MaxInt32 {
			return printer.Comparison.Code("$1 != (int)$1", p.Expr(e.X)), true
		} else if e.Min <= e.Max {
			offset := p.Expr(flat.Apply(flat.Sub, e.X, flat.Number(e.Min)))
			return printer.Comparison.Code("(ulong)$1 > $2", offset.At(printer.Cast), uint64(e.Max-e.Min)), true
		}
	case *flat.Binary:
		return binary(p, e)
	}
	return printer.Code{}, false
}

func binary(p *printer.Printer, e *flat.Binary) (printer.Code, bool) {
	o := syntax.Operators[e.Op]
	y, constant := flat.Constant(e.Y)
	switch {
	case e.Op == flat.ShiftLeft, e.Op == flat.ShiftRight:
		x := p.Expr(e.X)
		if c, ok := e.X.(*flat.Const); ok && c.T == flat.Int {
			x.Text += "L" // an int's shift would take its count modulo 32
		}
		return o.Apply(x, p.Stored(flat.I32, e.Y)), true
	case e.Op != flat.Div && e.Op != flat.Rem || e.Type() != flat.Int:
	case constant && y == 0:
		return p.Expr(e.X), true // never reached, but the compiler refuses it
	case e.Hint.Natural():
		return cast("(long)").Apply(o.Apply(unsigned(p, e.X), unsigned(p, e.Y))), true
	}
	if e.Op.IsComparison() && constant && math.MinInt32 <= y && y <= math.MaxInt32 {
		if load, ok := e.X.(*flat.Load); ok && load.Var.Storage == flat.I32 {
			stored := printer.Code{Text: strings.TrimPrefix(p.Expr(load).Text, "(long)"), Level: printer.Atom}
			return o.Apply(stored, p.Expr(e.Y)), true
		}
	}
	return printer.Code{}, false
}

// unsigned spells a number that is not negative so that it divides in fewer steps.
func unsigned(p *printer.Printer, e flat.Expr) printer.Code {
	if _, ok := e.(*flat.Const); ok {
		return p.Expr(e)
	}
	return cast("(ulong)").Apply(p.Expr(e))
}

func (d dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bytes := p.Var(p.Program.Bytes)
	switch s := s.(type) {
	case *flat.Call:
		// In f(a < b, c > (d)), C# sees a generic method a<b, c>.
		for i, arg := range s.Args {
			if _, ok := arg.(*flat.Binary); ok && arg.Type() == flat.Bool && i < len(s.Args)-1 {
				s.Args[i] = enclosed{arg}
			}
		}
		return false
	case *flat.Copy:
		p.Statement("Copy($1, $2, $3)", p.Span(s.To), p.Span(s.From), p.Expr(s.Count))
	case *flat.Fill:
		if s.Value.N == 0 {
			p.Statement("Clear($1, $2)", p.Span(s.To), p.Expr(s.Count))
		} else {
			p.Statement("Fill<$1>($2, $3, $4)", storages[s.To.Var.Storage], p.Span(s.To), p.Expr(s.Count), p.Stored(s.To.Var.Storage, s.Value))
		}
	case *flat.Pack:
		p.Statement("Pack($1, $2, $3, $4, $5)", bytes, p.Expr(s.At), p.Span(s.From), p.Expr(s.Count), s.From.Var.Storage.Size())
	case *flat.Unpack:
		p.Statement("Unpack($1, $2, $3, $4, $5)", p.Span(s.To), bytes, p.Expr(s.At), p.Expr(s.Count), s.To.Var.Storage.Size())
	default:
		return d.stmt(p, s)
	}
	return true
}
