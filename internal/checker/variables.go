package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

type constant struct {
	declared
	decl  *syntax.Variable
	value *ir.Const // nil if it has an error
}

type variable struct {
	declared
	decl *syntax.Variable
	*ir.Var
}

func (c *checker) declareVariable(decl *syntax.Variable) (define func()) {
	if decl.Keyword == "const" {
		k := &constant{declared: declared{name: decl.Name, what: "a constant"}, decl: decl}
		add[symbol](c, c.values, k)
		return func() { c.constantValue(k, decl.Name) }
	}
	if decl.Keyword == "let" {
		c.skipped[decl.Name.Text] = true
		keyword := c.token(c.pos(decl))
		c.errorAt(keyword, badSyntax, "`let` stands only in a block").hint("a global is a `const` or a `var`").fix(keyword, "const").fix(keyword, "var")
		return nil
	}
	v := &variable{declared: declared{name: decl.Name, what: "a variable"}, decl: decl}
	v.Var = &ir.Var{Name: decl.Name.Text, Pos: c.pos(decl.Name), Type: invalidType}
	add[symbol](c, c.values, v)
	c.form.Vars = append(c.form.Vars, v.Var)
	return func() { c.resolveVariable(v, decl.Name) }
}

func (c *checker) constantValue(k *constant, use syntax.Node) *ir.Const {
	c.resolve(&k.declared, use, func() { k.value = c.namedConstant(k.decl) })
	return k.value
}

// namedConstant checks a `const`, global or local, and gives nil if it has an error.
func (c *checker) namedConstant(decl *syntax.Variable) *ir.Const {
	t, ok := c.declaredType(decl)
	if !ok {
		return nil
	}
	value, ok := c.constantOf(decl.Value, t, "a `const`")
	if !ok || t == nil && c.inferred(operand{value, decl.Value}) == invalidType {
		return nil
	}
	named := &ir.Const{Node: value.Node, Value: value.Value, Name: decl.Name.Text}
	if t == nil {
		c.twinned(named, c.twins[value])
	}
	return named
}

const anInitializer = "the initializer of a global"

func (c *checker) resolveVariable(v *variable, use syntax.Node) {
	c.resolve(&v.declared, use, func() {
		t, ok := c.declaredType(v.decl)
		if !ok {
			return
		}
		if t != nil {
			v.Type = t
			c.needsStart(t, v.decl.Value, v.name)
		}
		if v.decl.Value != nil {
			if value, ok := c.constantOf(v.decl.Value, t, anInitializer); ok {
				if v.Init = &value.Value; t == nil {
					v.Type = c.inferred(operand{value, v.decl.Value})
					c.inherit(v.Var, value)
				}
			}
		}
		c.inState(v.Type, v.name)
	})
}

// declaredType gives the type that a variable is written with, or nil for its initializer's.
func (c *checker) declaredType(decl *syntax.Variable) (t *ir.Type, ok bool) {
	if decl.Type != nil {
		t = c.typ(decl.Type)
	}
	switch name := decl.Name.Text; {
	case decl.Value == nil && decl.Keyword != "var":
		c.errorAt(decl.Name, badSyntax, "`%s` needs a value", name).
			hint("write `%s %s = …`, or make it a `var`", decl.Keyword, name)
		return nil, false
	case decl.Value == nil && decl.Type == nil:
		c.errorAt(decl.Name, badSyntax, "`%s` needs a type or a value", name).
			hint("write `var %s: int` or `var %s = 0`", name, name)
		return nil, false
	}
	return t, true
}

// inferred gives the type of a variable that is declared with only this value.
func (c *checker) inferred(value operand) *ir.Type {
	if c.shape(value.typ()).hasNone {
		c.errorAt(value.node, badType, "`none` alone does not say what it could refer to").
			hint("declare the type, as in `var target: ref Rock = none`")
		return invalidType
	}
	return plain(value.typ())
}

// localVariable checks `let`, `var` or `const` in a block. A constant leaves no statement.
func (c *checker) localVariable(decl *syntax.Variable) ir.Stmt {
	if decl.Keyword == "const" {
		if value := c.namedConstant(decl); value != nil {
			c.bind(binding{name: decl.Name, role: "const", constant: value})
		} else {
			c.newLocal(decl.Name, invalidType, "const")
		}
		return nil
	}
	t, ok := c.declaredType(decl)
	var init ir.Expr
	switch {
	case !ok:
		t = invalidType
	case decl.Value == nil:
		c.needsStart(t, nil, decl.Name)
	case t == nil:
		value := c.value(decl.Value, nil)
		init, t = value.expr, c.inferred(value)
	default:
		init = c.convert(c.value(decl.Value, t), t, decl.Name)
	}
	local := c.newLocal(decl.Name, t, decl.Keyword)
	if local.Mutable = decl.Keyword == "var"; decl.Type == nil {
		c.inherit(local, init)
	}
	return &ir.Declare{Local: local, Init: init}
}
