package godot

import (
	_ "embed"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// reserved holds the keywords, the built-in functions and the members of an object, of both versions.
//
//go:embed reserved.txt
var reserved string

// The syntax is what Godot 3.2 and Godot 4 both read, with one meaning. Every variable has its type
// written, which lets Godot 4 choose faster instructions. An inferred one can be an error there.
var syntax = printer.Syntax{
	Reserved: reserved + " give give_part give_snapshot take digest", Style: names.Snake, Unused: "_$1_",
	Indent: "\t", Comment: "  # $1",

	Types: map[flat.Type]string{flat.Void: "void", flat.Bool: "bool", flat.Int: "int", flat.Word: "int", flat.Float: "float"},
	False: "false", True: "true", WideInts: true,

	Func: "func $1($2) -> $3:", Proc: "func $1($2) -> $3:", Param: "$1: $2", Call: "$1($2)",

	Let: "var $1: $2 = $3", LetMutable: "var $1: $2 = $3",
	If: "if $1:", ElseIf: "elif $1:", Else: "else:",
	ForZero: "for $1 in $2:", Loop: "while true:", Empty: "pass", // see countFromZero

	Var: "$1",
	Peeks: map[flat.Storage]printer.Operator{
		flat.U8: printer.Call("_byte($1, $2)"), flat.I32: printer.Call("_peek_i32($2)"), flat.I64: printer.Call("_peek_i64($2)"),
		flat.U32: printer.Call("_peek_u32($2)"), flat.F64: printer.Call("_peek_f64($2)"),
	},

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.And: printer.Infix("and", printer.And), flat.Or: printer.Infix("or", printer.Or),
		flat.Not: {Pattern: "not $1", Result: printer.Negation, X: printer.Atom},
		// Godot 3 declares these three to give a float, though they do not.
		flat.Min: printer.Call("int(min($1, $2))"), flat.Max: printer.Call("int(max($1, $2))"), flat.Abs: printer.Call("int(abs($1))"),
		flat.MulFixed: printer.Call("_mul_fixed($1, $2)"), flat.DivFixed: printer.Call("_div_fixed($1, $2)"),
		flat.Sqrt: printer.Call("_isqrt($1)"), flat.ShiftRight: printer.Call("_shift_right($1, $2)"),
		flat.ToWord:   {Pattern: "$1 & 0xFFFFFFFF", Result: printer.Bits, X: printer.Prefixed},
		flat.Signed:   {Pattern: "($1 ^ 0x80000000) - 0x80000000", Result: printer.Sum, X: printer.Prefixed},
		flat.Unsigned: {}, flat.FromBool: printer.Call("int($1)"), flat.ToInt: printer.Call("int($1)"),
		// Godot 3's float(x) keeps 32 bits.
		flat.ToFloat: {Pattern: "$1 + 0.0", Result: printer.Sum, X: printer.Sum},
	}),
	Floats: map[flat.Op]printer.Operator{
		flat.Min: printer.Call("_least($1, $2)"), flat.Max: printer.Call("_greatest($1, $2)"),
		flat.Abs: printer.Call("abs($1)"), flat.Sqrt: printer.Call("sqrt($1)"),
	},
	Words: map[flat.Op]printer.Operator{
		flat.Add: printer.Masked("+", printer.Sum), flat.Sub: printer.Masked("-", printer.Sum),
		flat.Mul: printer.Masked("*", printer.Product), flat.ShiftLeft: printer.Masked("<<", printer.Bits),
		flat.ShiftRight: printer.Infix(">>", printer.Bits), flat.RotateLeft: printer.Call("_rotate_left($1, $2)"),
	},
}

// plainDivFixed needs no call, for operands that are known to be harmless.
var plainDivFixed = printer.Operator{Pattern: "$1 * 65536 / $2", Result: printer.Product, X: printer.Product, Y: printer.Prefixed}

// puts and gets are the methods of a StreamPeerBuffer for each storage.
var (
	puts = [...]string{
		flat.Flag: "put_u8(int($1))", flat.U8: "put_u8($1)", flat.I32: "put_32($1)",
		flat.I64: "put_64($1)", flat.U32: "put_u32($1)", flat.F64: "put_double($1)",
	}
	gets = [...]string{flat.Flag: "get_u8() != 0", flat.I32: "get_32()", flat.I64: "get_64()", flat.U32: "get_u32()", flat.F64: "get_double()"}
)

