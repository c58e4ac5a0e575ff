package saved

import (
	"math"
	"strings"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Convert carries a value that a host gave over to another version of its type,
// as [Migrate] would. What the old one lacks comes from the initial value, which
// may be nil. Its error is a *[Refusal] that starts with the place.
func Convert(place string, from, to *ir.Type, v ir.Value, initial *ir.Value) (ir.Value, error) {
	var m migration
	if v = m.value(place, from, to, v, to.Initial(initial)); m.causes != nil {
		return v, &Refusal{m.causes}
	}
	return v, nil
}

// value fills in base, which is the new initial value.
func (m *migration) value(place string, from, to *ir.Type, v, base ir.Value) ir.Value {
	switch {
	case from.IsScalar() && to.IsScalar():
		return ir.Value{N: m.scalar(place, from, to, v)}
	case !state.Alike(from, to):
		m.refuse(place, "a value of %s cannot become one of %s", from, to)
		return base
	case to.Class == ir.List && len(v.Items) > to.Len:
		m.refuse(place, "%d elements do not fit %s", len(v.Items), to)
		return base
	case to.Class == ir.List:
		base.Items = make([]ir.Value, len(v.Items))
		for i := range base.Items {
			base.Items[i] = to.Elem.Initial(nil)
		}
	}
	filled := make([]bool, len(base.Items))
	for i, item := range v.Items {
		if j := m.counterpart(from, i, to); j >= 0 {
			base.Items[j], filled[j] = m.value(state.ItemPlace(place, from, i), from.Item(i), to.Item(j), item, base.Items[j]), true
		} else {
			m.drop(place, from, i, to, item)
		}
	}
	for j := range filled {
		if !filled[j] {
			m.add(place, to, j, base.Items[j])
		}
	}
	return base
}

func itself(name string) string { return name }

func (m *migration) counterpart(from *ir.Type, i int, to *ir.Type) int {
	switch {
	case from.Elem == nil:
		return find(m, from.Fields[i].Name, to.Fields, func(f *ir.Field) string { return f.Name })
	case from.Index != nil && to.Index != nil:
		return find(m, from.Index.Members[i], to.Index.Members, itself)
	}
	return state.Counterpart(from, i, to)
}

// drop lets go of an item whose name is gone. One that a smaller array or grid
// has no room for may be lost only if it is blank.
func (m *migration) drop(place string, from *ir.Type, i int, to *ir.Type, item ir.Value) {
	switch {
	case from.Elem == nil:
		m.note("dropped %s", fieldName(from, i))
	case from.Index != nil && to.Index != nil:
		m.note("dropped the elements for %s.%s", from.Index.Name, from.Index.Members[i])
	case !item.Equal(from.Elem.Initial(nil)):
		m.refuse(state.ItemPlace(place, from, i), "it holds %.60s, and lies outside %s", wire.Format(m.from, from.Elem, item), to)
	}
}

func (m *migration) add(place string, to *ir.Type, j int, initial ir.Value) {
	place = state.ItemPlace(place, to, j)
	if state.Complete(place, to.Item(j), initial) != nil {
		m.refuse(place, "it is new, and %s needs an initial value", to.Item(j))
	} else if to.Elem == nil {
		m.note("added %s", fieldName(to, j))
	}
}

func fieldName(t *ir.Type, i int) string {
	owner := t.Name
	if t.Class == ir.Vector {
		owner = t.String()
	}
	return strings.TrimPrefix(owner+"."+t.Fields[i].Name, ".")
}

func (m *migration) scalar(place string, from, to *ir.Type, v ir.Value) int64 {
	n := v.N
	switch {
	case from.Class != to.Class:
		var exact bool
		if n, exact = convertNumber(from.Class, to.Class, n); !exact {
			m.refuse(place, "the %s %s cannot become a value of %s", from, wire.Format(m.from, from, v), to)
			return 0
		}
	case to.Class == ir.Enum && from.Bounds().Contains(n):
		if n = int64(find(m, from.Members[n], to.Members, itself)); n < 0 {
			m.refuse(place, "%s has no member %s", to.Name, from.Members[v.N])
			return 0
		}
	case to.Class == ir.Ref && m.kinds[n] != nil && !to.Group.Has(m.kinds[n]):
		m.refuse(place, "%s cannot point to %s", to, state.EntityPlace(m.kinds[n], n))
	}
	if !to.Bounds().Contains(n) {
		m.refuse(place, "%s is outside %s", wire.Format(m.from, from, v), to)
	}
	return n
}

// units says how many of a value's N make 1.
var units = map[ir.Class]float64{ir.Int: 1, ir.Fixed: ir.One}

// convertNumber reports whether both classes are numbers, and the second has the very same one.
func convertNumber(from, to ir.Class, n int64) (_ int64, exact bool) {
	x := ir.FloatOf(n)
	if from != ir.Float {
		x = float64(n) / units[from]
	}
	switch scaled := x * units[to]; {
	case from != ir.Float && units[from] == 0:
		return 0, false
	case to == ir.Float:
		return ir.FloatN(x), true
	default:
		return int64(scaled), units[to] != 0 && scaled == math.Trunc(scaled) && math.Abs(scaled) < 1<<62
	}
}
