package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// libraryCall is a call into the library whose arguments are deciding the variant.
type libraryCall struct {
	variant
	name    syntax.Name
	checked map[syntax.Expr]ir.Expr // the arguments that have decided a type
	wallsAt syntax.Node
}

func (c *checker) callLibrary(file *libraryFile, name syntax.Name, written *syntax.Call) ir.Expr {
	decl := file.declaration(name.Text)
	params := &ir.Type{Class: ir.Struct, Name: name.Text}
	for _, param := range decl.Params {
		params.Fields = append(params.Fields, &ir.Field{Name: param.Name.Text})
		if param.Default != nil {
			params.Fields[len(params.Fields)-1].Default = &ir.Value{}
		}
	}
	call, nodes := invocation{name: name, whole: written, args: written.Args}, make([]syntax.Expr, len(decl.Params))
	var matched []syntax.Argument
	if _, ok := c.arguments(call, params, required, func(slot int, node syntax.Expr) ir.Expr {
		nodes[slot], matched = node, append(matched, syntax.Argument{Value: node})
		return nil
	}); !ok {
		c.checkArguments(matched)
		return invalid
	}

	l := &libraryCall{variant: variant{file: file, types: map[string]*ir.Type{}}, name: name, checked: map[syntax.Expr]ir.Expr{}}
	for slot, param := range decl.Params {
		if t, ok := param.Type.(*syntax.NamedType); ok && !c.decide(l, t.Name.Text, nodes[slot]) {
			return invalid
		}
	}
	f := c.export(c.instanceOf(l.variant, func(cost *ir.Func) ir.Block { return c.costBy(l, cost) }), name.Text, name)
	if f == nil {
		return invalid
	}
	if f.BuiltIn = name.Text; l.walls != nil {
		f.Callback = l.walls.Func
	}
	args, ok := c.arguments(call, f.params, required, func(slot int, node syntax.Expr) ir.Expr {
		switch param := f.Params[slot]; {
		case l.checked[node] != nil:
			return l.checked[node]
		case param.InOut:
			return c.inoutArgument(node, param)
		default:
			return c.convert(c.value(node, param.Type), param.Type, name)
		}
	})
	if !ok {
		return invalid
	}
	return &ir.Call{Node: c.node(f.Result, name), Func: f.Func, Args: args}
}

// decide checks an argument if its parameter's type is one of those that a call decides.
func (c *checker) decide(l *libraryCall, typeName string, node syntax.Expr) (ok bool) {
	var arg ir.Expr
	switch typeName {
	case "Grid":
		arg = c.gridArgument(l.name, node)
	case "Walls":
		arg = c.walls(l, node)
	case "Goals":
		arg = c.oneOrMany(c.value(node, nil), ir.IVec2Type, "a cell as an `ivec2`, or an array or list of them", "the cell of a `vec2` is `round(pos)`")
	case "Path":
		arg = c.pathArgument(node)
	default:
		return true
	}
	l.checked[node], l.types[typeName] = arg, arg.Type()
	return arg.Type() != invalidType
}

// oneOrMany gives a value of type t as an array of one, or an array or list of such values.
func (c *checker) oneOrMany(o operand, t *ir.Type, wanted, hint string) ir.Expr {
	switch have := o.typ(); {
	case !o.valid():
	case fitOf(have, t) != unfit:
		return c.build(&ir.Type{Class: ir.Array, Elem: t, Len: 1}, inOrder(c.convert(o, t, o.node)), o.node)
	case isSequence(have) && have.Class != ir.Grid && fitOf(have.Elem, t) != unfit:
		return c.convert(o, withElements(have, t), o.node)
	default:
		c.errorAt(o.node, badType, "expected %s, found %s", wanted, article(loose(have))).hint("%s", hint)
	}
	return invalid
}

func (c *checker) pathArgument(node syntax.Expr) ir.Expr {
	place := c.place(node, "be `inout`")
	if t := place.typ(); place.valid() && (t.Class != ir.List || fitOf(t.Elem, ir.IVec2Type) != same || fitOf(ir.IVec2Type, t.Elem) != same) {
		c.errorAt(node, badType, "a path goes into a list of `ivec2`, not %s", article(t)).hint("declare it as `list[64]ivec2`, say")
		return invalid
	}
	return place.expr
}

// walls checks what tells the walls of a grid: values of its cells, or a function's name.
func (c *checker) walls(l *libraryCall, node syntax.Expr) ir.Expr {
	cell := loose(l.types["Grid"].Elem)
	name, isName := unparen(node).(*syntax.Name)
	if !isName || c.functions[name.Text] == nil || c.isHidden(name.Text) || c.values[name.Text] != nil {
		return c.oneOrMany(c.value(node, nil), cell, "the walls as "+article(cell)+", an array or list of them, or a function's name",
			"such a function is `fn solid(cell: "+cell.String()+"): bool`")
	}
	f := c.functions[name.Text]
	c.names.mention(*name, f)
	if c.scope.script && c.refusedInScript(*name) || !c.signature(f, name) || f.broken {
		return invalid
	}
	if !tellsWalls(f.Func, cell) {
		c.errorAt(name, badType, "`%s` cannot tell the walls of %s", f.Name, article(l.types["Grid"])).note(f.name, "declared here").
			hint("it has to take %s, and may take its place as an `ivec2` too; it gives `true` for a wall, or a cost as an `int`", article(cell))
		return invalid
	}
	c.requirePure(&ir.Eval{X: &ir.Call{Node: c.node(f.Result, name), Func: f.Func}}, name, "a function that tells walls")
	l.walls, l.wallsAt = f, name
	return c.scalar(ir.BoolType, 0, name) // only fills the slot
}

func tellsWalls(f *ir.Func, cell *ir.Type) bool {
	given := []*ir.Type{cell, ir.IVec2Type}
	if len(f.Params) == 0 || len(f.Params) > len(given) || f.Result == nil {
		return false
	}
	for i, param := range f.Params {
		if param.InOut || fitOf(given[i], param.Type) == unfit {
			return false
		}
	}
	return f.Result.Class == ir.Bool || f.Result.Class == ir.Int
}

// costBy gives a body for `_cost(cell, walls, at)` that asks the Form's own function.
func (c *checker) costBy(l *libraryCall, cost *ir.Func) ir.Block {
	f := l.walls
	call := &ir.Call{Node: c.node(f.Result, l.wallsAt), Func: f.Func}
	for slot, given := range []*ir.Local{cost.Params[0], cost.Params[2]}[:len(f.Params)] {
		param := f.decl.Params[slot].Name // where a range faults, since all calls share this
		call.Args = append(call.Args, ir.Arg{Slot: slot, Value: c.convert(operand{c.read(given, param), param}, f.Params[slot].Type, param)})
	}
	var result ir.Expr = call
	if node := (ir.Node{T: ir.IntType}); f.Result.Class == ir.Bool {
		result = &ir.Convert{Node: node, X: &ir.Unary{Node: ir.Node{T: ir.BoolType}, Op: ir.Not, X: call}}
	}
	return ir.Block{&ir.Return{Value: result}}
}

// ownCallee gives the Form's own function that a call runs, or nil if it runs only the library.
func ownCallee(call *ir.Call) *ir.Func {
	if call.Func.BuiltIn != "" {
		return call.Func.Callback
	}
	return call.Func
}
