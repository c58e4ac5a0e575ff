package saved

import (
	"maps"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// configuration holds the age of each active state.
type configuration map[*ir.State]int64

// chart carries over the active states and the histories. The old chart may be nil.
func (m *migration) chart(owner string, from, to *ir.Chart, old state.Chart) state.Chart {
	root, was := to.States[0], configuration{}
	for number, v := range old {
		if s := from.States[number]; old.IsActive(s) {
			was[s] = v.N
		}
	}
	active := configuration{root: 0}
	if from != nil {
		active[root] = old[0].N
		m.carry(state.ChartPlace(owner), from.States[0], was, to, root, active)
	}
	carried := maps.Clone(active)
	m.complete(state.ChartPlace(owner), root, active)

	chart := make(state.Chart, len(to.States))
	for number, s := range to.States {
		_, parentActive := active[s.Parent]
		switch age, isActive := active[s]; {
		case s.IsHistory() && parentActive:
			chart[number] = record(s, active)
		case s.IsHistory():
			chart[number] = record(s, m.history(owner, from, old, to, s))
		case isActive:
			chart[number].N = age
			if _, wasActive := carried[s]; !wasActive {
				m.note("entered the state %s, without running its enter blocks", s.Name)
			}
		default:
			chart[number].N = state.Inactive
		}
	}
	return chart
}

func record(history *ir.State, c configuration) ir.Value {
	states := state.Restorable(history)
	flags := make([]ir.Value, len(states))
	for i, s := range states {
		if _, recorded := c[s]; recorded {
			flags[i].N = 1
		}
	}
	return ir.Value{Items: flags}
}

// history gives what the history of an inactive state would restore.
func (m *migration) history(owner string, from *ir.Chart, old state.Chart, to *ir.Chart, history *ir.State) configuration {
	for number, v := range old {
		h, was := from.States[number], configuration{}
		if !h.IsHistory() || m.findState(h, to) != history {
			continue
		}
		for i, s := range state.Restorable(h) {
			if v.Items[i].N == 1 {
				was[s] = 0
			}
		}
		if len(was) > 0 {
			recorded := configuration{history.Parent: 0}
			m.carry(owner+"."+h.Name, h.Parent, was, to, history.Parent, recorded)
			m.complete(owner+"."+h.Name, history.Parent, recorded)
			return recorded
		}
	}
	return nil
}

func (m *migration) findState(old *ir.State, to *ir.Chart) *ir.State {
	i := find(m, old.Name, to.States[1:], func(s *ir.State) string { return s.Name })
	if i < 0 || to.States[1+i].IsHistory() != old.IsHistory() {
		return nil
	}
	return to.States[1+i]
}

// carry adds to active the states below top that were active below oldTop, and
// their new parents. One that is gone is dropped, unless some other state would
// have to be chosen in its place.
func (m *migration) carry(place string, oldTop *ir.State, was configuration, to *ir.Chart, top *ir.State, active configuration) {
	type loss struct{ gone, survivor *ir.State }
	var losses []loss
	var visit func(old, survivor *ir.State)
	visit = func(old, survivor *ir.State) {
		for _, child := range old.Children {
			age, wasActive := was[child]
			if !wasActive {
				continue
			}
			if s := m.findState(child, to); s != nil && s.Within(top) {
				active.enter(s, top, age)
				active[s] = age
				visit(child, s)
			} else {
				losses = append(losses, loss{child, survivor})
				visit(child, survivor)
			}
		}
	}
	visit(oldTop, top)
	for _, l := range losses {
		if isCompound(l.survivor) && len(active.children(l.survivor)) == 0 {
			m.refuse(place, "%s has no state %s", l.survivor.Name, l.gone.Name)
		} else {
			m.note("dropped the state %s", l.gone.Name)
		}
	}
}

// enter makes a state and its parents below top active. Those that were not have its age.
func (c configuration) enter(s, top *ir.State, age int64) {
	for ; s != top; s = s.Parent {
		if _, isActive := c[s]; !isActive {
			c[s] = age
		}
	}
}

func (c configuration) children(s *ir.State) (names []string) {
	for _, child := range s.Children {
		if _, isActive := c[child]; isActive {
			names = append(names, child.Name)
		}
	}
	return names
}

func isCompound(s *ir.State) bool { return s.Kind == ir.Plain && len(s.Children) > 0 }

// complete enters the initial states of all within an active state that has none yet.
func (m *migration) complete(place string, s *ir.State, active configuration) {
	switch children := active.children(s); {
	case isCompound(s) && len(children) > 1:
		m.refuse(place, "%s and %s cannot be active together", children[0], children[1])
	case len(children) == 0 && isCompound(s), s.Kind == ir.Parallel:
		for _, initial := range initialStates(s) {
			active.enter(initial, s, 0)
		}
	}
	for _, child := range s.Children {
		if _, isActive := active[child]; isActive {
			m.complete(place, child, active)
		}
	}
}

func initialStates(s *ir.State) []*ir.State {
	switch {
	case s.Kind == ir.Parallel:
		return s.Children
	case !s.Initial.IsHistory():
		return []*ir.State{s.Initial}
	case len(s.Initial.Default) > 0:
		return s.Initial.Default
	}
	return s.Children[:1]
}
