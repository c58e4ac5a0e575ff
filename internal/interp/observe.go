package interp

import (
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Write tells an observer that a line wrote a place, and so all that is in it.
// A spawn and a despawn write the entity, and a transition the chart and the
// ages of the states that it leaves and enters.
type Write struct {
	Place string // as a state.Difference has it
	At    ir.Pos
}

func (m *machine) wroteNamed(place string, at ir.Pos) {
	if m.observe != nil {
		m.observe(Write{place, at})
	}
}

func (m *machine) wrote(p place, at ir.Pos) {
	if m.observed(p) {
		m.wroteNamed(m.spell(p), at)
	}
}

// wroteList tells of a method that is about to change a list of some size.
func (m *machine) wroteList(p place, e *ir.Mutate, size int) {
	if e.Method == ir.Shuffle && size > 1 {
		m.wroteNamed(state.GeneratorPlace, e.At)
	}
	switch {
	case !m.observed(p):
	case e.Method == ir.Push:
		m.wroteNamed(state.ItemPlace(m.spell(p), p.expr.Type(), size), e.At)
		fallthrough
	case e.Method == ir.Pop:
		m.wroteNamed(state.SizeCell(m.spell(p)), e.At)
	default:
		m.wroteNamed(m.spell(p), e.At)
	}
}

func (m *machine) wroteEntity(e *entity, at ir.Pos) {
	if m.observe != nil {
		m.wroteNamed(e.spell(), at)
	}
}

// wroteStates tells of the states that each transition leaves, or else enters.
func (r *run) wroteStates(transitions []*ir.Transition, entering bool) {
	if r.m.observe == nil {
		return
	}
	owner := r.m.form.Name
	if r.owner != nil {
		owner = r.owner.spell()
	}
	for _, t := range transitions {
		states := r.computeExitSet(t)
		if entering {
			states = r.computeEntrySet([]*ir.Transition{t})
		}
		for _, s := range states {
			r.m.wroteNamed(state.AgePlace(owner, s), t.Pos)
			r.m.wroteNamed(state.ChartPlace(owner), t.Pos)
			if r.owner != nil && s.Kind == ir.Final && s.Parent.Parent == nil {
				r.m.wroteNamed(owner, t.Pos)
			}
		}
	}
}

func (m *machine) observed(p place) bool {
	if m.observe == nil {
		return false
	}
	_, local := root(p.expr).(*ir.LocalRef)
	return !local
}

func (e *entity) spell() string { return state.EntityPlace(e.home.kind, e.id) }

// spell names a place in the state that has been located.
func (m *machine) spell(p place) string {
	switch e := p.expr.(type) {
	case *ir.EntityField:
		return m.world.byID[p.keys[0]].spell() + "." + e.Field.Name
	case *ir.Select:
		return state.ItemPlace(m.spell(place{e.Of, p.keys}), e.Of.Type(), e.Field)
	case *ir.Index:
		last := len(p.keys) - 1
		return state.ItemPlace(m.spell(place{e.Of, p.keys[:last]}), e.Of.Type(), int(p.keys[last]))
	}
	return p.expr.(*ir.VarRef).Var.Name
}
