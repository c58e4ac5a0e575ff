package interp

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// place is an evaluated place, which nothing has checked yet.
type place struct {
	expr ir.Expr
	keys []int64 // the entity's id if there is one, then each index, from the root outward
}

func (m *machine) place(expr ir.Expr) place { return place{expr, m.keys(expr)} }

func (m *machine) keys(expr ir.Expr) []int64 {
	switch e := expr.(type) {
	case *ir.EntityField:
		return []int64{m.number(e.Ref)}
	case *ir.Select:
		return m.keys(e.Of)
	case *ir.Index:
		return append(m.keys(e.Of), m.offset(e))
	}
	return nil
}

// offset evaluates an index. It gives -1 for a cell outside a grid.
func (m *machine) offset(e *ir.Index) int64 {
	t, index := e.Of.Type(), m.eval(e.Index)
	switch {
	case t.Class != ir.Grid:
		return index.N
	case !inside(t, index):
		return -1
	}
	return index.Items[1].N*int64(t.Width) + index.Items[0].N
}

func inside(grid *ir.Type, at ir.Value) bool {
	x, y := at.Items[0].N, at.Items[1].N
	return 0 <= x && x < int64(grid.Width) && 0 <= y && y < int64(grid.Height())
}

func element(of ir.Value, offset int64, at ir.Pos) *ir.Value {
	if offset < 0 || offset >= int64(len(of.Items)) {
		fail(ir.BadIndex, at)
	}
	return &of.Items[offset]
}

// locate checks a place, from the root outward, and gives its cell.
func (m *machine) locate(p place) *ir.Value {
	switch e := p.expr.(type) {
	case *ir.LocalRef:
		return m.local(e.Local)
	case *ir.VarRef:
		return m.globals[e.Var]
	case *ir.EntityField:
		return m.resolve(e.Ref, p.keys[0], e.At).field(e.Field)
	case *ir.Select:
		return &m.locate(place{e.Of, p.keys}).Items[e.Field]
	case *ir.Index:
		last := len(p.keys) - 1
		return element(*m.locate(place{e.Of, p.keys[:last]}), p.keys[last], e.At)
	}
	panic(fmt.Sprintf("interp: %T is not a place", p.expr))
}

// store takes a value that shares nothing.
func (m *machine) store(p place, v ir.Value, at ir.Pos) {
	cell := m.locate(p)
	checkRanges(p.expr.Type(), v, at)
	*cell = v
	m.wrote(p, at)
}

// root gives the local, global or entity's field that a place is part of.
func root(place ir.Expr) ir.Expr {
	switch e := place.(type) {
	case *ir.Select:
		return root(e.Of)
	case *ir.Index:
		return root(e.Of)
	}
	return place
}

func (m *machine) mutate(e *ir.Mutate) ir.Value {
	p := m.place(e.Place)
	args := m.arguments(e.Args).Items
	list := m.locate(p)
	m.wroteList(p, e, len(list.Items))
	size := int64(len(list.Items))
	switch e.Method {
	case ir.Push:
		m.insert(e, list, size, args[0])
	case ir.Insert:
		m.insert(e, list, args[0].N, args[1])
	case ir.Pop:
		if size == 0 {
			fail(ir.EmptyList, e.At)
		}
		return m.remove(e, list, size-1)
	case ir.RemoveAt:
		return m.remove(e, list, args[0].N)
	case ir.Clear:
		list.Items = nil
	case ir.SortBy:
		list.Items = sorted(m, list.Items, e.Order, func(v ir.Value) ir.Value { return v })
	case ir.Shuffle:
		for i := size - 1; i > 0; i-- {
			j := m.generator.below(i + 1)
			list.Items[i], list.Items[j] = list.Items[j], list.Items[i]
		}
	}
	return ir.Value{}
}

func (m *machine) insert(e *ir.Mutate, list *ir.Value, index int64, v ir.Value) {
	if index < 0 || index > int64(len(list.Items)) {
		fail(ir.BadIndex, e.At)
	}
	if len(list.Items) == e.Place.Type().Len {
		fail(ir.ListFull, e.At)
	}
	m.spend(len(list.Items) - int(index))
	list.Items = slices.Insert(list.Items, int(index), v)
}

func (m *machine) remove(e *ir.Mutate, list *ir.Value, index int64) ir.Value {
	v := *element(*list, index, e.At)
	m.spend(len(list.Items) - int(index))
	list.Items = slices.Delete(list.Items, int(index), int(index)+1)
	return v
}
