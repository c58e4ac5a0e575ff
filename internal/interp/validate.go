package interp

import (
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// validator remembers the ids that it has met.
type validator struct {
	*state.State
	ids map[int64]bool
}

// Valid reports whether a decoded state is one that the Form can have.
func Valid(f *ir.Form, s *state.State) bool {
	v := validator{s, map[int64]bool{}}
	ok := s.Tick >= 0 && s.LastID >= 0 && s.Generator != generator{} && v.chart(f.Chart, s.Chart) &&
		v.value(f.Setup.Type, s.Setup) && v.value(f.Input.Type, s.Input) && v.value(f.Input.Type, s.LastInput)
	for i, variable := range f.Vars {
		ok = ok && v.value(variable.Type, s.Vars[i])
	}
	for k, kind := range f.Kinds {
		ok = ok && v.entities(kind, s.Kinds[k])
	}
	return ok
}

func (v validator) value(t *ir.Type, value ir.Value) bool {
	return everyScalar(t, value, func(t *ir.Type, n int64) bool {
		return t.Bounds().Contains(n) && (t.Class != ir.Ref || n <= v.LastID)
	})
}

func (v validator) entities(kind *ir.Group, entities []state.Entity) bool {
	fields, previous := &ir.Type{Class: ir.Struct, Fields: kind.Fields}, int64(0)
	for _, e := range entities {
		if e.ID <= previous || e.ID > v.LastID || v.ids[e.ID] || !v.value(fields, ir.Value{Items: e.Fields}) {
			return false
		}
		if kind.Chart != nil && (!v.chart(kind.Chart, e.Chart) || e.Chart.Finished(kind.Chart)) {
			return false
		}
		previous, v.ids[e.ID] = e.ID, true
	}
	return true
}

func (v validator) chart(chart *ir.Chart, saved state.Chart) bool {
	return saved.IsActive(chart.States[0]) && all(chart.States, func(s *ir.State) bool {
		if s.IsHistory() {
			return validHistory(s, saved)
		}
		age := saved[s.Number].N
		return state.Inactive <= age && age <= v.Tick && childrenFit(s, saved.IsActive)
	})
}

// childrenFit reports whether the right number of a state's children are active.
func childrenFit(s *ir.State, isActive func(*ir.State) bool) bool {
	active := 0
	for _, child := range s.Children {
		active += int(truth(isActive(child)).N)
	}
	switch {
	case !isActive(s):
		return active == 0
	case isCompound(s):
		return active == 1
	}
	return active == len(s.Children)
}

func validHistory(h *ir.State, saved state.Chart) bool {
	states, flags := state.Restorable(h), saved[h.Number].Items
	recorded := map[*ir.State]bool{}
	for i, s := range states {
		if flags[i].N > 1 {
			return false
		}
		recorded[s] = flags[i].N == 1
	}
	wasActive := func(s *ir.State) bool { return recorded[s] }
	if saved.IsActive(h.Parent) {
		return all(states, func(s *ir.State) bool { return wasActive(s) == saved.IsActive(s) })
	}
	recorded[h.Parent] = slices.ContainsFunc(states, wasActive)
	return childrenFit(h.Parent, wasActive) &&
		(h.Kind == ir.ShallowHistory || all(states, func(s *ir.State) bool { return childrenFit(s, wasActive) }))
}
