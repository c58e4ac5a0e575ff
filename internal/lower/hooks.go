package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

func (l *lowering) newHooks(c *chart) *flat.ChartHooks {
	run := l.function(c.name(c.root(), "run"), flat.Void, func(b *builder) {
		b.param("self")
		b.param("event")
	})
	run.Extern, l.mayFail[run] = true, true
	return &flat.ChartHooks{Chart: c.Chart, Run: run}
}

func (l *lowering) buildHooks() {
	hooks := &flat.Hooks{LastScene: l.lastScene()}
	for _, group := range append([]*ir.Group{nil}, l.form.Kinds...) {
		if c := l.charts[group]; c != nil && c.hooks != nil {
			l.fillHooks(c)
			hooks.Charts = append(hooks.Charts, c.hooks)
		}
	}
	if len(hooks.Charts) == 0 {
		return
	}
	hooks.Raised = l.getter("raised", load(l.run.size))
	hooks.RaisedEvent = l.function("raised_event", flat.Int, func(b *builder) { b.give(loadAt(l.run.events, b.param("i"))) })
	hooks.Recall = l.function("recall", flat.Void, func(b *builder) { b.set(load(l.events.row), loadAt(l.run.rows, b.param("i"))) })
	l.program.Hooks = hooks
}

func (l *lowering) fillHooks(c *chart) {
	hook := func(s *ir.State, role string, result flat.Type, body func(machine)) *flat.Func {
		return l.function(c.name(s, role), result, func(b *builder) { body(c.on(b, b.param("self"))) })
	}
	action := func(s *ir.State, role string, body func(machine)) *flat.Func {
		return hook(s, role, flat.Void, func(m machine) {
			m.when(m.faulted(), m.leave)
			body(m)
		})
	}
	h, root := c.hooks, c.root()
	h.Enter, h.Exit = make([]*flat.Func, len(c.States)), make([]*flat.Func, len(c.States))
	h.Guard, h.Action = map[*ir.Transition]*flat.Func{}, map[*ir.Transition]*flat.Func{}
	for i, s := range c.States {
		if s.IsHistory() {
			continue
		}
		h.Enter[i] = action(s, "enter", func(m machine) { m.activate(s) })
		if s != root {
			h.Exit[i] = action(s, "exit", func(m machine) { m.close(s) })
		}
		for _, t := range s.Transitions {
			h.Guard[t] = hook(s, "guard", flat.Bool, func(m machine) {
				m.when(m.halted(), m.leave)
				m.give(m.guard(t))
			})
			h.Action[t] = action(s, "action", func(m machine) { m.act(t) })
		}
	}
	h.Probe = hook(root, "probe", flat.Void, machine.probe)
	h.ID = hook(root, "id", flat.Int, func(m machine) {
		if m.kind != nil {
			m.give(loadAt(m.entities.ids, m.self))
		}
	})
	h.Active = hook(root, "active", flat.Bool, func(m machine) {
		m.byState(m.param("state"), realStates(m.chart), func(s *ir.State) { m.give(m.active(s)) })
	})
	h.Recorded = hook(root, "recorded", flat.Bool, func(m machine) {
		history, state := m.param("history"), m.param("state")
		histories := slices.DeleteFunc(slices.Clone(m.States), func(s *ir.State) bool { return !s.IsHistory() })
		m.byState(history, histories, func(h *ir.State) {
			m.byState(state, m.covers[h], func(s *ir.State) { m.give(m.recorded(h, s)) })
		})
	})
}

func realStates(c *chart) []*ir.State {
	return slices.DeleteFunc(slices.Clone(c.States), (*ir.State).IsHistory)
}

func (m machine) halted() flat.Expr { return or(m.faulted(), not(m.running())) }

func (m machine) byState(number flat.Expr, states []*ir.State, body func(*ir.State)) {
	keys := mapped(states, func(s *ir.State) int64 { return int64(s.Number) })
	m.dispatch(number, keys, false, func(i int) { body(states[i]) })
}

func (m machine) probe() {
	event := m.param("event")
	m.when(m.halted(), m.leave)
	m.byEvent(event, func(int) bool { return true }, func(event int) {
		if s := m.selection(event); s.several(m.root(), false) {
			s.fromEachAtomic(m.root(), nil, func(machine, *ir.Transition, int) {})
		} else {
			s.innermost(m.root(), func(*ir.Transition) { m.leave() })
		}
	})
}
