package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func unparen(node syntax.Node) syntax.Node {
	for {
		paren, ok := node.(*syntax.Paren)
		if !ok {
			return node
		}
		node = paren.Value
	}
}

// value checks an expression that has to give a value. want, which may be nil, is the type that
// its place calls for. It guides `none` and array literals, and demands nothing.
func (c *checker) value(node syntax.Expr, want *ir.Type) operand {
	e := c.expr(node, want)
	if e.Type() == nil {
		c.errorAt(node, badType, "this call gives no value")
		e = invalid
	}
	return operand{e, node}
}

// expr is value for an expression that may give nothing.
func (c *checker) expr(node syntax.Expr, want *ir.Type) ir.Expr {
	if !c.descend(node) {
		return invalid
	}
	s := c.scope
	s.depth++
	e := c.dispatch(node, want)
	s.depth--
	c.stack--
	if e.Type() == invalidType {
		s.broken = true
		return invalid
	}
	if _, folded := e.(*ir.Const); !folded && s.depth > maxHeight {
		if !s.tooTall {
			c.errorAt(node, overLimit, "this expression has a chain of more than %d operators", maxHeight).
				hint("split it with `let`, or use a loop")
		}
		s.tooTall = true
		return invalid
	}
	return e
}

func (c *checker) dispatch(node syntax.Expr, want *ir.Type) ir.Expr {
	switch node := node.(type) {
	case *syntax.Name:
		return c.name(node, want)
	case *syntax.Number:
		return c.number(node, nil)
	case *syntax.String:
		return c.stringLiteral(node)
	case *syntax.Color:
		return c.scalar(ir.ColorType, int64(int32(node.RGBA)), node)
	case *syntax.Array:
		return c.array(node, want)
	case *syntax.Paren:
		return c.expr(node.Value, want)
	case *syntax.Unary:
		return c.unary(node)
	case *syntax.Binary:
		return c.binary(node)
	case *syntax.Conditional:
		return c.conditional(node, want)
	case *syntax.Selector:
		return c.selector(node, want)
	case *syntax.Index:
		return c.index(node)
	case *syntax.Call:
		return c.call(node)
	case *syntax.Spawn:
		return c.spawn(node)
	case *syntax.Broken:
		if node.Part != nil {
			c.expr(node.Part, want) // for an editor, which wants to know its names
		}
		return invalid
	}
	c.errorAt(node, badType, "a range is not a value").hint("a range stands in a `for`, a query, `random(…)`, a `case` or a type")
	return invalid
}

func (c *checker) selector(node *syntax.Selector, want *ir.Type) ir.Expr {
	if c.names.isCursor(node.Name) {
		return c.offerAfterDot(node)
	} else if name, ok := node.Value.(*syntax.Name); ok && isBuiltinEnum(want) && name.Text == want.Name {
		return c.enumMember(want, node.Name) // even if the Form has its own `Shape`
	}
	if c.qualifies(node) {
		if s := c.symbolAt(node); s != nil {
			return c.global(s, &node.Name)
		}
		c.unknown(node.Name, "global", keysOf(c.values))
		return invalid
	}
	if e, ok := c.symbolAt(node.Value).(*enum); ok {
		return c.enumMember(e.typ, node.Name)
	} else if c.selectsFromHost(node) {
		return invalid
	}
	of := c.value(node.Value, nil)
	if active, ok := of.expr.(*ir.InState); ok && node.Name.Text == "age" && active.T == ir.BoolType {
		c.names.builtin(node.Name, KindValue)
		return &ir.InState{Node: ir.Node{T: ir.IntType, At: active.At}, Entity: active.Entity, State: active.State}
	}
	if c.form.Input != nil && of.valid() && of.typ() == c.form.Input.Type {
		of.expr = c.onlyPlayer(of, node.Name)
	}
	switch t := of.typ(); {
	case !of.valid():
	case t.Class == ir.Ref && t.Group != nil:
		return c.entityMember(of, node.Name)
	case t.Class == ir.Struct || t.Class == ir.Vector:
		return c.selectField(of, node.Name)
	case t.Class == ir.Color:
		return c.channel(of.expr, node.Name)
	default:
		p := c.errorAt(node.Name, badType, "%s has no fields", article(t))
		if isSequence(t) && slices.Contains([]string{"size", "len", "length", "count"}, node.Name.Text) {
			p.hint("write `size(%s)`", c.excerpt(node.Value)).fix(node, "size(%s)", c.verbatim(node.Value))
		} else if t.Class == ir.Grid && (node.Name.Text == "width" || node.Name.Text == "height") {
			p.hint("write `%s(%s)`", node.Name.Text, c.excerpt(node.Value)).fix(node, "%s(%s)", node.Name.Text, c.verbatim(node.Value))
		} else if _, isMethod := methods[node.Name.Text]; isMethod {
			p.hint("call it: `%s(…)`", c.excerpt(node))
		} else {
			p.translate(foreignNames, node.Name.Text)
		}
	}
	return invalid
}

func (c *checker) enumMember(t *ir.Type, name syntax.Name) ir.Expr {
	if t != invalidType {
		if member, ok := c.findIn(t, name, "member"); ok {
			return c.scalar(t, int64(member), name)
		}
	}
	return invalid
}

