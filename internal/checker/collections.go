package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// collection is something to loop over. After an error its member type is invalid.
type collection struct {
	of     ir.Collection
	member *ir.Type
	index  *ir.Type // nil if the members have none
}

var invalidCollection = collection{&ir.Elements{Of: invalid}, invalidType, invalidType}

var queries = map[string]ir.QueryFunc{
	"exists": ir.Exists, "all": ir.All, "count": ir.Count, "sum": ir.Sum, "min_by": ir.MinBy, "max_by": ir.MaxBy, "first": ir.First,
}

var narrowings = []string{"filter", "near", "reversed"}

func (c *checker) collection(node syntax.Expr) collection {
	switch s := c.symbolAt(unparen(node)).(type) {
	case *group:
		return collection{of: &ir.Entities{Group: s.Group}, member: s.ref}
	case *enum:
		last := c.scalar(s.typ, int64(len(s.typ.Members)-1), node)
		return collection{of: &ir.Range{Lo: c.scalar(s.typ, 0, node), Hi: last, Inclusive: true}, member: s.typ}
	}
	switch node := unparen(node).(type) {
	case *syntax.Range:
		return c.counting(node)
	case *syntax.Call:
		if method, ok := node.Callee.(*syntax.Selector); ok && slices.Contains(narrowings, method.Name.Text) {
			return c.narrowed(c.collection(method.Value), method.Name, node)
		}
	}
	value := c.value(node, nil)
	t := value.typ()
	switch {
	case t.Class == ir.Grid:
		return collection{&ir.Elements{Of: value.expr}, t.Elem, ir.IVec2Type}
	case t.Index != nil:
		return collection{&ir.Elements{Of: value.expr}, t.Elem, t.Index}
	case isSequence(t):
		return collection{&ir.Elements{Of: value.expr}, t.Elem, ir.IntType}
	case value.valid():
		p := c.errorAt(node, badType, "%s is not a collection", article(plain(t))).
			hint("collections are ranges, arrays, lists, grids, enums, kinds and components")
		if t.Class == ir.Int && !c.scope.script { // which has no ranges
			p.hint("to count up to it, write `0..<%s`", c.excerpt(node)).fix(ahead(node), "0..<")
		}
	}
	return invalidCollection
}

// ends checks the ends of a range: numbers, or members of one enum.
func (c *checker) ends(node *syntax.Range) (low, high ir.Expr, t *ir.Type) {
	values, t := c.unify(c.value(node.Low, nil), c.value(node.High, nil))
	if t == invalidType {
		return invalid, invalid, t
	} else if !isNumber(t) && t.Class != ir.Enum {
		c.errorAt(node, badType, "a range runs between numbers or members of an enum, not from %s", article(t))
		return invalid, invalid, invalidType
	}
	return values[0], values[1], t
}

func (c *checker) counting(node *syntax.Range) collection {
	low, high, t := c.ends(node)
	if isReal(t) {
		c.errorAt(node, badType, "a loop or query counts in `int`s, and this range is of `%s`", t).
			hint("round its ends with `int`, `floor` or `ceil`")
		return invalidCollection
	}
	from, fromKnown := known(low)
	to, _ := known(high)
	if _, isLiteral := node.High.(*syntax.Number); isLiteral && fromKnown && from > to {
		c.warnAt(node, badType, "this range is empty").hint("a range rises; to count down, write `(a..=b).reversed()`")
	}
	return collection{of: &ir.Range{Lo: low, Hi: high, Inclusive: node.Inclusive}, member: t}
}

// narrowed checks `.filter(x, cond)`, `.near(p, r)` or `.reversed()` after a collection.
func (c *checker) narrowed(from collection, method syntax.Name, call *syntax.Call) collection {
	c.names.builtin(method, KindMethod)
	switch method.Text {
	case "reversed":
		if c.positional(call, 0, "xs.reversed()") {
			from.of = &ir.Reversed{Of: from.of}
			return from
		}
	case "filter":
		if member, cond := c.lambda(from.member, method, call); member != nil {
			from.of = &ir.Filter{At: c.pos(method), Of: from.of, Member: member, Cond: c.convert(cond, ir.BoolType, cond.node)}
			return from
		}
	case "near":
		if c.positional(call, 2, "Rock.near(p, r)") {
			return c.near(from, method, call)
		}
	}
	return invalidCollection
}

