package generate

import (
	"slices"

	"github.com/formc/formc/ir"
)

// collection is something to loop over or to query.
type collection struct {
	text          string
	member, index *ir.Type // index may be nil
	group         *ir.Group
}

func (s scope) collection() collection {
	s = s.deeper()
	c := choose(s.writer, []option[collection]{{2, s.numbers}, {15, s.elements}, {5, s.entities}, {1, s.members}})
	for s.depth >= 0 && s.chance(30) {
		if s.chance(40) && (c.group == nil || s.ordered(c.group)) {
			c.text += ".reversed()"
			continue
		}
		inner, name := s.over(c)
		c.text += "." + call("filter", name, inner.purely().condition())
	}
	return c
}

// numbers gives a range that is short whatever risks its ends take.
func (s scope) numbers() collection {
	least, most := s.word("0 0 1 -1"), s.binary(s.number(ir.IntType, anySize), "&", "3")
	if s.chance(15) {
		least, most = "2147483645", s.binary("2147483647", "-", most)
	} else if s.chance(15) {
		least = s.binary(s.number(ir.IntType, anySize), "%", "3")
	}
	return collection{text: "(" + least + s.word("..< ..=") + most + ")", member: ir.IntType}
}

func (s scope) members() collection {
	enum := s.typeOf(ir.Enum)
	if enum == nil {
		return collection{}
	}
	if s.depth >= 0 && s.chance(40) {
		return collection{text: "(" + s.operand(enum) + s.word("..< ..=") + s.expr(enum) + ")", member: enum}
	}
	return collection{text: enum.Name, member: enum}
}

func (s scope) elements() collection {
	t := s.anyType()
	if t.Elem == nil {
		return collection{}
	}
	c := collection{text: s.expr(t), member: t.Elem, index: ir.IntType}
	if t.Class == ir.Grid {
		c.index = ir.IVec2Type
	} else if t.Index != nil {
		c.index = t.Index
	}
	return c
}

func (s scope) entities() collection {
	group := pick(s.writer, s.groups...)
	if group == nil || s.alone {
		return collection{}
	}
	c := collection{text: group.Name, member: &ir.Type{Class: ir.Ref, Group: group}, group: group}
	if pos := position(group); pos != nil && s.depth >= 0 && s.chance(60) {
		size := pick(s.writer, 3, 12, anySize)
		c.text += "." + call("near", s.vector(pos.Type, size), s.sized(ir.FixedType, pick(s.writer, size, anySize)))
	}
	return c
}

func (g *generator) ordered(group *ir.Group) bool {
	return !slices.ContainsFunc(group.Kinds, func(kind *ir.Group) bool { return g.unordered[kind] })
}

// over gives the scope that sees a member of the collection, and the member's name.
func (s scope) over(c collection) (scope, string) {
	name := s.name("x")
	return s.with(variable{text: name, of: c.member, resolves: c.group != nil}), name
}

func (s scope) query(method string, body func(scope) string) string {
	c := s.collection()
	inner, name := s.over(c)
	return c.text + "." + call(method, name, body(inner.purely()))
}

// best picks a member of a collection of the type, or gives nothing.
func (s scope) best(t *ir.Type) string {
	c := s.purely().collection()
	if !alike(c.member, t) || c.group != nil && !s.ordered(c.group) {
		return ""
	}
	inner, name := s.over(c)
	text := c.text + "." + pick(s.writer, "first()", call(s.word("min_by max_by"), name, inner.key()))
	if c.group != nil {
		return text
	}
	return s.guarded([]string{call("size", c.text) + " > 0"}, "index", text, t)
}

// key gives something to sort by, often with ties.
func (s scope) key() string {
	s = s.purely()
	if s.chance(25) {
		return s.expr(pick(s.writer, filter(s.types, isCountable)...))
	}
	return s.number(pick(s.writer, ir.IntType, ir.FixedType), pick(s.writer, 1, anySize))
}

func (s scope) keys() string {
	return join(make([]int, s.between(1, 2)), func(int) string { return s.key() + s.sometimes(40, " desc") })
}
