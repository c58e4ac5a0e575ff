package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// validator writes the function that tells whether a snapshot's bytes hold a
// state that the Form can have. It changes nothing of the instance's own.
type validator struct {
	*builder
	tick, lastID flat.Expr
}

// require is for what later checks rely on. Ranges are judged together, at the end.
func (v validator) require(cond flat.Expr) { v.giveIf(not(cond), flat.False) }

func (b *builder) validate() {
	n, v := b.param("n"), validator{builder: b}
	b.set(load(b.codec.malformed), flat.False)
	v.require(atLeast(n, num(flat.HeaderSize+b.rowSize(b.formSections()))))
	stored := func(at int) flat.Expr { return peek(flat.I32, num(flat.HeaderSize+at)) }
	v.tick, v.lastID = b.let("tick", stored(tickAt)), b.let("last_id", stored(lastIDAt))
	v.require(and(atLeast(v.tick, zero), atLeast(v.lastID, zero)))
	var words []flat.Expr
	for i := range b.generator {
		words = append(words, differ(stored(generatorAt+i*intSize), zero))
	}
	v.require(joined(flat.Or, flat.False, words))

	ids := idLists{b.scratch("next", flat.I64, len(b.form.Kinds)), b.scratch("end", flat.I64, len(b.form.Kinds))}
	kinds := 0
	end := b.eachRegion(func(k *kind, at flat.Expr) flat.Expr {
		v.require(atLeast(n, add(at, num(intSize))))
		count := b.let("count", peek(flat.I32, at))
		v.require(not(b.outside(count, below(k.Capacity+1))))
		v.require(atLeast(n, add(add(at, num(intSize)), times(count, b.rowSize(b.sectionsOf(k))))))
		return count
	}, func(k *kind, r region) {
		v.region(k, r)
		if k != nil {
			b.set(loadAt(ids.next, num(kinds)), r.start)
			b.set(loadAt(ids.end, num(kinds)), add(r.start, times(r.rows, intSize)))
			kinds++
		}
	})
	if kinds > 0 {
		v.ids(ids, kinds)
	}
	b.give(and(equal(end, n), not(load(b.codec.malformed))))
}

func (v validator) region(k *kind, r region) {
	firstColumns := map[*table]flat.Expr{}
	r.each(func(s section, starts []flat.Expr) {
		if s.of != ageType {
			v.rows(s.of, starts, zero, r.rows)
		}
		if len(starts) > 0 {
			firstColumns[s.table] = starts[0]
		}
	})
	c := v.charts[nil]
	if k != nil {
		c = v.charts[k.Group]
	}
	if c != nil {
		v.chart(c, r.rows, func(s *ir.State) flat.Expr { return firstColumns[c.tables[s.Number]] })
	}
}

// rows checks n rows of a type, from first on, in columns that begin at starts.
func (v validator) rows(t *ir.Type, starts []flat.Expr, first, n flat.Expr) {
	switch t.Class {
	case ir.Vector, ir.Struct:
		for i, field := range t.Fields {
			v.rows(field.Type, starts[v.shape(t).fields[i]:], first, n)
		}
	case ir.Array, ir.Grid:
		v.rows(t.Elem, starts, times(first, t.Len), times(n, t.Len))
	case ir.List:
		v.lists(t, starts, first, n)
	case ir.Float:
		v.floats(t.Bounds(), add(starts[0], times(first, flat.F64.Size())), n)
	case ir.Ref:
		v.within(flat.I32, starts[0], first, n, zero, v.lastID)
	default:
		if bounds := t.Bounds(); bounds != ir.IntType.Bounds() || t.Class == ir.Fixed {
			v.within(storageOf(t), starts[0], first, n, num(bounds.Min), num(bounds.Max))
		}
	}
}

func (v validator) lists(t *ir.Type, starts []flat.Expr, first, n flat.Expr) {
	v.count("list", first, add(first, n), func(row flat.Expr) {
		size := v.let("size", peek(flat.I32, add(starts[0], times(row, intSize))))
		v.require(not(v.outside(size, below(t.Len+1))))
		used := v.let("first", times(row, t.Len))
		v.rows(t.Elem, starts[1:], used, size)
		for i, leaf := range v.leaves(t.Elem) {
			width := leaf.count * leaf.storage.Size()
			v.within(flat.U8, starts[1+i], times(add(used, size), width), times(sub(num(t.Len), size), width), zero, zero)
		}
	})
}

func (v validator) within(storage flat.Storage, start, first, n, least, most flat.Expr) {
	storage = wireStorage(storage)
	v.call(v.once(nil, "check_"+storageNames[storage]+"s", flat.Void, func(b *builder) {
		at, n, least, most := b.param("at"), b.param("n"), b.param("least"), b.param("most")
		b.count("i", zero, n, func(i flat.Expr) {
			x := b.let("x", peek(storage, add(at, times(i, storage.Size()))))
			b.when(or(less(x, least), greater(x, most)), func() { b.set(load(b.codec.malformed), flat.True) })
		})
	}), add(start, times(first, storage.Size())), n, least, most)
}

// idLists says, for each kind, where the ids not yet checked begin and end.
type idLists struct{ next, end *flat.Var }

// ids merges the kinds' lists, and requires the result to rise up to the last id.
func (v validator) ids(lists idLists, kinds int) {
	previous := v.variable("previous", zero)
	v.loop(func() {
		owner, least := v.variable("owner", none), v.variable("least", zero)
		v.count("kind", zero, num(kinds), func(k flat.Expr) {
			v.when(equal(loadAt(lists.next, k), loadAt(lists.end, k)), v.skip)
			id := v.let("id", peek(flat.I32, loadAt(lists.next, k)))
			v.when(or(less(owner, zero), less(id, least)), func() {
				v.set(owner, k)
				v.set(least, id)
			})
		})
		v.when(less(owner, zero), v.stop)
		v.require(greater(least, previous))
		v.set(previous, least)
		v.increase(loadAt(lists.next, owner), intSize)
	})
	v.require(atLeast(v.lastID, previous))
}
