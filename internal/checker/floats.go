package checker

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// floats holds what `numeric strict` adds.
//
// A decimal literal is a fixed, yet `x * (1.0 / 3)` has to be exact to a float's last bit if x is
// one. So an expression that is a fixed only by default, being made of literals and ints, has a
// twin: the same expression in floats, which takes its place where a float is wanted.
type floats struct {
	strict *syntax.Numeric // the header, or nil
	twins  map[ir.Expr]ir.Expr
	// origins holds the twin of the value from which an *ir.Local or an *ir.Var took its type.
	origins map[any]ir.Expr
}

var floatTypes = map[string]*ir.Type{
	"float": ir.FloatType, "f64": ir.FloatType, "float64": ir.FloatType, "double": ir.FloatType, "fvec2": ir.FVec2Type, "fvec3": ir.FVec3Type,
}

func (c *checker) declareNumeric(decl *syntax.Numeric) {
	if c.strict != nil {
		c.errorAt(decl, duplicateName, "`numeric` is declared twice").note(c.strict, "first declared here")
	}
	c.floats = floats{decl, map[ir.Expr]ir.Expr{}, map[any]ir.Expr{}}
}

// builtinType gives nil for a name that is none in this Form.
func (c *checker) builtinType(name string) *ir.Type {
	if t := floatTypes[name]; t != nil && c.strict != nil {
		return t
	}
	return builtinTypes[name]
}

// isFloat refuses the name of a floating-point type that this Form does not have.
func (c *checker) isFloat(name syntax.Name) bool {
	switch single := name.Text == "f32" || name.Text == "float32"; {
	case !single && floatTypes[name.Text] == nil:
		return false
	case c.skipped["numeric"]:
		c.scope.broken = true
	case c.strict != nil:
		c.errorAt(name, badType, "there are no floats of 32 bits").hint("write `float`, which is an IEEE 754 double").fix(name, "float")
	default:
		c.errorAt(name, floatArithmetic, "`%s` gives different results on different machines", name.Text).
			hint("use `fixed`, which is exact everywhere; or add `numeric strict` to the header, for a `float` that is slower and exact too").
			fix(name, "%s", inFixeds(cmp.Or(floatTypes[name.Text], ir.FloatType)))
	}
	return true
}

// numbersOf gives the class of a number, or of those in a vector or a sequence.
func numbersOf(t *ir.Type) ir.Class {
	for isSequence(t) {
		t = t.Elem
	}
	return component(t).Class
}

// exchanged gives a loose type with floats in the place of fixeds, or the other way round.
func exchanged(t *ir.Type, from ir.Class) *ir.Type {
	switch {
	case t == nil || numbersOf(t) != from:
		return t
	case isSequence(t):
		return withElements(t, exchanged(t.Elem, from))
	case from == ir.Float:
		return asFixed(t)
	}
	return [...]*ir.Type{0: ir.FloatType, 2: ir.FVec2Type, 3: ir.FVec3Type}[len(t.Fields)]
}

func inFloats(t *ir.Type) *ir.Type { return exchanged(t, ir.Fixed) }
func inFixeds(t *ir.Type) *ir.Type { return exchanged(t, ir.Float) }

// floatLiteral gives the double that is nearest to a literal's text, or nil if it is too large.
func (c *checker) floatLiteral(n *syntax.Number, negated bool, at syntax.Node) ir.Expr {
	x, err := strconv.ParseFloat(fmt.Sprintf("%s.%s0e%d", n.Whole, n.Fraction, n.Exponent), 64)
	if err != nil {
		return nil
	} else if negated {
		x = -x
	}
	return c.scalar(ir.FloatType, ir.FloatN(x), at)
}

// decimal gives a fixed that stands for x.
func (c *checker) decimal(n int64, x float64, at syntax.Node) ir.Expr {
	if c.strict == nil {
		return c.scalar(ir.FixedType, n, at)
	}
	return c.twinned(c.scalar(ir.FixedType, n, at), c.scalar(ir.FloatType, ir.FloatN(x), at))
}

// twinned gives e, and notes its twin if it has one.
func (c *checker) twinned(e, twin ir.Expr) ir.Expr {
	if c.strict != nil && twin != nil && e != invalid && twin != invalid && numbersOf(e.Type()) == ir.Fixed {
		c.twins[e] = twin
	}
	return e
}

