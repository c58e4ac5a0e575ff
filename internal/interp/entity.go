package interp

import (
	"cmp"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// world holds the entities, from their spawn until the commit after their despawn.
type world struct {
	lastID int64
	byID   map[int64]*entity
	kinds  map[*ir.Group]*population
}

// population is the entities of one kind.
type population struct {
	kind      *ir.Group
	entities  []*entity // in spawn order
	committed int       // how many of them, from the first, loops can meet
	alive     int
}

type entity struct {
	id        int64
	home      *population
	fields    []ir.Value
	chart     *chart
	despawned bool
}

func newWorld(form *ir.Form) world {
	w := world{byID: map[int64]*entity{}, kinds: map[*ir.Group]*population{}}
	for _, kind := range form.Kinds {
		w.kinds[kind] = &population{kind: kind}
	}
	return w
}

func (e *entity) ref() ir.Value { return scalar(e.id) }

func (e *entity) field(f *ir.Field) *ir.Value { return &e.fields[slices.Index(e.home.kind.Fields, f)] }

func (e *entity) despawn() {
	if !e.despawned {
		e.despawned = true
		e.home.alive--
	}
}

func (p *population) full() bool {
	return p.alive == p.kind.Capacity || len(p.entities)-p.committed == p.kind.Capacity
}

func (w *world) add(kind *ir.Group, id int64, fields []ir.Value) *entity {
	p := w.kinds[kind]
	e := &entity{id: id, home: p, fields: fields}
	if kind.Chart != nil {
		e.chart = newChart(kind.Chart, e)
	}
	p.entities, w.byID[id] = append(p.entities, e), e
	p.alive++
	return e
}

// find gives the entity that a ref of the type resolves to, or nil.
func (w *world) find(ref *ir.Type, id int64) *entity {
	if e := w.byID[id]; e != nil && ref.Group.Has(e.home.kind) {
		return e
	}
	return nil
}

// alive is find for an entity that has not been despawned.
func (w *world) alive(ref *ir.Type, id int64) *entity {
	if e := w.find(ref, id); e != nil && !e.despawned {
		return e
	}
	return nil
}

func (w *world) population(group *ir.Group) (count int64) {
	for _, kind := range group.Kinds {
		count += int64(w.kinds[kind].alive)
	}
	return count
}

func (m *machine) commit() {
	for _, kind := range m.form.Kinds {
		p := m.world.kinds[kind]
		p.entities = slices.DeleteFunc(p.entities, func(e *entity) bool {
			if e.despawned {
				delete(m.world.byID, e.id)
			}
			return e.despawned
		})
		p.committed = len(p.entities)
	}
}

func (m *machine) resolve(ref ir.Expr, id int64, at ir.Pos) *entity {
	e := m.world.find(ref.Type(), id)
	if e == nil {
		fail(ir.DeadRef, at)
	}
	return e
}

func (m *machine) spawn(s *ir.Spawn) int64 {
	fields := m.initial(&ir.Type{Class: ir.Struct, Fields: s.Kind.Fields}, nil).Items
	for _, arg := range s.Args {
		fields[arg.Slot] = m.own(arg.Value)
	}
	if m.world.kinds[s.Kind].full() {
		failWith(ir.KindFull, s.At, s.Kind.Name)
	}
	if m.world.lastID == ir.MaxInt {
		fail(ir.IDOverflow, s.At)
	}
	m.world.lastID++
	e := m.world.add(s.Kind, m.world.lastID, fields)
	if e.chart != nil {
		m.enqueue(message{to: e.chart, start: true}, s.At)
	}
	m.wroteEntity(e, s.At)
	m.wroteNamed(state.LastIDPlace, s.At)
	return e.id
}

// entities lists a group's committed, live entities in the order of a loop.
func (m *machine) entities(group *ir.Group, bySpawn bool) (all []*entity) {
	for _, kind := range group.Kinds {
		p := m.world.kinds[kind]
		live := slices.DeleteFunc(slices.Clone(p.entities[:p.committed]), func(e *entity) bool { return e.despawned })
		if kind.Order != nil && !bySpawn {
			live = sorted(m, live, kind.Order, (*entity).ref)
		}
		all = append(all, live...)
	}
	if bySpawn {
		slices.SortFunc(all, func(a, b *entity) int { return cmp.Compare(a.id, b.id) })
	}
	return all
}
