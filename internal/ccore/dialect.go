package ccore

import (
	"math"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// Indent is one level of indentation.
const Indent = "    "

// A local would hide these.
const primitiveNames = `self memcpy memmove memset memcmp sqrt fabs formc_assumptions formc_expect formc_min formc_max formc_abs
	formc_rotate_left formc_div_natural formc_rem_natural formc_mul_fixed formc_div_fixed formc_sqrt formc_hide formc_min_float formc_max_float`

var suffixes = [...]string{flat.Flag: "flag", flat.U8: "u8", flat.I32: "i32", flat.I64: "i64", flat.U32: "u32", flat.F64: "f64"}

func newSyntax(instance string) *printer.Syntax {
	s := &printer.Syntax{
		Reserved: Reserved() + primitiveNames, Style: names.Snake,
		Indent: Indent, Semicolon: ";", Comment: " // $1",

		Types: types, False: "false", True: "true", Word: "$1u", WideInts: true,

		Func: "static $3 $1($2) {", Proc: "static void $1($2) {", Param: "$2 $1",
		Receiver: instance + " *self", Instance: "self", Call: "$1($2)",

		Let: "const $2 $1 = $3", LetMutable: "$2 $1 = $3",
		If: "if ($1) {", ElseIf: "} else if ($1) {", Else: "} else {",
		For: "for (int64_t $1 = $2; $1 < $3; $1++) {", Loop: "for (;;) {", End: "}",

		Var:    "self->$1",
		Stores: map[flat.Storage]printer.Operator{flat.U8: cast("uint8_t"), flat.I32: cast("int32_t")},
		Peeks:  map[flat.Storage]printer.Operator{},

		Operators: operators, Floats: floatOperators(),
	}
	for storage, suffix := range suffixes {
		s.Peeks[flat.Storage(storage)] = printer.Operator{Pattern: "formc_peek_" + suffix + "(&$1[$2])", Result: printer.Atom}
		s.Reserved += strings.ReplaceAll(" formc_peek_T formc_poke_T formc_fill_T", "T", suffix)
	}
	return s
}

var types = map[flat.Type]string{flat.Void: "void", flat.Bool: "bool", flat.Int: "int64_t", flat.Word: "uint32_t", flat.Float: "double"}

var operators = printer.Operators(map[flat.Op]printer.Operator{
	flat.Min: printer.Call("formc_min($1, $2)"), flat.Max: printer.Call("formc_max($1, $2)"),
	flat.Abs: printer.Call("formc_abs($1)"), flat.Sqrt: printer.Call("formc_sqrt($1)"),
	flat.MulFixed: printer.Call("formc_mul_fixed($1, $2)"), flat.DivFixed: printer.Call("formc_div_fixed($1, $2)"),
	flat.RotateLeft: printer.Call("formc_rotate_left($1, $2)"),
	flat.ToWord:     cast("uint32_t"), flat.Signed: cast("int64_t)(int32_t"), flat.Unsigned: cast("int64_t"),
	flat.FromBool: cast("int64_t"), flat.ToFloat: cast("double"), flat.ToInt: cast("int64_t"),
})

func floatOperators() map[flat.Op]printer.Operator {
	all := map[flat.Op]printer.Operator{
		flat.Min: printer.Call("formc_min_float($1, $2)"), flat.Max: printer.Call("formc_max_float($1, $2)"),
		flat.Abs: printer.Call("fabs(formc_hide($1))"), flat.Sqrt: printer.Call("sqrt(formc_hide($1))"),
	}
	hidden := strings.NewReplacer("$1", "formc_hide($1)", "$2", "formc_hide($2)")
	for op, o := range operators {
		if op <= flat.Div || op.IsComparison() {
			all[op] = printer.Operator{Pattern: hidden.Replace(o.Pattern), Result: o.Result}
		}
	}
	return all
}

func cast(to string) printer.Operator {
	return printer.Operator{Pattern: "(" + to + ")$1", Result: printer.Prefixed, X: printer.Prefixed}
}

var naturals = map[flat.Op]string{flat.Div: "formc_div_natural($1, $2)", flat.Rem: "formc_rem_natural($1, $2)"}

// dialect notes whether it has met a Float.
type dialect struct{ floats bool }

// widened is an Int that is cast to 64 bits.
type widened struct{ flat.Expr }

// expected is a condition with its odds.
type expected struct {
	flat.Expr
	holds int
}

func isInt(n int64) bool { return math.MinInt32 < n && n <= math.MaxInt32 }

// isNarrow reports whether C computes with an Int in 32 bits.
func isNarrow(e flat.Expr) bool {
	switch e := e.(type) {
	case *flat.Const:
		return e.T == flat.Int && isInt(e.N)
	case *flat.Load:
		return e.Var.Storage == flat.U8 || e.Var.Storage == flat.I32
	case *flat.Peek:
		return e.Storage == flat.U8 || e.Storage == flat.I32
	}
	return false
}

func (d *dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	d.floats = d.floats || e.Type() == flat.Float
	switch e := e.(type) {
	case widened:
		return cast("int64_t").Apply(p.Expr(e.Expr)), true
	case expected:
		return printer.Atom.Code("formc_expect($1, $2)", p.Expr(e.Expr), e.holds), true
	case *flat.Const:
		return printer.Code{Text: Integer(e.N), Level: printer.Prefixed}, e.T == flat.Int && !isInt(e.N)
	case *flat.Same:
		return printer.Comparison.Code("memcmp($1, $2, $3) == 0", span(p, e.X), span(p, e.Y), size(p, e.Count, flat.U8)), true
	case *flat.Unary:
		if e.Op == flat.Neg && isNarrow(e.X) {
			return p.Expr(&flat.Unary{Op: e.Op, X: widened{e.X}}), true
		}
	case *flat.Binary:
		return binary(p, e)
	}
	return printer.Code{}, false
}

func binary(p *printer.Printer, e *flat.Binary) (printer.Code, bool) {
	switch {
	case (e.Op == flat.Div || e.Op == flat.Rem) && e.Hint.Natural():
		return printer.Atom.Code(naturals[e.Op], p.Expr(e.X), p.Expr(e.Y)), true
	case isNarrow(e.X) && (e.Op == flat.ShiftRight || e.Op <= flat.Rem && isNarrow(e.Y)):
		return p.Expr(&flat.Binary{Op: e.Op, X: widened{e.X}, Y: e.Y}), true
	}
	return printer.Code{}, false
}

func (*dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bytes := func(at flat.Expr) string { return span(p, flat.Span{Var: p.Program.Bytes, Offset: at}) }
	switch s := s.(type) {
	case *flat.If:
		if _, fails := s.Then[len(s.Then)-1].(*flat.Fail); fails || s.Unwinds || s.Odds == flat.Unlikely {
			s.Cond = expected{s.Cond, 0}
		} else if s.Odds == flat.Likely {
			s.Cond = expected{s.Cond, 1}
		}
		return false
	case *flat.Poke:
		p.Statement("formc_poke_$1($2, $3)", suffixes[s.Storage], bytes(s.At), p.Stored(s.Storage, s.Value))
	case *flat.Copy:
		p.Statement("memmove($1, $2, $3)", span(p, s.To), span(p, s.From), size(p, s.Count, s.To.Var.Storage))
	case *flat.Fill:
		p.Statement("formc_fill_$1($2, $3, $4)", suffixes[s.To.Var.Storage], span(p, s.To), p.Expr(s.Count), p.Stored(s.To.Var.Storage, s.Value))
	case *flat.Pack:
		p.Statement("memcpy($1, $2, $3)", bytes(s.At), span(p, s.From), size(p, s.Count, s.From.Var.Storage))
	case *flat.Unpack:
		p.Statement("memcpy($1, $2, $3)", span(p, s.To), bytes(s.At), size(p, s.Count, s.To.Var.Storage))
	default:
		return false
	}
	return true
}

// span spells a pointer, which may be to just behind the column.
func span(p *printer.Printer, s flat.Span) string {
	if n, constant := flat.Constant(s.Offset); constant && n == 0 {
		return p.Var(s.Var)
	}
	return p.Var(s.Var) + " + " + p.Expr(s.Offset).At(printer.Product)
}

// size spells the bytes of count elements.
func size(p *printer.Printer, count flat.Expr, storage flat.Storage) string {
	bytes := flat.Apply(flat.Mul, count, flat.Number(storage.Size()))
	if n, constant := flat.Constant(bytes); constant && n >= 0 {
		return Integer(n)
	}
	return cast("size_t").Apply(p.Expr(bytes)).Text
}
