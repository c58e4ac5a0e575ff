package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// group is a kind or a component.
type group struct {
	declared
	*ir.Group
	ref       *ir.Type
	record    *ir.Type        // a struct with its fields, once they are resolved
	own       []*syntax.Field // those that are not a component's
	bits      []*ir.Field     // of `once each` rules: after its own in Fields, and not in record
	unordered *group          // one of its kinds that declares no order
	partial   bool            // it may have fields that were lost to an error

	listed  []syntax.Name // its components, as written
	listing progress      // of Components
	levels  int           // of components within its components

	entity *syntax.Entity // nil for a component
	chart  *chart         // nil for a component; for a kind with only fields, a root alone
}

func (c *checker) newGroup(name syntax.Name, what string) *group {
	g := &group{declared: declared{name: name, what: what}, Group: &ir.Group{Name: name.Text, Pos: c.pos(name)}}
	g.ref, g.record = &ir.Type{Class: ir.Ref, Group: g.Group}, &ir.Type{Class: ir.Struct, Name: name.Text}
	c.groups[g.Group] = g
	add[symbol](c, c.values, g)
	return g
}

func (c *checker) declareComponent(decl *syntax.Record) (define func()) {
	g := c.newGroup(decl.Name, "a component")
	g.listed, g.own, c.form.Components = decl.Components, decl.Fields, append(c.form.Components, g.Group)
	return func() { c.resolveFields(g, decl.Name) }
}

func (c *checker) declareKind(decl *syntax.Entity) (define func()) {
	g := c.newGroup(decl.Name, "a kind")
	g.entity, g.Kinds, g.chart = decl, []*ir.Group{g.Group}, c.newChart(g.Name, g.Pos, g)
	g.listed, c.form.Kinds = decl.Components, append(c.form.Kinds, g.Group)
	if decl.Order == nil {
		g.unordered = g
	}
	for _, member := range decl.Body {
		switch member := member.(type) {
		case *syntax.Field:
			g.own = append(g.own, member)
		case *syntax.State, *syntax.Transition, *syntax.Activity:
			g.Chart = g.chart.Chart
			c.declareInState(g.chart.root(), member)
		default:
			c.declareInState(g.chart.root(), member)
		}
	}
	return func() { c.defineKind(g) }
}

func hasComponent(kind, component *ir.Group) bool { return slices.Contains(kind.Components, component) }

// groupNamed looks up a kind or a component, and gives nil after an error.
func (c *checker) groupNamed(name syntax.Name) *group {
	c.names.mention(name, c.values[name.Text])
	g, ok := c.values[name.Text].(*group)
	if !ok {
		c.notA("kind or component", name)
	}
	return g
}

// notA refuses a name that stands where a kind or a component should.
func (c *checker) notA(noun string, name syntax.Name) {
	if other := c.values[name.Text]; other != nil {
		c.errorAt(name, badType, "`%s` is %s, not a %s", name.Text, other.named().what, noun).
			note(other.named().name, "declared here")
	} else {
		c.unknown(name, noun, func() []string { return globalsThatAre[*group](c) })
	}
}

// listComponents gives a group the components that it lists, each after those that it has itself.
func (c *checker) listComponents(g *group, depth int) {
	if g.listing != waiting {
		return
	}
	g.listing = started
	listed := map[string]syntax.Name{}
	for _, name := range g.listed {
		c.names.mention(name, c.values[name.Text])
		component, ok := c.values[name.Text].(*group)
		switch {
		case !ok || component.entity != nil:
			c.notA("component", name)
			g.partial = true
		case component.listing == started:
			c.errorAt(name, recursion, "`%s` is defined in terms of itself", name.Text)
			g.partial = true
		case c.once(listed, name) && depth < mostLevels:
			c.listComponents(component, depth+1)
			g.partial, g.levels = g.partial || component.partial, max(g.levels, component.levels+1)
			g.Components = distinct(slices.Concat(g.Components, component.Components, []*ir.Group{component.Group}))
		}
	}
	if g.levels > mostLevels || depth == mostLevels && len(g.listed) > 0 {
		c.errorAt(g.name, overLimit, "components are nested more than %d deep", mostLevels)
		g.Components, g.levels, g.partial = nil, 0, true
	}
	g.listing = finished
}

const mostLevels = 200

func distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func (c *checker) joinComponents(kind *group) {
	c.listComponents(kind, 0)
	for _, listed := range kind.Components {
		component := c.groups[listed]
		component.Kinds = append(component.Kinds, kind.Group)
		if component.unordered == nil {
			component.unordered = kind.unordered
		}
	}
}

