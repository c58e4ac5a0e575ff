package checker

import (
	"slices"

	"github.com/formc/formc/ir"
)

// settling follows the eventless transitions that a chart is sure to take. Whatever might let it
// settle gets the benefit of the doubt, since the run-time limit catches the rest.
type settling struct {
	*checker
	chart  *ir.Chart
	first  []*ir.Transition // by state: the first eventless transition that it or an ancestor may take
	porous []bool           // by state: another region may put an end to it
}

func (c *checker) checkSettling(chart *ir.Chart) {
	s := &settling{c, chart, make([]*ir.Transition, len(chart.States)), make([]bool, len(chart.States))}
	s.survey()
	walk := make([]int, len(chart.States)) // by state: which start reached it first
	for i, at := range chart.States {
		var path []*ir.State
		for ; at != nil && walk[at.Number] == 0; at = s.next(at) {
			walk[at.Number], path = i+1, append(path, at)
		}
		if at != nil && walk[at.Number] == i+1 {
			s.report(path[slices.Index(path, at):])
		}
	}
	for _, state := range chart.States {
		for _, t := range state.Transitions {
			if t.Trigger == ir.Eventless {
				s.checkProgress(t)
			}
		}
	}
}

func (s *settling) survey() {
	leavers := map[*ir.State][]*ir.State{} // by parallel state: two of the regions that may leave it
	for _, state := range s.chart.States {
		if state.Parent != nil {
			s.first[state.Number] = s.first[state.Parent.Number]
		}
		for _, t := range slices.Backward(state.Transitions) {
			if t.Trigger == ir.Eventless && !isAlways(t.Guard, false) {
				s.first[state.Number] = t
				noteLeaving(t, leavers)
			}
		}
	}
	for _, state := range s.chart.States[1:] {
		parent := state.Parent
		leaves := slices.ContainsFunc(leavers[parent], func(region *ir.State) bool { return region != state })
		// Another region may also take an ancestor's transition, or despawn the entity.
		interferes := parent.Kind == ir.Parallel && (s.first[parent.Number] != nil || s.chart.Kind != nil)
		s.porous[state.Number] = s.porous[parent.Number] || leaves || interferes
	}
}

// noteLeaving finds the parallel states that a transition exits, and the region from which.
func noteLeaving(t *ir.Transition, leavers map[*ir.State][]*ir.State) {
	for region, s := (*ir.State)(nil), t.Source; s != nil; region, s = s, s.Parent {
		if s.Kind != ir.Parallel {
			continue
		}
		leaves := slices.ContainsFunc(t.Targets, func(target *ir.State) bool { return !target.Within(region) })
		if leaves && len(leavers[s]) < 2 && !slices.Contains(leavers[s], region) {
			leavers[s] = append(leavers[s], region)
		}
	}
}

// next gives the atomic state that an atomic state is sure to go on to at once, or nil.
func (s *settling) next(at *ir.State) *ir.State {
	t := s.first[at.Number]
	if t == nil || !canAct(at) || s.porous[at.Number] || !alwaysHolds(t.Guard, at) {
		return nil
	}
	return landing(t, at)
}

// canAct reports whether a state is atomic, and does not stop its chart.
func canAct(s *ir.State) bool {
	return len(s.Children) == 0 && !s.IsHistory() && (s.Kind != ir.Final || s.Parent.Parent != nil)
}

// landing gives the first atomic state, or the history, that a transition leads to from a state.
func landing(t *ir.Transition, at *ir.State) *ir.State {
	if t.Targets != nil {
		at = t.Targets[0]
	}
	for len(at.Children) > 0 {
		if at.Kind == ir.Plain && at.Initial != nil {
			at = at.Initial
		} else {
			at = at.Children[0]
		}
	}
	return at
}

