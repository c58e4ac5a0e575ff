package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// specialFunctions are the built-ins that are more than a formula on numbers.
var specialFunctions = []string{
	"int", "fixed", "vec2", "vec3", "ivec2", "rgb", "size", "width", "height", "inside", "alive", "full",
	"random", "chance", "shuffle", "pressed", "released", "emitted", "grid", "file",
}

// isBuiltinFunction reports whether a Form can call a name without declaring it.
func isBuiltinFunction(name string) bool {
	_, isFormula := formulas[name]
	return isFormula || slices.Contains(specialFunctions, name) || libraryFunctions()[name] != nil
}

// special checks a call of one of the specialFunctions, or gives nil.
func (c *checker) special(name syntax.Name, call *syntax.Call) ir.Expr {
	var check func(syntax.Name, syntax.Expr) ir.Expr
	var usage string
	if floatTypes[name.Text] != nil && c.strict == nil {
		return nil
	}
	switch name.Text {
	case "vec2", "vec3", "ivec2", "fvec2", "fvec3":
		return c.vector(c.builtinType(name.Text), name, call)
	case "rgb":
		return c.rgb(invocation{name: name, whole: call, args: call.Args})
	case "inside":
		return c.inside(name, call)
	case "grid":
		return c.grid(call)
	case "file":
		if text, ok := c.fileText(call); ok {
			return c.stringConstant(text, call)
		}
		return invalid
	case "int", "fixed", "float", "f64", "float64", "double":
		check, usage = c.numberOf, "(x)"
	case "size":
		check, usage = c.sizeOf, "(c)"
	case "width", "height":
		check, usage = c.extent, "(g)"
	case "alive":
		check, usage = c.alive, "(r)"
	case "full":
		check, usage = c.full, "(Kind)"
	case "random":
		if len(call.Args) == 0 && c.asksHost(name.Text, call) {
			return invalid
		}
		check, usage = c.random, "(1..=6)"
	case "chance":
		check, usage = c.chance, "(p)"
	case "shuffle":
		check, usage = c.shuffle, "(xs)"
	case "pressed", "released":
		check, usage = c.edge, "(input.fire)"
	case "emitted":
		check, usage = c.emitted, "(Effect)"
	default:
		return nil
	}
	if !c.positional(call, 1, name.Text+usage) {
		return invalid
	}
	return check(name, call.Args[0].Value)
}

// numberOf checks `int(x)`, `fixed(x)` and `float(x)`.
func (c *checker) numberOf(name syntax.Name, arg syntax.Expr) ir.Expr {
	want := c.builtinType(name.Text)
	x := c.floated(c.value(arg, nil), want)
	switch from := x.typ().Class; {
	case !x.valid():
		return invalid
	case isReal(x.typ()) && want == ir.IntType:
		return c.fold(&ir.Builtin{Node: c.node(want, name), Func: ir.Truncate, Args: inOrder(x.expr)}, arg, x.expr)
	case inFixeds(plain(x.typ())) == ir.Vec2Type && want == ir.IntType:
		return c.fold(&ir.Builtin{Node: c.node(ir.IVec2Type, name), Func: ir.Truncate, Args: inOrder(x.expr)}, arg, x.expr)
	case isNumber(x.typ()) || want == ir.IntType && (from == ir.Enum || from == ir.Bool):
		return c.fold(&ir.Convert{Node: c.node(want, name), X: x.expr}, arg, x.expr)
	}
	c.mismatch(x, want)
	return invalid
}

// vector checks `vec2(x, y)`, and the conversions `vec2(cell)` and `ivec2(position)`.
func (c *checker) vector(t *ir.Type, name syntax.Name, call *syntax.Call) ir.Expr {
	if len(call.Args) == 0 {
		return c.construct(t, zeroed, invocation{name: name, whole: call})
	} else if len(call.Args) > 1 || call.Args[0].Label != nil {
		return c.construct(t, required, invocation{name: name, whole: call, args: call.Args})
	}
	switch x := c.floated(c.value(call.Args[0].Value, nil), t); {
	case !x.valid():
	case inFixeds(plain(x.typ())) == ir.Vec2Type && t == ir.IVec2Type:
		return c.fold(&ir.Builtin{Node: c.node(t, name), Func: ir.Truncate, Args: inOrder(x.expr)}, call, x.expr)
	case fitOf(inFixeds(x.typ()), t) != unfit:
		return c.fold(&ir.Convert{Node: c.node(t, name), X: x.expr}, call, x.expr)
	default:
		c.declaredAs(c.errorAt(call, badType, "`%s` takes %d numbers, but is given %s", t, len(t.Fields), article(x.typ())), t)
	}
	return invalid
}

// edge makes `pressed(input.fire)` into `input.fire && !last.fire`, and `released` its mirror.
func (c *checker) edge(name syntax.Name, arg syntax.Expr) ir.Expr {
	if c.scope.inEdge { // each level would double the tree
		c.errorAt(name, overLimit, "`%s` cannot stand inside `pressed` or `released`", name.Text).
			hint("give it a name with `let` first")
		return invalid
	}
	c.scope.inEdge = true
	now := c.as(arg, ir.BoolType)
	if c.scope.inEdge = false; now == invalid {
		return invalid
	} else if !c.isInput(now) {
		c.errorAt(arg, badType, "`%s` works on a `bool` of the input", name.Text).hint("write it as `%s(input.fire)`", name.Text)
		return invalid
	}
	c.requirePure(now, arg, "the argument of `"+name.Text+"`")
	on, off := now, reroot(now, c.form.LastInput)
	if name.Text == "released" {
		on, off = off, on
	}
	node := c.node(ir.BoolType, name)
	return &ir.Binary{Node: node, Op: ir.And, X: on, Y: &ir.Unary{Node: node, Op: ir.Not, X: off}}
}