// isBuffer reports whether a variable is a StreamPeerBuffer.
func isBuffer(v *flat.Var) bool { return v.Storage == flat.U8 && v.Len > 0 }

type dialect struct{}

func (dialect) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case *flat.Const:
		if e.T == flat.Float {
			return floatLiteral(e.N), true
		}
	case *flat.Load:
		if isBuffer(e.Var) {
			return printer.Atom.Code("_byte($1, $2)", p.Var(e.Var), p.Expr(e.Index)), true
		}
	case *flat.Same:
		count := p.Expr(e.Count)
		return printer.Comparison.Code("_slice($1, $3) == _slice($2, $3)", p.Span(e.X), p.Span(e.Y), count), true
	case *flat.Binary:
		divisor, known := flat.Constant(e.Y)
		if e.Op == flat.DivFixed && (known && divisor > 0 || e.Hint.Natural() || e.Hint.Narrow()) {
			return plainDivFixed.Apply(p.Expr(e.X), p.Expr(e.Y)), true
		}
	}
	return printer.Code{}, false
}

func (d dialect) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bytes := p.Program.Bytes
	switch s := s.(type) {
	case *flat.Poke:
		put(p, flat.Span{Var: bytes, Offset: s.At}, s.Storage, s.Value)
	case *flat.Store:
		if !isBuffer(s.Var) {
			return false
		}
		put(p, flat.Span{Var: s.Var, Offset: s.Index}, flat.U8, s.Value)
	case *flat.Copy:
		helper := "_copy"
		if isBuffer(s.To.Var) {
			helper = "_copy_bytes"
		}
		p.Line("$1($2, $3, $4)", helper, p.Span(s.To), p.Span(s.From), p.Expr(s.Count))
	case *flat.Fill:
		if !isBuffer(s.To.Var) {
			each(p, s.To, s.Count, "$1 = $2", p.Expr(s.Value))
			break
		}
		p.Line("$1.seek($2)", p.Var(s.To.Var), p.Expr(s.To.Offset))
		p.Line("for _$1_ in $2:\n\t$3.put_u8($4)", p.Temporary("i"), p.Expr(s.Count), p.Var(s.To.Var), p.Expr(s.Value))
	case *flat.Pack:
		if isBuffer(s.From.Var) {
			return d.Stmt(p, &flat.Copy{To: flat.Span{Var: bytes, Offset: s.At}, From: s.From, Count: s.Count})
		}
		p.Line("bytes.seek($1)", p.Expr(s.At))
		each(p, s.From, s.Count, "bytes."+puts[s.From.Var.Storage])
	case *flat.Unpack:
		if isBuffer(s.To.Var) {
			return d.Stmt(p, &flat.Copy{To: s.To, From: flat.Span{Var: bytes, Offset: s.At}, Count: s.Count})
		}
		p.Line("bytes.seek($1)", p.Expr(s.At))
		each(p, s.To, s.Count, "$1 = bytes."+gets[s.To.Var.Storage])
	default:
		return false
	}
	return true
}

// each prints a loop over a span around a statement, in which $1 is the element.
func each(p *printer.Printer, s flat.Span, count flat.Expr, statement string, args ...any) {
	counter := p.Temporary("i")
	index := counter
	if offset, known := flat.Constant(s.Offset); !known || offset != 0 {
		index = p.Expr(s.Offset).Text + " + " + counter
	}
	p.Line("for $1 in $2:", counter, p.Expr(count))
	p.Line("\t"+statement, append([]any{p.Var(s.Var) + "[" + index + "]"}, args...)...)
}

// put works the value out first if that could move the buffer's cursor.
func put(p *printer.Printer, to flat.Span, storage flat.Storage, value flat.Expr) {
	text := p.Expr(value).Text
	if readsBuffer(value) {
		name := p.Temporary("value")
		p.Line(syntax.Let, name, syntax.Types[value.Type()], text)
		text = name
	}
	p.Line("$1.seek($2)", p.Var(to.Var), p.Expr(to.Offset))
	p.Line("$2."+puts[storage], text, p.Var(to.Var))
}

func readsBuffer(value flat.Expr) (reads bool) {
	flat.EachExpr(value, func(e flat.Expr) {
		switch e := e.(type) {
		case *flat.Peek, *flat.Same:
			reads = true
		case *flat.Load:
			reads = reads || isBuffer(e.Var)
		}
	})
	return reads
}
