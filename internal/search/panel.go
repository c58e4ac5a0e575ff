package search

import (
	"math/bits"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Control is one number that a host sets: a scalar, or the size of a list.
type Control struct {
	ir.Bounds
	Default int64

	scalar *ir.Type
	// list is the control for the size of the innermost list that this lies in,
	// or -1, and element is the index there.
	list, element int
}

// Size gives how many values the control has, or Countless.
func (c *Control) Size() int { return int(min(uint64(c.Max-c.Min)+1, Countless)) }

// At gives the value that lies a fraction, in 2⁻⁶⁴ths, of the way through the range.
func (c *Control) At(fraction uint64) int64 {
	if c.scalar.Class == ir.Float {
		t := float64(fraction) / (1 << 64)
		return c.Clamp(ir.FloatN(float64(ir.FloatOf(c.Min)*(1-t)) + float64(ir.FloatOf(c.Max)*t)))
	}
	offset, _ := bits.Mul64(fraction, uint64(c.Max-c.Min+1))
	return c.Min + int64(offset)
}

// Clamp gives the value nearest to n.
func (c *Control) Clamp(n int64) int64 { return min(max(n, c.Min), c.Max) }

// Panel has the controls of some values, in the order of their bytes. Those of
// a list's unused slots have no effect.
type Panel []Control

// Add appends the controls of a value with this default.
func (p Panel) Add(t *ir.Type, initial ir.Value) Panel { return p.add(t, initial, -1, 0) }

func (p Panel) add(t *ir.Type, initial ir.Value, list, element int) Panel {
	if t.IsScalar() {
		b := t.Bounds()
		return append(p, Control{b, min(max(initial.N, b.Min), b.Max), t, list, element})
	}
	if t.Class == ir.List {
		p = append(p, Control{ir.Bounds{Max: int64(t.Len)}, int64(len(initial.Items)), ir.IntType, list, element})
		list = len(p) - 1
	}
	for i := range t.Len + len(t.Fields) {
		if t.Class == ir.List {
			element = i
		}
		if i < len(initial.Items) {
			p = p.add(t.Item(i), initial.Items[i], list, element)
		} else {
			p = p.add(t.Elem, t.Elem.Initial(nil), list, element)
		}
	}
	return p
}

// Defaults gives a value for each control.
func (p Panel) Defaults() []int64 {
	values := make([]int64, len(p))
	for i, c := range p {
		values[i] = c.Default
	}
	return values
}

// Append appends the bytes of the panel when its controls have these values.
func (p Panel) Append(b []byte, values []int64) []byte {
	for i := range p {
		if c := &p[i]; c.list < 0 || p.inUse(c, values) {
			b = wire.AppendScalar(b, c.scalar, values[i])
		}
	}
	return b
}

func (p Panel) inUse(c *Control, values []int64) bool {
	return c.list < 0 || values[c.list] > int64(c.element) && p.inUse(&p[c.list], values)
}

// Take is the reverse of Append. It leaves the values of unused slots alone.
func (p Panel) Take(r *wire.Reader, values []int64) {
	for i := range p {
		if p.inUse(&p[i], values) {
			values[i] = r.Raw(p[i].scalar)
		}
	}
}

// Console is all that a host can give in a tick.
type Console struct {
	Input Panel
	// Events has a panel for each host event: its number, which is fixed, its
	// sender, and its arguments.
	Events []Panel
}

// ConsoleOf gives a Form's whole console.
func ConsoleOf(form *ir.Form) Console {
	c := Console{Input: Panel{}.Add(form.Input.Type, form.Input.Type.Initial(form.Input.Init))}
	for number, event := range form.Events {
		if event.Host {
			c.Events = append(c.Events, eventHead(form, number).Add(event.Args, event.Args.Initial(nil)))
		}
	}
	return c
}

func eventHead(form *ir.Form, number int) Panel {
	between := func(least, most int) *ir.Type {
		return &ir.Type{Class: ir.Int, Range: &ir.Bounds{Min: int64(least), Max: int64(most)}}
	}
	return Panel{}.Add(between(number, number), ir.Value{}).Add(between(0, form.Players-1), ir.Value{})
}

// Idle gives the turn with every input at its default, and no event.
func (c Console) Idle() []byte { return c.Input.Append(nil, c.Input.Defaults()) }
