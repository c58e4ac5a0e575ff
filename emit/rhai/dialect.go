package rhai

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// keywords are the words that Rhai uses or reserves.
const keywords = `Fn as async await break call case catch const continue curry debug default do else eval exit export false fn for
	global go goto if import in is is_def_fn is_def_var is_shared let loop match module new nil null package print private
	protected public return shared spawn static super switch sync this thread throw true try type_of until use var void while with yield`

// A function sees nothing but its arguments, which are copies, and `this`. So all memory, the tables too,
// is in one map, and each function is its method. The underscore keeps them from hiding Rhai's own.
var syntax = printer.Syntax{
	Reserved: keywords, Style: names.Snake,
	Indent: indent, Semicolon: ";", Comment: " // $1",
	False: "false", True: "true", WideInts: true,

	Func: "private fn _$1($2) {", Proc: "private fn _$1($2) {", Param: "$1", Call: "this._$1($2)", TailValue: true,

	Let: "let $1 = $3", LetMutable: "let $1 = $3",
	If: "if $1 {", ElseIf: "} else if $1 {", Else: "} else {", End: "}",
	For: "for $1 in $2..$3 {", Loop: "loop {",

	Var: "this.$1", Table: "this.$1",
	Peeks: map[flat.Storage]printer.Operator{
		flat.U8: printer.Call("$1[$2]"), flat.U32: printer.Call("$1.parse_le_int($2, 4)"),
		flat.I32: {Pattern: "($1.parse_le_int($2, 4) ^ 0x80000000) - 0x80000000", Result: printer.Sum},
		flat.I64: printer.Call("$1.parse_le_int($2, 8)"), flat.F64: printer.Call("$1.parse_le_float($2, 8)"),
	},
	Pokes: map[flat.Storage]string{
		flat.U8: "$1[$2] = $3", flat.I32: "$1.write_le($2, 4, $3)", flat.U32: "$1.write_le($2, 4, $3)",
		flat.I64: "$1.write_le($2, 8, $3)", flat.F64: "$1.write_le($2, 8, $3)",
	},

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.Min: printer.Call("min($1, $2)"), flat.Max: printer.Call("max($1, $2)"), flat.Abs: printer.Call("abs($1)"),
		flat.MulFixed: printer.Call("mul_fixed($1, $2)"), flat.DivFixed: printer.Call("div_fixed($1, $2)"), flat.Sqrt: printer.Call("root($1)"),
		flat.ToWord:   {Pattern: "$1 & 0xffffffff", Result: printer.Bits, X: printer.Cast},
		flat.Signed:   {Pattern: "($1 ^ 0x80000000) - 0x80000000", Result: printer.Sum, X: printer.Cast},
		flat.Unsigned: {},
		flat.FromBool: {Pattern: "if $1 { 1 } else { 0 }", Result: printer.Choice, X: printer.Or},
		flat.ToFloat:  printer.Call("to_float($1)"), flat.ToInt: printer.Call("to_int($1)"),
	}),
	Floats: floatOperators(),
	Words: map[flat.Op]printer.Operator{
		flat.Add: wrapping("+", printer.Sum), flat.Sub: wrapping("-", printer.Sum), flat.ShiftLeft: wrapping("<<", printer.Bits),
		flat.RotateLeft: printer.Call("rotate($1, $2)"),
	},
}

func wrapping(symbol string, level printer.Level) printer.Operator {
	o := printer.Infix(symbol, level)
	return printer.Operator{Pattern: "(" + o.Pattern + ") & 0xffffffff", Result: printer.Bits, X: o.X, Y: o.Y}
}

var comparisons = map[flat.Op]string{
	flat.Equal: "==", flat.NotEqual: "!=", flat.Less: "<", flat.LessEqual: "<=", flat.Greater: ">", flat.GreaterEqual: ">=",
}

func floatOperators() map[flat.Op]printer.Operator {
	operators := map[flat.Op]printer.Operator{flat.Sqrt: printer.Call("sqrt($1)")}
	for op, symbol := range comparisons {
		operators[op] = printer.Operator{Pattern: "compare($1, $2) " + symbol + " 0", Result: printer.Comparison}
	}
	return operators
}

