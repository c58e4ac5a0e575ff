package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// sorter is the one stable merge sort. Its columns grow to fit its largest user.
type sorter struct {
	keys         *flat.Var // a row of keys for each member
	order, spare *flat.Var
}

func newSorter() sorter {
	return sorter{column("sort.keys", flat.I64, 1), column("sort.order", flat.I32, 1), column("sort.spare", flat.I32, 1)}
}

// sortBy sorts n members, of at most limit, and tells which of them comes i-th.
// The answer holds until the next sort.
func (b *builder) sortBy(order *ir.Order, n flat.Expr, limit int, member func(i flat.Expr) binding) func(i flat.Expr) flat.Expr {
	width := len(order.Keys)
	for _, key := range order.Keys {
		if key.Value.Type().Class == ir.Float {
			width++
		}
	}
	// Evaluating a key may itself sort, so the keys are collected elsewhere.
	keys := b.scratch("keys", flat.I64, limit*width)
	b.count("i", zero, n, func(i flat.Expr) {
		b.locals[order.Member] = member(i)
		k := 0
		for _, key := range order.Keys {
			for _, rank := range b.ranks(b.scalar(key.Value)) {
				if key.Descending {
					rank = neg(rank)
				}
				b.set(loadAt(keys, add(times(i, width), num(k))), rank)
				k++
			}
		}
	})
	return b.sortKeys(keys, n, limit, width)
}

// ranks gives the Ints by which a key sorts. A float has too many values for one.
func (b *builder) ranks(key flat.Expr) []flat.Expr {
	if key.Type() != flat.Float {
		return []flat.Expr{asInt(key)}
	}
	key = b.atom("key", key)
	return []flat.Expr{b.maths("FloatRank", key, flat.False), b.maths("FloatRank", key, flat.True)}
}

func (b *builder) sortKeys(keys *flat.Var, n flat.Expr, limit, width int) func(i flat.Expr) flat.Expr {
	s := b.sorter
	s.keys.Len = max(s.keys.Len, limit*width)
	s.order.Len = max(s.order.Len, limit)
	s.spare.Len = s.order.Len
	b.copy(from(s.keys, zero), from(keys, zero), times(n, width))
	b.call(b.once(nil, "sort", flat.Void, s.sort), n, num(width))
	return func(i flat.Expr) flat.Expr { return loadAt(s.order, i) }
}

// permute puts a column's first n values in the order of the last sort.
func (b *builder) permute(v *flat.Var, n flat.Expr, position func(i flat.Expr) flat.Expr) {
	b.count("i", zero, n, func(i flat.Expr) { b.set(loadAt(b.sorter.spare, i), loadAt(v, position(i))) })
	b.copy(from(v, zero), from(b.sorter.spare, zero), n)
}

func (s sorter) sort(b *builder) {
	n, width := b.param("n"), b.param("width")
	b.count("i", zero, n, func(i flat.Expr) { b.set(loadAt(s.order, i), i) })
	run := b.variable("run", one)
	b.while(less(run, n), func() {
		start := b.variable("start", zero)
		b.while(less(start, n), func() {
			middle := b.let("middle", smaller(add(start, run), n))
			end := b.let("end", smaller(add(middle, run), n))
			s.merge(b, start, middle, end, width)
			b.set(start, end)
		})
		b.copy(from(s.order, zero), from(s.spare, zero), n)
		b.set(run, times(run, 2))
	})
}

func (s sorter) merge(b *builder, start, middle, end, width flat.Expr) {
	left, right := b.variable("left", start), b.variable("right", middle)
	b.count("i", start, end, func(i flat.Expr) {
		rightFirst := b.variable("right_first", equal(left, middle))
		b.when(and(not(rightFirst), less(right, end)), func() {
			b.count("k", zero, width, func(k flat.Expr) {
				key := func(side flat.Expr) flat.Expr { return loadAt(s.keys, add(mul(loadAt(s.order, side), width), k)) }
				gap := b.let("gap", sub(key(right), key(left)))
				b.when(differ(gap, zero), func() {
					b.set(rightFirst, less(gap, zero))
					b.stop()
				})
			})
		})
		take := func(side flat.Expr) func() {
			return func() {
				b.set(loadAt(s.spare, i), loadAt(s.order, side))
				b.increase(side, 1)
			}
		}
		b.choose(rightFirst, take(right), take(left))
	})
}
