package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// checkAction refuses what a script could not use.
func (c *checker) checkAction(decl *syntax.Function) {
	if decl.Result != nil {
		c.errorAt(decl.Result, scriptAction, "an action gives no result").hint("what gives one is a `fn`")
	}
	for _, param := range decl.Params {
		if param.Inout {
			c.errorAt(param.Name, scriptAction, "an action's parameter cannot be `inout`").hint("a script gives values, and the action says what changes")
		}
	}
}

// callAction checks what follows a rule's `do`.
func (c *checker) callAction(node syntax.Expr) ir.Expr {
	call, isNamed := invocationOf(node)
	call.edge = scriptAction
	switch f := c.functions[call.name.Text]; {
	case !isNamed:
		c.errorAt(node, scriptAction, "expected the call of an action").hint("a script changes the state only by calling an `action`")
		return invalid
	case f != nil && f.Action:
		return c.callFunction(f, call)
	case f != nil:
		c.errorAt(call.name, scriptAction, "`%s` is a `fn`, and a script can call only an `action`", f.Name).
			note(f.name, "declared here").hint("declare it as `action %s`, or call it from one", f.Name).fix(c.keywordOf(f.name, "fn"), "action")
	default:
		p := c.unknown(call.name, "action", c.actionNames)
		if p.code = scriptAction; p.advice == "" {
			p.hint("declare it with `action %s(…) { … }`", call.name.Text)
		}
	}
	c.checkArguments(call.args)
	return invalid
}

func (c *checker) actionNames() (names []string) {
	for name, f := range c.functions {
		if f.Action {
			names = append(names, name)
		}
	}
	return names
}

// celFunctions are those of CEL's own that a Form's CEL lacks, and what to write instead.
var celFunctions = map[string]string{
	"has":      "every field is always there; to ask whether a `ref` has an entity, write `alive(r)`",
	"duration": "count ticks, as in `2 * rate`",
	"uint":     "every whole number is an `int`",
	"bool":     "compare instead, as in `n != 0`",
	"string":   "strings are constant",
	"bytes":    "strings are constant",
	"dyn":      "every type is known before the Form runs",
	"type":     "every type is known before the Form runs",
}

// refusedInScript refuses a call that cannot stand in a script's condition or argument.
func (c *checker) refusedInScript(name syntax.Name) bool {
	switch f := c.functions[name.Text]; {
	case f != nil && f.Action:
		c.errorAt(name, scriptAction, "the action `%s` stands only after `do`", f.Name)
	case f != nil:
		c.errorAt(name, scriptAction, "`%s` is a `fn`, and a script can call only an `action`", f.Name).
			note(f.name, "declared here").hint("call it from the action, or let a system keep its result in a variable")
	case c.ownsCallable(name.Text) || c.globalNamed(name.Text) != nil && c.values[name.Text] == nil:
		return false
	case name.Text == "random" || name.Text == "chance" || name.Text == "shuffle":
		c.errorAt(name, scriptAction, "a script cannot draw a random number").hint("draw it in the action")
	case isBuiltinFunction(name.Text) || floatTypes[name.Text] != nil && c.strict != nil:
		return false
	default:
		c.recoded(scriptAction, func() { c.unknownFunction(name) })
	}
	return true
}