// finiteComparison compares floats exactly, if one of them is finite, and with no call of a script's function.
func finiteComparison(op flat.Op) printer.Operator {
	return printer.Operator{Pattern: "sign($1 - $2) " + comparisons[op] + " 0", Result: printer.Comparison, X: printer.Sum, Y: printer.Product}
}

var narrowQuotient = printer.Operator{Pattern: "$1 * 65536 / $2", Result: printer.Product, X: printer.Product, Y: printer.Cast}

// dialect holds a Word as an integer from 0 to 2^32 - 1. A U8 column is a blob, and any other an array.
type dialect struct{}

func (dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case *flat.Same:
		return printer.Code{Text: extract(p, e.X, e.Count) + " == " + extract(p, e.Y, e.Count), Level: printer.Comparison}, true
	case *flat.Binary:
		_, constant := e.Y.(*flat.Const)
		switch {
		case e.Op == flat.Mul && e.Type() == flat.Word:
			// With one factor signed, the product fits 64 bits.
			return wrapping("*", printer.Product).Apply(p.Expr(e.X), p.Expr(flat.ApplyUnary(flat.Signed, e.Y))), true
		case e.Op == flat.DivFixed && e.Hint != nil && (e.Hint.X.Min > ir.MinFixed || e.Hint.Y.Min >= 0):
			return narrowQuotient.Apply(p.Expr(e.X), p.Expr(e.Y)), true
		case e.Op.IsComparison() && e.X.Type() == flat.Float && constant:
			return finiteComparison(e.Op).Apply(p.Expr(e.X), p.Expr(e.Y)), true
		}
	}
	return printer.Code{}, false
}

func (dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	switch s := s.(type) {
	case *flat.Copy:
		splice(p, s.To, s.Count, extract(p, s.From, s.Count))
	case *flat.Fill:
		splice(p, s.To, s.Count, column(s.To.Var.Storage, p.Expr(s.Count), p.Expr(s.Value)))
	case *flat.Pack:
		pack(p, s)
	case *flat.Unpack:
		unpack(p, s)
	default:
		return false
	}
	return true
}

func extract(p *printer.Printer, from flat.Span, count flat.Expr) string {
	return printer.Format("$1.extract($2, $3)", p.Var(from.Var), p.Expr(from.Offset), p.Expr(count))
}

func splice(p *printer.Printer, to flat.Span, count flat.Expr, items string) {
	p.Statement("$1.splice($2, $3, $4)", p.Var(to.Var), p.Expr(to.Offset), p.Expr(count), items)
}

// column spells a column that holds one value.
func column(storage flat.Storage, count, value any) string {
	if storage == flat.U8 {
		return printer.Format("blob($1, $2)", count, value)
	}
	return printer.Format("repeated($1, $2)", count, value)
}

func pack(p *printer.Printer, s *flat.Pack) {
	bytes, items := p.Program.Bytes, extract(p, s.From, s.Count)
	switch storage := s.From.Var.Storage; storage {
	case flat.U8:
		splice(p, flat.Span{Var: bytes, Offset: s.At}, s.Count, items)
	case flat.Flag:
		p.Statement("$1.pack_flags($2, $3)", p.Var(bytes), p.Expr(s.At), items)
	default:
		p.Statement("$1.pack($2, $3, $4)", p.Var(bytes), p.Expr(s.At), storage.Size(), items)
	}
}

func unpack(p *printer.Printer, s *flat.Unpack) {
	storage, i := s.To.Var.Storage, &flat.Local{Name: "i", T: flat.Int}
	at := flat.Apply(flat.Add, s.At, flat.Apply(flat.Mul, i, flat.Number(storage.Size())))
	var value flat.Expr = &flat.Peek{Storage: storage, At: at}
	if storage == flat.Flag {
		value = flat.Apply(flat.NotEqual, &flat.Peek{Storage: flat.U8, At: at}, flat.Number(0))
	}
	p.Line(syntax.For, p.Declare(i), 0, p.Expr(s.Count))
	p.Block([]flat.Stmt{&flat.Store{Var: s.To.Var, Index: flat.Apply(flat.Add, s.To.Offset, i), Value: value}})
	p.Line(syntax.End)
}
