package checker

import (
	"cmp"
	"strings"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// invocation is a name with arguments: a call, a spawn or a message.
type invocation struct {
	name  syntax.Name
	whole syntax.Node
	args  []syntax.Argument
	edge  code   // of the errors in matching them, if it is not the usual one
	noun  string // for a parameter, if it is not "argument"
}

// invocationOf reads `Hit` or `Hit(3)`.
func invocationOf(node syntax.Expr) (call invocation, ok bool) {
	call, callee := invocation{whole: node}, node
	if written, ok := node.(*syntax.Call); ok {
		callee, call.args = written.Callee, written.Args
	}
	name, ok := callee.(*syntax.Name)
	if ok {
		call.name = *name
	}
	return call, ok
}

// omission says what becomes of a parameter with no argument and no default.
type omission uint8

const (
	required omission = iota
	zeroed            // it starts as zero, if its type has that
	leftOut           // it gets no Arg, and neither does one with a default
)

// slots matches arguments to the fields of params, by position and then by name.
func (c *checker) slots(call invocation, params *ir.Type) (slots []int, given []bool, ok bool) {
	c.names.offerLabels(call, params)
	slots, given, ok = make([]int, len(call.args)), make([]bool, len(params.Fields)), true
	named := false
	for i, arg := range call.args {
		slots[i] = i
		switch {
		case arg.Label != nil:
			var found bool
			if slots[i], found = c.findIn(params, *arg.Label, cmp.Or(call.noun, "argument")); found && given[slots[i]] {
				c.errorAt(arg.Label, duplicateName, "`%s` is given twice", arg.Label.Text)
				found = false
			}
			if named = true; !found {
				ok = false
				continue
			}
		case named:
			c.errorAt(arg.Value, badType, "an argument without a name cannot follow one with a name")
			return nil, nil, false
		case i >= len(given):
			p := c.errorAt(arg.Value, badType, "`%s` takes %s, but is given %d", call.name.Text, phrase.Plural(len(given), "argument"), len(call.args))
			c.declaredAs(p, params)
			return nil, nil, false
		}
		given[slots[i]] = true
	}
	return slots, given, ok
}

// declaredAs adds a hint with the parameters that a call has to match.
func (c *checker) declaredAs(p *problem, params *ir.Type) {
	const most = 8
	var list []string
	for _, field := range params.Fields[:min(len(params.Fields), most)] {
		if field.Type == nil || field.Type == invalidType {
			list = append(list, field.Name)
		} else {
			list = append(list, field.Name+": "+field.Type.String())
		}
	}
	if len(params.Fields) > most {
		list = append(list, "…")
	}
	p.hint("it is `%s(%s)`", params, strings.Join(list, ", "))
}

// argumentCheck checks the argument for a slot.
type argumentCheck func(slot int, node syntax.Expr) ir.Expr

// arguments checks each argument with check, in written order, and adds those left out.
func (c *checker) arguments(call invocation, params *ir.Type, omitted omission, check argumentCheck) (args []ir.Arg, ok bool) {
	var slots []int
	var given []bool
	if c.recoded(call.edge, func() { slots, given, ok = c.slots(call, params) }); !ok {
		c.checkArguments(call.args)
		return nil, false
	}
	args = make([]ir.Arg, len(slots))
	for i, arg := range call.args {
		args[i] = ir.Arg{Slot: slots[i], Value: check(slots[i], arg.Value)}
		ok = ok && args[i].Value != invalid
	}
	var missing []string
	for slot, field := range params.Fields {
		switch {
		case given[slot] || omitted == leftOut:
		case field.Type == invalidType:
			ok = false
		case field.Default != nil:
			args = append(args, ir.Arg{Slot: slot, Value: &ir.Const{Node: c.node(field.Type, call.name), Value: *field.Default}})
		case omitted == required || c.shape(field.Type).lacksZero != nil:
			missing = append(missing, field.Name)
		case field.Type.Class == ir.List:
			args = append(args, ir.Arg{Slot: slot, Value: &ir.Const{Node: c.node(field.Type, call.name)}})
		case c.holdable(field.Type, call.whole) && c.spend(field.Type, call.whole):
			args = append(args, ir.Arg{Slot: slot, Value: &ir.Const{Node: c.node(field.Type, call.name), Value: field.Type.Initial(nil)}})
		default:
			ok = false
		}
	}
	if missing != nil {
		c.declaredAs(c.errorAt(call.whole, cmp.Or(call.edge, badType), "`%s` needs a value for %s", call.name.Text, enumerate(missing)), params)
	}
	return args, ok && missing == nil
}

// convertedArguments is arguments, each converted to the type of its parameter.
func (c *checker) convertedArguments(call invocation, params *ir.Type, omitted omission) ([]ir.Arg, bool) {
	return c.arguments(call, params, omitted, func(slot int, node syntax.Expr) ir.Expr {
		t := params.Fields[slot].Type
		return c.convert(c.value(node, t), t, call.name)
	})
}

// valueAt is value at an edge, for an argument. An array literal is converted as it is checked.
func (c *checker) valueAt(edge code, node syntax.Expr, want *ir.Type) (o operand) {
	if _, isArray := unparen(node).(*syntax.Array); !isArray {
		edge = ""
	}
	c.recoded(edge, func() { o = c.value(node, want) })
	return o
}

// convertAt is convert at an edge, whose code its errors get.
func (c *checker) convertAt(edge code, o operand, want *ir.Type, at syntax.Node) (e ir.Expr) {
	c.recoded(edge, func() { e = c.convert(o, want, at) })
	return e
}

// checkArguments looks for further errors in the arguments of a call that has one already.
func (c *checker) checkArguments(args []syntax.Argument) {
	for _, arg := range args {
		_, isRange := unparen(arg.Value).(*syntax.Range)
		name, isName := arg.Value.(*syntax.Name)
		switch {
		case c.scope.view != nil && c.hasHoles(arg.Value):
			c.phrase(arg.Value, nil)
		case isRange || isName && c.symbolAt(name) != nil:
		case isName && c.functions[name.Text] != nil && !c.isHidden(name.Text): // it may tell walls
			c.names.mention(*name, c.functions[name.Text])
		default:
			c.expr(arg.Value, invalidType)
		}
	}
}

// positional is fitsUsage for arguments that bind no name, so that too few can still be checked.
func (c *checker) positional(call *syntax.Call, n int, usage string) bool {
	if len(call.Args) < n {
		c.checkArguments(call.Args)
	}
	return c.fitsUsage(call, n, usage)
}

// fitsUsage demands n arguments in the order of usage. Each may have the name that it has there.
func (c *checker) fitsUsage(call *syntax.Call, n int, usage string) bool {
	if len(call.Args) != n {
		c.errorAt(call, badType, "this takes %s, but is given %d", phrase.Plural(n, "argument"), len(call.Args)).
			hint("write it as `%s`", usage)
		return false
	}
	for i, arg := range call.Args {
		if arg.Label == nil {
			continue
		}
		if names := strings.Split(usage[strings.Index(usage, "(")+1:len(usage)-1], ", "); len(names) != n || arg.Label.Text != names[i] {
			c.errorAt(arg.Label, badType, "argument %d is not called `%s`", i+1, arg.Label.Text).hint("write it as `%s`", usage)
			return false
		}
	}
	return true
}