func (c *checker) near(from collection, method syntax.Name, call *syntax.Call) collection {
	var pos *ir.Field
	if entities := entitiesOf(from.of); entities != nil {
		g := c.groups[entities.Group]
		if c.resolveFields(g, method) && c.indexIn(g.record, "pos") >= 0 {
			pos = g.record.Fields[c.indexIn(g.record, "pos")]
		} else if g.partial || c.skipped["pos"] {
			from = invalidCollection
		}
	}
	if pos == nil || pos.Type.Class != ir.Vector {
		if from.member != invalidType && (pos == nil || pos.Type != invalidType) {
			c.errorAt(method, badType, "`near` needs a kind or component with a vector field `pos`").
				hint("for other collections, use `filter` with `distance`")
		}
		c.checkArguments(call.Args)
		return invalidCollection
	}
	if numbersOf(pos.Type) == ir.Float {
		c.errorAt(method, badType, "`near` is exact, so it needs a `pos` that is not of floats").hint("write `.filter(e, distance(e.pos, p) <= r)`")
		return invalidCollection
	}
	center, radius := c.as(call.Args[0].Value, asFixed(pos.Type)), c.as(call.Args[1].Value, ir.FixedType)
	from.of = &ir.Near{Of: from.of, Center: center, Radius: radius, Field: pos}
	return from
}

// entitiesOf gives the entities that a collection starts from, or nil if it is of something else.
func entitiesOf(of ir.Collection) *ir.Entities {
	switch of := of.(type) {
	case *ir.Entities:
		return of
	case *ir.Reversed:
		return entitiesOf(of.Of)
	case *ir.Filter:
		return entitiesOf(of.Of)
	case *ir.Near:
		return entitiesOf(of.Of)
	case *ir.Sorted:
		return entitiesOf(of.Of)
	}
	return nil
}

// lambda checks the arguments `(x, body)` of a query. It gives a nil member after an error.
func (c *checker) lambda(t *ir.Type, method syntax.Name, call *syntax.Call) (member *ir.Local, body operand) {
	usage := "xs." + method.Text + "(x, …)"
	if method.Text == "count" && len(call.Args) == 0 {
		c.errorAt(call, badType, "`count` needs a condition").hint("write `xs.count(x, …)`, or `size(xs)` for all members")
		return nil, body
	} else if !c.fitsUsage(call, 2, usage) {
		return nil, body
	}
	name, ok := call.Args[0].Value.(*syntax.Name)
	if !ok || slices.Contains([]string{"true", "false", "none", "self"}, name.Text) {
		c.errorAt(call.Args[0].Value, badSyntax, "expected a name for each member in turn").hint("write it as `%s`", usage)
		return nil, body
	}
	c.nested(func() {
		member = c.newLocal(*name, plain(t), "loop variable")
		body = c.value(call.Args[1].Value, nil)
	})
	c.requirePure(body.expr, body.node, "the argument of `"+method.Text+"`")
	return member, body
}

func (c *checker) query(fn ir.QueryFunc, method *syntax.Selector, call *syntax.Call) ir.Expr {
	from := c.collection(method.Value)
	q := &ir.Query{Node: c.node(plain(from.member), method.Name), Func: fn, Of: from.of}
	if fn == ir.First || fn == ir.MinBy || fn == ir.MaxBy {
		c.requireOrder(from.of, method.Name, "`"+method.Name.Text+"`")
	}
	if fn == ir.First {
		if !c.positional(call, 0, "xs.filter(x, …).first()") {
			return invalid
		}
		return c.unlessInvalid(q)
	}
	member, body := c.lambda(from.member, method.Name, call)
	if member == nil || from.member == invalidType {
		return invalid
	}
	switch q.Member = member; fn {
	case ir.MinBy, ir.MaxBy:
		q.Body = c.key(body)
	case ir.Sum:
		if q.T, q.Body = plain(body.typ()), body.expr; body.valid() && !isArithmetic(q.T) {
			c.errorAt(body.node, badType, "`sum` adds numbers or vectors, not %s", article(q.T)).hint("to count, use `count`")
			return invalid
		}
	case ir.Count:
		q.T, q.Body = ir.IntType, c.convert(body, ir.BoolType, body.node)
	default:
		q.T, q.Body = ir.BoolType, c.convert(body, ir.BoolType, body.node)
	}
	return c.unlessInvalid(q)
}

