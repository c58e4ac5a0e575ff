package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

var methods = map[string]ir.Method{
	"push": ir.Push, "pop": ir.Pop, "insert": ir.Insert, "remove_at": ir.RemoveAt, "clear": ir.Clear, "sort_by": ir.SortBy,
}

func (c *checker) method(method *syntax.Selector, call *syntax.Call) ir.Expr {
	name := method.Name
	if c.names.isCursor(name) {
		return c.offerAfterDot(method)
	} else if c.callsHost(method) {
		return invalid
	} else if fn, ok := queries[name.Text]; ok {
		c.names.builtin(name, KindMethod)
		return c.query(fn, method, call)
	} else if _, changes := methods[name.Text]; changes && c.scope.script {
		c.errorAt(name, scriptAction, "a script changes the state only by calling an action, and `%s` changes a list", name.Text)
		return invalid
	} else if m, ok := methods[name.Text]; ok {
		c.names.builtin(name, KindMethod)
		return c.mutate(m, method, call)
	} else if slices.Contains(narrowings, name.Text) {
		if c.collection(call).member != invalidType {
			c.errorAt(name, badType, "`%s` gives a collection, which is not a value", name.Text).
				hint("loop over it, or go on with a query such as `.first()` or `size(…)`")
		}
		return invalid
	}
	if _, isRange := unparen(method.Value).(*syntax.Range); !isRange && c.symbolAt(method.Value) == nil && !c.value(method.Value, nil).valid() {
		if _, isFormula := formulas[name.Text]; isFormula { // Math.floor(Math.random())
			c.checkArguments(call.Args)
		}
		return invalid
	}
	p := c.errorAt(name, unknownName, "there is no method `%s`", name.Text)
	if len(call.Args) == 0 && (name.Text == "min" || name.Text == "max") {
		p.hint("write `%s.%s_by(x, x)`", c.excerpt(method.Value), name.Text)
	} else if c.functions[name.Text] != nil || isBuiltinFunction(name.Text) {
		p.hint("it is a function: write `%s(%s%s)`", name.Text, c.excerpt(method.Value), strings.Repeat(", …", len(call.Args)))
	} else if !p.translate(foreignNames, name.Text) {
		c.didYouMean(p, name.Text, func() []string { return slices.Concat(keysOf(queries)(), keysOf(methods)(), narrowings) })
	}
	return invalid
}

// mutate checks a method that changes a list.
func (c *checker) mutate(m ir.Method, method *syntax.Selector, call *syntax.Call) ir.Expr {
	list, name := c.place(method.Value, "be changed"), method.Name
	t := list.typ()
	if t.Class != ir.List {
		if list.valid() {
			c.errorAt(name, badType, "`%s` changes a list, and this is %s", name.Text, article(t)).
				hint("a list is declared as `list[8]int`")
		}
		return invalid
	}
	e := &ir.Mutate{Node: c.node(nil, name), Method: m, Place: list.expr}
	if m == ir.SortBy {
		member, key := c.lambda(t.Elem, name, call)
		if member == nil || c.key(key) == invalid {
			return invalid
		}
		e.Order = &ir.Order{Member: member, Keys: []ir.Key{{Value: key.expr}}}
		return e
	}
	params := &ir.Type{Class: ir.Struct, Name: name.Text}
	if m == ir.Insert || m == ir.RemoveAt {
		params.Fields = append(params.Fields, &ir.Field{Name: "i", Type: ir.IntType})
	}
	if m == ir.Insert || m == ir.Push {
		params.Fields = append(params.Fields, &ir.Field{Name: "v", Type: t.Elem})
	}
	if m == ir.Pop || m == ir.RemoveAt {
		e.T = t.Elem
	}
	var ok bool
	if e.Args, ok = c.convertedArguments(invocation{name: name, whole: call, args: call.Args}, params, required); !ok {
		return invalid
	}
	return e
}

func (c *checker) shuffle(name syntax.Name, arg syntax.Expr) ir.Expr {
	place := c.place(arg, "be shuffled")
	if isSequence(place.typ()) {
		return &ir.Mutate{Node: c.node(nil, name), Method: ir.Shuffle, Place: place.expr}
	} else if place.valid() {
		c.errorAt(arg, badType, "`shuffle` needs a list, an array or a grid, not %s", article(place.typ()))
	}
	return invalid
}
