// Package ir holds a checked Form: every name resolved, every expression
// typed, every conversion explicit and all sugar gone.
//
// The checker builds a [Form]; the reference interpreter runs it and the
// emitters compile it. A Form is never changed once built, and may be shared
// between goroutines. Comments on the nodes state their exact meaning, which
// every consumer implements on its own. Start at [Form].
//
// Later releases may add fields, constants and kinds of node, so give each
// switch a default. Fingerprints hold the names of the nodes and their fields,
// and the numbers of the constants: a new constant goes last in its list.
package ir

import (
	"slices"

	"github.com/formc/formc/internal/hidden"
)

// Limits that are part of the language's meaning.
const (
	// MaxRun is how many transitions and raises one run to completion may make.
	MaxRun = 1024
	// SendsPerSlot times the queue's size is how many sends one drain may make.
	SendsPerSlot = 16
	// MaxHostEvents is how many host events one step takes.
	MaxHostEvents = 4096
	// MaxFiltered is how many members a filter over a range may keep.
	MaxFiltered = 1 << 16
)

// Pos is a place in the source. Lines and columns count from 1.
type Pos struct {
	File   int32 // index into Form.Files
	Line   int32
	Column int32
}

// Form is a whole game. Its slices are in document order.
//
// To start: give every variable its initial value, seed the generator, start
// the chart, drain, commit. A step, unless the chart is finished:
//
//  1. Fault with TickOverflow at Pos if Tick is the largest int. Copy Input to
//     LastInput and take the new input. Deliver each host event to the chart
//     and the scripts, draining after each.
//  2. Step the chart and drain.
//  3. Run each stage, draining after each.
//  4. Settle the chart, drain, commit, check the invariants, add one to Tick.
type Form struct {
	Name    string
	Pos     Pos
	Files   []string // the main file first, then imports, as paths that a user can open
	Strings []string // all text, each once; a string value is an index, and Strings[0] is ""
	Rate    int
	Players int
	Queue   int // the size of the event queue, and how many effects a tick may emit

	Tick      *Var // int
	Setup     *Var // a struct, possibly with no fields
	Input     *Var // an array with a struct for each player; the struct may have no fields
	LastInput *Var // Input as it was a tick earlier
	NextInput *Var // what a test's steps are given; starts as Input does, and is not part of the state

	Types      []*Type // the declared enums and structs
	Vars       []*Var
	Components []*Group
	Kinds      []*Group
	Events     []*Event // host events and inner ones
	Effects    []*Effect
	Funcs      []*Func
	Chart      *Chart // never nil, though its root may be all there is
	Stages     []Stage
	Invariants []*Invariant
	Tests      []*Test
	View       *View     // nil if there is none: every scene is then empty
	Controls   *Controls // nil if there are none
	Watches    []*Watch  // only formc's own commands add any

	hiddenParts //nolint:unused // hidden.Of reaches it
}

type hiddenParts = hidden.Fields[struct { //nolint:unused // only as that field
	// Piecemeal is for timing a compiled Form. A step then runs just the next piece of a tick:
	// first nothing, then points 1 and 2, then each stage, and then point 4.
	Piecemeal bool
}]

// Var is a global variable.
type Var struct {
	Name string
	Pos  Pos
	Type *Type
	Init *Value // nil for the type's default
}

// Group is an entity kind or a component: what a ref can point into.
type Group struct {
	Name string
	Pos  Pos
	// Fields are those of its Components, in their order and once each, and then
	// its own. A component's fields are the same pointers wherever it is had.
	Fields []*Field
	// Kinds that belong to the group, in document order. A kind holds itself alone.
	Kinds []*Group
	// Components are those that it lists, each after those that it has itself.
	Components []*Group

	// The rest is for kinds only.

	Capacity int
	Order    *Order // nil for spawn order, declared or not
	Chart    *Chart // nil if the body has only fields
}

// IsKind tells a kind from a component.
func (g *Group) IsKind() bool { return len(g.Kinds) == 1 && g.Kinds[0] == g }

// Has reports whether entities of the kind belong to the group.
func (g *Group) Has(kind *Group) bool { return slices.Contains(g.Kinds, kind) }

// Order is a stable sort. All keys of the first member are evaluated, then all
// of the second, and so on, before any two are compared.
type Order struct {
	Member *Local
	Keys   []Key
}

// Key is a pure expression of type bool, int, fixed or an enum.
type Key struct {
	Value      Expr
	Descending bool
}

// Event is a message to a chart. A host event comes only from the host or a
// test, and goes only to the Form's chart.
type Event struct {
	Name string
	Pos  Pos
	Host bool
	Args *Type // a struct, possibly with no fields
}

// Effect is a message to the host.
type Effect struct {
	Name string
	Pos  Pos
	Args *Type // a struct, possibly with no fields
}

// Func is a function. No path of calls leads back to it, and if it has a
// result every path through its body ends in a Return.
type Func struct {
	Name   string
	Pos    Pos
	Params []*Local
	Result *Type // nil for none
	Body   Block
	Action bool // scripts may call it

	// BuiltIn names a function of the game maths, which Form.Funcs leaves out. Its code, and that
	// of its helpers, is at the zero Pos. A fault there is an Overflow at the call in the Form.
	BuiltIn  string
	Callback *Func // the one function of the Form's own that a built-in one calls, or nil
}

// Local is a parameter, a local variable, a loop's or query's variable, or a
// chart's self. Its identity is its pointer; names may repeat.
type Local struct {
	Name    string
	Pos     Pos
	Type    *Type
	Mutable bool // it may be assigned after it is declared
	InOut   bool // a parameter that is copied back out; also Mutable
}

// Stage is a part of the tick's third step: a *Systems, a *Script, a *StepKind or a *Commit.
type Stage interface{ stage() }

// Systems is one system, or the systems of a parallel block. They run in
// order, with no drain between them.
type Systems struct{ List []*System }

// System is a block that runs every tick. A Return with no value may end it.
type System struct {
	Name      string
	Pos       Pos
	While     Expr   // pure, evaluated just before the body; nil for always
	WhileText string // as written, on one line
	Body      Block
}

// StepKind steps the chart of each member of a kind that has one, as a loop
// over the kind would, with no drain between them.
type StepKind struct {
	Kind      *Group
	While     Expr // pure, evaluated once; nil for always
	WhileText string
}

// Commit removes the despawned entities, and lets loops meet the spawned ones.
type Commit struct{}

func (*Systems) stage()  {}
func (*StepKind) stage() {}
func (*Commit) stage()   {}

// Invariant is a pure condition that must hold at the end of each tick.
type Invariant struct {
	Name string
	Pos  Pos
	Cond Expr
}

// Test starts a fresh Form and runs Body, with a drain and a commit after each
// of its top-level statements and after a Return. It passes if it ends with a
// fault of the kind Faults, or with none when that is empty.
type Test struct {
	Name   string
	Pos    Pos
	Seed   uint64
	Setup  Value
	Faults FaultKind
	Body   Block
}
