package interp

import (
	"github.com/formc/formc/ir"
)

func scalar(n int64) ir.Value { return ir.Value{N: n} }

func truth(b bool) ir.Value {
	if b {
		return scalar(1)
	}
	return scalar(0)
}

func vector(components ...int64) ir.Value {
	items := make([]ir.Value, len(components))
	for i, n := range components {
		items[i].N = n
	}
	return ir.Value{Items: items}
}

// component gives 0 for a vec2's z, so that both sizes of vector share their code.
func component(v ir.Value, i int) int64 {
	if i < len(v.Items) {
		return v.Items[i].N
	}
	return 0
}

// build makes a value out of its items, and pays for them first.
func (m *machine) build(size int, item func(i int) ir.Value) ir.Value {
	m.spend(size)
	items := make([]ir.Value, size)
	for i := range items {
		items[i] = item(i)
	}
	return ir.Value{Items: items}
}

func (m *machine) clone(v ir.Value) ir.Value {
	if v.Items == nil {
		return v
	}
	return m.build(len(v.Items), func(i int) ir.Value { return m.clone(v.Items[i]) })
}

// initial is ir.Type.Initial, for fuel.
func (m *machine) initial(t *ir.Type, init *ir.Value) ir.Value {
	switch {
	case init != nil:
		return m.clone(*init)
	case t.IsScalar() || t.Class == ir.List:
		return ir.Value{}
	case t.Elem != nil:
		return m.build(t.Len, func(int) ir.Value { return m.initial(t.Elem, nil) })
	}
	return m.build(len(t.Fields), func(i int) ir.Value { return m.initial(t.Fields[i].Type, t.Fields[i].Default) })
}

func (m *machine) equal(a, b ir.Value) bool {
	if a.N != b.N || len(a.Items) != len(b.Items) {
		return false
	}
	m.spend(len(a.Items))
	for i := range a.Items {
		if !m.equal(a.Items[i], b.Items[i]) {
			return false
		}
	}
	return true
}

// everyScalar reports whether all the scalars in a value pass a test.
func everyScalar(t *ir.Type, v ir.Value, ok func(t *ir.Type, n int64) bool) bool {
	if t.IsScalar() {
		return ok(t, v.N)
	}
	for i, item := range v.Items {
		if !everyScalar(t.Item(i), item, ok) {
			return false
		}
	}
	return true
}

func checkRanges(t *ir.Type, v ir.Value, at ir.Pos) {
	if !everyScalar(t, v, func(t *ir.Type, n int64) bool { return t.Range == nil || t.Bounds().Contains(n) }) {
		failWith(ir.OutOfRange, at, t.String())
	}
}

func (m *machine) convert(e *ir.Convert) ir.Value {
	v := m.widen(e.X.Type(), e.T, m.eval(e.X))
	if e.T.Class == ir.Enum && !e.T.Bounds().Contains(v.N) {
		failWith(ir.NoSuchMember, e.At, e.T.Name)
	}
	checkRanges(e.T, v, e.At)
	if !everyScalar(e.T, v, func(t *ir.Type, n int64) bool { return t.Class != ir.Fixed || t.Bounds().Contains(n) }) {
		fail(ir.Overflow, e.At)
	}
	return v
}

// widen copies a value, turning its numbers into those of the new type.
func (m *machine) widen(from, to *ir.Type, v ir.Value) ir.Value {
	switch {
	case from.Class == ir.Int && to.Class == ir.Fixed:
		return scalar(v.N * ir.One)
	case (from.Class == ir.Float) != (to.Class == ir.Float):
		return scalar(recast(from.Class, to.Class, v.N))
	case to.IsScalar():
		return v
	}
	return m.build(len(v.Items), func(i int) ir.Value { return m.widen(from.Item(i), to.Item(i), v.Items[i]) })
}
