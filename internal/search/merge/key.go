package merge

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Key stands for all the states that merge. It is a 128-bit hash of what is
// seen of them, and means nothing in another process.
type Key [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Keyer gives the keys of one Form's states. It is not for concurrent use.
type Keyer struct {
	regions []region // the Form's own, and then each kind's
	// spawnOrder is whether the rules can tell which of two entities of different
	// kinds is the older. Nothing else shows of an id but what it is equal to.
	spawnOrder, hasRefs bool

	seen   []byte
	places []place
	byID   []uint64 // each a live entity's id and then its place among all of them, rising
	dead   map[uint32]uint32
}

// region says what to do about the columns of some tables with as many rows.
type region struct {
	rowSize      int
	unseen, refs []column
	clocks       []clockColumn
}

// column is where its bytes start and end, if the region has one row.
type column struct{ start, end int }

type clockColumn struct {
	column
	Clock
}

// place is where a region lies in one state.
type place struct{ start, rows int }

const intSize = 4

// NewKeyer follows the canonical bytes of docs/formats.md.
func NewKeyer(form *ir.Form, sight Sight) *Keyer {
	k := &Keyer{dead: map[uint32]uint32{}}
	var own region
	own.clocks = append(own.clocks, clockColumn{own.next(intSize), sight.Tick})
	own.next(4 * intSize)                              // the generator
	own.unseen = append(own.unseen, own.next(intSize)) // the last id
	own.addTable(form.Setup.Type)
	own.addInput(form, sight.Held)
	own.addInput(form, nil) // a tick overwrites it before anything can read it
	own.addChart(form.Chart, sight)
	for _, v := range form.Vars {
		own.addTable(v.Type)
	}
	k.regions = []region{own}
	for _, kind := range form.Kinds {
		r := region{rowSize: intSize}
		r.addTable(&ir.Type{Class: ir.Struct, Fields: kind.Fields})
		if kind.Chart != nil {
			r.addChart(kind.Chart, sight)
		}
		k.regions = append(k.regions, r)
	}
	k.hasRefs = slices.ContainsFunc(k.regions, func(r region) bool { return r.refs != nil })
	rulewalk.RulesAndWatches(form, func(node any, _ []any) {
		all, ok := node.(*ir.Entities)
		k.spawnOrder = k.spawnOrder || ok && all.BySpawn && len(all.Group.Kinds) > 1
	})
	return k
}

func (r *region) next(size int) column {
	r.rowSize += size
	return column{r.rowSize - size, r.rowSize}
}

// eachColumn gives the scalar type and the size of each column of so many rows.
func eachColumn(t *ir.Type, rows int, visit func(scalar *ir.Type, size int)) {
	switch {
	case t.IsScalar():
		visit(t, rows*wire.ScalarSize(t))
	case t.Elem == nil:
		for _, field := range t.Fields {
			eachColumn(field.Type, rows, visit)
		}
	default:
		if t.Class == ir.List {
			visit(ir.IntType, rows*intSize)
		}
		eachColumn(t.Elem, rows*t.Len, visit)
	}
}

func (r *region) addTable(t *ir.Type) {
	eachColumn(t, 1, func(scalar *ir.Type, size int) {
		if c := r.next(size); scalar.Class == ir.Ref {
			r.refs = append(r.refs, c)
		}
	})
}

func (r *region) addInput(form *ir.Form, seen map[Field]bool) {
	for index, field := range form.Input.Type.Elem.Fields {
		eachColumn(field.Type, 1, func(_ *ir.Type, size int) {
			for player := range form.Players {
				c, last := r.next(size), len(r.unseen)-1
				switch {
				case seen[Field{player, index}]:
				case r.unseen[last].end == c.start:
					r.unseen[last].end = c.end
				default:
					r.unseen = append(r.unseen, c)
				}
			}
		})
	}
}

func (r *region) addChart(chart *ir.Chart, sight Sight) {
	for _, s := range chart.States {
		if s.IsHistory() {
			r.next(len(state.Restorable(s)))
		} else {
			r.clocks = append(r.clocks, clockColumn{r.next(intSize), sight.Ages[s]})
		}
	}
}

// Key takes a state's canonical bytes.
func (k *Keyer) Key(canonical []byte) Key {
	k.seen = append(k.seen[:0], canonical...)
	k.locate()
	k.numberEntities()
	for i, r := range k.regions {
		at := k.places[i]
		for _, c := range r.unseen {
			clear(k.bytes(at, c))
		}
		for _, c := range r.clocks {
			rewrite(k.bytes(at, c.column), func(n uint32) uint32 { return uint32(c.reduce(int64(int32(n)))) })
		}
		for _, c := range r.refs {
			rewrite(k.bytes(at, c), k.rename)
		}
	}
	return Key{maphash.Bytes(seeds[0], k.seen), maphash.Bytes(seeds[1], k.seen)}
}

func (k *Keyer) bytes(at place, c column) []byte {
	return k.seen[at.start+at.rows*c.start : at.start+at.rows*c.end]
}

func rewrite(ints []byte, change func(uint32) uint32) {
	for ; len(ints) > 0; ints = ints[intSize:] {
		binary.LittleEndian.PutUint32(ints, change(binary.LittleEndian.Uint32(ints)))
	}
}

func (k *Keyer) locate() {
	k.places = append(k.places[:0], place{rows: 1})
	end := k.regions[0].rowSize
	for _, r := range k.regions[1:] {
		at := place{end + intSize, int(binary.LittleEndian.Uint32(k.seen[end:]))}
		k.places, end = append(k.places, at), at.start+at.rows*r.rowSize
	}
}

// numberEntities prepares rename, and leaves of the ids no more than their order.
func (k *Keyer) numberEntities() {
	ids := column{end: intSize}
	if k.byID = k.byID[:0]; k.hasRefs || k.spawnOrder {
		clear(k.dead)
		for _, at := range k.places[1:] {
			rewrite(k.bytes(at, ids), func(id uint32) uint32 {
				k.byID = append(k.byID, uint64(id)<<32|uint64(len(k.byID)))
				return id
			})
		}
		slices.Sort(k.byID)
	}
	for _, at := range k.places[1:] {
		if k.spawnOrder {
			rewrite(k.bytes(at, ids), func(id uint32) uint32 { return uint32(k.rank(id)) })
		} else {
			clear(k.bytes(at, ids))
		}
	}
}

func (k *Keyer) rank(id uint32) int {
	rank, _ := slices.BinarySearch(k.byID, uint64(id)<<32)
	return rank
}

// rename gives a ref its entity's place among the live ones, or for a dead one
// the next number that is free when it first appears.
func (k *Keyer) rename(id uint32) uint32 {
	if id == 0 {
		return 0
	}
	if rank := k.rank(id); rank < len(k.byID) && uint32(k.byID[rank]>>32) == id {
		return 1 + uint32(k.byID[rank])
	}
	if _, met := k.dead[id]; !met {
		k.dead[id] = uint32(1 + len(k.byID) + len(k.dead))
	}
	return k.dead[id]
}
