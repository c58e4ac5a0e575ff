package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/device"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// foreignButtons are other programs' names for buttons.
var foreignButtons = map[string]string{
	"esc": "escape", "return": "enter", "control": "ctrl", "spacebar": "space", "del": "delete", "click": "mouse.left", "tap": "mouse.left",
	"arrowleft": "left", "arrowright": "right", "arrowup": "up", "arrowdown": "down", "mouse": "pointer", "touch": `touch("Label")`,
	"pad.left": "pad.dpad.left", "pad.right": "pad.dpad.right", "pad.up": "pad.dpad.up", "pad.down": "pad.dpad.down",
	"pad.stick": "pad.left_stick", "touch.stick": "touch.left_stick", "pad.select": "pad.back",
}

// dotted spells a name, a digit or a chain such as `pad.left_stick.x`.
func (c *checker) dotted(node syntax.Expr) string {
	if selector, ok := node.(*syntax.Selector); ok {
		return c.dotted(selector.Value) + "." + selector.Name.Text
	}
	return c.excerpt(node)
}

// source reads a button, an axis or a plane, whose names are apart from the Form's.
func (c *checker) source(node syntax.Expr) (device.Source, bool) {
	switch node := node.(type) {
	case *syntax.Unary:
		axis, _ := c.source(node.Operand)
		if node.Operator != "-" || len(axis) != 2 {
			return nil, false
		}
		return device.Source{{Button: axis[1].Button, Way: axis[0].Way}, {Button: axis[0].Button, Way: axis[1].Way}}, true
	case *syntax.Call:
		if len(node.Args) != 1 || c.dotted(node.Callee) != "touch" {
			return nil, false
		}
		label, ok := node.Args[0].Value.(*syntax.String)
		if !ok || strings.TrimSpace(label.Value) == "" {
			return nil, false
		}
		return device.Source{{Button: device.Touch(label.Value)}}, true
	}
	if c.dotted(node) == device.None {
		return device.Source{{Button: device.None}}, true
	}
	return device.Lookup(c.dotted(node))
}

// knownSource is source, with an error and nil for what is none.
func (c *checker) knownSource(node syntax.Expr) device.Source {
	source, ok := c.source(node)
	if ok {
		return source
	}
	name := c.dotted(node)
	p := c.errorAt(node, badControls, "there is no key, button or stick `%s`", name)
	name = strings.ToLower(strings.Trim(name, `"`))
	_, known := device.Lookup(name)
	switch ours, foreign := foreignButtons[name]; {
	case known:
		p.instead(name)
	case foreign:
		p.instead(ours)
	case strings.HasPrefix(name, "touch("):
		p.hint("an on-screen button has a label, as in `touch(\"Fire\")`")
	case strings.HasPrefix(name, "-"):
		p.hint("only an axis can be turned round, as in `-arrows.y`")
	case !c.didYouMean(p, name, device.Names):
		p.hint("names are such as `a`, `1`, `space`, `left`, `arrows.x`, `wasd`, `mouse.left`, `pad.a` and `pad.left_stick`")
	}
	return nil
}

// bindable is what stands after a binding's arrow.
type bindable struct {
	ir.Binding // with Values only if the line gives them

	node syntax.Node
	typ  *ir.Type  // of the value that a source has to give; nil if the line gives all
	init *ir.Value // its default, or nil for the type's
}

// isPushable reports whether a source can give a value of a type by itself.
func isPushable(t *ir.Type) bool { return t.IsScalar() || t.Class == ir.Vector }

func (c *checker) binding(decl *syntax.Binding, player int) {
	target, ok := c.bindable(decl)
	if target.Player = player; decl.Label != nil {
		target.Label = strings.TrimSpace(decl.Label.Value)
	}
	for _, node := range decl.Sources {
		if _, isPointer := c.pointerPath(node); isPointer {
			if ok {
				c.bindPointer(node, target)
			}
		} else if source := c.knownSource(node); ok && len(source) == 1 {
			c.bindButton(source[0].Button, target)
		} else if ok && source != nil {
			c.bindDirections(source, node, target)
		}
	}
}

func (c *checker) addBinding(button string, target bindable, values ...ir.Operand) {
	if target.Button = button; values != nil {
		target.Values = values
	}
	c.form.Controls.Bindings = append(c.form.Controls.Bindings, target.Binding)
}