// twinOf derives the twin of a new node from those of its operands, or gives nil.
func (c *checker) twinOf(e ir.Expr, at syntax.Node) (twin ir.Expr) {
	if c.strict == nil || numbersOf(e.Type()) != ir.Fixed {
		return nil
	}
	var operands []ir.Expr
	fixeds, twins := 0, 0
	other := func(operand ir.Expr) ir.Expr {
		if fixeds += btoi(numbersOf(operand.Type()) == ir.Fixed); c.twins[operand] != nil {
			operand, twins = c.twins[operand], twins+1
		}
		operands = append(operands, operand)
		return operand
	}
	others := func(args []ir.Arg) (list []ir.Arg) {
		for _, arg := range args {
			list = append(list, ir.Arg{Slot: arg.Slot, Value: other(arg.Value)})
		}
		return list
	}
	node := ir.Node{T: inFloats(e.Type()), At: e.Position()}
	switch e := e.(type) {
	case *ir.Unary:
		twin = &ir.Unary{Node: node, Op: e.Op, X: other(e.X)}
	case *ir.Binary:
		twin = &ir.Binary{Node: node, Op: e.Op, X: other(e.X), Y: other(e.Y)}
	case *ir.Choice:
		twin = &ir.Choice{Node: node, Cond: other(e.Cond), Then: other(e.Then), Else: other(e.Else)}
	case *ir.Builtin:
		twin = &ir.Builtin{Node: node, Func: e.Func, Args: others(e.Args)}
	case *ir.Make:
		if args := others(e.Args); twins > 0 && twins == fixeds {
			return c.build(node.T, args, at)
		}
	case *ir.Select:
		twin = &ir.Select{Node: node, Of: other(e.Of), Field: e.Field}
	case *ir.Index:
		twin = &ir.Index{Node: node, Of: other(e.Of), Index: other(e.Index)}
	}
	if twins == 0 || twins < fixeds {
		return nil
	}
	c.unless(true, func() { twin = c.fold(twin, at, operands...) }) // it may never be used
	return twin
}

// floated gives the twin of an operand if floats are wanted and it has one, and else the operand.
func (c *checker) floated(o operand, want *ir.Type) operand {
	if c.strict == nil || numbersOf(want) != ir.Float || numbersOf(o.typ()) != ir.Fixed {
		return o
	} else if twin := c.twins[o.expr]; twin != nil {
		return operand{twin, o.node}
	}
	var holder any
	switch root := rootOf(o.expr).(type) {
	case *ir.LocalRef:
		holder = root.Local
	case *ir.VarRef:
		holder = root.Var
	}
	if c.origins[holder] != nil {
		t := plain(o.typ())
		c.warnAt(o.node, floatArithmetic, "`%s` is %s, so it is rounded to 1/65536 before it becomes a `float`", c.excerpt(o.node), article(t)).
			hint("it takes its type from decimal literals; declare it as `%s`, or as `%s` if that is meant", inFloats(t), t)
	}
	return o
}

// inherit notes the value from which an *ir.Local or an *ir.Var takes its type.
func (c *checker) inherit(holder any, value ir.Expr) {
	if twin := c.twins[value]; twin != nil {
		c.origins[holder] = twin
	}
}

// placedTwin gives a constant twin at the place where its name is used, and nil for any other.
func (c *checker) placedTwin(twin ir.Expr, at syntax.Node) ir.Expr {
	if value, ok := twin.(*ir.Const); ok {
		return &ir.Const{Node: c.node(value.T, at), Value: value.Value}
	}
	return nil
}

// twinOfLet gives the twin of a `let` whose value is constant. If that is zero, the twin
// still reads the local, so that dividing by `let zero = 0.0` stays a fault at run time.
func (c *checker) twinOfLet(local *ir.Local, at syntax.Node) ir.Expr {
	twin := c.placedTwin(c.origins[local], at)
	if n, ok := known(twin); ok && local.Type.Class == ir.Fixed && n == 0 {
		return &ir.Convert{Node: c.node(ir.FloatType, at), X: c.read(local, at)}
	}
	return twin
}

// shown turns floats into fixeds, which is all that a scene's geometry and text need.
func (c *checker) shown(o operand) operand {
	if o.valid() && numbersOf(o.typ()) == ir.Float {
		o.expr = c.fold(&ir.Convert{Node: c.node(inFixeds(o.typ()), o.node), X: o.expr}, o.node, o.expr)
	}
	return o
}
