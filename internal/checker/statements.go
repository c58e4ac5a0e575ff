package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) block(node *syntax.Block) (block ir.Block) {
	if node != nil {
		c.nested(func() { block = c.statements(node) })
	}
	return block
}

// statements checks a block in the current scope. What follows a jump is checked and left out.
func (c *checker) statements(node *syntax.Block) ir.Block {
	block, reachable := make(ir.Block, 0, len(node.Stmts)), true
	for _, written := range node.Stmts {
		if stmts, ok := c.sceneStatement(written); ok {
			if reachable {
				block = append(block, stmts...)
			}
		} else if stmt := c.statement(written); stmt != nil && reachable {
			block, reachable = append(block, stmt), !ends(stmt, isJump)
		}
	}
	return block
}

// statement may give nil, for a constant or after an error.
func (c *checker) statement(node syntax.Stmt) ir.Stmt {
	switch node := node.(type) {
	case *syntax.Variable:
		return c.localVariable(node)
	case *syntax.Assign:
		return c.assign(node)
	case *syntax.Evaluate:
		return c.evaluation(node.Value)
	case *syntax.If:
		return c.ifStatement(node)
	case *syntax.Match:
		return c.match(node)
	case *syntax.For:
		return c.forLoop(node)
	case *syntax.While:
		return c.whileLoop(node)
	case *syntax.Send:
		return c.send(node)
	case *syntax.Trace:
		return c.trace(node)
	case *syntax.Command:
		return c.command(node)
	}
	c.scope.broken, c.scope.garbled = true, true
	return nil
}

func (c *checker) evaluation(node syntax.Expr) ir.Stmt {
	e := c.expr(node, nil)
	switch node := node.(type) {
	case *syntax.Spawn:
	case *syntax.Call:
		if onlyGives(e) {
			c.warnAt(node, unusedValue, "the result of this call is never read").hint("it gives a new value, and changes nothing")
		}
	default:
		if e == invalid {
			break
		}
		p := c.errorAt(node, badSyntax, "this value is not a statement")
		c.scope.garbled = true
		if comparison, ok := node.(*syntax.Binary); ok && comparison.Operator.Text == "==" {
			p.hint("to assign, write `=`").fix(comparison.Operator, "=")
		} else if _, ok := node.(*syntax.Unary); ok {
			p.hint("to carry on the line before, end that line with the operator")
		} else if f := c.scope.function; f != nil && f.Result != nil {
			p.hint("to give it as the result, write `return %s`", c.excerpt(node)).fix(ahead(node), "return ")
		}
	}
	return &ir.Eval{X: e}
}

// onlyGives reports whether a call is of something built in that changes nothing.
func onlyGives(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Builtin, *ir.Const, *ir.Query:
		return true
	case *ir.Call:
		return e.Func.BuiltIn != "" && !slices.ContainsFunc(e.Func.Params, func(p *ir.Local) bool { return p.InOut })
	}
	return false
}

func (c *checker) ifStatement(node *syntax.If) ir.Stmt {
	stmt, decided := &ir.If{Branches: make([]ir.Branch, len(node.Branches))}, false
	for i, written := range node.Branches {
		branch := &stmt.Branches[i]
		c.unless(decided, func() { branch.Cond = c.as(written.Condition, ir.BoolType) })
		c.unless(decided || isAlways(branch.Cond, false), func() { branch.Body = c.block(written.Body) })
		decided = decided || isAlways(branch.Cond, true)
	}
	c.unless(decided, func() { stmt.Else = c.block(node.Else) })
	return stmt
}

func (c *checker) trace(node *syntax.Trace) ir.Stmt {
	stmt := &ir.Trace{At: c.pos(node), Text: node.Texts}
	c.unless(true, func() { // a trace cannot fault
		for _, hole := range node.Holes {
			value := c.value(hole, nil).expr
			c.requirePure(value, hole, "a value in a `trace`")
			stmt.Values = append(stmt.Values, value)
		}
	})
	return stmt
}

func (c *checker) command(node *syntax.Command) ir.Stmt {
	keyword := syntax.Span{Start: node.Start, End: node.Start + len(node.Keyword)}
	switch node.Keyword {
	case "break", "continue":
		return c.jump(node)
	case "return":
		return c.returnStatement(node, keyword)
	case "despawn":
		if ref := c.entity(node.Operand, "`despawn`"); ref != invalid {
			return &ir.Despawn{At: c.pos(node), Ref: ref}
		}
		return nil
	case "raise":
		return c.raise(node, keyword)
	case "emit":
		return c.emit(node)
	case "step":
		return c.step(node, keyword)
	}
	expects := node.Keyword == "expect"
	if expects && !c.scope.test {
		c.errorAt(keyword, badSyntax, "`expect` stands only in a test").hint("elsewhere, write `assert`").fix(keyword, "assert")
	}
	return &ir.Assert{At: c.pos(node), Cond: c.as(node.Operand, ir.BoolType), Expect: expects, Text: c.text(node.Operand)}
}

func (c *checker) returnStatement(node *syntax.Command, keyword syntax.Span) ir.Stmt {
	if c.scope.parallel {
		c.leavesParallelLoop(keyword)
	} else if c.scope.view != nil {
		c.errorAt(keyword, badSyntax, "`return` cannot stand in a view or a prefab").hint("put what follows in an `else`")
		return nil
	}
	f := c.scope.function
	switch gives := f != nil && f.Result != nil; {
	case gives && node.Operand != nil:
		return &ir.Return{At: c.pos(node), Value: c.convert(c.value(node.Operand, f.Result), f.Result, keyword)}
	case gives:
		c.errorAt(node, badType, "`%s` has to give %s", f.Name, article(f.Result))
	case node.Operand == nil:
	case f == nil:
		c.errorAt(node.Operand, badType, "only a function can give a value")
	default:
		if value := c.value(node.Operand, nil); value.valid() {
			c.errorAt(node.Operand, badType, "`%s` is declared to give nothing", f.Name).
				hint("write `: %s` after its parameters", plain(value.typ()))
		}
	}
	return &ir.Return{At: c.pos(node)}
}
