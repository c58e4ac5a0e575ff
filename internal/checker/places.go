package checker

import (
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// rootOf gives what a chain of selections and indexes starts from.
func rootOf(e ir.Expr) ir.Expr {
	for {
		switch part := e.(type) {
		case *ir.Select:
			e = part.Of
		case *ir.Index:
			e = part.Of
		default:
			return e
		}
	}
}

func isPlace(e ir.Expr) bool {
	switch rootOf(e).(type) {
	case *ir.LocalRef, *ir.VarRef, *ir.EntityField:
		return true
	}
	return false
}

func (c *checker) isInput(e ir.Expr) bool {
	root, ok := rootOf(e).(*ir.VarRef)
	return ok && root.Var == c.form.Input
}

// reroot gives the same place in another variable of the same type.
func reroot(place ir.Expr, v *ir.Var) ir.Expr {
	switch place := place.(type) {
	case *ir.Select:
		return &ir.Select{Node: place.Node, Of: reroot(place.Of, v), Field: place.Field}
	case *ir.Index:
		return &ir.Index{Node: place.Node, Of: reroot(place.Of, v), Index: place.Index}
	}
	return &ir.VarRef{Node: ir.Node{T: v.Type, At: place.Position()}, Var: v}
}

// place checks an expression that is to be written to. verb completes "this cannot …".
func (c *checker) place(node syntax.Expr, verb string) operand {
	return c.writable(c.value(node, nil), verb)
}

func (c *checker) writable(o operand, verb string) operand {
	c.names.write(o.node)
	if !o.valid() {
		return o
	}
	refuse := func(why string) *problem {
		o.expr = invalid
		return c.errorAt(o.node, badType, "`%s` cannot %s: %s", c.excerpt(o.node), verb, why)
	}
	switch root := rootOf(o.expr).(type) {
	case *ir.EntityField:
	case *ir.VarRef:
		switch root.Var {
		case c.form.Input:
			refuse("the host sets the input").hint("only a test can assign to it")
		case c.form.Setup:
			refuse("the host chooses the setup at the start").hint("copy it into a `var`")
		case c.form.Tick:
			refuse("it counts the ticks")
		}
	case *ir.LocalRef:
		switch b := c.scope.lookup(root.Local.Name); {
		case b == nil && root.Local != c.scope.self:
			refuse("the host says for whom the scene is built")
		case b == nil:
			refuse("it is the entity itself")
		case b.role == "var" || b.role == "parameter":
			root.Local.Mutable = true
		case b.role == "let":
			refuse("a `let` keeps its first value").note(b.name, "declared here").hint("declare it with `var`").
				fix(c.keywordOf(b.name, "let"), "var")
		default:
			refuse("it is a copy").note(b.name, "the %s is declared here", b.role).
				hint("write to the original, or copy it into a `var`")
		}
	case *ir.Const:
		refuse("it is constant").hint("what changes is declared with `var`")
	case *ir.InState:
		refuse("only transitions change the active states")
	default:
		refuse("it is a value, not a variable or a field")
	}
	return o
}

func (c *checker) assign(node *syntax.Assign) ir.Stmt {
	target := c.target(node.Place)
	at := c.pos(node.Operator)
	feedsInput := c.scope.test && c.isInput(target.expr)
	if !feedsInput {
		target = c.writable(target, "be assigned")
	}
	if node.Operator.Text == "=" {
		if feedsInput {
			target.expr = reroot(target.expr, c.form.NextInput)
		}
		return &ir.Assign{At: at, Place: target.expr, Value: c.stored(c.value(node.Value, loose(target.typ())), target.typ())}
	}
	e := c.update(node, target)
	if e == nil {
		return &ir.Eval{X: invalid}
	} else if feedsInput { // it reads the last tick's and sets the next
		c.requirePure(target.expr, node.Place, "a place in the input")
		return &ir.Assign{At: at, Place: reroot(target.expr, c.form.NextInput), Value: e}
	}
	return &ir.Update{At: at, Op: e.Op, Place: target.expr, Value: e.Y}
}

// target checks the left side of an assignment, which does not count as reading a local.
func (c *checker) target(node syntax.Expr) operand {
	if name, ok := node.(*syntax.Name); ok {
		if b := c.scope.lookup(name.Text); b != nil && b.local != nil && b.local.Type != invalidType {
			c.names.local(*name, b)
			return operand{c.read(b.local, name), node}
		}
		defer c.hintAtUnknown(len(c.found), "to declare it, write `var %s = …`", name.Text)
	}
	b := c.scope.lookup(headOf(node))
	wasRead := b == nil || b.local == nil || c.used[b.local.Pos]
	o := c.value(node, nil)
	if root, ok := rootOf(o.expr).(*ir.LocalRef); ok && !wasRead {
		delete(c.used, root.Local.Pos)
	}
	return o
}

// headOf gives the name that a chain of selections and indexes starts from, or "".
func headOf(node syntax.Expr) string {
	switch node := node.(type) {
	case *syntax.Selector:
		return headOf(node.Value)
	case *syntax.Index:
		return headOf(node.Value)
	case *syntax.Name:
		return node.Text
	}
	return ""
}

// update gives the operation of `+=` and its kin, or nil after an error.
func (c *checker) update(node *syntax.Assign, target operand) (e *ir.Binary) {
	op := binaryOps[strings.TrimSuffix(node.Operator.Text, "=")]
	if op == ir.Mul && c.isBuiltin(node.Value, "dt") {
		e = c.perTick(target, node.Operator)
	} else {
		e = c.operation(op, node.Operator, target, c.value(node.Value, nil))
	}
	if e != nil && e.T != plain(target.typ()) {
		p := c.errorAt(node.Value, badType, "`%s` gives %s here, which %s cannot hold", node.Operator.Text, article(e.T), article(target.typ()))
		if e.T.Class == target.typ().Class || isNumber(e.T) {
			p.hint("round the result with `int`, `floor`, `ceil` or `round`, or declare the variable as `%s`", e.T)
		}
		return nil
	}
	return e
}
