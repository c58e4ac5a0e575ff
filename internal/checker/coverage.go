package checker

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// coverage works out which events can reach which listeners. Whatever depends on a value that is
// not constant gets the benefit of the doubt, so an event that it calls uncovered arrives in no run.
type coverage struct {
	*checker
	start     *fact // the Form or a test starts: the one fact that needs no cause
	active    facts[*ir.State]
	called    facts[*ir.Func]
	spawned   facts[*ir.Group]
	posted    facts[route] // by the address that a sender names
	heard     facts[route] // by listener
	listeners []listener   // the first of each route, in document order
	senders   map[*ir.Event][]sender
}

// route is an event with an address: theForm, theScripts, an *ir.Group for its entities, or an
// *ir.Chart for that chart's own queue.
type route struct {
	event *ir.Event
	to    any
}

type (
	theForm    struct{}
	theScripts struct{}
)

type listener struct {
	route
	at   ir.Pos
	kind *ir.Group // nil in the Form's chart or a script
}

type sender struct {
	to   any
	at   ir.Pos
	runs *fact
}

func (c *checker) checkCoverage() {
	v := &coverage{
		checker: c, start: anyOf(), active: facts[*ir.State]{}, called: facts[*ir.Func]{}, spawned: facts[*ir.Group]{},
		posted: facts[route]{}, heard: facts[route]{}, senders: map[*ir.Event][]sender{},
	}
	if slices.ContainsFunc(c.found, spoilsRules) {
		v.reportUnsent()
		return
	}
	v.survey()
	v.start.establish()
	var idle []listener
	for _, l := range v.listeners {
		if l.kind != nil && !v.spawned.of(l.kind).holds {
			idle = append(idle, l)
		} else {
			v.judge(l)
		}
	}
	// A kind that nothing spawns misses nothing, and a library may offer one. Its listeners need
	// only be covered if it were spawned.
	for _, kind := range c.form.Kinds {
		v.spawned.of(kind).establish()
	}
	for _, l := range idle {
		v.judge(l)
	}
}

// spoilsRules reports whether a problem may have left a hole in the typed tree, outside the views.
func spoilsRules(p *problem) bool {
	return p.severity == Error && p.code != sceneSchema && p.code != materialBinding && p.code != duplicateKey
}

// reportUnsent is all that is safe beside such holes.
func (v *coverage) reportUnsent() {
	for name := range v.sent {
		if v.events[name] == nil { // it may be a misspelling of any event
			return
		}
	}
	unsent := func(event *ir.Event) bool { return !event.Host && v.sent[event.Name] == nil && !v.skipped[event.Name] }
	if slices.ContainsFunc(v.form.Events, unsent) {
		v.survey()
	}
	for _, l := range v.listeners {
		if unsent(l.event) {
			v.judge(l)
		}
	}
}

// listen gives the fact that an event reaches a chart, or the scripts if that is nil.
func (v *coverage) listen(event *ir.Event, chart *ir.Chart, at ir.Pos) *fact {
	l := listener{route: route{event, theScripts{}}, at: at}
	if chart != nil {
		l.to, l.kind = chart, chart.Kind
	}
	if heard := v.heard[l.route]; heard != nil {
		return heard
	}
	v.listeners = append(v.listeners, l)
	heard := v.heard.of(l.route).orElse(func() string {
		return fmt.Sprintf("it waits for `%s`, which never comes", event.Name)
	})
	if event.Host && l.kind == nil {
		heard.followsFrom(v.start)
	}
	for _, address := range l.addresses() {
		heard.followsFrom(v.posted.of(route{event, address}))
	}
	return heard
}

// addresses lists those by which an event reaches the listener.
func (l listener) addresses() []any {
	if l.kind == nil {
		return []any{l.to, theForm{}}
	}
	addresses := []any{l.to, l.kind}
	for _, component := range l.kind.Components {
		addresses = append(addresses, component)
	}
	return addresses
}

func (v *coverage) post(event *ir.Event, s sender) {
	v.posted.of(route{event, s.to}).followsFrom(s.runs)
	v.senders[event] = append(v.senders[event], s)
}
