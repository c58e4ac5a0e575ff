package interp

import (
	"math"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// blank gives a machine whose variables have their initial values, and whose
// chart has not started.
func blank(form *ir.Form) *machine {
	m := newMachine(form, math.MaxInt64)
	m.globals, m.chart, m.world = map[*ir.Var]*ir.Value{}, newChart(form.Chart, nil), newWorld(form)
	for _, v := range append([]*ir.Var{form.Tick, form.Setup, form.Input, form.LastInput, form.NextInput}, form.Vars...) {
		m.globals[v] = new(m.initial(v.Type, v.Init))
	}
	return m
}

func (m *machine) tick() *ir.Value { return m.globals[m.form.Tick] }

func (m *machine) begin(start wire.Start) {
	m.generator, *m.globals[m.form.Setup] = seeded(start.Seed), start.Setup
	m.start(m.chart)
	m.drain()
	m.commit()
}

func (m *machine) step(turn wire.Turn) {
	m.effects = nil
	if m.chart.stopped() {
		return
	}
	if m.tick().N == ir.MaxInt {
		fail(ir.TickOverflow, m.form.Pos)
	}
	input := m.globals[m.form.Input]
	*m.globals[m.form.LastInput], *input = *input, turn.Input
	for _, e := range turn.Events {
		m.sender = e.Sender
		m.announce(event{trigger: ir.OnEvent, event: e.Event, args: e.Args.Items})
		m.drain()
	}
	m.stepChart(m.chart)
	m.drain()
	for _, stage := range m.form.Stages {
		m.stage(stage)
		m.drain()
	}
	m.settle(m.chart)
	m.drain()
	m.commit()
	for _, invariant := range m.form.Invariants {
		if !m.holds(invariant.Cond) {
			failWith(ir.BrokenInvariant, invariant.Pos, invariant.Name)
		}
	}
	m.tick().N++
}

func (m *machine) stage(stage ir.Stage) {
	switch s := stage.(type) {
	case *ir.Systems:
		for _, system := range s.List {
			if m.holds(system.While) {
				m.block(system.Body)
			}
		}
	case *ir.StepKind:
		if m.holds(s.While) && s.Kind.Chart != nil {
			for _, e := range m.entities(s.Kind, false) {
				m.stepChart(e.chart)
			}
		}
	case *ir.Script:
		m.script(s, event{})
	case *ir.Commit:
		m.commit()
	}
}

func (m *machine) test(t *ir.Test) {
	m.begin(wire.Start{Seed: t.Seed, Setup: t.Setup})
	for _, stmt := range t.Body {
		flow := m.exec(stmt)
		m.drain()
		m.commit()
		if flow == returned {
			return
		}
	}
}

// steps is a test's step statement.
func (m *machine) steps(count int64) {
	for range count {
		m.drain()
		m.commit()
		turn := wire.Turn{Input: m.clone(*m.globals[m.form.NextInput]), Events: m.given}
		m.given = nil
		m.step(turn)
		if m.stepped != nil {
			m.stepped(m.effects)
		}
	}
}

func (m *machine) give(s *ir.Give) {
	args := m.arguments(s.Args)
	sender := m.number(s.Sender)
	if sender < 0 || sender >= int64(m.form.Players) {
		fail(ir.NoSuchPlayer, s.At)
	}
	if len(m.given) == ir.MaxHostEvents {
		fail(ir.HostEventsFull, s.At)
	}
	m.given = append(m.given, wire.HostEvent{Event: s.Event, Sender: int(sender), Args: args})
}