func (c *checker) resolveFields(g *group, use syntax.Node) bool {
	return c.resolve(&g.declared, use, func() {
		var all, named []*ir.Field
		for _, component := range g.Components {
			c.resolveFields(c.groups[component], use)
			all, named = append(all, component.Fields...), append(named, c.groups[component].record.Fields...)
		}
		all, named = distinct(all), distinct(named)
		inherited := len(named)
		own := c.fields(g.own, func(field *ir.Field, decl *syntax.Field) {
			c.inState(field.Type, decl.Type)
			c.needsStart(field.Type, decl.Default, decl.Name)
		})
		g.Fields, g.record.Fields = slices.Concat(all, own, g.bits), append(named, own...)
		if inherited > 0 || g.entity != nil {
			c.distinctMembers(g, inherited)
		}
	})
}

// distinctMembers refuses a name that a kind has twice, as a field of a component or as a state.
func (c *checker) distinctMembers(kind *group, inherited int) {
	fromComponents := make(map[string]*ir.Field, inherited)
	for i, field := range kind.record.Fields {
		switch earlier := fromComponents[field.Name]; {
		case earlier != nil && i < inherited:
			c.errorAt(kind.name, duplicateName, "`%s` gets the field `%s` twice", kind.Name, field.Name).
				note(c.token(earlier.Pos), "from here").note(c.token(field.Pos), "and from here")
		case earlier != nil:
			c.duplicate(syntax.Name{Span: c.token(field.Pos), Text: field.Name}, c.token(earlier.Pos))
		case i < inherited:
			fromComponents[field.Name] = field
		}
		if kind.chart != nil && kind.chart.states[field.Name] != nil {
			c.duplicate(kind.chart.states[field.Name].name, c.token(field.Pos))
		}
	}
}

func (c *checker) defineKind(g *group) {
	decl := g.entity
	c.resolveFields(g, decl.Name)
	g.Capacity, _ = c.size(decl.Capacity, "a kind's capacity", ir.MaxInt)
	member := &ir.Local{Name: "self", Pos: g.Pos, Type: g.ref}
	c.within(&scope{kind: g, self: member, header: true}, func() { g.Order = c.order(member, decl.Order) })
	while := c.condition(decl.While, "a `while` condition")
	if c.defineChart(g.chart); g.Chart == nil {
		return
	}
	c.addStage(&ir.StepKind{Kind: g.Group, While: while, WhileText: c.whileText(decl.While)})
	if decl.Order == nil {
		p := c.errorAt(decl.Name, undeclaredOrder, "`%s` has a chart, so its entities act one after another, but no order is declared", g.Name).
			hint("write `entity %s[%s] order by spawn`, or order it by a field", g.Name, c.excerpt(decl.Capacity))
		c.orderBySpawn(p, decl)
		g.unordered = nil
	}
}

// kindAt checks the name of a kind, and gives nil after an error.
func (c *checker) kindAt(name syntax.Name) *group {
	c.names.mention(name, c.values[name.Text])
	g, ok := c.values[name.Text].(*group)
	if !ok || g.entity == nil {
		c.notA("kind", name)
		return nil
	}
	return g
}

func (c *checker) spawn(node *syntax.Spawn) ir.Expr {
	g := c.kindAt(node.Kind)
	if g == nil || !c.resolveFields(g, node.Kind) || g.partial {
		c.checkArguments(node.Args)
		return invalid
	}
	args, ok := c.convertedArguments(invocation{name: node.Kind, whole: node, args: node.Args}, g.record, leftOut)
	if !ok {
		return invalid
	}
	if len(g.Fields) > len(g.record.Fields) {
		for i, arg := range args {
			args[i].Slot = slices.Index(g.Fields, g.record.Fields[arg.Slot])
		}
	}
	return &ir.Spawn{Node: c.node(g.ref, node), Kind: g.Group, Args: args}
}

// entity checks the operand of something that works on one entity.
func (c *checker) entity(node syntax.Expr, what string) ir.Expr {
	ref := c.value(node, nil)
	if ref.valid() && ref.typ().Class != ir.Ref {
		c.errorAt(node, badType, "%s needs a `ref` to an entity, not %s", what, article(ref.typ()))
		return invalid
	}
	return ref.expr
}

func (c *checker) alive(name syntax.Name, arg syntax.Expr) ir.Expr {
	ref := c.entity(arg, "`alive`")
	if ref == invalid {
		return invalid
	} else if _, isNone := ref.(*ir.Const); isNone {
		return c.scalar(ir.BoolType, 0, name)
	}
	return &ir.Builtin{Node: c.node(ir.BoolType, name), Func: ir.Alive, Args: inOrder(ref)}
}

// full checks `full(Rock)`.
func (c *checker) full(name syntax.Name, arg syntax.Expr) ir.Expr {
	kind, ok := arg.(*syntax.Name)
	if !ok {
		c.errorAt(arg, badType, "`full` takes the name of a kind")
	} else if g := c.kindAt(*kind); g != nil {
		return &ir.Full{Node: c.node(ir.BoolType, name), Kind: g.Group}
	}
	return invalid
}
