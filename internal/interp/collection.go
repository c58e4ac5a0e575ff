package interp

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/formc/formc/internal/arith"
	"github.com/formc/formc/ir"
)

// member is one of a collection's members.
type member struct {
	value  ir.Value
	offset int64   // in an array, list or grid
	entity *entity // if the collection is of entities
}

// sequence is an evaluated collection. It is not a slice, since a range may be huge.
type sequence struct {
	size   int64
	at     func(i int64) member
	source ir.Collection // the Range, Elements or Entities that it comes from
}

func listed(members []member, source ir.Collection) sequence {
	return sequence{int64(len(members)), func(i int64) member { return members[i] }, source}
}

// index gives a member's index as a loop sees it.
func (s sequence) index(of member) ir.Value {
	if elements, ok := s.source.(*ir.Elements); ok && elements.Of.Type().Class == ir.Grid {
		width := int64(elements.Of.Type().Width)
		return vector(of.offset%width, of.offset/width)
	}
	return scalar(of.offset)
}

// members goes through a sequence, binding each member to a local unless that is nil.
func (m *machine) members(s sequence, local *ir.Local) iter.Seq[member] {
	return func(yield func(member) bool) {
		for i := range s.size {
			m.spend(1)
			next := s.at(i)
			if next.entity != nil && next.entity.despawned {
				continue
			}
			m.bind(local, next.value)
			if !yield(next) {
				return
			}
		}
	}
}

// collect reads an array, list or grid with read: own for a loop, whose body
// may write to it, and eval for a query.
func (m *machine) collect(collection ir.Collection, read func(ir.Expr) ir.Value) sequence {
	switch c := collection.(type) {
	case *ir.Range:
		lo, size := m.span(c.Lo, c.Hi, c.Inclusive)
		return sequence{size, func(i int64) member { return member{value: scalar(lo + i)} }, c}
	case *ir.Elements:
		items := read(c.Of).Items
		return sequence{int64(len(items)), func(i int64) member { return member{value: items[i], offset: i} }, c}
	case *ir.Entities:
		entities := m.entities(c.Group, c.BySpawn)
		return sequence{int64(len(entities)), func(i int64) member { return member{value: entities[i].ref(), entity: entities[i]} }, c}
	case *ir.Reversed:
		s := m.collect(c.Of, read)
		return sequence{s.size, func(i int64) member { return s.at(s.size - 1 - i) }, s.source}
	case *ir.Filter:
		return m.filter(c, m.collect(c.Of, read))
	case *ir.Near:
		return m.near(c, m.collect(c.Of, read))
	case *ir.Sorted:
		s := m.collect(c.Of, read)
		return listed(sorted(m, slices.Collect(m.members(s, nil)), c.Order, func(x member) ir.Value { return x.value }), s.source)
	}
	panic(fmt.Sprintf("interp: unknown collection %T", collection))
}

// span evaluates a range to its first value and its number of values.
func (m *machine) span(lo, hi ir.Expr, inclusive bool) (first, size int64) {
	first = m.number(lo)
	return first, max(m.number(hi)-first+truth(inclusive).N, 0)
}

func (m *machine) filter(c *ir.Filter, s sequence) sequence {
	_, limited := s.source.(*ir.Range)
	var kept []member
	for next := range m.members(s, c.Member) {
		if m.holds(c.Cond) {
			if kept = append(kept, next); limited && len(kept) > ir.MaxFiltered {
				fail(ir.FilterFull, c.At)
			}
		}
	}
	return listed(kept, s.source)
}

func (m *machine) near(c *ir.Near, s sequence) sequence {
	center := m.hold(c.Center, c.Radius)
	radius := m.number(c.Radius)
	var kept []member
	for next := range m.members(s, nil) {
		pos := *next.entity.field(c.Field)
		if c.Field.Type.Fields[0].Type.Class == ir.Int {
			pos = m.widen(c.Field.Type, ir.Vec2Type, pos)
		}
		if x, y, z := difference(pos, center); arith.Within(x, y, z, radius) {
			kept = append(kept, next)
		}
	}
	return listed(kept, s.source)
}

// sorted gives the things in an order, whose member is each thing's value.
func sorted[T any](m *machine, things []T, order *ir.Order, value func(T) ir.Value) []T {
	type keyed struct {
		thing T
		keys  []int64
	}
	m.spend(len(things) * bits.Len(uint(len(things))))
	all := make([]keyed, len(things))
	for i, thing := range things {
		all[i].thing = thing
		m.bind(order.Member, value(thing))
		for _, key := range order.Keys {
			n := m.number(key.Value)
			if key.Descending {
				n = -n
			}
			all[i].keys = append(all[i].keys, n)
		}
	}
	slices.SortStableFunc(all, func(a, b keyed) int { return slices.Compare(a.keys, b.keys) })
	result := make([]T, len(all))
	for i := range all {
		result[i] = all[i].thing
	}
	return result
}

func (m *machine) query(e *ir.Query) ir.Value {
	s, c := m.collect(e.Of, m.eval), calculatorFor(e.T, e.At)
	switch e.Func {
	case ir.Exists, ir.All:
		decisive := e.Func == ir.Exists
		for range m.members(s, e.Member) {
			if m.holds(e.Body) == decisive {
				return truth(decisive)
			}
		}
		return truth(!decisive)
	case ir.Count, ir.Sum: // a condition is 0 or 1
		total := m.initial(e.T, nil)
		for range m.members(s, e.Member) {
			total = c.operate(ir.Add, total, m.eval(e.Body))
		}
		return total
	case ir.Size:
		return scalar(c.must(arith.Int.Check(s.size)))
	}
	return m.best(e, s)
}

// best answers First, MinBy and MaxBy.
func (m *machine) best(e *ir.Query, s sequence) (best ir.Value) {
	better := -1
	if e.Func == ir.MaxBy {
		better = 1
	}
	found, bestKey := false, int64(0)
	for next := range m.members(s, e.Member) {
		if e.Func == ir.First {
			return next.value
		}
		if key := m.number(e.Body); !found || cmp.Compare(key, bestKey) == better {
			found, bestKey, best = true, key, next.value
		}
	}
	if _, entities := s.source.(*ir.Entities); !found && !entities {
		fail(ir.NoMember, e.At)
	}
	return best
}
