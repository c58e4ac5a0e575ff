package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) call(call *syntax.Call) ir.Expr {
	switch callee := call.Callee.(type) {
	case *syntax.Name:
		return c.callByName(*callee, call)
	case *syntax.Selector:
		if c.qualifies(callee) && c.ownsCallable(callee.Name.Text) {
			c.names.qualified(callee, c.form, nil)
			return c.callByName(callee.Name, call)
		}
		return c.method(callee, call)
	}
	if callee := c.value(call.Callee, nil); callee.valid() {
		c.errorAt(call.Callee, badType, "%s cannot be called", article(callee.typ())).hint("to multiply, write `*`")
	}
	return invalid
}

// ownsCallable reports whether the Form declares a function, struct or enum of that name.
func (c *checker) ownsCallable(name string) bool {
	switch c.values[name].(type) {
	case *record, *enum:
		return true
	}
	return c.functions[name] != nil
}

func (c *checker) callsBuiltin(call *syntax.Call, builtin string) bool {
	name, ok := call.Callee.(*syntax.Name)
	return ok && name.Text == builtin && !c.ownsCallable(builtin)
}

func (c *checker) callByName(name syntax.Name, call *syntax.Call) ir.Expr {
	if c.scope.script && c.refusedInScript(name) {
		c.checkArguments(call.Args)
		return invalid
	} else if f := c.functions[name.Text]; f != nil {
		return c.callFunction(f, invocation{name: name, whole: call, args: call.Args})
	}
	switch s := c.globalNamed(name.Text).(type) {
	case *record:
		c.names.mention(name, s)
		return c.construct(c.recordType(s, name), zeroed, invocation{name: name, whole: call, args: call.Args})
	case *enum:
		c.names.mention(name, s)
		return c.memberByNumber(s.typ, name, call)
	}
	if f, ok := formulas[name.Text]; ok {
		c.names.builtin(name, KindFunction)
		return c.formula(f, name, call)
	}
	if e := c.special(name, call); e != nil {
		c.names.builtin(name, KindFunction)
		return e
	} else if file := libraryFunctions()[name.Text]; file != nil && !c.skipped[name.Text] {
		c.names.builtin(name, KindFunction)
		return c.callLibrary(file, name, call)
	}
	c.unknownFunction(name)
	c.checkArguments(call.Args)
	return invalid
}

func (c *checker) construct(t *ir.Type, omitted omission, call invocation) ir.Expr {
	if t == invalidType {
		c.checkArguments(call.args)
	} else if args, ok := c.convertedArguments(call, t, omitted); ok {
		return c.build(t, args, call.name)
	}
	return invalid
}

// memberByNumber checks `Side(1)`.
func (c *checker) memberByNumber(t *ir.Type, name syntax.Name, call *syntax.Call) ir.Expr {
	if t == invalidType || !c.positional(call, 1, name.Text+"(number)") {
		return invalid
	}
	number := c.as(call.Args[0].Value, ir.IntType)
	return c.fold(&ir.Convert{Node: c.node(t, name), X: number}, call, number)
}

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

func (c *checker) random(name syntax.Name, arg syntax.Expr) ir.Expr {
	var low, high ir.Expr
	t, inclusive := invalidType, true
	if e, ok := c.symbolAt(arg).(*enum); ok {
		t, low, high = e.typ, c.scalar(e.typ, 0, arg), c.scalar(e.typ, int64(len(e.typ.Members)-1), arg)
	} else if written, ok := unparen(arg).(*syntax.Range); ok {
		low, high, t = c.ends(written)
		inclusive = written.Inclusive
	} else if c.value(arg, nil).valid() {
		c.errorAt(arg, badType, "`random` draws from a range").hint("write for example `random(1..=6)` or `random(0.0..<1.0)`")
	}
	if t.Class == ir.Float {
		c.errorAt(arg, badType, "`random` draws `int`s or `fixed`s, not `float`s").hint("scale a draw: `lo + (hi - lo) * random(0.0..<1.0)`")
		return invalid
	} else if t == invalidType {
		return invalid
	}
	draw := &ir.Random{Node: c.node(t, name), Lo: low, Hi: high, Inclusive: inclusive}
	if !c.canDraw(draw, arg) {
		return invalid
	} else if t.Class != ir.Enum {
		return draw
	}
	number := c.node(ir.IntType, name)
	draw.Node = number
	draw.Lo, draw.Hi = c.fold(&ir.Convert{Node: number, X: low}, arg, low), c.fold(&ir.Convert{Node: number, X: high}, arg, high)
	return &ir.Convert{Node: c.node(t, name), X: draw}
}

// canDraw refuses a constant range that is empty or too wide.
func (c *checker) canDraw(draw *ir.Random, at syntax.Node) bool {
	low, lowKnown := known(draw.Lo)
	high, highKnown := known(draw.Hi)
	if draw.Inclusive {
		high++
	}
	if lowKnown && highKnown && !c.scope.dead && (high <= low || high-low > 1<<32) {
		c.faulted(ir.Fault{Cause: ir.BadDraw, At: c.pos(at)}, at)
		return false
	}
	return true
}

// chance makes `chance(p)` into `random(0.0..<1.0) < p`.
func (c *checker) chance(name syntax.Name, arg syntax.Expr) ir.Expr {
	draw := &ir.Random{Node: c.node(ir.FixedType, name), Lo: c.scalar(ir.FixedType, 0, name), Hi: c.scalar(ir.FixedType, ir.One, name)}
	p := c.as(arg, ir.FixedType)
	return c.fold(&ir.Binary{Node: c.node(ir.BoolType, name), Op: ir.Less, X: draw, Y: p}, arg, draw, p)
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
