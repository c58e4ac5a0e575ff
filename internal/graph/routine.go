package graph

import "github.com/formc/formc/ir"

// datum is something that code reads or writes.
type datum struct {
	owner any // an *ir.Var, an *ir.Effect, a kind's *ir.Group, the Form's *ir.Chart, or generator
	part  any // of a kind: an *ir.Field, population or states
}

// The data that no declaration stands for.
const generator, population, states = "random", "population", "states"

// access is a set of reads and writes.
type access uint8

const (
	reads access = 1 << iota
	writes
)

// routine is what some code does, without what its callees do.
type routine struct {
	accesses map[datum]access
	calls    []any // keys of routines that run within it
	sends    []any // and in the drain after it
}

// The keys of routines are these, an *ir.Func, an *ir.Transition, and a kind's *ir.Group for its order.
type (
	settling struct{ *ir.Chart }
	starting struct{ *ir.Chart }
	entering struct{ *ir.State } // it, and any of the states within it
	leaving  struct{ *ir.State }
	// delivery is of an event to a chart, and if that is the Form's to the scripts too.
	delivery struct {
		*ir.Chart
		event *ir.Event
	}
	// taking is of the transitions with one trigger.
	taking struct {
		*ir.Chart
		trigger ir.Trigger
		event   *ir.Event
	}
)

// survey finds routines. It errs toward what may happen: it evaluates no guard.
type survey struct {
	form        *ir.Form
	routines    map[any]*routine
	charts      map[*ir.State]*ir.Chart
	transitions map[taking][]any
}

func newSurvey(form *ir.Form) *survey {
	s := &survey{form, map[any]*routine{}, map[*ir.State]*ir.Chart{}, map[taking][]any{}}
	for _, c := range chartsOf(form) {
		for _, state := range c.States {
			s.charts[state] = c
			for _, t := range state.Transitions {
				key := taking{c, t.Trigger, t.Event}
				s.transitions[key] = append(s.transitions[key], t)
			}
		}
	}
	return s
}

func (s *survey) routine(key any) *routine {
	if s.routines[key] != nil {
		return s.routines[key]
	}
	r := s.code(nil)
	switch k := key.(type) {
	case *ir.Func:
		r = s.code(nil, k.Body)
	case *ir.Group:
		for _, key := range k.Order.Keys {
			s.read(r, nil, key.Value)
		}
	case *ir.Transition:
		r = s.transition(k)
	case taking:
		if r.calls = s.transitions[k]; len(r.calls) > 0 {
			r.accesses[statesOf(k.Chart)] = reads
		}
	case settling:
		r.calls = []any{taking{k.Chart, ir.Eventless, nil}}
	case starting:
		r.calls = []any{settling(k)}
		s.read(r, k.Chart, k.States[0].Enter)
		if first := k.States[0].Initial; first != nil {
			r.accesses[statesOf(k.Chart)], r.calls = writes, append(r.calls, entering{first})
		}
	case entering:
		r = s.entry(k.State)
	case leaving:
		r = s.code(s.charts[k.State], k.Exit)
		for _, child := range k.Children {
			r.calls = append(r.calls, leaving{child})
		}
	case delivery:
		r = s.delivery(k)
	}
	s.routines[key] = r
	return r
}

func statesOf(c *ir.Chart) datum {
	if c.Kind == nil {
		return datum{owner: c}
	}
	return datum{c.Kind, states}
}

func (s *survey) entry(state *ir.State) *routine {
	c := s.charts[state]
	r := s.code(c, state.Enter)
	for _, child := range state.Children {
		r.calls = append(r.calls, entering{child})
	}
	if state.Kind == ir.Final && state.Parent.Parent != nil {
		r.calls = append(r.calls, taking{c, ir.OnDone, nil})
	} else if state.Kind == ir.Final && c.Kind != nil {
		r.accesses[datum{c.Kind, population}] |= writes
	}
	return r
}

// transition leaves and enters the children of the innermost state that it stays within.
func (s *survey) transition(t *ir.Transition) *routine {
	c := s.charts[t.Source]
	r := s.code(c, t.Guard, t.Body)
	if len(t.Targets) == 0 {
		return r
	}
	r.accesses[statesOf(c)] |= writes
	scope := t.Source
	if !t.Internal || scope.Kind == ir.Parallel {
		scope = scope.Parent
	}
	for _, target := range t.Targets {
		for !target.Within(scope) || scope.Kind == ir.Parallel {
			scope = scope.Parent
		}
	}
	for _, target := range t.Targets {
		for target.Parent != scope {
			target = target.Parent
		}
		if r.calls = append(r.calls, entering{target}); target.IsHistory() {
			for _, child := range scope.Children {
				r.calls = append(r.calls, entering{child})
			}
		}
	}
	left := scope.Children
	for state := t.Source; state != scope; state = state.Parent {
		left = []*ir.State{state}
	}
	for _, state := range left {
		r.calls = append(r.calls, leaving{state})
	}
	return r
}

func (s *survey) delivery(d delivery) *routine {
	r := s.code(nil)
	r.calls = []any{settling{d.Chart}, taking{d.Chart, ir.OnEvent, d.event}}
	for _, script := range s.form.Scripts() {
		for _, rule := range script.Rules {
			if rule.Event == d.event && d.Kind == nil {
				s.read(r, nil, script.While, rule.Body)
			}
		}
	}
	return r
}

// code surveys blocks and expressions, which may stand in a chart.
func (s *survey) code(c *ir.Chart, code ...any) *routine {
	r := &routine{accesses: map[datum]access{}}
	s.read(r, c, code...)
	return r
}

func (s *survey) read(r *routine, c *ir.Chart, code ...any) {
	w := walker{r, s, c, map[ir.Expr]access{}}
	for _, node := range code {
		if blocks, several := node.([]ir.Block); several {
			for _, block := range blocks {
				ir.Inspect(block, w.visit)
			}
		} else {
			ir.Inspect(node, w.visit)
		}
	}
}

// gather gives all that some routines do, through all that they call.
func (s *survey) gather(first *routine, drains bool) *routine {
	all, seen := s.code(nil), map[any]bool{}
	for queue := []*routine{first}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		for d, a := range r.accesses {
			all.accesses[d] |= a
		}
		all.sends = append(all.sends, r.sends...)
		for i, keys := range [][]any{r.calls, r.sends} {
			for _, key := range keys {
				if !seen[key] && (i == 0 || drains) {
					seen[key], queue = true, append(queue, s.routine(key))
				}
			}
		}
	}
	return all
}
