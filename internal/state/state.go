// Package state holds a Form's state as Go values. It reads and writes the
// canonical bytes of docs/formats.md, gives states and values as JSON, and finds
// where two states differ. Start at [State].
package state

import (
	"slices"

	"github.com/formc/formc/ir"
)

// Inactive is the age of a state that is not active.
const Inactive = -1

// State is all of a Form's state between two ticks.
type State struct {
	Tick             int64
	Generator        [4]uint32
	LastID           int64
	Setup            ir.Value
	Input, LastInput ir.Value
	Chart            Chart
	Vars             []ir.Value // by Form.Vars
	Kinds            [][]Entity // by Form.Kinds, each in spawn order
}

// Entity is a live entity.
type Entity struct {
	ID     int64
	Fields []ir.Value // by its kind's Fields
	Chart  Chart      // nil if its kind has none
}

// Chart has a value for each state of a chart, by its number. A state's N is its
// age or Inactive. A history's Items are a bool for each of its [Restorable] states.
type Chart []ir.Value

// IsActive reports whether a state is active.
func (c Chart) IsActive(s *ir.State) bool { return !s.IsHistory() && c[s.Number].N != Inactive }

// Active names the active states but the root, in document order. The chart may be nil.
func (c Chart) Active(chart *ir.Chart) []string {
	names := []string{}
	for number := 1; number < len(c); number++ {
		if s := chart.States[number]; c.IsActive(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// Finished reports whether a final child of the root is active.
func (c Chart) Finished(chart *ir.Chart) bool {
	return slices.ContainsFunc(chart.States[0].Children, func(s *ir.State) bool {
		return s.Kind == ir.Final && c.IsActive(s)
	})
}

// Restorable lists the states that a history can restore, in document order.
func Restorable(history *ir.State) []*ir.State {
	if history.Kind == ir.ShallowHistory {
		return history.Parent.Children
	}
	return descendants(nil, history.Parent)
}

func descendants(all []*ir.State, s *ir.State) []*ir.State {
	for _, child := range s.Children {
		all = descendants(append(all, child), child)
	}
	return all
}

// chartType gives the struct that a Chart holds the fields of.
func chartType(chart *ir.Chart) *ir.Type {
	t := &ir.Type{Class: ir.Struct}
	if chart == nil {
		return t
	}
	for _, s := range chart.States {
		field := &ir.Field{Name: s.Name, Type: ir.IntType}
		if s.IsHistory() {
			field.Type = &ir.Type{Class: ir.Array, Elem: ir.BoolType, Len: len(Restorable(s))}
		}
		t.Fields = append(t.Fields, field)
	}
	return t
}
