package printer

import (
	"maps"

	"github.com/formc/formc/internal/flat"
)

// Level is how tightly an expression binds.
type Level uint8

// The levels, on which all dialects agree.
const (
	Choice Level = iota // a conditional expression; as a demand, anything
	Or
	And
	Negation // a not that is spelled as a word
	Bits     // languages rank these differently, so they never mix with other operators
	Comparison
	Sum
	Product
	Cast
	Prefixed
	Atom
)

// Code is a printed expression.
type Code struct {
	Text  string
	Level Level
}

// Code spells a [Format] pattern whose outermost operator has the level.
func (l Level) Code(pattern string, args ...any) Code { return Code{Format(pattern, args...), l} }

// String gives the text with no parentheses around it.
func (c Code) String() string { return c.Text }

// At gives the text for a place that demands at least a level.
func (c Code) At(level Level) string {
	if c.Level < level {
		return "(" + c.Text + ")"
	}
	return c.Text
}

// Operator spells an operation on one or two operands. The zero value gives its operand.
type Operator struct {
	Pattern  string // with $1 and $2
	Result   Level
	X, Y     Level  // what the places of $1 and $2 demand
	Compound string // the assignment that does the same, such as +=, if there is one
}

// Apply spells the operation.
func (o Operator) Apply(operands ...Code) Code {
	if o.Pattern == "" {
		return operands[0]
	}
	x, y := operands[0], operands[len(operands)-1]
	return Code{Format(o.Pattern, x.At(o.X), y.At(o.Y)), o.Result}
}

// Infix gives an operator that groups from the left, except that comparisons
// and operators on bits do not group at all. Arithmetic has a compound assignment.
func Infix(symbol string, level Level) Operator {
	o := Operator{Pattern: "$1 " + symbol + " $2", Result: level, X: level, Y: level + 1}
	switch level {
	case Comparison:
		o.X = Sum
	case Bits:
		o.X, o.Y, o.Compound = Cast, Cast, symbol+"="
	case Sum, Product:
		o.Compound = symbol + "="
	}
	return o
}

// Simple gives an [Infix] that has no compound assignment.
func Simple(symbol string, level Level) Operator {
	o := Infix(symbol, level)
	o.Compound = ""
	return o
}

// Masked gives an [Infix] on Words, for a language whose integers are wider.
func Masked(symbol string, level Level) Operator {
	o := Infix(symbol, level)
	return Operator{Pattern: "(" + o.Pattern + ") & 0xFFFFFFFF", Result: Bits, X: o.X, Y: o.Y}
}

// Prefix gives an operator that stands before its operand.
func Prefix(symbol string, level Level) Operator {
	return Operator{Pattern: symbol + "$1", Result: level, X: level + 1}
}

// Call gives an operator whose pattern, such as min($1, $2), encloses its operands.
func Call(pattern string) Operator { return Operator{Pattern: pattern, Result: Atom} }

// Operators gives those operators that C has, as C spells them, with a dialect's own on top.
func Operators(own map[flat.Op]Operator) map[flat.Op]Operator {
	all := map[flat.Op]Operator{
		flat.Add: Infix("+", Sum), flat.Sub: Infix("-", Sum),
		flat.Mul: Infix("*", Product), flat.Div: Infix("/", Product), flat.Rem: Infix("%", Product),
		flat.BitAnd: Infix("&", Bits), flat.BitOr: Infix("|", Bits), flat.BitXor: Infix("^", Bits),
		flat.ShiftLeft: Infix("<<", Bits), flat.ShiftRight: Infix(">>", Bits),
		flat.Equal: Infix("==", Comparison), flat.NotEqual: Infix("!=", Comparison),
		flat.Less: Infix("<", Comparison), flat.LessEqual: Infix("<=", Comparison),
		flat.Greater: Infix(">", Comparison), flat.GreaterEqual: Infix(">=", Comparison),
		flat.And: Infix("&&", And), flat.Or: Infix("||", Or),
		flat.Neg: Prefix("-", Prefixed), flat.Not: Prefix("!", Prefixed),
	}
	maps.Copy(all, own)
	return all
}
