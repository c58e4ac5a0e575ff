package checker

import (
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