func (c *checker) bindButton(button string, target bindable) {
	t, name := target.typ, c.excerpt(target.node)
	switch {
	case t == nil || button == device.None:
		c.addBinding(button, target)
	case target.Event != nil:
		c.declaredAs(c.errorAt(target.node, badControls, "`%s` needs its arguments", name), target.Event.Args)
	case t.Class == ir.Bool:
		c.addBinding(button, target, ir.Operand{Type: t, Value: ir.Value{N: 1 - t.Initial(target.init).N}})
	case isNumber(t) && t.Bounds().Min == t.Initial(target.init).N:
		c.addBinding(button, target, ir.Operand{Type: t, Value: ir.Value{N: t.Bounds().Max}})
	default:
		c.errorAt(target.node, badControls, "`%s` is %s, so a button needs a value for it", name, article(t)).
			hint("write `%s -> %s = …`, or bind an axis or a plane, such as `arrows.x` or `arrows`", button, name)
	}
}

func (c *checker) bindDirections(source device.Source, node syntax.Expr, target bindable) {
	bound := false
	if t := target.typ; t != nil && isPushable(t) && (len(source) == 2 || !isNumber(t)) {
		for _, part := range source {
			value, ok := device.Toward(t, t.Initial(target.init), part.Way)
			if ok = ok || target.Event != nil && isNumber(t); ok {
				c.addBinding(part.Button, target, ir.Operand{Type: t, Value: value})
			}
			bound = bound || ok
		}
	}
	if bound {
		return
	}
	p := c.errorAt(node, badControls, "`%s` gives a direction, which `%s` cannot take", c.excerpt(node), c.excerpt(target.node))
	if len(source) == 4 && target.typ != nil && isNumber(target.typ) {
		p.hint("a number takes one axis: `%s.x` or `%[1]s.y`", c.excerpt(node))
	} else {
		p.hint("a direction goes to a number, a 2D vector or an enum with `left`, `right`, `up` or `down`; one button is such as `%s`", source[0].Button)
	}
}

func (c *checker) bindPointer(node syntax.Expr, target bindable) {
	if target.Event != nil || target.typ == nil {
		c.errorAt(node, badControls, "`%s` is a place, not a button", c.excerpt(node)).
			hint("write `pointer -> aim` for an input, or `mouse.left -> Build(pointer)` for a host event")
	} else if value, ok := c.boundValue(node, target.typ); ok {
		c.addBinding(device.Pointer, target, value)
	}
}

func (c *checker) bindable(decl *syntax.Binding) (target bindable, ok bool) {
	input := c.inputVar(decl).Type
	if input == invalidType {
		return target, false
	}
	if call, named := invocationOf(decl.Target); named && c.indexIn(input.Elem, call.name.Text) < 0 {
		if _, isCall := decl.Target.(*syntax.Call); isCall || c.events[call.name.Text] != nil {
			return c.boundEvent(decl, call)
		}
	}
	target = bindable{node: decl.Target, typ: input.Elem}
	if !c.enterInput(&target, decl.Target) || target.typ == invalidType {
		return target, false
	}
	if decl.Every != nil {
		c.errorAt(decl.Every, badControls, "only a host event can be repeated").hint("an input has its value for as long as the button is down")
	}
	if decl.Value == nil {
		return target, true
	}
	value, ok := c.boundValue(decl.Value, target.typ)
	target.Values, target.typ = []ir.Operand{value}, nil
	return target, ok
}

// enterInput narrows a target from the whole input to a part, such as `move.x` or `skill[2]`.
func (c *checker) enterInput(target *bindable, node syntax.Expr) (ok bool) {
	item := 0
	switch node := node.(type) {
	case *syntax.Name:
		if item = c.indexIn(target.typ, node.Text); item < 0 {
			c.unknownInput(*node, target.typ)
			return false
		}
		c.names.part(*node, target.typ, item)
	case *syntax.Selector:
		if !c.enterInput(target, node.Value) || target.typ == invalidType {
			return false
		} else if target.typ.Fields == nil {
			c.errorAt(node.Name, badType, "%s has no fields", article(target.typ))
			return false
		} else if item, ok = c.findIn(target.typ, node.Name, "field"); !ok {
			return false
		}
	case *syntax.Index:
		if !c.enterInput(target, node.Value) || target.typ == invalidType {
			return false
		} else if item, ok = c.constantIndex(target.typ, node); !ok {
			return false
		}
	default:
		c.errorAt(node, badControls, "expected a field of the `input`, or a host event")
		return false
	}
	if target.init != nil {
		target.init = &target.init.Items[item]
	} else if target.typ.Fields != nil {
		target.init = target.typ.Fields[item].Default
	}
	target.Field, target.typ = append(target.Field, item), target.typ.Item(item)
	return true
}

