package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// members gives a group's committed entities, in the declared order or by spawn.
func (b *builder) members(group *ir.Group, bySpawn bool) sequence {
	s := b.sequenceOf(group)
	if len(group.Kinds) == 1 && (bySpawn || group.Kinds[0].Order == nil) {
		k := b.entities.kinds[group.Kinds[0]]
		s.first, s.end = num(k.base), b.let("end", add(load(k.committed), num(k.base)))
		return s
	}
	slots, n := b.scratch("members", flat.I32, s.most), b.variable("found", zero)
	for _, kind := range group.Kinds {
		if bySpawn || kind.Order == nil {
			b.each("slot", b.members(kind, true), func(slot flat.Expr) {
				b.set(loadAt(slots, n), slot)
				b.increase(n, 1)
			})
			continue
		}
		k := b.entities.kinds[kind]
		count := b.call(b.inOrderOf(k))
		b.copy(from(slots, n), from(k.ordered, zero), count)
		b.set(n, add(n, count))
	}
	s = s.listed(slots, b.let("count", n))
	if bySpawn {
		ids := b.scratch("keys", flat.I64, s.most)
		b.count("i", zero, s.end, func(i flat.Expr) { b.set(loadAt(ids, i), loadAt(b.entities.ids, s.key(i))) })
		b.permute(slots, s.end, b.sortKeys(ids, s.end, s.most, 1))
	}
	return s
}

func (l *lowering) sequenceOf(group *ir.Group) sequence {
	s := sequence{group: group, bounded: true, key: identity}
	s.member = func(slot flat.Expr) binding { return l.bindEntity(entity{group, slot}) }
	for _, kind := range group.Kinds {
		s.most += kind.Capacity
	}
	return s
}

// inOrderOf is the function that fills k.ordered and gives its size.
func (l *lowering) inOrderOf(k *kind) *flat.Func {
	return l.once(k, k.Name+".in_order", flat.Int, func(b *builder) {
		s, slots := b.gather(b.members(k.Group, true), ir.Pos{}, nil)
		b.sortEntities(s, slots, k.Order)
		k.ordered = slots
		b.give(s.end)
	})
}

func (b *builder) sortEntities(s sequence, slots *flat.Var, order *ir.Order) {
	member := func(i flat.Expr) binding { return s.member(b.let("slot", s.key(i))) }
	b.permute(slots, s.end, b.sortBy(order, s.end, s.most, member))
}
