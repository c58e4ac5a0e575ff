package generate

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// planEntities names the components and kinds first, so that types can refer to them.
func (g *generator) planEntities() {
	kinds := pick(g.writer, 0, 0, 0, 1, 1, 1, 2, 2, 3)
	for range g.IntN(min(kinds, 2) + 1) {
		g.groups = append(g.groups, &ir.Group{Name: g.name("Part")})
	}
	components := g.groups
	for range kinds {
		kind := &ir.Group{Name: g.name("Kind"), Capacity: pick(g.writer, 1, 2, 3, 4, 6, 11)}
		kind.Kinds = []*ir.Group{kind}
		for _, shared := range shuffled(g.writer, components) {
			if g.chance(65) {
				kind.Components, shared.Kinds = append(kind.Components, shared), append(shared.Kinds, kind)
			}
		}
		if g.chance(50) {
			g.charts[kind] = g.tree(pick(g.writer, 0, 2, 3))
		} else {
			g.unordered[kind] = g.chance(25)
		}
		g.groups = append(g.groups, kind)
	}
}

func (g *generator) planFields() {
	for i, group := range g.groups {
		for _, shared := range group.Components {
			group.Fields = append(group.Fields, shared.Fields...)
		}
		group.Fields = append(group.Fields, g.fields(1, 2, g.anyType)...)
		if (i == 0 || group.IsKind()) && position(group) == nil && g.chance(50) {
			group.Fields = append(group.Fields, &ir.Field{Name: "pos", Type: pick(g.writer, vectorTypes...)})
		}
		if !group.IsKind() {
			g.line("component %s { %s }", group.Name, g.withDefaults(group.Fields))
		}
	}
}

// position gives the field that near looks at, or nil.
func position(group *ir.Group) *ir.Field {
	if i := slices.IndexFunc(group.Fields, func(f *ir.Field) bool { return f.Name == "pos" }); i >= 0 {
		return group.Fields[i]
	}
	return nil
}

// anyKind gives nil if there is none.
func (g *generator) anyKind() *ir.Group {
	return pick(g.writer, filter(g.groups, (*ir.Group).IsKind)...)
}

func (s scope) declareKind(kind *ir.Group) {
	head, own := fmt.Sprintf("entity %s[%d]", kind.Name, kind.Capacity), kind.Fields
	for _, shared := range kind.Components {
		own = own[len(shared.Fields):]
	}
	if len(kind.Components) > 0 {
		head += ": " + join(kind.Components, func(shared *ir.Group) string { return shared.Name })
	}
	if !s.unordered[kind] {
		head += " order by " + pick(s.writer, "spawn", s.ownFields(kind).keys())
	}
	if s.charts[kind] != nil {
		head += s.while()
	}
	s.braces(head, func() {
		for _, field := range own {
			s.line("%s", s.initialized(field.Name, field.Type, 40))
		}
		if s.charts[kind] != nil {
			bare := pick(s.writer, kind.Fields...)
			s = s.with(variable{text: bare.Name, of: bare.Type})
			s.with(variable{text: "self", of: &ir.Type{Class: ir.Ref, Group: kind}, resolves: true}).declareChart(kind)
		}
	})
}

// ownFields gives the scope of a kind's order, which may not lead back to itself.
func (s scope) ownFields(kind *ir.Group) scope {
	for _, field := range kind.Fields {
		s = s.with(variable{text: field.Name, of: field.Type})
	}
	s.funcs, s.alone, s.depth = nil, true, 1
	return s
}

// declareBreeder writes a system that keeps a kind's population changing.
func (s scope) declareBreeder(kind *ir.Group) {
	s.depth = 1
	s.braces("system "+s.name("breed"), func() {
		s.put([]string{"!" + call("full", kind.Name)}, s.purely().spawn(kind))
		if s.ordered(kind) {
			s.line("for old in %s { if chance(0.2) { despawn old } }", kind.Name)
		}
		if s.ordered(kind) && s.chance(20) {
			s.parallelFor(kind)
		}
	})
}

func (s scope) parallelFor(kind *ir.Group) {
	s, name := s.purely().over(collection{member: &ir.Type{Class: ir.Ref, Group: kind}, group: kind})
	s.funcs, s.alone = nil, true
	field := pick(s.writer, kind.Fields...)
	s.line("parallel for %s in %s { %[1]s.%[3]s = %s }", name, kind.Name, field.Name, s.value(field.Type))
}

// moveAll changes who is near, under a loop that has already chosen its members.
func (s scope) moveAll(group *ir.Group) {
	s.line("for moved in %s order by spawn { moved.pos = %s }", group.Name, s.vector(position(group).Type, anySize))
}

// declareChart writes a kind's chart, or for nil the Form's.
func (s scope) declareChart(kind *ir.Group) {
	s.chart, s.self, s.nesting, s.depth = true, kind, 0, 1
	if kind != nil {
		for _, state := range s.charts[kind].descendants() {
			s.states = append(slices.Clip(s.states), state.name)
		}
	}
	s.outline(s, 20, s.danger["livelock"]/2).body(s.charts[kind])
}

func (s scope) trigger() (string, behaviour) {
	event := pick(s.writer, filter(s.events, func(e *message) bool { return s.self == nil || !e.host })...)
	if event == nil || s.chance(25) {
		return "tick", s
	}
	if event.host {
		s = s.with(variable{text: "sender", of: ir.IntType})
	}
	if len(event.params) == 0 || s.chance(20) {
		return event.name, s
	}
	return call(event.name, join(event.params, func(f *ir.Field) string {
		v := variable{text: s.name("a"), of: f.Type}
		s = s.with(v)
		return v.text
	})), s
}

func (s scope) guard() string {
	s.depth = 2
	return s.purely().condition()
}

// action shows the latest variable, which is often an argument of the event.
func (s scope) action() {
	latest := s.variables[len(s.variables)-1]
	s.statements(1, 1).show(latest.of, latest.text, latest.text)
}
