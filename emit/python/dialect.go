package python

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// builtins are the names that the rules and the classes' annotations use.
const builtins = "self abs bool bytearray dict float int list property range str tuple l I O SITES STRINGS"

var syntax = printer.Syntax{
	Reserved: keywords + " " + builtins, Style: names.Snake,
	Indent: "    ", Comment: "  # $1",

	Types: map[flat.Type]string{flat.Void: "None", flat.Bool: "bool", flat.Int: "int", flat.Word: "int", flat.Float: "float"},
	False: "False", True: "True",

	Func: "def $1($2) -> $3:", Proc: "def $1($2) -> $3:", Param: "$1: $2", Receiver: "self", Call: "self.$1($2)",

	Let: "$1 = $3", LetMutable: "$1 = $3",
	If: "if $1:", ElseIf: "elif $1:", Else: "else:",
	For: "for $1 in range($2, $3):", ForZero: "for $1 in range($2):", Loop: "while True:", Empty: "pass",

	Var: "self.$1",
	Peeks: map[flat.Storage]printer.Operator{
		flat.U8: printer.Call("$1[$2]"), flat.I32: printer.Call("_p.peek_i32($1, $2)[0]"),
		flat.I64: printer.Call("_p.peek_i64($1, $2)[0]"), flat.U32: printer.Call("_p.peek_u32($1, $2)[0]"),
		flat.F64: printer.Call("_p.peek_f64($1, $2)[0]"),
	},
	Pokes: map[flat.Storage]string{
		flat.U8: "$1[$2] = $3", flat.I32: "_p.poke_i32($1, $2, $3)",
		flat.I64: "_p.poke_i64($1, $2, $3)", flat.U32: "_p.poke_u32($1, $2, $3)",
		flat.F64: "_p.poke_f64($1, $2, $3)",
	},

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.Div: {}, flat.Rem: {}, // see division
		flat.And: printer.Infix("and", printer.And), flat.Or: printer.Infix("or", printer.Or),
		flat.Not: printer.Prefix("not ", printer.Negation),
		flat.Abs: printer.Call("abs($1)"), flat.Sqrt: printer.Call("_p.isqrt($1)"),
		flat.ToWord:   {Pattern: "$1 & 0xFFFFFFFF", Result: printer.Bits, X: printer.Prefixed},
		flat.Signed:   {Pattern: "($1 ^ 0x80000000) - 0x80000000", Result: printer.Sum, X: printer.Prefixed},
		flat.Unsigned: {},
		flat.FromBool: {Pattern: "1 if $1 else 0", Result: printer.Choice, X: printer.Or},
		flat.ToFloat:  printer.Call("float($1)"), flat.ToInt: printer.Call("int($1)"),
	}),
	Floats: map[flat.Op]printer.Operator{flat.Div: printer.Infix("/", printer.Product), flat.Sqrt: printer.Call("_p.sqrt($1)")},
	Words: map[flat.Op]printer.Operator{
		flat.Add: printer.Masked("+", printer.Sum), flat.Sub: printer.Masked("-", printer.Sum),
		flat.Mul: printer.Masked("*", printer.Product), flat.ShiftLeft: printer.Masked("<<", printer.Bits),
	},
}

// structCodes are the storages as the struct module has them.
var structCodes = [...]string{flat.Flag: "?", flat.U8: "B", flat.I32: "i", flat.I64: "q", flat.U32: "I", flat.F64: "d"}

// dialect spells in place what would else be a call, which costs more than the operation.
type dialect struct{}

func (dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case *flat.Outside:
		return printer.Code{Text: "not " + inside(p, e), Level: printer.Negation}, true
	case *flat.Unary:
		if outside, ok := e.X.(*flat.Outside); ok && e.Op == flat.Not {
			return printer.Code{Text: inside(p, outside), Level: printer.Comparison}, true
		}
	case *flat.Same:
		return printer.Code{Text: slice(p, e.X, e.Count) + " == " + slice(p, e.Y, e.Count), Level: printer.Comparison}, true
	case *flat.Binary:
		switch e.Op {
		case flat.Min, flat.Max:
			x, y := shared(p, p.Expr(e.X), e.X), shared(p, p.Expr(e.Y), e.Y)
			comparison := map[flat.Op]string{flat.Min: "<", flat.Max: ">"}[e.Op]
			return printer.Choice.Code("$1 if $2 $3 $4 else $5", x.again, x.first, comparison, y.first, y.again), true
		case flat.Div, flat.Rem, flat.MulFixed, flat.DivFixed:
			if e.Type() != flat.Float {
				return division(p, e), true
			}
		case flat.RotateLeft:
			x := shared(p, p.Expr(e.X), e.X)
			by, _ := flat.Constant(e.Y)
			return printer.Bits.Code("($1 << $2) & 0xFFFFFFFF | ($3 >> $4)", x.first, by, x.again, 32-by), true
		}
	}
	return printer.Code{}, false
}

