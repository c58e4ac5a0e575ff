package rust

import (
	"math"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// A local would hide a primitive, and a function could be mistaken for a trait's method.
const primitiveNames = `peek_u8 peek_i32 peek_i64 peek_u32 poke_u8 poke_i32 poke_i64 poke_u32 copy copy_within fill pack unpack
	peek_f64 poke_f64 abs_float sqrt_float same mul_fixed div_fixed div_natural rem_natural
	rare boxed remember rewind new clone drop into foo baz quux SITES STRINGS HEADER_SIZE`

var syntax = printer.Syntax{
	Reserved: keywords + " " + primitiveNames, Style: names.Snake, Unused: "_$1",
	Indent: "    ", Semicolon: ";", Comment: " // $1",

	Types: map[flat.Type]string{flat.Bool: "bool", flat.Int: "i64", flat.Word: "u32", flat.Float: "f64"},
	False: "false", True: "true", Word: "$1_u32", WideInts: true,

	Func: "pub fn $1($2) -> $3 {", Proc: "pub fn $1($2) {", Param: "$1: $2",
	Receiver: "&mut self", Call: "self.$1($2)", TailValue: true,
	Lane: printer.LaneSyntax{Receiver: "&mut self, rules: &Rules", Merging: "&mut self, rules: &mut Rules", Instance: "rules", Shared: "rules.$1"},

	Let: "let $1: $2 = $3", LetMutable: "let mut $1: $2 = $3",
	If: "if $1 {", ElseIf: "} else if $1 {", Else: "} else {",
	For: "for $1 in $2..$3 {", Loop: "loop {", End: "}",

	Var: "self.$1", Index: cast("usize"),
	Loads:  map[flat.Storage]printer.Operator{flat.U8: cast("i64"), flat.I32: cast("i64")},
	Stores: map[flat.Storage]printer.Operator{flat.U8: cast("u8"), flat.I32: cast("i32")},
	Peeks: map[flat.Storage]printer.Operator{
		flat.U8: printer.Call("peek_u8(&$1, $2)"), flat.I32: printer.Call("peek_i32(&$1, $2)"),
		flat.I64: printer.Call("peek_i64(&$1, $2)"), flat.U32: printer.Call("peek_u32(&$1, $2)"),
		flat.F64: printer.Call("peek_f64(&$1, $2)"),
	},
	Pokes: map[flat.Storage]string{
		flat.U8: "poke_u8($2, $3, &mut $1)", flat.I32: "poke_i32($2, $3, &mut $1)",
		flat.I64: "poke_i64($2, $3, &mut $1)", flat.U32: "poke_u32($2, $3, &mut $1)",
		flat.F64: "poke_f64($2, $3, &mut $1)",
	},

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.Min: printer.Call("i64::min($1, $2)"), flat.Max: printer.Call("i64::max($1, $2)"),
		flat.Abs: printer.Call("i64::abs($1)"), flat.Sqrt: printer.Call("i64::isqrt($1)"),
		flat.MulFixed: printer.Call("mul_fixed($1, $2)"), flat.DivFixed: printer.Call("div_fixed($1, $2)"),
		flat.ToWord: cast("u32"), flat.Signed: cast("i32 as i64"), flat.Unsigned: cast("i64"), flat.FromBool: cast("i64"),
		flat.ToFloat: cast("f64"), flat.ToInt: cast("i64"),
	}),
	Floats: map[flat.Op]printer.Operator{
		flat.Min: printer.Call("f64::min($1, $2)"), flat.Max: printer.Call("f64::max($1, $2)"),
		flat.Abs: printer.Call("abs_float($1)"), flat.Sqrt: printer.Call("sqrt_float($1)"),
	},
	Words: map[flat.Op]printer.Operator{
		flat.Add: method("wrapping_add"), flat.Sub: method("wrapping_sub"), flat.Mul: method("wrapping_mul"),
		flat.RotateLeft: method("rotate_left"),
	},
}

func cast(to string) printer.Operator {
	return printer.Operator{Pattern: "$1 as " + to, Result: printer.Cast, X: printer.Cast}
}

func method(name string) printer.Operator {
	return printer.Operator{Pattern: "$1." + name + "($2)", Result: printer.Atom, X: printer.Atom}
}

var naturals = map[flat.Op]string{flat.Div: "div_natural($1, $2)", flat.Rem: "rem_natural($1, $2)"}

