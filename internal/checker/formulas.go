package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// formula is a built-in function on numbers and vectors.
type formula struct {
	fn     ir.BuiltinFunc
	params *ir.Type // a struct with their names
	typing typing
}

// typing gives the types that a formula takes these arguments as, and that of its result. If
// they do not suit it, it says what it needs instead.
type typing func(args []*ir.Type) (params []*ir.Type, result *ir.Type, needs string)

var formulas = func() map[string]formula {
	table := map[string]formula{}
	define := func(usage string, fn ir.BuiltinFunc, typing typing) {
		words := strings.Fields(usage)
		params := &ir.Type{Class: ir.Struct, Name: words[0]}
		for _, name := range words[1:] {
			params.Fields = append(params.Fields, &ir.Field{Name: name})
		}
		table[words[0]] = formula{fn, params, typing}
	}
	define("abs x", ir.Abs, alike)
	define("sign x", ir.Sign, alike)
	define("min a b", ir.Min, alike)
	define("max a b", ir.Max, alike)
	define("mod a b", ir.Mod, alike)
	define("clamp x lo hi", ir.Clamp, alike)
	define("floor x", ir.Floor, rounding)
	define("ceil x", ir.Ceil, rounding)
	define("round x", ir.Round, rounding)
	define("sqrt x", ir.Sqrt, all(ir.FixedType))
	define("sin x", ir.Sin, all(ir.FixedType))
	define("cos x", ir.Cos, all(ir.FixedType))
	define("tan x", ir.Tan, all(ir.FixedType))
	define("asin x", ir.Asin, all(ir.FixedType))
	define("acos x", ir.Acos, all(ir.FixedType))
	define("atan2 y x", ir.Atan2, all(ir.FixedType))
	define("exp x", ir.Exp, all(ir.FixedType))
	define("log x", ir.Log, all(ir.FixedType))
	define("pow x y", ir.Pow, all(ir.FixedType))
	define("noise a b", ir.Noise, all(ir.IntType))
	define("lerp a b t", ir.Lerp, blending)
	define("move_toward from to step", ir.MoveToward, stepping)
	define("dot a b", ir.Dot, onVectors(plain, component))
	define("cross a b", ir.Cross, onVectors(plain, crossProduct))
	define("length v", ir.Length, onVectors(asFixed, component))
	define("distance a b", ir.Distance, onVectors(asFixed, component))
	define("normalize v", ir.Normalize, onVectors(asFixed, asFixed))
	define("rotate v angle", ir.Rotate, func([]*ir.Type) ([]*ir.Type, *ir.Type, string) {
		return []*ir.Type{ir.Vec2Type, ir.FixedType}, ir.Vec2Type, ""
	})
	return table
}()

// typed is the formula's typing, in floats if any argument has them.
func (f formula) typed(args []*ir.Type) (params []*ir.Type, result *ir.Type, needs string) {
	if !slices.ContainsFunc(args, func(t *ir.Type) bool { return numbersOf(t) == ir.Float }) {
		return f.typing(args)
	}
	fixeds := make([]*ir.Type, len(args))
	for i, t := range args {
		fixeds[i] = inFixeds(t)
	}
	params, result, needs = f.typing(fixeds)
	for i, t := range params {
		params[i] = inFloats(t)
	}
	return params, inFloats(result), needs
}

// common gives the arithmetic type that all the types can become, or nil.
func common(types []*ir.Type) *ir.Type {
	t := plain(types[0])
	for _, other := range types[1:] {
		if t = join(t, other); t == nil {
			return nil
		}
	}
	if !isArithmetic(t) {
		return nil
	}
	return t
}

func repeat(t *ir.Type, n int) []*ir.Type { return []*ir.Type{t, t, t}[:n] }

func all(t *ir.Type) typing {
	return func(args []*ir.Type) ([]*ir.Type, *ir.Type, string) { return repeat(t, len(args)), ir.FixedType, "" }
}

func alike(args []*ir.Type) ([]*ir.Type, *ir.Type, string) {
	t := common(args)
	return repeat(t, len(args)), t, "numbers, or vectors of one size"
}