func inside(p *printer.Printer, e *flat.Outside) string {
	return printer.Format("$1 <= $2 <= $3", e.Min, p.Expr(e.X), e.Max)
}

// operand is a value that is used several times, and evaluated once.
type operand struct{ first, again string }

// shared names the value of code, unless it is that of a constant or a local.
func shared(p *printer.Printer, code printer.Code, e flat.Expr) operand {
	switch e.(type) {
	case *flat.Const, *flat.Local:
		return operand{code.At(printer.Atom), code.At(printer.Atom)}
	}
	name := p.Temporary("v")
	return operand{printer.Format("($1 := $2)", name, code), name}
}

var naturals = map[flat.Op]printer.Operator{flat.Div: printer.Infix("//", printer.Product), flat.Rem: printer.Infix("%", printer.Product)}

// division rounds toward zero. Python rounds down, which is the same when the
// operands have one sign, so otherwise the dividend's is turned over and back.
func division(p *printer.Printer, e *flat.Binary) printer.Code {
	if o, plain := naturals[e.Op]; plain && e.Hint.Natural() {
		return o.Apply(p.Expr(e.X), p.Expr(e.Y))
	}
	var x, y operand
	symbol, divisor := "//", e.Y
	switch e.Op {
	case flat.MulFixed:
		x, symbol, divisor = shared(p, syntax.Operators[flat.Mul].Apply(p.Expr(e.X), p.Expr(e.Y)), nil), ">>", flat.Number(16)
	case flat.DivFixed:
		x = shared(p, syntax.Operators[flat.ShiftLeft].Apply(p.Expr(e.X), p.Expr(flat.Number(16))), nil)
	case flat.Rem:
		x, symbol = shared(p, p.Expr(e.X), e.X), "%"
	default:
		x = shared(p, p.Expr(e.X), e.X)
	}
	y = shared(p, p.Expr(divisor), divisor)
	sign := "(" + x.first + " ^ " + y.first + ")"
	if n, ok := flat.Constant(divisor); ok && n > 0 {
		sign = x.first
	}
	negated := "-" + x.again
	if n, ok := flat.Constant(e.X); ok && (e.Op == flat.Div || e.Op == flat.Rem) {
		negated = p.Expr(flat.Number(-n)).Text
	}
	return printer.Choice.Code("$1 $2 $3 if $4 >= 0 else -($5 $2 $3)", x.again, symbol, y.again, sign, negated)
}

func (dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bytes := p.Var(p.Program.Bytes)
	switch s := s.(type) {
	case *flat.Copy:
		p.Line("$1 = $2", slice(p, s.To, s.Count), slice(p, s.From, s.Count))
	case *flat.Fill:
		p.Line("$1 = $2", slice(p, s.To, s.Count), repeated(s.To.Var.Storage, p.Expr(s.Value).Text, p.Expr(s.Count)))
	case *flat.Pack:
		p.Line(`_p.pack("$1", $2, $3, $4)`, structCodes[s.From.Var.Storage], bytes, p.Expr(s.At), slice(p, s.From, s.Count))
	case *flat.Unpack:
		p.Line(`$1 = _p.unpack("$2", $3, $4, $5)`, slice(p, s.To, s.Count), structCodes[s.To.Var.Storage], bytes, p.Expr(s.At), p.Expr(s.Count))
	default:
		return false
	}
	return true
}

func slice(p *printer.Printer, span flat.Span, count flat.Expr) string {
	from, to := p.Range(span.Offset, count)
	return printer.Format("$1[$2:$3]", p.Var(span.Var), from, to)
}

// repeated spells a column that holds one value. Lists are read faster than arrays are.
func repeated(storage flat.Storage, value string, count any) string {
	if storage == flat.U8 {
		return printer.Format("bytearray([$1]) * $2", value, count)
	}
	return printer.Format("[$1] * $2", value, count)
}