// dialect knows which columns are on the heap.
type dialect struct{ boxed map[*flat.Var]bool }

// typed is a constant that Rust would take for an i32, were it printed bare.
type typed struct{ *flat.Const }

// rarity is a statement that tells the compiler that its block seldom runs.
type rarity struct{ flat.Stmt }

func (d dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case typed:
		code := p.Expr(e.Const)
		code.Text += "_i64"
		return code, true
	case *flat.Same:
		return printer.Atom.Code("same(&$1, &$2, $3)", d.span(p, e.X), d.span(p, e.Y), p.Expr(e.Count)), true
	case *flat.Binary:
		if c, ok := e.X.(*flat.Const); ok && e.Op == flat.ShiftRight && c.T == flat.Int {
			return p.Expr(&flat.Binary{Op: e.Op, X: typed{c}, Y: e.Y}), true
		}
		if (e.Op == flat.Div || e.Op == flat.Rem) && e.Hint.Natural() {
			return printer.Call(naturals[e.Op]).Apply(p.Expr(e.X), p.Expr(e.Y)), true
		}
		if comparesNarrow(e) {
			stored := printer.Code{Text: strings.TrimSuffix(p.Expr(e.X).Text, " as i64"), Level: printer.Atom}
			return syntax.Operators[e.Op].Apply(stored, p.Expr(e.Y)), true
		}
		if e.Op == flat.Less || e.Op == flat.ShiftLeft {
			return syntax.Operators[e.Op].Apply(beforeAngle(p.Expr(e.X)), p.Expr(e.Y)), true
		}
	}
	return printer.Code{}, false
}

// comparesNarrow reports whether a stored i32 is compared with a constant, and so needs no cast.
func comparesNarrow(e *flat.Binary) bool {
	load, loads := e.X.(*flat.Load)
	n, constant := flat.Constant(e.Y)
	return e.Op.IsComparison() && loads && load.Var.Storage == flat.I32 && constant && math.MinInt32 < n && n < math.MaxInt32
}

// beforeAngle encloses code that ends in a type, after which < would open its arguments.
func beforeAngle(code printer.Code) printer.Code {
	if strings.HasSuffix(code.Text, " as i64") || strings.HasSuffix(code.Text, " as u32") || strings.HasSuffix(code.Text, " as f64") {
		code.Level = printer.Choice
	}
	return code
}

func (d dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bytes := p.Var(p.Program.Bytes)
	switch s := s.(type) {
	case *flat.For:
		if c, ok := s.From.(*flat.Const); ok {
			s.From = typed{c}
		}
		s.To, s.Most, s.Body = s.End(), 0, withoutContinue(s.Body)
		return false
	case *flat.Fail:
		p.Statement("rare()")
		return false
	case *flat.If:
		if s.Odds == flat.Unlikely {
			s.Then = append([]flat.Stmt{rarity{}}, s.Then...)
		} else if s.Odds == flat.Likely && len(s.Else) > 0 {
			s.Else = append([]flat.Stmt{rarity{}}, s.Else...)
		}
		return false
	case rarity:
		p.Statement("rare()")
	case *flat.Copy:
		if s.To.Var == s.From.Var {
			p.Statement("copy_within(&mut $1, $2, $3)", d.span(p, s.To), p.Expr(s.From.Offset), p.Expr(s.Count))
		} else {
			p.Statement("copy(&mut $1, &$2, $3)", d.span(p, s.To), d.span(p, s.From), p.Expr(s.Count))
		}
	case *flat.Fill:
		p.Statement("fill(&mut $1, $2, $3)", d.span(p, s.To), p.Expr(s.Count), p.Expr(s.Value))
	case *flat.Pack:
		p.Statement("pack(&mut $1, $2, &$3, $4)", bytes, p.Expr(s.At), d.span(p, s.From), p.Expr(s.Count))
	case *flat.Unpack:
		p.Statement("unpack(&mut $1, &$2, $3, $4)", d.span(p, s.To), bytes, p.Expr(s.At), p.Expr(s.Count))
	default:
		return false
	}
	return true
}

// span spells two arguments: a column, to be borrowed as a slice, and an offset.
func (d dialect) span(p *printer.Printer, span flat.Span) string {
	column := p.Var(span.Var)
	if d.boxed[span.Var] {
		column = "*" + column
	}
	return column + ", " + p.Expr(span.Offset).Text
}