func (c *checker) unknownInput(name syntax.Name, input *ir.Type) {
	p := c.unknown(name, "input or host event", func() []string { return append(namesIn(input), keysOf(c.events)()...) })
	if name.Text == "input" {
		p.hint("name the field alone, without `input.`")
	} else if p.advice == "" && input.Fields != nil {
		p.hint("the input has %s", enumerate(namesIn(input)))
	}
}

func (c *checker) constantIndex(array *ir.Type, node *syntax.Index) (item int, ok bool) {
	if array.Class != ir.Array || len(node.Indexes) != 1 {
		c.errorAt(node.Bracket, badControls, "a binding can index only an array")
		return 0, false
	}
	want := array.Index
	if want == nil {
		want = &ir.Type{Class: ir.Int, Range: &ir.Bounds{Max: int64(array.Len - 1)}}
	}
	index, ok := c.constantOf(node.Indexes[0], want, "a binding's index")
	if !ok {
		return 0, false
	}
	return int(index.Value.N), true
}

func (c *checker) boundEvent(decl *syntax.Binding, call invocation) (target bindable, ok bool) {
	m := c.hostEvent(call.name)
	if m == nil {
		return target, false
	}
	target.Event, target.node = m.event, decl.Target
	if decl.Value != nil {
		c.errorAt(decl.Value, badControls, "a host event takes its arguments in parentheses").hint("write `%s(%s)`", m.name.Text, c.excerpt(decl.Value))
		return target, false
	}
	if decl.Every != nil {
		target.Every, _ = c.size(decl.Every, "the time between repeats", ir.MaxInt)
	}
	params := m.params.Fields
	_, isBare := decl.Target.(*syntax.Name)
	unset := func(source syntax.Expr) bool { return c.dotted(source) != device.None }
	if isBare && !slices.ContainsFunc(decl.Sources, unset) {
		return target, true
	} else if isBare && len(params) == 1 && params[0].Default == nil {
		if t := params[0].Type; t.IsScalar() || c.shape(t).lacksZero == nil {
			target.typ = t
			return target, t != invalidType
		}
	}
	target.Values, ok = c.operands(call, m.params, func(slot int, node syntax.Expr) (ir.Operand, bool) {
		return c.boundValue(node, params[slot].Type)
	})
	return target, ok
}

// operands matches a call's arguments to its parameters, and gives a value for each parameter.
func (c *checker) operands(call invocation, params *ir.Type, check func(int, syntax.Expr) (ir.Operand, bool)) ([]ir.Operand, bool) {
	if _, _, ok := c.slots(call, params); !ok { // so that `pointer` and `boom` are not taken for values
		return make([]ir.Operand, len(params.Fields)), false
	}
	values, written := make([]ir.Operand, len(params.Fields)), &ir.Const{}
	args, ok := c.arguments(call, params, required, func(slot int, node syntax.Expr) ir.Expr {
		var ok bool
		if values[slot], ok = check(slot, node); !ok {
			return invalid
		}
		return written
	})
	for _, arg := range args {
		if standard, isConst := arg.Value.(*ir.Const); isConst && standard != written {
			values[arg.Slot] = ir.Operand{Type: standard.T, Value: standard.Value}
		}
	}
	return values, ok
}

// pointerPath reads `pointer`, `pointer.x` or `pointer.y`.
func (c *checker) pointerPath(node syntax.Expr) (path []int, ok bool) {
	path, ok = map[string][]int{"pointer": nil, "pointer.x": {0}, "pointer.y": {1}}[c.dotted(node)]
	return path, ok
}

// boundValue checks a constant, or the pointer's place.
func (c *checker) boundValue(node syntax.Expr, want *ir.Type) (ir.Operand, bool) {
	path, isPointer := c.pointerPath(node)
	switch {
	case want == invalidType:
	case !isPointer:
		if value, ok := c.constantOf(node, want, "a value in a binding, unless it is the `pointer`,"); ok {
			return ir.Operand{Type: want, Value: value.Value}, true
		}
	case path == nil && (want.Class != ir.Vector || len(want.Fields) != 2), path != nil && !isNumber(want):
		c.errorAt(node, badControls, "`%s` cannot give %s", c.excerpt(node), article(want)).
			hint("`pointer` gives a `vec2` or an `ivec2`, and `pointer.x` and `pointer.y` a number each")
	default:
		return ir.Operand{Origin: ir.FromPointer, Type: ir.Vec2Type, Path: path}, true
	}
	return ir.Operand{}, false
}
