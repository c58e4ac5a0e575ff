package checker

import (
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// dress checks a statement such as `Circle(radius: 2)`.
func (c *checker) dress(s *sceneComponent, call invocation) (stmts ir.Block) {
	c.names.mention(call.name, s)
	c.requireNode(call.name)
	if s.SceneComponent == nil {
		c.scope.broken = true
		return nil
	}
	call.edge, call.noun = sceneSchema, "field"
	args, ok := c.arguments(call, s.record, leftOut, func(slot int, node syntax.Expr) ir.Expr {
		return c.dressing(s, s.Fields[slot], node, call.name)
	})
	if !ok {
		return nil
	}
	stmt := &ir.Dress{At: c.posAt(call.name.Start), Component: s.SceneComponent}
	for _, arg := range c.withWidth(s, args, call) {
		if field := s.Fields[arg.Slot]; s.widens(field) && len(arg.Value.Type().Fields) < 3 {
			var first ir.Stmt
			if arg.Value, first = c.widened(arg.Value, field); first != nil {
				if stmt.Args != nil { // so that the arguments are still evaluated in order
					stmts, stmt = append(stmts, stmt), &ir.Dress{At: stmt.At, Component: stmt.Component}
				}
				stmts = append(stmts, first)
			}
		}
		stmt.Args = append(stmt.Args, arg)
	}
	return append(stmts, stmt)
}

// dressing checks the value for a field. One that widens may still be a vec2 or a number.
func (c *checker) dressing(s *sceneComponent, field *ir.Field, node syntax.Expr, at syntax.Node) ir.Expr {
	switch {
	case field.Type.Class == ir.List:
		return c.listValue(s, field, node, at)
	case s.isAsset(field):
		return c.asset(s.BuiltIn && field.Name == "asset", c.fieldValue(node, field.Type, at), node)
	case !s.widens(field):
		return c.fieldValue(node, field.Type, at)
	}
	value, want := c.value(node, nil), field.Type
	if t := value.typ(); t.Class == ir.Vector || isNumber(t) && field.Name == "scale" {
		want = asFixed(t)
	} else if value.valid() {
		c.errorAt(node, sceneSchema, "expected a `vec2` or a `vec3`, found %s", article(plain(t)))
		return invalid
	}
	return c.convertAt(sceneSchema, value, want, at)
}

// fieldValue checks the value for a component's field or a prefab's parameter.
func (c *checker) fieldValue(node syntax.Expr, want *ir.Type, at syntax.Node) ir.Expr {
	var value operand
	if c.hasHoles(node) {
		value = c.phrase(node, want)
	} else {
		value = c.valueAt(sceneSchema, node, want)
	}
	before := c.errors
	e := c.convertAt(sceneSchema, value, want, at)
	if t := value.typ(); c.errors > before && want.Class == ir.String && (t.IsScalar() || t.Class == ir.Vector) {
		c.found[len(c.found)-1].hint("to show a value as text, write \"{%s}\"", c.excerpt(node))
	}
	return e
}

// widens reports whether a field is Transform's `at` or `scale`, which take less than a vec3.
func (s *sceneComponent) widens(field *ir.Field) bool {
	return s.BuiltIn && s.Name == "Transform" && field.Type == ir.Vec3Type
}

// widened gives a vec3 that has a number three times, or a vec2 and the z of the field's default.
// It may need a statement to run first.
func (c *checker) widened(value ir.Expr, field *ir.Field) (wide ir.Expr, first ir.Stmt) {
	at := c.token(value.Position())
	z := c.scalar(ir.FixedType, field.Type.Initial(field.Default).Items[2].N, at)
	switch flat := value.(type) {
	case *ir.Make:
		return c.build(ir.Vec3Type, append(flat.Args, ir.Arg{Slot: 2, Value: z}), at), nil
	case *ir.Const:
	default:
		value, first = c.held(value, field.Name)
	}
	if value.Type().Class == ir.Fixed {
		return c.build(ir.Vec3Type, inOrder(value, value, value), at), first
	}
	part := func(name string) ir.Expr { return c.selectField(operand{value, at}, syntax.Name{Span: at, Text: name}) }
	return c.build(ir.Vec3Type, inOrder(part("x"), part("y"), z), at), first
}

// held gives a local that holds a value, and its declaration.
func (c *checker) held(value ir.Expr, name string) (ir.Expr, ir.Stmt) {
	local := &ir.Local{Name: name, Pos: value.Position(), Type: value.Type()}
	return &ir.LocalRef{Node: ir.Node{T: local.Type, At: local.Pos}, Local: local}, &ir.Declare{Local: local, Init: value}
}

// listValue checks the value for a list field, which is any array, grid or list that it can hold.
func (c *checker) listValue(s *sceneComponent, field *ir.Field, node syntax.Expr, at syntax.Node) ir.Expr {
	value := c.valueAt(sceneSchema, node, literalType(node, field.Type))
	t, elem := value.typ(), field.Type.Elem
	switch {
	case !value.valid():
		return invalid
	case !isSequence(t):
		c.errorAt(node, sceneSchema, "expected an array, a grid or a list of `%s`, found %s", elem, article(plain(t)))
		return invalid
	case t.Len > field.Type.Len && s.BuiltIn:
		field.Type = &ir.Type{Class: ir.List, Elem: elem, Len: t.Len}
	case t.Len > field.Type.Len:
		c.errorAt(node, sceneSchema, "`%s` holds up to %s, but %s has room for %d", field.Name, phrase.Plural(field.Type.Len, "element"), article(t), t.Len)
		return invalid
	}
	if elem == ir.IntType && (t.Elem.Class == ir.Enum || t.Elem.Class == ir.Bool) {
		return value.expr
	}
	return c.convertAt(sceneSchema, value, withElements(t, elem), at)
}

// literalType gives the type that an array literal for a list field is checked as, or nil for its own.
func literalType(node syntax.Expr, list *ir.Type) *ir.Type {
	literal, ok := unparen(node).(*syntax.Array)
	if !ok {
		return nil
	}
	n := len(literal.Elements)
	if n == 0 {
		return list
	}
	row, hasRows := literal.Elements[0].Value.(*syntax.Array)
	switch {
	case hasRows && !isSequence(list.Elem) && len(row.Elements) > 0:
		return &ir.Type{Class: ir.Grid, Elem: list.Elem, Width: len(row.Elements), Len: n * len(row.Elements)}
	case list.Elem == ir.IntType || literal.Elements[0].Label != nil:
		return nil
	}
	return &ir.Type{Class: ir.Array, Elem: list.Elem, Len: n}
}

// withWidth adds the width of a grid that is given as the cells of Tiles, unless that is given too.
func (c *checker) withWidth(s *sceneComponent, args []ir.Arg, call invocation) []ir.Arg {
	if !s.BuiltIn || s.Name != "Tiles" {
		return args
	}
	cells, width, columns := c.indexIn(s.record, "cells"), c.indexIn(s.record, "width"), 0
	for _, arg := range args {
		switch arg.Slot {
		case width:
			return args
		case cells:
			columns = arg.Value.Type().Width
		}
	}
	if columns == 0 {
		return args
	}
	return append(args, ir.Arg{Slot: width, Value: c.scalar(ir.IntType, int64(columns), call.name)})
}
