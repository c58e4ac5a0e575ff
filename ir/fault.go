package ir

import "fmt"

// FaultKind is the name of a family of faults, as a test's faults clause has it.
type FaultKind string

// FaultKinds lists the kinds that a running Form can raise.
func FaultKinds() []FaultKind {
	return []FaultKind{
		"overflow", "divide-by-zero", "domain", "index", "range",
		"dead-ref", "capacity", "assert", "invariant", "livelock",
	}
}

// Cause is the exact reason for a fault.
type Cause uint8

// The causes. Comments name the Detail of those that have one.
const (
	Overflow Cause = iota
	TickOverflow
	IDOverflow
	DivideByZero
	NegativeRoot
	BadLog
	BadPower
	BadShift
	BadDraw
	BadIndex
	EmptyList
	NoMember
	OutOfRange   // the whole type converted or stored to
	NoSuchMember // the enum
	NoSuchPlayer
	DeadRef
	KindFull // the kind
	ListFull
	FilterFull
	QueueFull
	EffectsFull
	HostEventsFull
	Assertion
	Expectation     // the condition; its kind, "expect", fails any test
	BrokenInvariant // the invariant's name
	LoopLimit
	RunLimit
	SendLimit
	SceneFull
	DuplicateKey // its kind, "duplicate-key", arises only in a view
)

var causes = [...]struct {
	kind    FaultKind
	message string
}{
	Overflow:        {"overflow", "the result does not fit its type"},
	TickOverflow:    {"overflow", "the tick count has run out"},
	IDOverflow:      {"overflow", "the entity ids have run out"},
	DivideByZero:    {"divide-by-zero", "division by zero"},
	NegativeRoot:    {"domain", "square root of a negative number"},
	BadLog:          {"domain", "logarithm of a number that is not positive"},
	BadPower:        {"domain", "fractional power of a negative number"},
	BadShift:        {"domain", "shift count outside 0..=31"},
	BadDraw:         {"domain", "a random range needs from 1 to 2^32 values"},
	BadIndex:        {"index", "index out of bounds"},
	EmptyList:       {"index", "pop from an empty list"},
	NoMember:        {"index", "the collection is empty"},
	OutOfRange:      {"range", "value outside"},
	NoSuchMember:    {"range", "no such member of"},
	NoSuchPlayer:    {"range", "no such player"},
	DeadRef:         {"dead-ref", "the ref is none, or its entity has been removed"},
	KindFull:        {"capacity", "no room for another"},
	ListFull:        {"capacity", "the list is full"},
	FilterFull:      {"capacity", "a filter over a range keeps more than 65,536 members"},
	QueueFull:       {"capacity", "the event queue is full"},
	EffectsFull:     {"capacity", "too many effects in one tick"},
	HostEventsFull:  {"capacity", "too many host events for one step"},
	Assertion:       {"assert", "assertion failed"},
	Expectation:     {"expect", "expected"},
	BrokenInvariant: {"invariant", "broken invariant:"},
	LoopLimit:       {"livelock", "the loop ran past its limit"},
	RunLimit:        {"livelock", "the chart did not settle within 1,024 transitions and raises"},
	SendLimit:       {"livelock", "events keep sending more events"},
	SceneFull:       {"capacity", "too many nodes in the scene"},
	DuplicateKey:    {"duplicate-key", "another node under the same parent has this key"},
}

// Fault is what ended a run, and where.
type Fault struct {
	Cause  Cause
	At     Pos
	Detail string
}

// Kind gives the fault's family.
func (f Fault) Kind() FaultKind { return causes[f.Cause].kind }

// Message says what went wrong, in the same words on every target.
func (f Fault) Message() string {
	if f.Detail == "" {
		return causes[f.Cause].message
	}
	return fmt.Sprintf("%s %s", causes[f.Cause].message, f.Detail)
}
