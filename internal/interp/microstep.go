package interp

import (
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// The functions here have the names of those in Appendix D of SCXML.

// take does the microstep that an event enables, and reports whether there was one.
func (r *run) take(e event) bool {
	transitions := r.selectTransitions(e)
	if len(transitions) == 0 {
		return false
	}
	r.wroteStates(transitions, false)
	r.exitStates(transitions)
	for _, t := range transitions {
		r.charge(t.Pos)
		r.bind(t, e)
		r.m.block(t.Body)
	}
	r.wroteStates(transitions, true)
	r.enterStates(r.computeEntrySet(transitions))
	return true
}

func (r *run) bind(t *ir.Transition, e event) {
	for i, param := range t.Params {
		r.m.bind(param, e.args[i])
	}
}

func (r *run) selectTransitions(e event) []*ir.Transition {
	var enabled []*ir.Transition
	for _, s := range r.States {
		if r.isActive(s) && isAtomic(s) {
			if t := r.firstEnabled(s, e); t != nil && !slices.Contains(enabled, t) {
				enabled = append(enabled, t)
			}
		}
	}
	return r.removeConflictingTransitions(enabled)
}

func (r *run) firstEnabled(atomic *ir.State, e event) *ir.Transition {
	for s := atomic; s != nil; s = s.Parent {
		for _, t := range s.Transitions {
			if e.triggers(t) {
				if r.bind(t, e); r.m.holds(t.Guard) {
					return t
				}
			}
		}
	}
	return nil
}

func (c *chart) removeConflictingTransitions(enabled []*ir.Transition) (filtered []*ir.Transition) {
	if len(enabled) < 2 {
		return enabled
	}
	exits := map[*ir.Transition][]*ir.State{}
	for _, t1 := range enabled {
		exits[t1] = c.computeExitSet(t1)
		conflicts := func(t2 *ir.Transition) bool { return slices.ContainsFunc(exits[t1], among(exits[t2])) }
		preempts := func(t2 *ir.Transition) bool { return conflicts(t2) && !t1.Source.Within(t2.Source) }
		if !slices.ContainsFunc(filtered, preempts) {
			filtered = append(slices.DeleteFunc(filtered, conflicts), t1)
		}
	}
	return filtered
}

func (c *chart) computeExitSet(transitions ...*ir.Transition) []*ir.State {
	var domains []*ir.State
	for _, t := range transitions {
		if len(t.Targets) > 0 {
			domains = append(domains, c.transitionDomain(t))
		}
	}
	return c.configuration(func(s *ir.State) bool { return slices.ContainsFunc(domains, s.Within) })
}

func (r *run) exitStates(transitions []*ir.Transition) {
	exits := r.computeExitSet(transitions...)
	for _, s := range exits {
		for _, h := range s.Histories {
			r.history[h] = r.configuration(func(active *ir.State) bool { return records(h, active) })
		}
	}
	for _, s := range slices.Backward(exits) {
		for _, block := range s.Exit {
			r.m.block(block)
		}
		r.ages[s.Number] = state.Inactive
	}
}

// records reports whether a history's value holds a state, if that is active.
func records(history, s *ir.State) bool {
	if history.Kind == ir.DeepHistory {
		return isAtomic(s) && s.Within(history.Parent)
	}
	return s.Parent == history.Parent
}

func (r *run) enterRoot() {
	entry := entrySet{chart: r.chart}
	entry.addDescendants(r.States[0])
	r.enterStates(entry.states)
}

func (r *run) enterStates(states []*ir.State) {
	slices.SortFunc(states, func(a, b *ir.State) int { return a.Number - b.Number })
	for _, s := range slices.Compact(states) {
		r.ages[s.Number] = 0
		for _, block := range s.Enter {
			r.m.block(block)
		}
		if s.Kind == ir.Final {
			r.complete(s.Parent)
		}
	}
}

// complete follows the entry of one of a state's final children.
func (r *run) complete(s *ir.State) {
	if s.Parent == nil {
		if r.finished = true; r.owner != nil {
			r.owner.despawn()
		}
		return
	}
	r.internal = append(r.internal, event{trigger: ir.OnDone, done: s})
	if s.Parent.Kind == ir.Parallel && r.isInFinalState(s.Parent) {
		r.internal = append(r.internal, event{trigger: ir.OnDone, done: s.Parent})
	}
}

func (c *chart) isInFinalState(s *ir.State) bool {
	if s.Kind == ir.Parallel {
		return all(s.Children, c.isInFinalState)
	}
	return slices.ContainsFunc(s.Children, func(child *ir.State) bool { return child.Kind == ir.Final && c.isActive(child) })
}

func (c *chart) computeEntrySet(transitions []*ir.Transition) []*ir.State {
	entry := entrySet{chart: c}
	for _, t := range transitions {
		for _, s := range t.Targets {
			entry.addDescendants(s)
		}
		for _, s := range c.effectiveTargets(t.Targets) {
			entry.addAncestors(s, c.transitionDomain(t))
		}
	}
	return entry.states
}

// entrySet gathers the states to enter, in any order and perhaps twice.
type entrySet struct {
	chart  *chart
	states []*ir.State
}

func (e *entrySet) addDescendants(s *ir.State) {
	if s.IsHistory() {
		e.addBelow(s.Parent, e.chart.historyTargets(s)...)
		return
	}
	e.states = append(e.states, s)
	if isCompound(s) {
		e.addBelow(s, s.Initial)
	}
	e.addRegions(s)
}

// addBelow adds states, what they contain, and what lies between them and an ancestor.
func (e *entrySet) addBelow(ancestor *ir.State, states ...*ir.State) {
	for _, s := range states {
		e.addDescendants(s)
	}
	for _, s := range states {
		e.addAncestors(s, ancestor)
	}
}

func (e *entrySet) addAncestors(s, below *ir.State) {
	for ancestor := s.Parent; ancestor != below; ancestor = ancestor.Parent {
		e.states = append(e.states, ancestor)
		e.addRegions(ancestor)
	}
}

// addRegions adds those regions of a parallel that nothing enters yet.
func (e *entrySet) addRegions(s *ir.State) {
	if s.Kind != ir.Parallel {
		return
	}
	for _, region := range s.Children {
		if !slices.ContainsFunc(e.states, func(entered *ir.State) bool { return entered == region || entered.Within(region) }) {
			e.addDescendants(region)
		}
	}
}

// historyTargets gives a history's value, or else where it leads by default.
func (c *chart) historyTargets(h *ir.State) []*ir.State {
	parent := h.Parent
	switch {
	case len(c.history[h]) > 0:
		return c.history[h]
	case len(h.Default) > 0:
		return h.Default
	case parent.Kind == ir.Parallel:
		return parent.Children
	case parent.Initial.IsHistory():
		return parent.Children[:1]
	}
	return []*ir.State{parent.Initial}
}

func (c *chart) effectiveTargets(targets []*ir.State) (states []*ir.State) {
	for _, s := range targets {
		if s.IsHistory() {
			states = append(states, c.historyTargets(s)...)
		} else {
			states = append(states, s)
		}
	}
	return states
}

// transitionDomain gives the state within which all that a transition exits and enters lies.
func (c *chart) transitionDomain(t *ir.Transition) *ir.State {
	targets := c.effectiveTargets(t.Targets)
	domain := t.Source
	if !t.Internal {
		domain = domain.Parent
	}
	for !isCompound(domain) || !all(targets, func(s *ir.State) bool { return s.Within(domain) }) {
		domain = domain.Parent
	}
	return domain
}

func isAtomic(s *ir.State) bool { return len(s.Children) == 0 }

func isCompound(s *ir.State) bool { return s.Kind == ir.Plain && !isAtomic(s) }

func among(states []*ir.State) func(*ir.State) bool {
	return func(s *ir.State) bool { return slices.Contains(states, s) }
}

func all[T any](things []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(things, func(thing T) bool { return !ok(thing) })
}
