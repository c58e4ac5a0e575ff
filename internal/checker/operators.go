package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

var binaryOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "%": ir.Rem,
	"&": ir.BitAnd, "|": ir.BitOr, "^": ir.BitXor, "<<": ir.ShiftLeft, ">>": ir.ShiftRight,
	"==": ir.Equal, "!=": ir.NotEqual, "<": ir.Less, "<=": ir.LessEqual, ">": ir.Greater, ">=": ir.GreaterEqual,
	"&&": ir.And, "||": ir.Or,
}

func (c *checker) unary(node *syntax.Unary) ir.Expr {
	if number, ok := node.Operand.(*syntax.Number); ok && node.Operator == "-" {
		return c.number(number, node)
	}
	e := &ir.Unary{Node: c.node(ir.BoolType, node), Op: ir.Not}
	switch node.Operator {
	case "!":
		e.X = c.as(node.Operand, ir.BoolType)
	case "~":
		e.T, e.Op, e.X = ir.IntType, ir.Complement, c.as(node.Operand, ir.IntType)
	default:
		x := c.value(node.Operand, nil)
		if x.valid() && !isArithmetic(x.typ()) {
			c.errorAt(node, badType, "`%s` needs a number or a vector, not %s", node.Operator, article(x.typ()))
			return invalid
		} else if node.Operator == "+" {
			return x.expr
		}
		e.T, e.Op, e.X = plain(x.typ()), ir.Neg, x.expr
	}
	return c.fold(e, node, e.X)
}

func (c *checker) binary(node *syntax.Binary) ir.Expr {
	var e *ir.Binary
	switch op := binaryOps[node.Operator.Text]; {
	case op == ir.And || op == ir.Or:
		return c.logical(node, op)
	case op == ir.Mul && c.isBuiltin(node.Right, "dt"):
		e = c.perTick(c.value(node.Left, nil), node.Operator)
	case op == ir.Mul && c.isBuiltin(node.Left, "dt"):
		e = c.perTick(c.value(node.Right, nil), node.Operator)
	case op == ir.Add && c.scope.view != nil && (c.hasHoles(node.Left) || c.hasHoles(node.Right)):
		e = c.operation(op, node.Operator, c.phrase(node.Left, nil), c.phrase(node.Right, nil)) // refused for the `+`, not for the holes
	default:
		x, y := c.pair(node.Left, node.Right)
		e = c.operation(op, node.Operator, x, y)
	}
	if e == nil {
		return invalid
	}
	return c.fold(e, node, e.X, e.Y)
}

// pair checks two operands, so that `none` or an array literal takes its type from the other.
func (c *checker) pair(left, right syntax.Expr) (x, y operand) {
	if c.takesHint(left) && !c.takesHint(right) {
		y, x = c.pair(right, left)
		return x, y
	}
	x = c.value(left, nil)
	if !x.valid() || c.takesHint(right) && !c.takesHint(left) || x.typ().Class == ir.Enum {
		return x, c.value(right, loose(x.typ()))
	}
	return x, c.value(right, nil)
}

func (c *checker) takesHint(node syntax.Expr) bool {
	_, isArray := unparen(node).(*syntax.Array)
	return isArray || c.isBuiltin(node, "none")
}

// perTick makes x * dt exact, as x / fixed(rate).
func (c *checker) perTick(x operand, operator syntax.Name) *ir.Binary {
	return c.operation(ir.Div, operator, x, operand{c.decimal(int64(c.rate())*ir.One, float64(c.rate()), operator), operator})
}

func (c *checker) logical(node *syntax.Binary, op ir.Op) ir.Expr {
	x, y := c.as(node.Left, ir.BoolType), invalid
	decided := isAlways(x, op == ir.Or)
	c.unless(decided, func() { y = c.as(node.Right, ir.BoolType) })
	if decided && y != invalid {
		return x
	}
	return c.fold(&ir.Binary{Node: c.nodeAt(ir.BoolType, node.Operator), Op: op, X: x, Y: y}, node, x, y)
}

// operation converts the operands of an operator other than && and ||. It gives nil after an error.
func (c *checker) operation(op ir.Op, operator syntax.Name, x, y operand) *ir.Binary {
	if !allValid(x, y) {
		return nil
	}
	if n, ok := known(y.expr); ok && n == 0 && (op == ir.Div || op == ir.Rem) { // it may be zero only as a fixed
		y = c.floated(y, ir.FloatType)
	}
	left, right, result := operandTypes(op, x.typ(), y.typ())
	if result == nil {
		c.noSuchOperation(op, operator, x, y)
		return nil
	}
	e := &ir.Binary{Node: c.nodeAt(result, operator), Op: op, X: c.convert(x, left, x.node), Y: c.convert(y, right, y.node)}
	if e.X == invalid || e.Y == invalid || !c.canSucceed(e, y.node) {
		return nil
	}
	return e
}

