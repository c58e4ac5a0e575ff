package state

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Difference is a place at which two states differ, and each one's value there.
type Difference struct {
	Place string // such as "score" or "Rock#3.pos.x"
	A, B  string
	Cell  string // if it is not empty, the part of Place whose writes matter most
}

// FirstDifference gives nil for equal states. It compares what the Form's
// author declared before the ids and the generator, which mostly follow from it.
func FirstDifference(form *ir.Form, a, b *State) *Difference {
	p := Pair{Forms: [2]*ir.Form{form, form}, States: [2]*State{a, b}}
	if all := slices.Concat(p.Given(), p.Declared(), p.Internal()); len(all) > 0 {
		return &all[0]
	}
	return nil
}

// Pair is two states, of one Form or of two versions of it. Their parts are
// paired by name, and one that only one version has is passed by. The methods
// give the first difference in each variable, field and chart.
type Pair struct {
	Forms  [2]*ir.Form
	States [2]*State
}

// Given compares what the host decides: the tick, the setup and the input.
func (p Pair) Given() []Difference {
	c, f, g, a, b := comparison{Pair: p}, p.Forms[0], p.Forms[1], p.States[0], p.States[1]
	c.text(Difference{Place: "tick", A: fmt.Sprint(a.Tick), B: fmt.Sprint(b.Tick)})
	c.values("setup", typed{f.Setup.Type, a.Setup}, typed{g.Setup.Type, b.Setup})
	c.values("input", typed{f.Input.Type, a.Input}, typed{g.Input.Type, b.Input})
	return c.found
}

// Declared compares the charts, the variables and the entities. Ages and
// histories come last, and only from charts whose active states agree.
func (p Pair) Declared() []Difference {
	c, f, g, a, b := comparison{Pair: p}, p.Forms[0], p.Forms[1], p.States[0], p.States[1]
	c.charts(f.Name, f.Chart, g.Chart, a.Chart, b.Chart)
	for i, v := range f.Vars {
		if j := find(g.Vars, i, func(w *ir.Var) bool { return w.Name == v.Name }); j >= 0 {
			c.values(v.Name, typed{v.Type, a.Vars[i]}, typed{g.Vars[j].Type, b.Vars[j]})
		}
	}
	for k, kind := range f.Kinds {
		if j := find(g.Kinds, k, func(other *ir.Group) bool { return other.Name == kind.Name }); j >= 0 {
			c.entities(kind, g.Kinds[j], a.Kinds[k], b.Kinds[j])
		}
	}
	return append(c.found, c.late...)
}

// Internal compares the rest.
func (p Pair) Internal() []Difference {
	c, a, b := comparison{Pair: p}, p.States[0], p.States[1]
	c.values("the previous input", typed{p.Forms[0].Input.Type, a.LastInput}, typed{p.Forms[1].Input.Type, b.LastInput})
	c.text(Difference{Place: LastIDPlace, A: fmt.Sprint(a.LastID), B: fmt.Sprint(b.LastID)})
	c.text(Difference{Place: GeneratorPlace, A: fmt.Sprintf("%08x", a.Generator), B: fmt.Sprintf("%08x", b.Generator)})
	return c.found
}

// find is slices.IndexFunc with a guess, which is mostly right.
func find[T any](things []T, guess int, is func(T) bool) int {
	if guess < len(things) && is(things[guess]) {
		return guess
	}
	return slices.IndexFunc(things, is)
}

type comparison struct {
	Pair
	found, late []Difference
}

type typed struct {
	*ir.Type
	ir.Value
}

func (v typed) item(i int) typed { return typed{v.Item(i), v.Items[i]} }

func (c *comparison) text(d Difference) {
	if d.A != d.B {
		c.found = append(c.found, d)
	}
}

func (c *comparison) values(place string, a, b typed) {
	if d := c.within(a, b); d != nil {
		c.found = append(c.found, d(place))
	}
}

