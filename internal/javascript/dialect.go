package javascript

import (
	"strconv"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// reserved holds the words of every edition of the language, and what a core's factory names.
const reserved = `abstract arguments await boolean break byte case catch char class const continue debugger default delete do
	double else enum eval export extends false final finally float for function goto if implements import in instanceof int
	interface let long native new null package private protected public return short static super switch synchronized this
	throw throws transient true try typeof undefined var void volatile while with yield async of get set from as engine`

// dialect holds a Word as a signed number, which engines keep unboxed. An Int
// may be -0, which indexes, compares and pokes as 0 does. A scalar Flag is a
// boolean, and a column holds numbers.
type dialect struct{}

func wrapping(symbol string) printer.Operator {
	return printer.Operator{Pattern: "($1 " + symbol + " $2) | 0", Result: printer.Bits, X: printer.Sum, Y: printer.Product}
}

// narrowQuotient is one that fits 32 bits, which engines then compute as integers.
var narrowQuotient = printer.Operator{Pattern: "($1 / $2) | 0", Result: printer.Bits, X: printer.Product, Y: printer.Cast}

func unsigned(symbol string) printer.Operator {
	return printer.Operator{Pattern: "$1 >>> 0 " + symbol + " $2 >>> 0", Result: printer.Comparison, X: printer.Cast, Y: printer.Cast}
}

func bits(pattern string) printer.Operator {
	return printer.Operator{Pattern: pattern, Result: printer.Bits, X: printer.Cast, Y: printer.Cast}
}

// syntaxOf gives the syntax in which math stands before abs, imul and trunc.
func syntaxOf(math string) *printer.Syntax {
	return &printer.Syntax{
		Reserved: reserved, Style: names.Camel,
		Indent: "  ", Semicolon: ";", Comment: " // $1",
		False: "false", True: "true",
		Func: "function $1($2) {", Proc: "function $1($2) {", Call: "$1($2)",
		Param: "$1", Let: "var $1 = $3", LetMutable: "var $1 = $3", Var: "$1",
		If: "if ($1) {", ElseIf: "} else if ($1) {", Else: "} else {", End: "}",
		For: "for (var $1 = $2; $1 < $3; $1++) {", Loop: "for (;;) {",
		Peeks: map[flat.Storage]printer.Operator{
			flat.U8: printer.Call("$1[$2]"), flat.I64: printer.Call("_peek64(_view, $2)"),
			flat.I32: printer.Call("_view.getInt32($2, true)"), flat.U32: printer.Call("_view.getInt32($2, true)"),
			flat.F64: printer.Call("_view.getFloat64($2, true)"),
		},
		Pokes: map[flat.Storage]string{
			flat.U8: "$1[$2] = $3", flat.I64: "_poke64(_view, $2, $3)",
			flat.I32: "_view.setInt32($2, $3, true)", flat.U32: "_view.setInt32($2, $3, true)",
			flat.F64: "_view.setFloat64($2, $3, true)",
		},
		Loads: map[flat.Storage]printer.Operator{flat.Flag: {Pattern: "$1 !== 0", Result: printer.Comparison}},
		Operators: printer.Operators(map[flat.Op]printer.Operator{
			flat.Div:        {Pattern: math + "trunc($1 / $2)", Result: printer.Atom, X: printer.Product, Y: printer.Cast},
			flat.ShiftRight: {Pattern: "Math.floor($1 / _POWERS[$2])", Result: printer.Atom, X: printer.Product},
			flat.Min:        printer.Call("Math.min($1, $2)"), flat.Max: printer.Call("Math.max($1, $2)"), flat.Abs: printer.Call(math + "abs($1)"),
			flat.MulFixed: printer.Call("_mulFixed($1, $2)"), flat.DivFixed: printer.Call("_divFixed($1, $2)"), flat.Sqrt: printer.Call("_sqrt($1)"),
			flat.Equal: printer.Infix("===", printer.Comparison), flat.NotEqual: printer.Infix("!==", printer.Comparison),
			flat.Neg:    {Pattern: "0 - $1", Result: printer.Sum, X: printer.Product},
			flat.ToWord: bits("$1 | 0"), flat.Signed: {}, flat.Unsigned: bits("$1 >>> 0"),
			flat.FromBool: {Pattern: "$1 ? 1 : 0", Result: printer.Choice, X: printer.Or},
			flat.ToFloat:  {Pattern: "$1 + 0", Result: printer.Sum, X: printer.Sum}, // which turns -0 into 0
			flat.ToInt:    printer.Call(math + "trunc($1)"),
		}),
		Floats: map[flat.Op]printer.Operator{flat.Div: printer.Infix("/", printer.Product), flat.Sqrt: printer.Call("Math.sqrt($1)")},
		Words: map[flat.Op]printer.Operator{
			flat.Add: wrapping("+"), flat.Sub: wrapping("-"), flat.Mul: printer.Call(math + "imul($1, $2)"),
			flat.ShiftRight: bits("($1 >>> $2) | 0"), flat.RotateLeft: printer.Call("_rotate($1, $2)"),
			flat.Less: unsigned("<"), flat.LessEqual: unsigned("<="), flat.Greater: unsigned(">"), flat.GreaterEqual: unsigned(">="),
		},
	}
}

func (dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case *flat.Const:
		if e.T == flat.Word {
			return p.Expr(flat.Number(int(int32(e.N)))), true
		}
	case *flat.Load:
		if e.Index == nil {
			return printer.Code{Text: p.Var(e.Var), Level: printer.Atom}, true
		}
	case *flat.Same:
		return printer.Atom.Code("_same($1, $2, $3)", p.Span(e.X), p.Span(e.Y), p.Expr(e.Count)), true
	case *flat.Binary:
		if e.Op == flat.Div && e.Hint.Narrow() && e.Hint.Y.Min > 0 {
			return narrowQuotient.Apply(p.Expr(e.X), p.Expr(e.Y)), true
		}
		if n, constant := flat.Constant(e.Y); constant && e.Op == flat.ShiftRight && e.Type() == flat.Int {
			text := "Math.floor(" + p.Expr(e.X).At(printer.Product) + " / " + strconv.FormatInt(1<<(n&63), 10) + ")"
			return printer.Code{Text: text, Level: printer.Atom}, true
		}
	}
	return printer.Code{}, false
}