// operandTypes gives the types that an operator takes its operands as, and that of its result.
func operandTypes(op ir.Op, x, y *ir.Type) (left, right, result *ir.Type) {
	if isArithmetic(x) && isArithmetic(y) && (numbersOf(x) == ir.Float || numbersOf(y) == ir.Float) {
		left, right, result = operandTypes(op, inFixeds(x), inFixeds(y))
		return inFloats(left), inFloats(right), inFloats(result)
	}
	if scales := op == ir.Mul || op == ir.Div; scales && x.Class == ir.Vector && isNumber(y) {
		if component(x).Class == ir.Int && y.Class == ir.Int {
			return ir.IVec2Type, ir.IntType, ir.IVec2Type
		}
		return asFixed(x), ir.FixedType, asFixed(x)
	} else if op == ir.Mul && isNumber(x) && y.Class == ir.Vector {
		right, left, result = operandTypes(op, y, x)
		return left, right, result
	}
	if (op == ir.Equal || op == ir.NotEqual) && x.Class == ir.Ref && y.Class == ir.Ref && overlap(x.Group, y.Group) {
		return x, y, ir.BoolType
	}
	t := join(x, y)
	if t == nil {
		return nil, nil, nil
	}
	switch op {
	case ir.Equal, ir.NotEqual:
		return t, t, ir.BoolType
	case ir.Less, ir.LessEqual, ir.Greater, ir.GreaterEqual:
		if isNumber(t) || t.Class == ir.Enum {
			return t, t, ir.BoolType
		}
	case ir.Add, ir.Sub:
		if isArithmetic(t) {
			return t, t, t
		}
	case ir.Mul, ir.Div, ir.Rem:
		if isNumber(t) {
			return t, t, t
		}
	default:
		if t.Class == ir.Int {
			return t, t, t
		}
	}
	return nil, nil, nil
}

// overlap reports whether one entity can belong to both groups.
func overlap(a, b *ir.Group) bool {
	if a == nil || b == nil || a == b {
		return a == b
	} else if b.IsKind() {
		a, b = b, a
	}
	return slices.ContainsFunc(a.Kinds, func(kind *ir.Group) bool { return hasComponent(kind, b) })
}

func (c *checker) noSuchOperation(op ir.Op, operator syntax.Name, x, y operand) {
	left, right := plain(x.typ()), plain(y.typ())
	p := c.errorAt(operator, badType, "`%s` does not work on %s and %s", operator.Text, article(left), article(right))
	_, chained := x.node.(*syntax.Binary)
	switch bitwise := op == ir.BitAnd || op == ir.BitOr || op == ir.BitXor; {
	case c.isDtFactor(op, y):
		p.message = "`dt` scales a number or a vector, not " + article(left)
	case op == ir.Mul && left.Class == ir.Vector && right.Class == ir.Vector:
		p.hint("use `dot(a, b)` or `cross(a, b)`, or multiply component by component")
	case bitwise && left.Class == ir.Bool && right.Class == ir.Bool:
		p.hint("for `bool`s write `&&`, `||` or `!=`")
	case op == ir.BitXor:
		p.hint("`^` is the exclusive or of two `int`s; a power is `pow(x, y)`")
	case chained && left.Class == ir.Bool && isNumber(right) && !bitwise:
		p.hint("comparisons do not chain: write `a < b && b < c`")
	case left.Class == ir.Enum && isNumber(right), isNumber(left) && right.Class == ir.Enum:
		p.hint("a member's number is `int(member)`")
	case left.Class == ir.Vector && (isNumber(right) || isSequence(right)):
		p.hint("build a vector with `%s(…)`", plain(left))
	case isNumber(left) && right.Class == ir.Bool:
		p.hint("a `bool`'s number is `int(flag)`")
	case left.Class == ir.String && op == ir.Add:
		if p.hint("strings are constant, and cannot be joined"); c.scope.view != nil {
			p.hint("put the values in holes, as in \"Score {score}\"")
		}
	}
}

// isDtFactor recognizes the division that perTick makes.
func (c *checker) isDtFactor(op ir.Op, y operand) bool {
	operator, ok := y.node.(syntax.Name)
	return ok && op == ir.Div && operator.Text[0] == '*'
}

// canSucceed refuses an operation whose right operand alone makes it fault.
func (c *checker) canSucceed(e *ir.Binary, right syntax.Node) bool {
	n, ok := known(e.Y)
	switch {
	case !ok || c.scope.dead:
		return true
	case (e.Op == ir.Div || e.Op == ir.Rem) && n == 0:
		c.faulted(ir.Fault{Cause: ir.DivideByZero, At: c.pos(right)}, right)
	case (e.Op == ir.ShiftLeft || e.Op == ir.ShiftRight) && (n < 0 || n > 31):
		c.faulted(ir.Fault{Cause: ir.BadShift, At: c.pos(right)}, right)
	default:
		return true
	}
	return false
}

func (c *checker) conditional(node *syntax.Conditional, want *ir.Type) ir.Expr {
	condition := c.as(node.Condition, ir.BoolType)
	if want != nil {
		want = loose(want)
	}
	arms := make([]operand, 2)
	c.unless(isAlways(condition, false), func() { arms[0] = c.value(node.Then, want) })
	c.unless(isAlways(condition, true), func() { arms[1] = c.value(node.Else, want) })
	values, t := c.armsAs(arms, want)
	switch {
	case condition == invalid || t == invalidType:
		return invalid
	case isAlways(condition, true) && !isPlace(values[0]):
		return values[0]
	case isAlways(condition, false) && !isPlace(values[1]):
		return values[1]
	}
	choice := &ir.Choice{Node: c.node(t, node), Cond: condition, Then: values[0], Else: values[1]}
	return c.twinned(choice, c.twinOf(choice, node))
}

// armsAs converts the arms of a conditional to the wanted type if both can become it, so that
// refs of two kinds can meet in a component, and else to the type that they share.
func (c *checker) armsAs(arms []operand, want *ir.Type) ([]ir.Expr, *ir.Type) {
	misfit := func(arm operand) bool { return fitOf(arm.typ(), want) == unfit && !canPad(arm.typ(), want) }
	if want == nil || slices.ContainsFunc(arms, misfit) {
		return c.unify(arms...)
	}
	return c.convertAll(arms, want)
}
