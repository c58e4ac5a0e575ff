package flat

import (
	"math"

	"github.com/formc/formc/ir"
)

// Expr is a *Local or one of the expression nodes. Nodes are never changed, and
// may be shared. Build them with [Apply] and its kin, which fold constants, so
// that no operator has only constant operands.
type Expr interface{ Type() Type }

type (
	// Const is a constant; a Bool is 0 or 1, a Word is not negative, and a Float is an ir.FloatN.
	Const struct {
		T Type
		N int64
	}

	// Load reads a scalar, with a nil Index, or an element of a column.
	Load struct {
		Var   *Var
		Index Expr
		Range *ir.Bounds // if not nil, a promise that this Int lies within it
	}

	// Peek reads a little-endian U8, I32, I64, U32 or F64 from Program.Bytes, at any
	// alignment. An I64 may have more than 53 bits, like a product.
	Peek struct {
		Storage Storage
		At      Expr
	}

	// Same tells whether two U8 columns agree for Count elements, which may be
	// none. Its operands may be printed twice.
	Same struct {
		X, Y  Span
		Count Expr
	}

	// Unary applies an operator from Neg on.
	Unary struct {
		Op Op
		X  Expr
	}

	// Binary applies an operator before Neg.
	Binary struct {
		Op   Op
		X, Y Expr
		Hint *Hint // nil, or for an Add, Div or Rem of Ints, a MulFixed or a DivFixed
	}

	// Outside is X < Min || X > Max, for an X that is a *Local and an Int.
	Outside struct {
		X        Expr
		Min, Max int64
	}
)

// Hint holds ranges within which a Binary's operands are known to lie, so that
// a target can choose a cheaper way to the same result.
type Hint struct{ X, Y ir.Bounds }

// Natural reports whether X is known to be at least 0, and Y at least 1.
func (h *Hint) Natural() bool { return h != nil && h.X.Min >= 0 && h.Y.Min > 0 }

// Narrow reports whether X is known to fit 32 bits, with its sign.
func (h *Hint) Narrow() bool { return h != nil && h.X.Min >= ir.MinInt && h.X.Max <= ir.MaxInt }

// ProductFits reports whether X*Y is known to fit an int64.
func (h *Hint) ProductFits() bool {
	if h == nil {
		return false
	}
	fits := func(x, y int64) bool { return x == 0 || x*y/x == y && (x != -1 || y != math.MinInt64) }
	return fits(h.X.Min, h.Y.Min) && fits(h.X.Min, h.Y.Max) && fits(h.X.Max, h.Y.Min) && fits(h.X.Max, h.Y.Max)
}

// PlainProduct gives a MulFixed as a product and a quotient, which are the same in 64 bits if [Hint.ProductFits].
func (e *Binary) PlainProduct() *Binary {
	return &Binary{Op: Div, X: &Binary{Op: Mul, X: e.X, Y: e.Y}, Y: Number(ir.One)}
}

// Op is an operator.
type Op uint8

// The operators. Both operands have one type, except that a shift's count is
// always an Int.
const (
	Add Op = iota // Ints, Words or Floats
	Sub
	// Mul of Ints is exact within 53 bits. A greater product still fits an
	// int64, and may be given as any value of its sign past 2^53 in size.
	Mul
	Div // Ints, toward zero; or Floats
	Rem // Ints, with the dividend's sign
	Min // Ints, or Floats that are not -0
	Max
	// MulFixed is X*Y/65536 and DivFixed X*65536/Y, toward zero, for operands
	// that a fixed can hold. A result that a fixed cannot hold may be given as any
	// int64 that it cannot hold.
	MulFixed
	DivFixed
	BitAnd // Words
	BitOr
	BitXor
	ShiftLeft  // a Word, by 0 to 31
	ShiftRight // a Word, by 0 to 31; or an Int, by 0 to 52, rounding down
	RotateLeft // a Word, by a constant from 1 to 31
	Equal      // any type
	NotEqual
	Less // Ints, Words or Floats
	LessEqual
	Greater
	GreaterEqual
	And // Y is evaluated only if X does not decide
	Or

	Neg // an Int
	Abs // an Int or a Float
	Not
	Sqrt     // an Int that is not negative, rounding down; or such a Float, rounding to nearest
	ToWord   // the low 32 bits of an Int
	Signed   // a Word as an Int, in two's complement
	Unsigned // a Word as an Int
	FromBool // 0 or 1
	ToFloat  // an Int, exactly; never -0
	ToInt    // a Float below 2^53 in size, toward zero
)

// IsComparison reports whether the operator is one of Equal to GreaterEqual.
func (op Op) IsComparison() bool { return Equal <= op && op <= GreaterEqual }

// Type implements Expr.
func (e *Local) Type() Type { return e.T }

// Type implements Expr.
func (e *Const) Type() Type { return e.T }

// Type implements Expr.
func (e *Load) Type() Type { return e.Var.Storage.Type() }

// Type implements Expr.
func (e *Peek) Type() Type { return e.Storage.Type() }

// Type implements Expr.
func (e *Same) Type() Type { return Bool }

// Type implements Expr.
func (e *Outside) Type() Type { return Bool }

// Type implements Expr.
func (e *Unary) Type() Type {
	switch e.Op {
	case Not:
		return Bool
	case ToWord:
		return Word
	case ToFloat:
		return Float
	case Abs, Sqrt:
		return e.X.Type()
	}
	return Int
}

// Type implements Expr.
func (e *Binary) Type() Type {
	switch {
	case e.Op >= Equal:
		return Bool
	case e.Op == ShiftLeft, e.Op == ShiftRight, e.Op == RotateLeft:
		return e.X.Type()
	}
	return e.Y.Type()
}