// onlyPlayer lets `input.fire` stand for `input[0].fire`.
func (c *checker) onlyPlayer(inputs operand, field syntax.Name) ir.Expr {
	if inputs.typ().Len > 1 {
		c.errorAt(inputs.node, badType, "there are %d players, so say whose input this is", inputs.typ().Len).
			hint("write `input[0].%s`", field.Text).fix(behind(inputs.node), "[0]")
		return invalid
	}
	return &ir.Index{Node: c.node(inputs.typ().Elem, inputs.node), Of: inputs.expr, Index: c.scalar(ir.IntType, 0, inputs.node)}
}

func (c *checker) selectField(of operand, name syntax.Name) ir.Expr {
	i, ok := c.findIn(of.typ(), name, "field")
	if !ok {
		return invalid
	}
	part := &ir.Select{Node: c.nodeAt(of.typ().Fields[i].Type, name), Of: of.expr, Field: i}
	if whole, ok := of.expr.(*ir.Const); ok {
		return c.twinned(&ir.Const{Node: part.Node, Value: whole.Value.Items[i]}, c.twinOf(part, name))
	}
	return c.twinned(part, c.twinOf(part, name))
}

// entityMember checks a field or a state of an entity.
func (c *checker) entityMember(ref operand, name syntax.Name) ir.Expr {
	g := c.groups[ref.typ().Group]
	if !c.resolveFields(g, name) {
		return invalid
	}
	if i := c.indexIn(g.record, name.Text); i >= 0 {
		field := g.record.Fields[i]
		c.names.part(name, g.record, i)
		return &ir.EntityField{Node: c.nodeAt(field.Type, name), Ref: ref.expr, Field: field}
	}
	if g.chart != nil && g.chart.states[name.Text] != nil {
		c.names.mention(name, g.chart.states[name.Text])
		return c.isActive(g.chart.states[name.Text], ref.expr, name)
	}
	if found := len(c.found); !g.partial {
		if c.findIn(g.record, name, "field"); name.Text == "id" && len(c.found) > found {
			c.found[found].hint("a ref is its entity's id: compare, show or use as a key `%s` itself", c.excerpt(ref.node))
		}
	}
	return invalid
}

func (c *checker) index(node *syntax.Index) ir.Expr {
	of := c.value(node.Value, nil)
	t := of.typ()
	if of.valid() && !isSequence(t) {
		c.errorAt(node.Value, badType, "%s cannot be indexed", article(t))
	}
	if !isSequence(t) {
		for _, index := range node.Indexes {
			c.value(index, invalidType)
		}
		return invalid
	}
	index := c.subscript(t, node.Indexes)
	if index == invalid {
		return invalid
	}
	element := &ir.Index{Node: c.node(t.Elem, node.Bracket), Of: of.expr, Index: index}
	twin := c.twinOf(element, node)
	fixed, ok := index.(*ir.Const)
	if c.twinned(element, twin); !ok {
		return element
	}
	whole, isConstant := of.expr.(*ir.Const)
	length := t.Len
	if isConstant {
		length = len(whole.Value.Items)
	}
	switch at, inside := flatIndex(fixed.Value, t, length); {
	case inside && isConstant:
		return c.twinned(&ir.Const{Node: element.Node, Value: whole.Value.Items[at]}, twin)
	case inside || c.scope.dead:
		return element
	}
	c.errorAt(spanOfAll(node.Indexes), constantFault, "this index is outside %s", article(t)).
		hint("indexes count from 0; this would always be an `index` fault")
	return invalid
}

func spanOfAll(nodes []syntax.Expr) syntax.Span {
	return nodes[0].Extent().Through(nodes[len(nodes)-1])
}

func flatIndex(index ir.Value, t *ir.Type, length int) (at int64, inside bool) {
	if t.Class != ir.Grid {
		return index.N, 0 <= index.N && index.N < int64(length)
	}
	x, y := index.Items[0].N, index.Items[1].N
	return y*int64(t.Width) + x, 0 <= x && x < int64(t.Width) && 0 <= y && y < int64(t.Height())
}

// subscript checks what stands in the brackets after a value of type t.
func (c *checker) subscript(t *ir.Type, indexes []syntax.Expr) ir.Expr {
	switch {
	case t.Class == ir.Grid && len(indexes) == 2:
		return c.build(ir.IVec2Type, inOrder(c.as(indexes[0], ir.IntType), c.as(indexes[1], ir.IntType)), indexes[0])
	case len(indexes) > 1:
		c.errorAt(spanOfAll(indexes), badType, "these are too many indexes for %s", article(t)).
			hint("an array of arrays is indexed `a[i][j]`, and a grid `g[x, y]`")
		return invalid
	case t.Class == ir.Grid:
		at := c.value(indexes[0], nil)
		if at.typ().Class == ir.Int {
			c.errorAt(at.node, badType, "a grid needs two indexes").hint("write `g[x, y]`, or `g[at]` with an `ivec2`")
			return invalid
		}
		return c.convert(at, ir.IVec2Type, at.node)
	case t.Index != nil:
		return c.as(indexes[0], t.Index)
	case isTable(t):
		at := c.value(indexes[0], ir.IntType)
		if plain(at.typ()) == ir.IVec2Type {
			c.errorAt(at.node, badType, "an `ivec2` is the index of a grid, not of %s", article(t)).hintAtGrid(t)
			return invalid
		}
		return c.convert(at, ir.IntType, at.node)
	}
	return c.as(indexes[0], ir.IntType)
}
