package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// function is resolved in two steps: its signature when it is called, and its body in its turn
// or when a constant calls it.
type function struct {
	declared
	*ir.Func
	decl   *syntax.Function
	params *ir.Type // a struct, for matching arguments
	body   declared
	broken bool

	surveyed   progress // for constants
	dependence dependence
}

func (c *checker) declareFunction(decl *syntax.Function) (define func()) {
	f := &function{decl: decl, Func: &ir.Func{Name: decl.Name.Text, Pos: c.pos(decl.Name), Action: decl.Action}}
	f.declared = declared{name: decl.Name, what: "a function"}
	if decl.Action {
		f.what = "an action"
		c.checkAction(decl)
	}
	f.body = f.declared
	add(c, c.functions, f)
	c.form.Funcs, c.bodies[f.Func] = append(c.form.Funcs, f.Func), f
	return func() { c.functionBody(f, decl.Name) }
}

func (c *checker) signature(f *function, use syntax.Node) bool {
	return c.resolve(&f.declared, use, func() {
		f.params = &ir.Type{Class: ir.Struct, Name: f.Name}
		for _, decl := range f.decl.Params {
			field := c.field(decl)
			if decl.Inout && decl.Default != nil {
				c.errorAt(decl.Default, badType, "an `inout` parameter cannot have a default")
			}
			f.params.Fields = append(f.params.Fields, field)
			param := &ir.Local{Name: field.Name, Pos: field.Pos, Type: field.Type, Mutable: decl.Inout, InOut: decl.Inout}
			f.Params = append(f.Params, param)
		}
		if f.decl.Result != nil {
			f.Result = c.typ(f.decl.Result)
		}
		c.locals, f.broken = append(c.locals, f.Params...), c.scope.broken
	})
}

func (c *checker) functionBody(f *function, use syntax.Node) bool {
	return c.signature(f, use) && c.resolve(&f.body, use, func() {
		c.scope.function = f
		for i, param := range f.Params {
			c.bind(binding{name: f.decl.Params[i].Name, role: "parameter", local: param})
		}
		if f.Body = c.statements(f.decl.Body); f.Result != nil && f.Result != invalidType && !c.scope.garbled {
			c.requireReturn(f)
		}
		f.broken = f.broken || c.scope.broken
	})
}

func (c *checker) requireReturn(f *function) {
	switch {
	case endsIn(f.Body, isJump):
	case endsIn(f.Body, isDeadEnd): // the typed Form wants a return even where none can be reached
		result := &ir.Local{Name: "unreachable", Pos: f.Pos, Type: f.Result}
		f.Body = append(f.Body, &ir.Declare{Local: result}, &ir.Return{Value: c.read(result, f.name)})
	default:
		end := syntax.Span{Start: f.decl.Body.End - 1, End: f.decl.Body.End}
		c.errorAt(f.name, badType, "`%s` can reach its end without giving %s", f.Name, article(f.Result)).
			note(end, "it ends here").hint("end every path through it with `return …`")
	}
}

// endsIn reports whether every path through a block meets a statement that is an end.
func endsIn(block ir.Block, isEnd func(ir.Stmt) bool) bool {
	for i := len(block) - 1; i >= 0; i-- {
		if ends(block[i], isEnd) {
			return true
		}
	}
	return false
}

func ends(stmt ir.Stmt, isEnd func(ir.Stmt) bool) bool {
	all := false
	switch stmt := stmt.(type) {
	case *ir.If:
		all = endsIn(stmt.Else, isEnd)
		for _, branch := range stmt.Branches {
			all = all && endsIn(branch.Body, isEnd)
		}
	case *ir.Match:
		all = endsIn(stmt.Else, isEnd)
		for _, arm := range stmt.Cases {
			all = all && endsIn(arm.Body, isEnd)
		}
	}
	return all || isEnd(stmt)
}

func isJump(stmt ir.Stmt) bool {
	switch stmt.(type) {
	case *ir.Return, *ir.Break, *ir.Continue:
		return true
	}
	return false
}

// isDeadEnd is isJump, and also what can be left only by a fault or a return.
func isDeadEnd(stmt ir.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ir.Assert:
		return isAlways(stmt.Cond, false)
	case *ir.While:
		return isAlways(stmt.Cond, true) && !breaks(stmt.Body)
	}
	return isJump(stmt)
}

// breaks reports whether a loop's body has a break of its own.
func breaks(body ir.Block) (found bool) {
	ir.Inspect(body, func(node any) bool {
		switch node.(type) {
		case *ir.Break:
			found = true
		case *ir.For, *ir.While, ir.Expr:
			return false
		}
		return true
	})
	return found
}

func (c *checker) callFunction(f *function, call invocation) ir.Expr {
	name := call.name
	if c.names.mention(name, f); !c.signature(f, name) {
		return invalid
	}
	args, ok := c.arguments(call, f.params, required, func(slot int, node syntax.Expr) ir.Expr {
		param := f.Params[slot]
		if param.InOut && call.edge == "" {
			return c.inoutArgument(node, param)
		}
		return c.convertAt(call.edge, c.valueAt(call.edge, node, param.Type), param.Type, name)
	})
	if !ok {
		return invalid
	}
	return &ir.Call{Node: c.nodeAt(f.Result, name), Func: f.Func, Args: args}
}

func (c *checker) inoutArgument(node syntax.Expr, param *ir.Local) ir.Expr {
	place := c.place(node, "be `inout`")
	if !place.valid() || param.Type == invalidType {
		return invalid
	}
	if fitOf(place.typ(), param.Type) > narrowed {
		c.errorAt(node, badType, "`inout %s` needs exactly %s, but this is %s",
			param.Name, article(loose(param.Type)), article(loose(place.typ()))).
			hint("its value is copied back, so it cannot be converted")
		return invalid
	}
	return place.expr
}