func (dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	switch s := s.(type) {
	case *flat.Store:
		if s.Index == nil || s.Var.Storage != flat.Flag {
			return false
		}
		p.Statement("$1[$2] = $3", p.Var(s.Var), p.Expr(s.Index), p.Expr(flat.ApplyUnary(flat.FromBool, s.Value)))
	case *flat.Copy:
		p.Statement("_copy($1, $2, $3)", p.Span(s.To), p.Span(s.From), p.Expr(s.Count))
	case *flat.Fill:
		p.Statement("_fill($1, $2, $3)", p.Span(s.To), p.Expr(s.Count), element(s.To.Var, s.Value.N))
	case *flat.Pack:
		move, bytes := transfer(p, "_pack", s.From.Var)
		p.Statement("$1($2, $3, $4, $5)", move, bytes, p.Expr(s.At), p.Span(s.From), p.Expr(s.Count))
	case *flat.Unpack:
		move, bytes := transfer(p, "_unpack", s.To.Var)
		p.Statement("$1($2, $3, $4, $5)", move, p.Span(s.To), bytes, p.Expr(s.At), p.Expr(s.Count))
	default:
		return false
	}
	return true
}

// element spells a constant as a column takes it.
func element(column *flat.Var, n int64) string {
	if column.Storage == flat.F64 {
		return printer.Float(n)
	}
	return strconv.FormatInt(n, 10)
}

// transfer names the primitive that packs or unpacks a column, and the form in which it takes the bytes.
func transfer(p *printer.Printer, verb string, column *flat.Var) (primitive, bytes string) {
	if column.Storage == flat.F64 {
		return verb + "Floats", "_view"
	}
	if size := column.Storage.Size(); size > 1 {
		return verb + strconv.Itoa(8*size), "_view"
	}
	return "_copy", p.Var(p.Program.Bytes)
}
