package xstate

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// This file finds where XState would depart from Appendix D of SCXML.

// isInternal reports whether a transition with targets leaves its source active.
func isInternal(t *ir.Transition) bool {
	return t.Internal && t.Source.Kind == ir.Plain && holdsAll(t.Source, t.Targets)
}

func holdsAll(ancestor *ir.State, states []*ir.State) bool {
	return !slices.ContainsFunc(states, func(s *ir.State) bool { return !s.Within(ancestor) })
}

// domain gives the state within which a transition with targets exits and enters. XState
// would stop at a parallel state; around is then the outermost one that it must leave too.
func domain(t *ir.Transition) (state, around *ir.State) {
	if isInternal(t) {
		return t.Source, nil
	}
	state = t.Source.Parent
	for !holdsAll(state, t.Targets) {
		state = state.Parent
	}
	for state.Kind == ir.Parallel {
		state, around = state.Parent, state
	}
	return state, around
}

// contested finds the events whose transitions cannot stand under "on".
//
// XState offers an event to a parallel state and its ancestors only if no region
// takes it, and Appendix D if any region does not. That comes to the same if
// each inner transition would preempt the outer one anyway.
func contested(form *ir.Form, chart *ir.Chart) map[int]bool {
	type listener struct {
		state *ir.State
		event int
	}
	listeners := map[listener][]*ir.Transition{}
	events := map[int]bool{}
	for _, state := range chart.States {
		for _, inner := range state.Transitions {
			event := flat.EventNumber(form, inner)
			if event == flat.Settle || events[event] {
				continue
			}
			for s := fork(state); s != nil && !events[event]; s = s.Parent {
				events[event] = slices.ContainsFunc(listeners[listener{s, event}], func(outer *ir.Transition) bool {
					return !preempts(inner, outer)
				})
			}
			listeners[listener{state, event}] = append(listeners[listener{state, event}], inner)
		}
	}
	return events
}

// fork gives a state's nearest ancestor with several regions, or nil.
func fork(state *ir.State) *ir.State {
	s := state.Parent
	for s != nil && (s.Kind != ir.Parallel || len(s.Children) == 1) {
		s = s.Parent
	}
	return s
}

// preempts reports whether the two conflict, and whatever preempts inner also preempts outer.
func preempts(inner, outer *ir.Transition) bool {
	if len(inner.Targets) == 0 || len(outer.Targets) == 0 {
		return false
	}
	near, _ := domain(inner)
	far, _ := domain(outer)
	return !far.Within(near)
}

// parallelRegions gives the children whose done events XState follows with one of the state's own.
func parallelRegions(state *ir.State) []*ir.State {
	return slices.DeleteFunc(slices.Clone(state.Children), func(child *ir.State) bool {
		return state.Kind != ir.Parallel || child.Kind != ir.Parallel
	})
}

// historyTargets gives a history's default where XState would not find it by itself.
func historyTargets(history *ir.State) []*ir.State {
	parent := history.Parent
	if len(history.Default) == 0 && parent.Kind == ir.Plain && parent.Initial.IsHistory() {
		return parent.Children[:1]
	}
	return history.Default
}