// within gives nil for equal values, and else a function that describes the
// difference. So nothing is spelled until it is needed.
func (c *comparison) within(a, b typed) func(place string) Difference {
	if !Alike(a.Type, b.Type) {
		return c.whole(a, b)
	}
	if (a.Class == ir.List || b.Class == ir.List) && len(a.Items) != len(b.Items) {
		return func(place string) Difference {
			return Difference{"size(" + place + ")", fmt.Sprint(len(a.Items)), fmt.Sprint(len(b.Items)), SizeCell(place)}
		}
	}
	for i := range a.Items {
		if j := Counterpart(a.Type, i, b.Type); j >= 0 && j < len(b.Items) {
			if d := c.within(a.item(i), b.item(j)); d != nil {
				return func(place string) Difference { return d(ItemPlace(place, a.Type, i)) }
			}
		}
	}
	return nil
}

func (c *comparison) whole(a, b typed) func(place string) Difference {
	if a.Class == b.Class && a.N == b.N && (a.Class != ir.Enum || a.Type == b.Type) {
		return nil
	}
	x, y := wire.Format(c.Forms[0], a.Type, a.Value), wire.Format(c.Forms[1], b.Type, b.Value)
	if x == y {
		return nil
	}
	return func(place string) Difference { return Difference{Place: place, A: x, B: y} }
}

func (c *comparison) entities(kind, other *ir.Group, a, b []Entity) {
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].ID < b[0].ID:
			c.text(Difference{Place: EntityPlace(kind, a[0].ID), A: "alive", B: "absent"})
			a = a[1:]
		case len(a) == 0 || a[0].ID > b[0].ID:
			c.text(Difference{Place: EntityPlace(kind, b[0].ID), A: "absent", B: "alive"})
			b = b[1:]
		default:
			c.entity(kind, other, a[0], b[0])
			a, b = a[1:], b[1:]
		}
	}
}

func (c *comparison) entity(kind, other *ir.Group, a, b Entity) {
	if kind.Chart != nil && other.Chart != nil {
		c.charts(EntityPlace(kind, a.ID), kind.Chart, other.Chart, a.Chart, b.Chart)
	}
	for i, field := range kind.Fields {
		if j := find(other.Fields, i, func(f *ir.Field) bool { return f.Name == field.Name }); j >= 0 {
			if d := c.within(typed{field.Type, a.Fields[i]}, typed{other.Fields[j].Type, b.Fields[j]}); d != nil {
				c.found = append(c.found, d(EntityPlace(kind, a.ID)+"."+field.Name))
			}
		}
	}
}

func (c *comparison) charts(owner string, chart, other *ir.Chart, a, b Chart) {
	var late []Difference
	for i, s := range chart.States {
		j := find(other.States, i, func(t *ir.State) bool {
			return (s.Name == t.Name || i == 0) && (i == 0) == (t.Parent == nil) && s.IsHistory() == t.IsHistory()
		})
		switch {
		case j < 0:
		case s.IsHistory():
			if x, y := remembered(s, a[i], other), remembered(other.States[j], b[j], chart); !slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y))) {
				late = append(late, Difference{owner + "." + s.Name, list(x), list(y), AgePlace(owner, s.Parent)})
			}
		case i > 0 && a.IsActive(s) != b.IsActive(other.States[j]):
			c.found = append(c.found, Difference{ChartPlace(owner), list(a.Active(chart)), list(b.Active(other)), AgePlace(owner, s)})
			return
		case a[i].N != b[j].N:
			late = append(late, Difference{Place: AgePlace(owner, s), A: fmt.Sprint(a[i].N), B: fmt.Sprint(b[j].N)})
		}
	}
	c.late = append(c.late, late[:min(len(late), 1)]...)
}

// remembered names the states in a history's record that the other chart has too.
func remembered(history *ir.State, record ir.Value, other *ir.Chart) (names []string) {
	for i, s := range Restorable(history) {
		if record.Items[i].N != 0 && find(other.States, s.Number, func(t *ir.State) bool { return t.Name == s.Name }) >= 0 {
			names = append(names, s.Name)
		}
	}
	return names
}

func list(names []string) string { return "[" + strings.Join(names, ", ") + "]" }
