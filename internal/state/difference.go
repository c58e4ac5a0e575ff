package state

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Difference is a place at which two states differ, and each one's value there.
type Difference struct {
	Place string // such as "score" or "Rock#3.pos.x"
	A, B  string
}

// FirstDifference gives nil for equal states. It compares what the Form's
// author declared before the ids and the generator, which mostly follow from it.
func FirstDifference(form *ir.Form, a, b *State) *Difference {
	c := comparison{form: form}
	c.text("tick", fmt.Sprint(a.Tick), fmt.Sprint(b.Tick))
	c.values("setup", form.Setup.Type, a.Setup, b.Setup)
	c.values("input", form.Input.Type, a.Input, b.Input)
	c.charts(form.Name, form.Chart, a.Chart, b.Chart)
	for i, v := range form.Vars {
		c.values(v.Name, v.Type, a.Vars[i], b.Vars[i])
	}
	for k, kind := range form.Kinds {
		c.entities(kind, a.Kinds[k], b.Kinds[k])
	}
	c.values("the previous input", form.Input.Type, a.LastInput, b.LastInput)
	c.text("the last id", fmt.Sprint(a.LastID), fmt.Sprint(b.LastID))
	c.text("the random generator", fmt.Sprintf("%08x", a.Generator), fmt.Sprintf("%08x", b.Generator))
	return c.first
}

type comparison struct {
	form  *ir.Form
	first *Difference
}

func (c *comparison) text(place, a, b string) {
	if c.first == nil && a != b {
		c.first = &Difference{place, a, b}
	}
}

func (c *comparison) values(place string, t *ir.Type, a, b ir.Value) {
	if t.IsScalar() {
		c.text(place, wire.Format(c.form, t, a), wire.Format(c.form, t, b))
	}
	c.text("size("+place+")", fmt.Sprint(len(a.Items)), fmt.Sprint(len(b.Items)))
	for i := 0; i < len(a.Items) && c.first == nil; i++ {
		if !a.Items[i].Equal(b.Items[i]) {
			c.values(itemPath(place, t, i), t.Item(i), a.Items[i], b.Items[i])
		}
	}
}

// itemPath spells the place of an item as a Form would.
func itemPath(place string, t *ir.Type, i int) string {
	switch {
	case t.Elem == nil:
		return place + "." + t.Fields[i].Name
	case t.Class == ir.Grid:
		return fmt.Sprintf("%s[%d, %d]", place, i%t.Width, i/t.Width)
	case t.Index != nil:
		return fmt.Sprintf("%s[%s.%s]", place, t.Index.Name, t.Index.Members[i])
	}
	return fmt.Sprintf("%s[%d]", place, i)
}

func (c *comparison) entities(kind *ir.Group, a, b []Entity) {
	for i := 0; i < max(len(a), len(b)) && c.first == nil; i++ {
		switch {
		case i == len(b) || i < len(a) && a[i].ID < b[i].ID:
			c.text(fmt.Sprintf("%s#%d", kind.Name, a[i].ID), "alive", "absent")
		case i == len(a) || a[i].ID > b[i].ID:
			c.text(fmt.Sprintf("%s#%d", kind.Name, b[i].ID), "absent", "alive")
		default:
			name := fmt.Sprintf("%s#%d", kind.Name, a[i].ID)
			if kind.Chart != nil {
				c.charts(name, kind.Chart, a[i].Chart, b[i].Chart)
			}
			c.values(name, &ir.Type{Class: ir.Struct, Fields: kind.Fields}, ir.Value{Items: a[i].Fields}, ir.Value{Items: b[i].Fields})
		}
	}
}

func (c *comparison) charts(owner string, chart *ir.Chart, a, b Chart) {
	c.text("the states of "+owner, list(a.Active(chart)), list(b.Active(chart)))
	for i, s := range chart.States {
		switch {
		case s.IsHistory():
			c.text(owner+"."+s.Name, remembered(s, a[i]), remembered(s, b[i]))
		case s.Parent == nil:
			c.values(owner+".age", ir.IntType, a[i], b[i])
		default:
			c.values(owner+"."+s.Name+".age", ir.IntType, a[i], b[i])
		}
	}
}

func remembered(history *ir.State, record ir.Value) string {
	var names []string
	for i, s := range Restorable(history) {
		if record.Items[i].N != 0 {
			names = append(names, s.Name)
		}
	}
	return list(names)
}

func list(names []string) string { return "[" + strings.Join(names, ", ") + "]" }
