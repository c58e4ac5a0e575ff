package checker

import (
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// operand is a checked expression and how it was written.
type operand struct {
	expr ir.Expr
	node syntax.Node
}

func (o operand) typ() *ir.Type { return o.expr.Type() }
func (o operand) valid() bool   { return o.expr.Type() != invalidType }

// invalid is the value of whatever has an error. Its place is one that every Form has.
var invalid ir.Expr = &ir.Make{Node: ir.Node{T: invalidType, At: ir.Pos{Line: 1, Column: 1}}}

func allValid(operands ...operand) bool {
	for _, o := range operands {
		if !o.valid() {
			return false
		}
	}
	return true
}

// fit is how a value of one type becomes a value of another. Each needs more than the one before.
type fit uint8

const (
	same      fit = iota // it is one already
	narrowed             // its ranges have to be checked
	converted            // its representation changes
	unfit
)

func fitOf(from, to *ir.Type) fit {
	switch {
	case from == to:
		return same
	case isSequence(from) && isSequence(to):
		return max(sequenceFit(from, to), fitOf(from.Elem, to.Elem))
	case from.Class == ir.Int && isReal(to), from.Class == ir.Fixed && to.Class == ir.Float:
		return converted
	case from.Class != to.Class || from.Class == ir.Enum || from.Class == ir.Struct || len(from.Fields) != len(to.Fields):
		return unfit
	case from.Class == ir.Vector:
		return fitOf(component(from), component(to))
	case from.Class == ir.Ref && from.Group != to.Group:
		if from.Group == nil || to.Group != nil && hasComponent(from.Group, to.Group) {
			return converted
		}
		return unfit
	case to.Range != nil && (from.Bounds().Min < to.Range.Min || from.Bounds().Max > to.Range.Max):
		return narrowed
	}
	return same
}

func sequenceFit(from, to *ir.Type) fit {
	switch {
	case from.Class == ir.Array && to.Class == ir.List && from.Len <= to.Len:
		return converted
	case from.Class == to.Class && from.Len == to.Len && from.Width == to.Width && from.Index == to.Index:
		return same
	}
	return unfit
}

// join gives the loose type that values of both types can become, or nil.
func join(a, b *ir.Type) *ir.Type {
	a, b = loose(a), loose(b)
	switch {
	case fitOf(b, a) != unfit:
		return a
	case fitOf(a, b) != unfit:
		return b
	case !isSequence(a) || !isSequence(b):
		return nil
	case sequenceFit(b, a) == unfit:
		a, b = b, a
	}
	if elem := join(a.Elem, b.Elem); elem != nil && sequenceFit(b, a) != unfit {
		return withElements(a, elem)
	}
	return nil
}

// convert gives a value as the wanted type. A number outside its range faults at the given place.
func (c *checker) convert(o operand, want *ir.Type, at syntax.Node) ir.Expr {
	if !o.valid() || want == invalidType {
		return invalid
	}
	if o = c.floated(o, want); c.scope.view != nil && numbersOf(want) == ir.Fixed {
		if o = c.shown(o); !o.valid() {
			return invalid
		}
	}
	switch fitOf(o.typ(), want) {
	case same:
		return o.expr
	case unfit:
		if padded := c.padded(o, want); padded != nil {
			return padded
		}
		c.mismatch(o, want)
		return invalid
	case converted:
		if c.isLossyQuotient(o, want) {
			return invalid
		}
	}
	if value, ok := o.expr.(*ir.Const); ok && !c.scope.dead && !c.admits(want, value, o.node) {
		return invalid
	}
	if n, ok := known(o.expr); ok && want == ir.FixedType && o.typ().Class == ir.Int { // too common to run the interpreter for
		return c.decimal(n*ir.One, float64(n), at)
	}
	e := c.fold(&ir.Convert{Node: c.node(want, at), X: o.expr}, o.node, o.expr)
	if c.strict != nil && numbersOf(o.typ()) == ir.Int && numbersOf(want) == ir.Fixed {
		c.twinned(e, c.fold(&ir.Convert{Node: c.node(inFloats(want), at), X: o.expr}, o.node, o.expr))
	}
	return e
}

// as checks an expression and converts it.
func (c *checker) as(node syntax.Expr, want *ir.Type) ir.Expr {
	return c.convert(c.value(node, want), want, node)
}

// stored converts a value for a store, which checks the ranges itself.
func (c *checker) stored(o operand, want *ir.Type) ir.Expr {
	value := c.convert(o, loose(want), o.node)
	if known, ok := value.(*ir.Const); ok && !c.scope.dead && fitOf(known.T, want) != same && !c.admits(want, known, o.node) {
		return invalid
	}
	return value
}

// admits refuses a constant with a number that is outside the wanted type's range.
func (c *checker) admits(want *ir.Type, value *ir.Const, at syntax.Node) bool {
	held := value.T
	if held.Class == ir.List { // its capacity costs nothing
		held = &ir.Type{Class: ir.Array, Elem: held.Elem, Len: len(value.Value.Items)}
	}
	return c.spend(held, at) && c.inRange(value.Value, value.T, want, at)
}

func (c *checker) inRange(value ir.Value, from, want *ir.Type, at syntax.Node) bool {
	if isSequence(want) || want.Class == ir.Vector {
		fromPart, wantPart := component(from), component(want)
		if isSequence(want) {
			fromPart, wantPart = from.Elem, want.Elem
		}
		for _, item := range value.Items {
			if !c.inRange(item, fromPart, wantPart, at) {
				return false
			}
		}
		return true
	}
	n := value.N
	if from.Class == ir.Int && isReal(want) {
		n *= ir.One
	}
	if from.Class != ir.Float && want.Class == ir.Float {
		n = ir.FloatN(float64(n) / ir.One)
	}
	if want.Range != nil && !want.Range.Contains(n) {
		c.errorAt(at, constantFault, "%s is outside the range of `%s`", spell(value.N, from), want).
			hint("this would always be a `range` fault")
		return false
	}
	return true
}

// isLossyQuotient refuses `age / 60` where a fixed is wanted.
func (c *checker) isLossyQuotient(o operand, want *ir.Type) bool {
	quotient, ok := unparen(o.node).(*syntax.Binary)
	if !ok || quotient.Operator.Text != "/" || o.typ().Class != ir.Int || !isReal(want) {
		return false
	}
	divisor := plain(want).String() + "(" + c.excerpt(unparen(quotient.Right)) + ")"
	if number, ok := quotient.Right.(*syntax.Number); ok && number.Base == 10 && number.Unit == "" {
		divisor = c.excerpt(number) + ".0"
	}
	p := c.errorAt(quotient, badType, "this division of two `int`s drops its fraction, but a `%s` is wanted", plain(want)).
		hint("write `%s / %s` to keep the fraction, or `%s(%s)` to drop it", c.excerpt(quotient.Left), divisor, plain(want), c.excerpt(quotient))
	if strings.HasSuffix(divisor, ".0") {
		p.fix(quotient.Right, "%s", divisor)
	} else {
		c.wrap(p, quotient.Right, plain(want).String())
	}
	c.wrap(p, quotient, plain(want).String())
	return true
}

func (c *checker) mismatch(o operand, want *ir.Type) {
	have := o.typ()
	if isArithmetic(have) {
		have = plain(have)
	}
	p := c.errorAt(o.node, badType, "expected %s, found %s", article(want), article(have))
	switch text := c.excerpt(o.node); {
	case isArithmetic(have) && inFixeds(have) == plain(want):
		p.hint("round it with `%s(%s)`, or make what takes it a `%s`; a vector of floats is `fvec2(…)` or `fvec3(…)`", plain(want), text, have)
	case isReal(have) && want.Class == ir.Int:
		c.wrap(p.hint("say how to round it: `int(%s)` (toward zero), `floor`, `ceil` or `round`", text), o.node, "int", "floor", "ceil", "round")
	case inFixeds(have) == ir.Vec2Type && plain(want) == ir.IVec2Type:
		c.wrap(p.hint("say how to round it: `ivec2(%s)` (toward zero), `floor`, `ceil` or `round`", text), o.node, "ivec2", "floor", "ceil", "round")
	case isNumber(have) && want.Class == ir.Bool:
		c.compareWithZero(p.hint("compare it, as in `%s != 0`", text), o.node)
	case have.Class == ir.Ref && want.Class == ir.Bool:
		c.wrap(p.hint("to ask whether it refers to an entity, write `alive(%s)`", text), o.node, "alive")
	case (have.Class == ir.Enum || have.Class == ir.Bool) && isNumber(want):
		c.wrap(p.hint("its number is `int(%s)`", text), o.node, "int")
	case have.Class == ir.Int && want.Class == ir.Enum:
		c.wrap(p.hint("name a member, as in `%s.%s`, or convert with `%s(%s)`", want, want.Members[0], want, text), o.node, want.Name)
	case (isNumber(have) || isSequence(have)) && want.Class == ir.Vector:
		p.hint("build a vector with `%s(…)`", plain(want))
	case have.Class == ir.String && want.Class == ir.Enum:
		p.hint("name a member without quotes, as in `%s.%s`", want, want.Members[0])
	case want.Class == ir.Color:
		p.hint("a color is written `#rrggbb`, or `rgb(r, g, b)` with `int`s from 0 to 255")
	case have.Class == ir.Grid && want.Class == ir.Grid && have.Elem == want.Elem && have.Elem.Class == ir.Enum:
		p.hint("a level is padded to its declared type, so declare the largest, as in `[2][%d, %d]%s` for two levels",
			max(have.Width, want.Width), max(have.Height(), want.Height()), have.Elem)
	case have.Class == ir.Ref && want.Class == ir.Ref:
		p.hint("a ref converts only from a kind or component to one of the components that it has")
	}
}

// unify converts operands to the one type that they can all become.
func (c *checker) unify(operands ...operand) (values []ir.Expr, t *ir.Type) {
	if !allValid(operands...) {
		return nil, invalidType
	}
	t = loose(operands[0].typ())
	for _, o := range operands[1:] {
		joined := join(t, o.typ())
		if joined == nil {
			c.mismatch(o, t)
			return nil, invalidType
		}
		t = joined
	}
	return c.convertAll(operands, t)
}

func (c *checker) convertAll(operands []operand, want *ir.Type) (values []ir.Expr, t *ir.Type) {
	values, t = make([]ir.Expr, len(operands)), want
	for i, o := range operands {
		if values[i] = c.convert(o, want, o.node); values[i] == invalid {
			t = invalidType
		}
	}
	return values, t
}