func rounding(args []*ir.Type) ([]*ir.Type, *ir.Type, string) {
	if isNumber(args[0]) {
		return repeat(ir.FixedType, 1), ir.IntType, ""
	} else if fitOf(args[0], ir.Vec2Type) != unfit {
		return repeat(ir.Vec2Type, 1), ir.IVec2Type, ""
	}
	return nil, nil, "a number or a `vec2`"
}

func blending(args []*ir.Type) ([]*ir.Type, *ir.Type, string) {
	if t := common(args[:2]); t != nil {
		return []*ir.Type{asFixed(t), asFixed(t), ir.FixedType}, asFixed(t), ""
	}
	return nil, nil, "two numbers or two vectors of one size, and a number"
}

func stepping(args []*ir.Type) ([]*ir.Type, *ir.Type, string) {
	if common(args) == ir.IntType {
		return alike(args)
	}
	return blending(args)
}

func onVectors(param, result func(*ir.Type) *ir.Type) typing {
	return func(args []*ir.Type) ([]*ir.Type, *ir.Type, string) {
		if t := common(args); t != nil && t.Class == ir.Vector {
			return repeat(param(t), len(args)), result(param(t)), ""
		}
		return nil, nil, "vectors of one size"
	}
}

func crossProduct(t *ir.Type) *ir.Type {
	if len(t.Fields) == 3 {
		return t
	}
	return component(t)
}

func (c *checker) formula(f formula, name syntax.Name, call *syntax.Call) ir.Expr {
	if (f.fn == ir.Min || f.fn == ir.Max) && len(call.Args) > 2 {
		return c.extreme(f, name, call)
	}
	operands := make([]operand, len(f.params.Fields))
	args, ok := c.arguments(invocation{name: name, whole: call, args: call.Args}, f.params, required, func(slot int, node syntax.Expr) ir.Expr {
		operands[slot] = c.value(node, nil)
		return operands[slot].expr
	})
	if !ok {
		return invalid
	}
	return c.apply(f, name, call, operands, args)
}

// apply converts the operands, which are in the order of their slots, into args.
func (c *checker) apply(f formula, name syntax.Name, call *syntax.Call, operands []operand, args []ir.Arg) ir.Expr {
	types, values := make([]*ir.Type, len(operands)), make([]ir.Expr, len(operands))
	for i, o := range operands {
		types[i] = plain(o.typ())
	}
	params, result, needs := f.typed(types)
	if result == nil {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = t.String()
		}
		c.errorAt(call, badType, "`%s` takes %s, but is given %s", name.Text, needs, enumerate(names))
		return invalid
	}
	for i, arg := range args {
		values[arg.Slot] = c.convert(operands[arg.Slot], params[arg.Slot], name)
		args[i].Value = values[arg.Slot]
	}
	if f.fn == ir.Mod && isNumber(result) && !c.canSucceed(&ir.Binary{Op: ir.Rem, Y: values[1]}, operands[1].node) {
		return invalid
	}
	return c.fold(&ir.Builtin{Node: c.node(result, name), Func: f.fn, Args: args}, call, values...)
}

// extreme makes `min(a, b, c)` into `min(min(a, b), c)`.
func (c *checker) extreme(f formula, name syntax.Name, call *syntax.Call) ir.Expr {
	if len(call.Args) > syntax.MaxNesting {
		c.errorAt(call, overLimit, "`%s` takes at most %d arguments", name.Text, syntax.MaxNesting).
			hint("use `%s_by` on an array", name.Text)
		return invalid
	} else if !c.positional(call, len(call.Args), name.Text+"(a, b, c)") {
		return invalid
	}
	best := c.value(call.Args[0].Value, nil)
	for _, arg := range call.Args[1:] {
		next := c.value(arg.Value, nil)
		if !allValid(best, next) {
			best.expr = invalid
			continue
		}
		best = operand{c.apply(f, name, call, []operand{best, next}, inOrder(best.expr, next.expr)), call}
	}
	return best.expr
}
