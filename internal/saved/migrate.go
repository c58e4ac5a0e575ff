package saved

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Refusal lists all that a new version of a Form has no place for.
type Refusal struct{ Causes []string }

func (r *Refusal) Error() string {
	const shown = 20
	text := strings.Join(r.Causes[:min(len(r.Causes), shown)], "\n  ")
	if len(r.Causes) > shown {
		text += fmt.Sprintf("\n  and %d more", len(r.Causes)-shown)
	}
	return text
}

// Migrate carries a state over to another version of its Form, pairing their parts
// by name. Renames give the new name of a part that is not found under its old one.
// The notes say what was dropped and added. What cannot be mapped gives a *[Refusal].
func Migrate(from, to *ir.Form, s *state.State, renames map[string]string) (_ Game, notes []string, _ error) {
	m := migration{from: from, to: to, renames: renames, onces: pairOnces(from, to)}
	carried := m.state(s)
	for _, name := range slices.Sorted(maps.Keys(renames)) {
		if !m.renamed[name] {
			m.note("the rename %s=%s was not needed", name, renames[name])
		}
	}
	if m.causes != nil {
		return Game{}, nil, &Refusal{m.causes}
	}
	if !interp.Valid(to, carried) {
		return Game{}, nil, errors.New("the state is not one that the new Form can have")
	}
	return Game{carried, interp.Seal(to.LayoutFingerprint(), state.NewCodec(to).Append(nil, carried))}, m.notes, nil
}

type migration struct {
	from, to *ir.Form
	renames  map[string]string
	onces    map[string]string
	kinds    map[int64]*ir.Group // the new kind of each entity that stays

	renamed       map[string]bool
	notes, causes []string
}

func (m *migration) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(m.notes, note) {
		m.notes = append(m.notes, note)
	}
}

func (m *migration) refuse(place, format string, args ...any) {
	m.causes = append(m.causes, strings.TrimPrefix(place, ".")+": "+fmt.Sprintf(format, args...))
}

// find gives the index of the new thing that an old name means, or -1.
func find[T any](m *migration, name string, things []T, nameOf func(T) string) int {
	named := func(name string) int { return slices.IndexFunc(things, func(t T) bool { return nameOf(t) == name }) }
	if moved, isOnce := m.onces[name]; isOnce {
		return named(moved)
	}
	i := named(name)
	if renamed, given := m.renames[name]; i < 0 && given {
		if i = named(renamed); i >= 0 {
			if m.renamed == nil {
				m.renamed = map[string]bool{}
			}
			m.renamed[name] = true
		}
	}
	return i
}

func (m *migration) state(old *state.State) *state.State {
	s := &state.State{Tick: old.Tick, Generator: old.Generator, LastID: old.LastID, Kinds: make([][]state.Entity, len(m.to.Kinds))}
	kinds := m.pairKinds(old)
	s.Setup = m.variable("setup", m.from.Setup, m.to.Setup, old.Setup)
	s.Input, s.LastInput = m.input(old.Input), m.input(old.LastInput)
	s.Chart = m.chart(m.from.Name, m.from.Chart, m.to.Chart, old.Chart)
	s.Vars = m.fields("", variables(m.from), variables(m.to), old.Vars)
	for k, j := range kinds {
		if j >= 0 {
			s.Kinds[j] = append(s.Kinds[j], m.entities(m.from.Kinds[k], m.to.Kinds[j], old.Kinds[k])...)
		}
	}
	for j, kind := range m.to.Kinds {
		slices.SortFunc(s.Kinds[j], func(a, b state.Entity) int { return int(a.ID - b.ID) }) // two kinds may have become one
		if len(s.Kinds[j]) > kind.Capacity {
			m.refuse(kind.Name, "%d are alive, and its capacity is %d", len(s.Kinds[j]), kind.Capacity)
		}
	}
	return s
}

// pairKinds gives the index of each old kind among the new, or -1.
func (m *migration) pairKinds(old *state.State) (kinds []int) {
	m.kinds = map[int64]*ir.Group{}
	for k, kind := range m.from.Kinds {
		j := find(m, kind.Name, m.to.Kinds, func(g *ir.Group) string { return g.Name })
		if kinds = append(kinds, j); j < 0 {
			m.note("dropped the kind %s, of which %d were alive", kind.Name, len(old.Kinds[k]))
			continue
		}
		for _, e := range old.Kinds[k] {
			m.kinds[e.ID] = m.to.Kinds[j]
		}
	}
	return kinds
}

func (m *migration) variable(place string, from, to *ir.Var, v ir.Value) ir.Value {
	return m.value(place, from.Type, to.Type, v, to.Type.Initial(to.Init))
}

// input never refuses: the host gives the next one anyway.
func (m *migration) input(old ir.Value) ir.Value {
	causes := m.causes
	old.Items = old.Items[:min(m.from.Players, m.to.Players)]
	v := m.variable("input", m.from.Input, m.to.Input, old)
	if len(m.causes) == len(causes) {
		return v
	}
	m.causes = causes
	m.note("the last inputs do not fit, and start from their defaults")
	return m.to.Input.Type.Initial(m.to.Input.Init)
}

// variables gives the struct whose fields are a Form's variables.
func variables(form *ir.Form) *ir.Type {
	t := &ir.Type{Class: ir.Struct}
	for _, v := range form.Vars {
		t.Fields = append(t.Fields, &ir.Field{Name: v.Name, Type: v.Type, Default: v.Init})
	}
	return t
}

func (m *migration) fields(place string, from, to *ir.Type, values []ir.Value) []ir.Value {
	return m.value(place, from, to, ir.Value{Items: values}, to.Initial(nil)).Items
}

func (m *migration) entities(from, to *ir.Group, old []state.Entity) []state.Entity {
	fields := func(kind *ir.Group) *ir.Type { return &ir.Type{Class: ir.Struct, Name: kind.Name, Fields: kind.Fields} }
	entities := make([]state.Entity, len(old))
	for i, e := range old {
		place := state.EntityPlace(from, e.ID)
		entities[i] = state.Entity{ID: e.ID, Fields: m.fields(place, fields(from), fields(to), e.Fields)}
		if to.Chart == nil {
			continue
		}
		if entities[i].Chart = m.chart(place, from.Chart, to.Chart, e.Chart); entities[i].Chart.Finished(to.Chart) {
			m.refuse(place, "it would be in the states %v, and a final one at the root ends an entity", entities[i].Chart.Active(to.Chart))
		}
	}
	return entities
}
