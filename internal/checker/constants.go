package checker

import (
	"strconv"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// foldFuel is plenty for one operator on numbers or vectors. Folding those is linear in the
// source, so it is not charged.
const foldFuel = 1 << 16

func (c *checker) node(t *ir.Type, at syntax.Node) ir.Node { return ir.Node{T: t, At: c.pos(at)} }

// nodeAt is node for a name, which as a Node would be copied to the heap.
func (c *checker) nodeAt(t *ir.Type, name syntax.Name) ir.Node {
	return ir.Node{T: t, At: c.posAt(name.Start)}
}

func (c *checker) scalar(t *ir.Type, n int64, at syntax.Node) *ir.Const {
	return &ir.Const{Node: c.node(t, at), Value: ir.Value{N: n}}
}

// known gives the value of a scalar that is constant.
func known(e ir.Expr) (n int64, ok bool) {
	if value, ok := e.(*ir.Const); ok {
		return value.Value.N, true
	}
	return 0, false
}

// isAlways reports whether a condition is the constant truth.
func isAlways(condition ir.Expr, truth bool) bool {
	n, ok := known(condition)
	return ok && (n != 0) == truth
}

func spell(n int64, t *ir.Type) string {
	switch t.Class {
	case ir.Fixed:
		return ir.FormatFixed(n)
	case ir.Float:
		return ir.FormatFloat(n)
	}
	return strconv.FormatInt(n, 10)
}

// fold gives e, or its value if its operands are constant.
func (c *checker) fold(e ir.Expr, at syntax.Node, operands ...ir.Expr) ir.Expr {
	constant, small := true, true
	for _, operand := range operands {
		if operand == invalid {
			return invalid
		}
		_, ok := operand.(*ir.Const)
		constant, small = constant && ok, small && (operand.Type().IsScalar() || operand.Type().Class == ir.Vector)
	}
	twin, fuel := c.twinOf(e, at), &c.fuel
	if !constant {
		return c.twinned(e, twin)
	} else if small {
		fuel = new(int64(foldFuel))
	}
	if _, isValue := twin.(*ir.Const); isValue {
		if _, fault, _ := interp.Constant(e, fuel); fault != nil { // only a float can hold it
			return twin
		}
	}
	return c.twinned(c.evaluate(e, at, fuel), twin)
}

func (c *checker) evaluate(e ir.Expr, at syntax.Node, fuel *int64) ir.Expr {
	if *fuel < 0 { // reported when it ran out
		return invalid
	}
	value, fault, err := interp.Constant(e, fuel)
	switch {
	case err != nil:
		*fuel = -1
		c.outOfFuel(at)
	case fault != nil && c.scope.dead:
		return e
	case fault != nil:
		c.faulted(*fault, at)
	default:
		return &ir.Const{Node: ir.Node{T: e.Type(), At: e.Position()}, Value: value}
	}
	return invalid
}

func (c *checker) outOfFuel(at syntax.Node) {
	c.errorAt(at, overLimit, "this constant takes too long to work out").
		hint("all constants together may take %d steps; fill a `var` in an `enter` block instead", constantFuel)
}

// spend charges the constants' fuel for going through a value of a type.
func (c *checker) spend(t *ir.Type, at syntax.Node) bool {
	if t.IsScalar() || t.Class == ir.Vector {
		return true
	} else if c.fuel < 0 {
		return false
	} else if c.fuel -= c.shape(t).parts; c.fuel < 0 {
		c.outOfFuel(at)
	}
	return c.fuel >= 0
}

// holdable refuses a constant of a type that is too large to hold.
func (c *checker) holdable(t *ir.Type, at syntax.Node) bool {
	if c.shape(t).parts > maxConstantParts {
		c.errorAt(at, overLimit, "this constant has more than %d parts", maxConstantParts).
			hint("declare a `var` with no initializer, and fill it in a block")
		return false
	}
	return true
}

// faulted reports a fault in working out the expression at a node.
func (c *checker) faulted(fault ir.Fault, at syntax.Node) {
	where, whole := c.token(fault.At), at.Extent()
	p := c.errorAt(at, constantFault, "%s", fault.Message()).hint("this would always be a fault of the kind `%s`", fault.Kind())
	if where.Start < whole.Start || where.Start >= whole.End {
		p.note(where, "it faults here")
	}
}

// constantOf checks and works out an expression that has to be constant. want may be nil.
func (c *checker) constantOf(node syntax.Expr, want *ir.Type, what string) (value *ir.Const, ok bool) {
	dead := c.scope.dead
	c.scope.dead = false
	defer func() { c.scope.dead = dead }()

	o := c.value(node, want)
	if _, folded := o.expr.(*ir.Const); o.valid() && !folded {
		if !c.isConstant(o, what) || !c.holdable(o.typ(), node) {
			c.scope.broken = true
			return nil, false
		}
		o.expr = c.evaluate(o.expr, node, &c.fuel)
	}
	if want != nil {
		o.expr = c.convert(o, want, node)
	}
	value, ok = o.expr.(*ir.Const)
	return value, ok
}

// dependence is why code cannot run at compile time. The zero value says that it can.
type dependence struct {
	code code // empty if the reason has been reported
	at   ir.Pos
	verb string
}

func (c *checker) isConstant(o operand, what string) bool {
	d := c.dependenceOf(o.expr, map[*ir.Local]bool{})
	if d.code != "" {
		where := c.token(d.at)
		p := c.errorAt(o.node, d.code, "%s must be constant, but this %s", what, d.verb)
		if where != o.node.Extent() {
			p.note(where, "here")
		}
		p.hint("a constant is made of literals, other constants, and functions that touch no state")
		if what == anInitializer {
			p.hint("give it its first value in an `enter { … }` at the top level, which runs once at the start")
		}
	}
	return d == dependence{}
}

// dependenceOf finds the first thing in code that exists only at run time. bound holds the
// locals that code may read, or is nil for any.
func (c *checker) dependenceOf(code any, bound map[*ir.Local]bool) (d dependence) {
	ir.Inspect(code, func(node any) bool {
		if d != (dependence{}) {
			return false
		}
		if verb, at := effectOf(node); verb != "" {
			d = dependence{impure, at, verb}
			return false
		}
		switch n := node.(type) {
		case *ir.Query:
			admit(bound, n.Member)
		case *ir.Filter:
			admit(bound, n.Member)
		case *ir.LocalRef:
			if bound != nil && !bound[n.Local] {
				d = dependence{badType, n.At, "reads the local `" + n.Local.Name + "`"}
			}
		case *ir.Call:
			d = c.dependenceOfCall(n)
		}
		if at, ok := readsState(node); ok {
			d = dependence{badType, at, "reads the state"}
		}
		return true
	})
	return d
}

func admit(bound map[*ir.Local]bool, local *ir.Local) {
	if bound != nil {
		bound[local] = true
	}
}

func readsState(node any) (at ir.Pos, ok bool) {
	var of ir.Collection
	switch n := node.(type) {
	case *ir.VarRef, *ir.EntityField, *ir.Population, *ir.Full, *ir.InState, *ir.Sender, *ir.Emitted:
		return n.(ir.Expr).Position(), true
	case *ir.Builtin:
		return n.At, n.Func == ir.Alive
	case *ir.Query:
		at, of = n.At, n.Of
	case *ir.For:
		at, of = n.Member.Pos, n.Of
	}
	return at, entitiesOf(of) != nil
}

func (c *checker) dependenceOfCall(call *ir.Call) dependence {
	f := c.bodies[ownCallee(call)]
	if f == nil {
		return dependence{}
	}
	reported := dependence{verb: "has an error"}
	switch f.surveyed {
	case started: // a cycle of calls, which checkCalls reports
		return reported
	case waiting:
		use := c.token(call.At)
		if !c.functionBody(f, use) || !c.descend(use) {
			return reported
		}
		if f.surveyed, f.dependence = started, reported; !f.broken {
			f.dependence = c.dependenceOf(f.Body, nil)
		}
		f.surveyed = finished
		c.stack--
	}
	return f.dependence
}
