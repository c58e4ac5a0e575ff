package lower

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

func (l *lowering) constant(c *ir.Const) value {
	build := func() value {
		v := make(value, len(l.leaves(c.T)))
		for i, numbers := range l.flatten(c.T, c.Value) {
			if leaf := l.leaves(c.T)[i]; leaf.many {
				name := cmp.Or(c.Name, "table") + leaf.suffix
				v[i] = part{span: from(l.constantTable(name, leaf.storage, numbers), zero), stable: true}
			} else {
				v[i].scalar = &flat.Const{T: leaf.storage.Type(), N: numbers[0]}
			}
		}
		return v
	}
	if len(c.Value.Items) == 0 {
		return build()
	}
	return memo(l.constants, constantKey{&c.Value.Items[0], c.T}, build)
}

type constantKey struct {
	first *ir.Value
	of    *ir.Type
}

func (l *lowering) constantTable(name string, storage flat.Storage, numbers []int64) *flat.Var {
	key := []byte{byte(storage)}
	for _, n := range numbers {
		key = binary.AppendVarint(key, n)
	}
	return memo(l.tables, string(key), func() *flat.Var {
		return &flat.Var{Name: name, Storage: storage, Len: len(numbers), Table: numbers}
	})
}

// flatten gives the numbers of each leaf.
func (l *lowering) flatten(t *ir.Type, v ir.Value) [][]int64 {
	columns := mapped(l.leaves(t), func(leaf leaf) []int64 { return make([]int64, leaf.count) })
	l.scatter(columns, t, v, 0)
	return columns
}

func (l *lowering) scatter(columns [][]int64, t *ir.Type, v ir.Value, row int) {
	switch t.Class {
	case ir.Vector, ir.Struct:
		for i, field := range t.Fields {
			l.scatter(columns[l.shape(t).fields[i]:], field.Type, v.Items[i], row)
		}
	case ir.Array, ir.Grid, ir.List:
		if t.Class == ir.List {
			columns[0][row], columns = int64(len(v.Items)), columns[1:]
		}
		for i, item := range v.Items {
			l.scatter(columns, t.Elem, item, row*t.Len+i)
		}
	default:
		columns[0][row] = v.N
	}
}

// patterns gives, for each leaf, numbers that make the initial value when they
// are repeated. A huge array's default is never spelled out.
func (l *lowering) patterns(t *ir.Type, init *ir.Value) (patterns [][]int64) {
	switch {
	case init != nil:
		return l.flatten(t, *init)
	case t.Class == ir.Array, t.Class == ir.Grid:
		return l.patterns(t.Elem, nil)
	case t.Class == ir.Struct, t.Class == ir.Vector:
		for _, field := range t.Fields {
			patterns = append(patterns, l.patterns(field.Type, field.Default)...)
		}
		return patterns
	}
	return mapped(l.leaves(t), func(leaf) []int64 { return []int64{0} })
}

// initialize gives a place init, or else its type's default.
func (b *builder) initialize(place value, t *ir.Type, init *ir.Value) {
	for i, pattern := range b.patterns(t, init) {
		leaf, span := b.leaves(t)[i], place[i].span
		switch {
		case !leaf.many:
			b.set(place[i].scalar, &flat.Const{T: leaf.storage.Type(), N: pattern[0]})
		case slices.Min(pattern) == slices.Max(pattern):
			b.fill(span, num(leaf.count), pattern[0])
		default:
			source := from(b.constantTable(span.Var.Name+".initial", leaf.storage, pattern), zero)
			b.count("i", zero, num(leaf.count/len(pattern)), func(j flat.Expr) {
				b.copy(from(span.Var, add(span.Offset, times(j, len(pattern)))), source, num(len(pattern)))
			})
		}
	}
}