// unlessInvalid gives a query, unless its body or a part of its collection has an error.
func (c *checker) unlessInvalid(q *ir.Query) ir.Expr {
	valid := q.Body != invalid
	ir.Inspect(q.Of, func(node any) bool {
		_, isExpr := node.(ir.Expr)
		valid = valid && node != any(invalid)
		return !isExpr
	})
	if !valid {
		return invalid
	}
	return q
}

func (c *checker) key(o operand) ir.Expr {
	if o.valid() && !isOrdered(o.typ()) {
		c.errorAt(o.node, badType, "%s has no order, so it cannot be a key", article(o.typ())).
			hint("a key is a number, a `bool` or an enum")
		return invalid
	}
	return o.expr
}

func (c *checker) sizeOf(name syntax.Name, arg syntax.Expr) ir.Expr {
	from, node := c.collection(arg), c.node(ir.IntType, name)
	if from.member == invalidType {
		return invalid
	}
	switch of := from.of.(type) {
	case *ir.Entities:
		return &ir.Population{Node: node, Group: of.Group}
	case *ir.Elements:
		if of.Of.Type().Class == ir.List {
			return c.fold(&ir.Builtin{Node: node, Func: ir.ListSize, Args: inOrder(of.Of)}, arg, of.Of)
		} else if isInert(of.Of) {
			return c.scalar(ir.IntType, int64(of.Of.Type().Len), name)
		}
	case *ir.Range:
		low, lowKnown := known(of.Lo)
		high, highKnown := known(of.Hi)
		if of.Inclusive {
			high++
		}
		if lowKnown && highKnown && high-low <= ir.MaxInt {
			return c.scalar(ir.IntType, max(high-low, 0), name)
		}
	}
	return c.unlessInvalid(&ir.Query{Node: node, Func: ir.Size, Of: from.of})
}

// isInert reports whether evaluating e can neither fault nor change anything.
func isInert(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Const, *ir.LocalRef, *ir.VarRef:
		return true
	case *ir.Select:
		return isInert(e.Of)
	case *ir.Index:
		_, constant := e.Index.(*ir.Const)
		return e.Of.Type().Class != ir.List && isInert(e.Of) && (constant || e.Of.Type().Index != nil && isInert(e.Index))
	}
	return false
}

func (c *checker) gridArgument(name syntax.Name, arg syntax.Expr) ir.Expr {
	g := c.value(arg, nil)
	if g.valid() && g.typ().Class != ir.Grid {
		c.errorAt(arg, badType, "`%s` needs a grid, not %s", name.Text, article(g.typ())).hintAtGrid(g.typ())
		return invalid
	}
	return g.expr
}

// extent checks `width(g)` and `height(g)`.
func (c *checker) extent(name syntax.Name, arg syntax.Expr) ir.Expr {
	g := c.gridArgument(name, arg)
	if g == invalid {
		return invalid
	}
	n := g.Type().Width
	if name.Text == "height" {
		n = g.Type().Height()
	}
	extent := c.scalar(ir.IntType, int64(n), name)
	if isInert(g) {
		return extent
	}
	// The grid is evaluated all the same, for its faults and effects. No extent exceeds its size.
	cells := &ir.Query{Node: extent.Node, Func: ir.Size, Of: &ir.Elements{Of: g}}
	return &ir.Builtin{Node: extent.Node, Func: ir.Min, Args: inOrder(cells, extent)}
}

// inside checks `inside(g, at)` and `inside(g, x, y)`.
func (c *checker) inside(name syntax.Name, call *syntax.Call) ir.Expr {
	if !c.positional(call, min(max(len(call.Args), 2), 3), "inside(g, at)") {
		return invalid
	}
	g := c.gridArgument(name, call.Args[0].Value)
	if g == invalid {
		return invalid
	}
	var indexes []syntax.Expr
	for _, arg := range call.Args[1:] {
		indexes = append(indexes, arg.Value)
	}
	at := c.subscript(g.Type(), indexes)
	return c.fold(&ir.Builtin{Node: c.node(ir.BoolType, name), Func: ir.Inside, Args: inOrder(g, at)}, call, g, at)
}
