package gocore

import (
	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// level is Go's precedence. The zero level marks an operator that is not infix.
type level int

const (
	or level = iota + 1
	and
	comparison
	sum
	product
	prefix
	atom
)

var infixes = map[flat.Op]struct {
	symbol string
	level  level
}{
	flat.Or: {"||", or}, flat.And: {"&&", and},
	flat.Equal: {"==", comparison}, flat.NotEqual: {"!=", comparison},
	flat.Less: {"<", comparison}, flat.LessEqual: {"<=", comparison},
	flat.Greater: {">", comparison}, flat.GreaterEqual: {">=", comparison},
	flat.Add: {"+", sum}, flat.Sub: {"-", sum}, flat.BitOr: {"|", sum}, flat.BitXor: {"^", sum},
	flat.Mul: {"*", product}, flat.Div: {"/", product}, flat.Rem: {"%", product},
	flat.BitAnd: {"&", product}, flat.ShiftLeft: {"<<", product}, flat.ShiftRight: {">>", product},
}

// calls are the operators that are spelled as a call or a conversion.
var calls = map[flat.Op]string{
	flat.Min: "min", flat.Max: "max", flat.MulFixed: "mulFixed", flat.DivFixed: "divFixed", flat.Abs: "abs",
	flat.Sqrt: "sqrt", flat.ToWord: "uint32", flat.Unsigned: "int64", flat.FromBool: "fromBool",
	flat.ToFloat: "toFloat", flat.ToInt: "int64",
}

// ofFloats are the functions of package math that take the place of calls.
var ofFloats = map[flat.Op]string{flat.Abs: "Abs", flat.Sqrt: "Sqrt"}

func (b *body) expr(e flat.Expr) jen.Code { return b.operand(e, or) }

func (b *body) exprs(all ...flat.Expr) []jen.Code {
	codes := make([]jen.Code, len(all))
	for i, e := range all {
		codes[i] = b.expr(e)
	}
	return codes
}

// operand prints an expression for a place that demands at least a level.
func (b *body) operand(e flat.Expr, least level) jen.Code {
	code, level := b.spell(e)
	if level < least {
		return jen.Parens(code)
	}
	return code
}

// typed prints an expression for a place where a bare constant would be an int.
func (b *body) typed(e flat.Expr) jen.Code {
	if c, ok := e.(*flat.Const); ok && c.T != flat.Bool {
		return jen.Id(typeNames[c.T]).Call(b.expr(c))
	}
	return b.expr(e)
}

func (b *body) spell(e flat.Expr) (jen.Code, level) {
	switch e := e.(type) {
	case *flat.Local:
		return b.local(e), atom
	case *flat.Const:
		return jen.Op(constant(e.T, e.N)), atom
	case *flat.Load:
		if isNarrow(e.Var.Storage) {
			return jen.Int64().Call(b.element(e.Var, e.Index)), atom
		}
		return b.element(e.Var, e.Index), atom
	case *flat.Peek:
		// Go is faster with a slice that it knows not to be empty.
		return jen.Id(peeks[e.Storage]).Call(b.span(flat.Span{Var: b.Program.Bytes, Offset: e.At}, flat.Number(e.Storage.Size()))), atom
	case *flat.Same:
		return jen.Id("same").Call(b.span(e.X, e.Count), b.span(e.Y, e.Count)), atom
	case *flat.Outside:
		if isIntCheck(e) {
			return b.binary(intCheck(flat.NotEqual, e))
		}
		return b.logical(flat.Or, e)
	case *flat.Unary:
		return b.unary(e)
	}
	return b.binary(e.(*flat.Binary))
}

func isIntCheck(e *flat.Outside) bool { return e.Min == ir.MinInt && e.Max == ir.MaxInt }

// intCheck compares a number with its low half, which takes Go the fewest instructions.
func intCheck(op flat.Op, e *flat.Outside) *flat.Binary {
	return &flat.Binary{Op: op, X: e.X, Y: flat.ApplyUnary(flat.Signed, flat.ApplyUnary(flat.ToWord, e.X))}
}

func (b *body) unary(e *flat.Unary) (jen.Code, level) {
	switch e.Op {
	case flat.Neg:
		return jen.Op("-").Add(b.operand(e.X, atom)), prefix
	case flat.Not:
		if check, ok := e.X.(*flat.Outside); ok && isIntCheck(check) {
			return b.binary(intCheck(flat.Equal, check))
		}
		return jen.Op("!").Add(b.operand(e.X, atom)), prefix
	case flat.Signed:
		if word, ok := e.X.(*flat.Unary); ok && word.Op == flat.ToWord {
			return jen.Int64().Call(jen.Int32().Call(b.expr(word.X))), atom
		}
		return jen.Int64().Call(jen.Int32().Call(b.expr(e.X))), atom
	}
	if e.Type() == flat.Float && ofFloats[e.Op] != "" {
		return jen.Qual("math", ofFloats[e.Op]).Call(b.expr(e.X)), atom
	}
	return jen.Id(calls[e.Op]).Call(b.expr(e.X)), atom
}

func (b *body) binary(e *flat.Binary) (jen.Code, level) {
	infix := infixes[e.Op]
	_, constantFirst := flat.Constant(e.X)
	var x jen.Code
	switch {
	case e.Op == flat.And, e.Op == flat.Or:
		return b.logical(e.Op, e)
	case e.Op == flat.RotateLeft:
		return jen.Qual("math/bits", "RotateLeft32").Call(b.exprs(e.X, e.Y)...), atom
	case e.Op == flat.MulFixed && e.Hint.ProductFits():
		return b.binary(e.PlainProduct())
	case (e.Op == flat.Div || e.Op == flat.Rem) && e.Hint.Natural() && !constantFirst:
		return jen.Int64().Call(jen.Uint64().Call(b.expr(e.X)).Op(infix.symbol).Uint64().Call(b.expr(e.Y))), atom
	case infix.level == 0:
		return jen.Id(calls[e.Op]).Call(b.exprs(e.X, e.Y)...), atom
	case constantFirst && (e.Op == flat.ShiftLeft || e.Op == flat.ShiftRight):
		x = b.typed(e.X)
	case infix.level == comparison:
		x = b.operand(e.X, sum)
	default:
		x = b.operand(e.X, infix.level)
	}
	code := jen.Add(x).Op(infix.symbol).Add(b.operand(e.Y, infix.level+1))
	if mayFuse(e) {
		return jen.Float64().Call(code), atom
	}
	return code, infix.level
}

// mayFuse reports whether Go could fuse e with a later sum, even in another
// statement, and so round only once, unless a conversion forbids it. A division
// by a power of two becomes a product first.
func mayFuse(e *flat.Binary) bool {
	return e.Type() == flat.Float && (e.Op == flat.Mul || e.Op == flat.Div)
}

func (b *body) variable(v *flat.Var) *jen.Statement {
	if v.Table != nil {
		return jen.Id(b.vars[v])
	}
	if b.onLane && b.lanes.Private[v] {
		return jen.Id("l").Dot(b.vars[v])
	}
	return jen.Id("c").Dot(b.vars[v])
}

func (b *body) element(v *flat.Var, index flat.Expr) *jen.Statement {
	if index == nil {
		return b.variable(v)
	}
	return b.variable(v).Index(b.expr(index))
}

// isNarrow reports whether loads and stores need a conversion.
func isNarrow(s flat.Storage) bool { return s == flat.U8 || s == flat.I32 }
