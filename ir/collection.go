package ir

// Collection is a sequence of members for a loop or a query. Each member has an
// index, which reversing and filtering keep: an int, an array's enum or a grid's
// ivec2; entities and ranges have none. A collection chooses all its members
// when it is evaluated, inner collections first. Whoever goes through it passes
// by an entity that has been despawned by its turn.
type Collection interface{ collection() }

type (
	// Range counts from Lo to Hi. They are ints, or members of one enum.
	Range struct {
		Lo, Hi    Expr
		Inclusive bool
	}

	// Elements goes through a copy of an array, a list, or a grid row by row.
	Elements struct{ Of Expr }

	// Entities holds a group's committed, live entities: kind by kind, each in
	// its declared order, or if BySpawn all of them in the order of their ids.
	Entities struct {
		Group   *Group
		BySpawn bool
	}

	// Reversed is Of backwards.
	Reversed struct{ Of Collection }

	// Filter evaluates the pure Cond for every member of Of, in order, and keeps
	// those for which it holds. If Of comes from a Range, keeping more than
	// MaxFiltered is a FilterFull fault at At, as soon as it happens.
	Filter struct {
		At     Pos
		Of     Collection
		Member *Local
		Cond   Expr
	}

	// Near keeps the entities of Of with |Field - Center|² <= Radius², exactly.
	// Center is a fixed vector with as many components as Field, which may be
	// an ivec2, and Radius is a fixed.
	Near struct {
		Of             Collection
		Center, Radius Expr
		Field          *Field
	}

	// Sorted is a loop's own order over entities, whose Entities are BySpawn.
	Sorted struct {
		Of    Collection
		Order *Order
	}
)

func (*Range) collection()    {}
func (*Elements) collection() {}
func (*Entities) collection() {}
func (*Reversed) collection() {}
func (*Filter) collection()   {}
func (*Near) collection()     {}
func (*Sorted) collection()   {}

// Query is an expression that goes through a collection in order.
type Query struct {
	Node
	Func   QueryFunc
	Of     Collection
	Member *Local // nil with Size and First
	Body   Expr   // pure; nil with Size and First
}

// QueryFunc is what a query computes.
type QueryFunc uint8

// The queries. With no member, MinBy, MaxBy and First give none for entities
// and else fault with NoMember.
const (
	Exists QueryFunc = iota // stops at the first true
	All                     // stops at the first false
	Count                   // Overflow
	Sum                     // of numbers or vectors, from zero, checking each addition
	MinBy                   // the first member with the least key, a Key's kind of value
	MaxBy
	First
	Size // how many members; Overflow. Never of Entities, for which there is Population
)
