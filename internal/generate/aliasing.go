package generate

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// A mistake in the order of evaluation shows only when a call changes the very
// value that its caller is using, which chance alone seldom arranges. So some
// Forms have a hot type: most places lie in variables of that type, functions
// that change them stand in many operands, and effects show each result.

// chooseHotType may add a type that is too large for a call to copy without need.
func (g *generator) chooseHotType() {
	g.hot = pick(g.writer, g.anyType(), g.typeOf(ir.Int), pick(g.writer, vectorTypes...))
	if g.chance(70) {
		g.hot = g.compound()
	}
	if elem := pick(g.writer, plainTypes...); g.chance(20) {
		g.hot = pick(g.writer, &ir.Type{Class: ir.Array, Elem: elem, Len: 16},
			&ir.Type{Class: ir.List, Elem: elem, Len: 17}, &ir.Type{Class: ir.Grid, Elem: elem, Len: 16, Width: 4})
	}
	g.types = append(g.types, g.hot)
	g.related = []*ir.Type{g.hot, ir.IntType}
	parts := []*ir.Type{g.hot.Elem, g.typeOf(ir.Ref)}
	for _, field := range g.hot.Fields {
		parts = append(parts, plain(field.Type))
	}
	for _, part := range parts {
		if part != nil && !slices.Contains(g.related, part) {
			g.related = append(g.related, part)
		}
	}
	for _, t := range g.related {
		effect := &message{name: g.name("Show"), params: []*ir.Field{{Name: "first", Type: t}, {Name: "second", Type: t}}}
		g.line("effect %s", signature(effect))
		g.effects = append(g.effects, effect)
	}
}

// declareMeddlers writes a function for each related type, which changes something hot.
func (s scope) declareMeddlers() (meddlers []*function) {
	s.depth, s.nesting = 0, 0
	s.focus = pick(s.writer, filter(s.globals, s.isHot)...)
	for _, t := range s.related {
		f := &function{name: s.name("meddle"), result: t, params: s.fields(0, 2, func() *ir.Type { return pick(s.writer, s.hot, s.hot, t) })}
		s.define(f, func(s scope) {
			s.assign()
			choose(s.writer, stmts{{2, s.assign}, {1, s.update}, {3, s.mutate}, {4, s.populate}})
			for _, param := range f.params {
				s.show(param.Type, param.Name, s.read(param.Type))
			}
			s.line("return %s", s.value(t))
		})
		meddlers = append(meddlers, f)
	}
	return meddlers
}

// meddling gives a weight where a call may change something hot, and else 0.
func (s scope) meddling(weight int) int {
	return weight * truth(s.hot != nil && !s.pure && s.depth >= 0)
}

func (s scope) isHot(v variable) bool { return v.of == s.hot && v.writable }

// show emits two values, if there are two and their type is a related one.
func (s scope) show(t *ir.Type, first, second string) bool {
	i := slices.IndexFunc(s.related, func(other *ir.Type) bool { return other.String() == t.String() })
	return i >= 0 && !s.pure && first != "" && second != "" && s.put(nil, "emit "+call(s.effects[i].name, first, second))
}

// alias writes a statement that reads and writes one hot variable.
func (s scope) alias() bool {
	s.focus = pick(s.writer, filter(s.variables, s.isHot)...)
	choose(s.writer, stmts{
		{5, s.race}, {3, s.rearrange}, {2, s.reinsert},
		{2, s.assign}, {2, s.update}, {2, s.mutate}, {1, s.send}, {2 * min(s.nesting, 1), s.forLoop},
	})
	return s.show(s.hot, s.focus.text, s.focus.text)
}

// race evaluates a value, and then a call that may change it.
func (s scope) race() bool {
	t := pick(s.writer, s.related...)
	first := pick(s.writer, s.read(t), s.result(t))
	if kind := s.anyKind(); kind != nil && t == ir.IntType {
		first = pick(s.writer, first, call("size", kind.Name))
	}
	return plain(t) == t && s.show(t, first, s.result(t))
}

// rearrange builds a value from its own parts.
func (s scope) rearrange() bool {
	p := s.find(true, func(t *ir.Type) bool { return !t.IsScalar() && t.Len < 16 })
	return p.text != "" && s.put(p.guards, p.text+" = "+s.construct(p.of, s.part))
}

// reinsert gives a list one of its own elements, which then move.
func (s scope) reinsert() bool {
	p := s.find(true, func(t *ir.Type) bool { return t.Class == ir.List })
	if p.text == "" {
		return false
	}
	size := call("size", p.text)
	return s.put(append(p.guards, size+" > 0", fmt.Sprint(size, " < ", p.of.Len)), fmt.Sprintf("%s.insert(0, %[1]s[%s - 1])", p.text, size))
}

func (s scope) part(t *ir.Type) string {
	if text := s.read(t); text != "" && plain(t) == t {
		return text
	}
	return s.value(t)
}
