package interp

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const (
	magic   = "FSNP"
	version = 1
)

// Seal puts canonical bytes behind a snapshot's header.
func Seal(layout [32]byte, canonical []byte) []byte {
	b := append(wire.AppendInt([]byte(magic), version), layout[:]...)
	b = wire.AppendInt(wire.AppendInt(b, len(canonical)), checksum(canonical))
	return append(b, canonical...)
}

// Unseal checks a snapshot's header, and gives the canonical bytes.
func Unseal(layout [32]byte, snapshot []byte) ([]byte, wire.Status) {
	switch {
	case len(snapshot) < 8 || string(snapshot[:4]) != magic:
		return nil, wire.NotSnapshot
	case binary.LittleEndian.Uint32(snapshot[4:]) != version:
		return nil, wire.OtherVersion
	case len(snapshot) < wire.HeaderSize:
		return nil, wire.Damaged
	case [32]byte(snapshot[8:]) != layout:
		return nil, wire.OtherLayout
	case !bytes.Equal(snapshot, Seal(layout, snapshot[wire.HeaderSize:])):
		return nil, wire.Damaged
	}
	return snapshot[wire.HeaderSize:], wire.Done
}

// save gives the state, which shares its values with the machine.
func (m *machine) save() *state.State {
	f := m.form
	s := &state.State{
		Tick: m.tick().N, Generator: m.generator, LastID: m.world.lastID, Chart: m.chart.save(),
		Setup: *m.globals[f.Setup], Input: *m.globals[f.Input], LastInput: *m.globals[f.LastInput],
	}
	for _, v := range f.Vars {
		s.Vars = append(s.Vars, *m.globals[v])
	}
	for _, kind := range f.Kinds {
		entities := make([]state.Entity, m.world.kinds[kind].alive)
		for i, e := range m.world.kinds[kind].entities {
			entities[i] = state.Entity{ID: e.id, Fields: e.fields, Chart: e.chart.save()}
		}
		s.Kinds = append(s.Kinds, entities)
	}
	return s
}

// restored gives a machine in a valid state, whose values it takes over.
func restored(f *ir.Form, s *state.State) *machine {
	m := blank(f)
	m.tick().N, m.generator, m.world.lastID = s.Tick, s.Generator, s.LastID
	*m.globals[f.Setup], *m.globals[f.Input], *m.globals[f.LastInput] = s.Setup, s.Input, s.LastInput
	m.chart.restore(s.Chart)
	for i, v := range f.Vars {
		*m.globals[v] = s.Vars[i]
	}
	for k, kind := range f.Kinds {
		for _, e := range s.Kinds[k] {
			m.world.add(kind, e.ID, e.Fields).chart.restore(e.Chart)
		}
	}
	m.commit()
	return m
}

func (c *chart) save() state.Chart {
	if c == nil {
		return nil
	}
	saved := make(state.Chart, len(c.States))
	for i, s := range c.States {
		if !s.IsHistory() {
			saved[i].N = c.ages[i]
			continue
		}
		for _, restorable := range state.Restorable(s) {
			saved[i].Items = append(saved[i].Items, truth(c.wouldRestore(s, restorable)))
		}
	}
	return saved
}

func (c *chart) wouldRestore(history, s *ir.State) bool {
	if c.isActive(history.Parent) {
		return c.isActive(s)
	}
	return slices.ContainsFunc(c.history[history], func(recorded *ir.State) bool { return recorded == s || recorded.Within(s) })
}

func (c *chart) restore(saved state.Chart) {
	if c == nil {
		return
	}
	c.finished = saved.Finished(c.Chart)
	for i, s := range c.States {
		if !s.IsHistory() {
			c.ages[i] = saved[i].N
			continue
		}
		for j, restorable := range state.Restorable(s) {
			if saved[i].Items[j].N == 1 && records(s, restorable) {
				c.history[s] = append(c.history[s], restorable)
			}
		}
	}
}
