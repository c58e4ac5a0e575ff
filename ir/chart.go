package ir

// Chart is a statechart, run by the algorithm in Appendix D of SCXML with its
// root as an ordinary state that is entered once and never left.
//
// A run is a run to completion, with a count of its own toward MaxRun:
//
//   - To start is a run that first enters the root.
//   - To settle is a run with no event.
//   - To deliver an event is to settle, and then a run that first takes the event.
//   - To step is to add one to the active states' ages, deliver the tick, and
//     then a run that first runs the active states' During blocks.
//
// The Form's chart stops when it enters a final child of its root, and is then
// finished. An entity's stops when the entity is despawned, which such a final
// does after its Enter blocks. A chart that stops completes its microstep or
// During block and drops its internal queue; all four of the above then do
// nothing to it.
type Chart struct {
	Kind   *Group   // nil for the Form's own chart
	Self   *Local   // nil for the Form's own chart
	States []*State // in document order, parents first; States[0] is the root
}

// StateKind tells states apart.
type StateKind uint8

// The kinds of state. A Plain state is atomic or compound. A Parallel has at
// least one child, and none of them is Final.
const (
	Plain StateKind = iota
	Parallel
	Final
	ShallowHistory
	DeepHistory
)

// State is a state or a history. The root is Plain, and has the name of the
// Form or the kind.
type State struct {
	Name      string
	Pos       Pos
	Kind      StateKind
	Number    int // index into Chart.States
	Parent    *State
	Children  []*State // without the histories
	Histories []*State // none at the root, and none without Children
	// Initial is where a compound state starts: one of its Children or
	// Histories. A history with no record and no Default enters that state, or
	// the first child if that state is a history, or all regions of a Parallel.
	Initial *State
	// Default is where a history with no record leads: descendants of its
	// parent that are not histories and can be active together.
	Default []*State

	Enter, Exit []Block
	During      []Block // an every is a During with an If around it
	Transitions []*Transition
}

// IsHistory reports whether s is a history, which is never active.
func (s *State) IsHistory() bool { return s.Kind == ShallowHistory || s.Kind == DeepHistory }

// Within reports whether s is a proper descendant of ancestor.
func (s *State) Within(ancestor *State) bool {
	for p := s.Parent; p != nil; p = p.Parent {
		if p == ancestor {
			return true
		}
	}
	return false
}

// Trigger is what a transition waits for.
type Trigger uint8

// The triggers.
const (
	Eventless Trigger = iota // when, after
	OnEvent
	OnTick
	OnDone // done.state of the transition's own source, which is not the root
)

// Transition has one trigger: on A, B is two transitions, one after the other.
// When it is taken it counts toward MaxRun (RunLimit at Pos) after the
// microstep's exits, just before its Body.
type Transition struct {
	Pos       Pos
	Source    *State
	Trigger   Trigger
	Event     *Event   // OnEvent
	Params    []*Local // the first of the event's arguments, never Mutable; an entry may be nil
	Guard     Expr     // pure; nil for none
	GuardText string   // as written, on one line: "if g", "when g" or "after n if g"
	// Targets can be active together, and none is the root or within another,
	// counting a history as its parent. Source is neither a targeted history's
	// parent nor within it.
	Targets  []*State
	Internal bool // always, at the root
	Body     Block
}