// alwaysHolds reports whether a guard is true whenever a state is active.
func alwaysHolds(guard ir.Expr, active *ir.State) bool {
	switch guard := guard.(type) {
	case nil:
		return true
	case *ir.InState:
		self, ok := guard.Entity.(*ir.LocalRef)
		ours := guard.Entity == nil || ok && self.Local.Name == "self"
		return ours && (guard.State == active || active.Within(guard.State))
	case *ir.Binary:
		if delay, ok := delayOf(guard); ok {
			return delay <= 0
		}
		return guard.Op == ir.And && alwaysHolds(guard.X, active) && alwaysHolds(guard.Y, active) ||
			guard.Op == ir.Or && (alwaysHolds(guard.X, active) || alwaysHolds(guard.Y, active))
	}
	return isAlways(guard, true)
}

// delayOf recognizes `age >= n` with a constant n.
func delayOf(guard ir.Expr) (n int64, ok bool) {
	if comparison, ok := guard.(*ir.Binary); ok && comparison.Op == ir.GreaterEqual {
		if age, ok := comparison.X.(*ir.InState); ok && (age.Entity == nil || age.Entity.Position() == age.At) {
			return known(comparison.Y)
		}
	}
	return 0, false
}

func (s *settling) report(cycle []*ir.State) {
	const shown = 5
	var code []any
	for _, at := range cycle {
		code = append(code, s.first[at.Number].Body)
		for state := at; state.Parent != nil && s.chart.Kind != nil; state = state.Parent {
			code = appendBlocks(code, state)
		}
	}
	if s.chart.Kind != nil && s.footprintOf(nil, code...).despawns { // which stops the chart
		return
	}
	first := s.token(s.first[cycle[0].Number].Pos)
	p := s.errorAt(first, eventlessLoop, "this transition is always enabled and leads back to itself, so the chart never settles").
		hint("give it a guard that becomes false, or wait a tick with `after 1`; `during` runs a block once a tick")
	for _, at := range cycle[1:min(len(cycle), shown)] {
		p.note(s.token(s.first[at.Number].Pos), "by way of this one")
	}
}

func appendBlocks(code []any, state *ir.State) []any {
	for _, block := range slices.Concat(state.Enter, state.Exit) {
		code = append(code, block)
	}
	return code
}

// roundTrip gives the code that runs from a transition until it comes first again, at once or by way of
// later ones with the same guard.
func (s *settling) roundTrip(start *ir.Transition) (code []any, ok bool) {
	const longest = 8
	t, at := start, start.Source
	for range longest {
		at, code = landing(t, at), append(code, t.Body)
		for state := at; state.Parent != nil; state = state.Parent {
			if state.Kind == ir.Parallel { // another region may change what the guard reads
				return nil, false
			} else if t.Targets != nil {
				code = appendBlocks(code, state)
			}
		}
		if t = s.first[at.Number]; t == start || t == nil || !canAct(at) || t.GuardText != start.GuardText || t.Source.Number < start.Source.Number {
			break
		}
	}
	return code, t == start && canAct(at)
}

// checkProgress warns of a transition that, once it is enabled, does nothing to disable itself.
func (s *settling) checkProgress(t *ir.Transition) {
	code, ok := s.roundTrip(t)
	if !ok {
		return
	}
	_, timed := delayOf(t.Guard)
	keepsStates := t.Targets == nil || timed && t.Guard.Position() == t.Pos && t.Internal && t.Targets[0].Within(t.Source)
	effects, changed := s.footprintOf(nil, code...), newClaims()
	for _, a := range effects.accesses {
		if a.writes {
			changed.add(a)
		}
	}
	for _, a := range s.footprintOf(nil, t.Guard).accesses {
		if _, ok := changed.overlapping(a.resource); ok || !keepsStates && a.name == theStates {
			return
		}
	}
	if !effects.despawns {
		s.warnAt(s.token(t.Pos), eventlessLoop, "once this guard holds nothing here changes it, so the chart would never settle").
			hint("move the transition into a state that it leaves, or write `on tick if …` for once a tick")
	}
}
