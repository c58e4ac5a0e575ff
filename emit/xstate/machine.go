package xstate

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/flat"
	js "github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/ir"
)

const tickEvent = "tick"

// inherited are the members of Object.prototype, which XState's tables seem to hold already.
var inherited = strings.Fields(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString
	valueOf __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`)

// escape marks a name that cannot stand as it is with a character that no name has.
func escape(name string, clashes bool) string {
	if clashes || slices.Contains(inherited, name) {
		return name + "$"
	}
	return name
}

// key also avoids "machine", by which XState tells a snapshot from a state value.
func key(state *ir.State) string { return escape(state.Name, state.Name == "machine") }

func reference(state *ir.State) string { return js.Quote("#" + key(state)) }

func eventType(event *ir.Event) string { return escape(event.Name, event.Name == tickEvent) }

// machine spells one chart as a call of createMachine.
type machine struct {
	form            *ir.Form
	chart           *ir.Chart
	rootID          string
	contested       map[int]bool
	guards, actions []string // in the order of js.Transitions
}

func spellMachine(form *ir.Form, chart *ir.Chart) string {
	m := machine{form: form, chart: chart, rootID: rootID(chart), contested: contested(form, chart)}
	config := m.state(chart.States[0])
	implementations := object("guards: "+object(m.guards...), "actions: "+object(m.actions...))
	return "setup(" + implementations + ").createMachine(" + config + ")"
}

func object(members ...string) string { return js.Block("{}", members, ",") }

// rootID differs from the id of every other state, even one that is named as the Form or the kind is.
func rootID(chart *ir.Chart) string {
	id := key(chart.States[0])
	if slices.ContainsFunc(chart.States[1:], func(s *ir.State) bool { return key(s) == id }) {
		return id + "$"
	}
	return id
}

func (m *machine) id(state *ir.State) string {
	if state.Parent == nil {
		return m.rootID
	}
	return key(state)
}

// action declares a named action, and gives its name.
func (m *machine) action(name, implementation string) string {
	m.actions = append(m.actions, js.Quote(name)+": "+implementation)
	return js.Quote(name)
}

func (m *machine) state(state *ir.State) string {
	members := []string{"id: " + js.Quote(m.id(state))}
	switch state.Kind {
	case ir.ShallowHistory:
		return history(state, members[0], "shallow")
	case ir.DeepHistory:
		return history(state, members[0], "deep")
	case ir.Parallel:
		members = append(members, `type: "parallel"`)
	case ir.Final:
		members = append(members, `type: "final"`)
	case ir.Plain:
		if len(state.Children) > 0 {
			members = append(members, "initial: "+js.Quote(key(state.Initial)))
		}
	}
	members = append(members, m.blocks(state)...)
	members = append(members, m.transitions(state)...)
	if len(state.Children) > 0 {
		members = append(members, "states: "+m.children(state))
	}
	return object(members...)
}

func history(state *ir.State, id, depth string) string {
	members := []string{id, `type: "history"`, "history: " + js.Quote(depth)}
	if targets := historyTargets(state); len(targets) > 0 {
		members = append(members, target(targets))
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

func target(states []*ir.State) string {
	if len(states) == 1 {
		return "target: " + reference(states[0])
	}
	return "target: " + js.List(states, reference)
}

// children keeps the histories in their places, so that XState numbers the states as the chart does.
func (m *machine) children(state *ir.State) string {
	children := slices.Concat(state.Children, state.Histories)
	slices.SortFunc(children, func(a, b *ir.State) int { return a.Number - b.Number })
	members := make([]string, len(children))
	for i, child := range children {
		members[i] = js.Key(key(child)) + ": " + m.state(child)
	}
	return object(members...)
}

// blocks gives no exit to a final state of the root, which XState would run and a Form does not.
func (m *machine) blocks(state *ir.State) []string {
	entry := "entry: " + m.action(m.id(state)+".enter", fmt.Sprintf("engine.enter(%d)", state.Number))
	switch {
	case state.Parent == nil:
		return []string{"context: engine.context", entry}
	case state.Kind == ir.Final && state.Parent.Parent == nil:
		return []string{entry}
	}
	return []string{entry, "exit: " + m.action(m.id(state)+".exit", fmt.Sprintf("engine.exit(%d)", state.Number))}
}

func (m *machine) transitions(state *ir.State) []string {
	var on, always, onDone, events []string
	byEvent := map[string][]string{}
	for i, t := range state.Transitions {
		switch spelled := m.transition(t, fmt.Sprintf("%s.%d", m.id(state), i+1)); {
		case m.isAlways(t):
			always = append(always, spelled)
		case t.Trigger == ir.OnDone:
			onDone = append(onDone, spelled)
		default:
			event := trigger(t)
			if byEvent[event] == nil {
				events = append(events, event)
			}
			byEvent[event] = append(byEvent[event], spelled)
		}
	}
	for _, event := range events {
		on = append(on, js.Key(event)+": "+alternatives(byEvent[event]))
	}
	if state.Parent == nil && raisesDuring(m.chart) {
		on = append(on, `"formc.resume": { actions: `+m.action("formc.queueRaises", "engine.queueRaises")+" }")
	}
	var members []string
	if on != nil {
		members = append(members, "on: "+object(on...))
	}
	if always != nil {
		members = append(members, "always: "+alternatives(always))
	}
	if onDone != nil {
		members = append(members, "onDone: "+alternatives(onDone))
	}
	return members
}

func (m *machine) isAlways(t *ir.Transition) bool {
	return t.Trigger == ir.Eventless || m.contested[flat.EventNumber(m.form, t)]
}

func trigger(t *ir.Transition) string {
	if t.Trigger == ir.OnTick {
		return tickEvent
	}
	return eventType(t.Event)
}

func alternatives(transitions []string) string {
	if len(transitions) == 1 {
		return transitions[0]
	}
	return js.Block("[]", transitions, ",")
}

func raisesDuring(chart *ir.Chart) (found bool) {
	for _, state := range chart.States {
		for _, block := range state.During {
			ir.Inspect(block, func(node any) bool {
				_, raises := node.(*ir.Raise)
				found = found || raises
				return !found
			})
		}
	}
	return found
}

func (m *machine) transition(t *ir.Transition, name string) string {
	number := len(m.guards)
	m.guards = append(m.guards, js.Quote(name)+": "+m.guard(t, number))
	take := "engine.take(%d)"
	if m.isAlways(t) {
		take = "engine.takeAlways(%d)"
	}
	members := []string{"guard: " + js.Quote(name), "actions: " + m.action(name, fmt.Sprintf(take, number))}
	if len(t.Targets) > 0 {
		targets := t.Targets
		if _, around := domain(t); around != nil {
			targets = append(slices.Clip(targets), around)
		}
		members = slices.Insert(members, 0, target(targets))
		if !isInternal(t) {
			members = append(members, "reenter: true")
		}
	}
	place := fmt.Sprintf("%s:%d", path.Base(filepath.ToSlash(m.form.Files[t.Pos.File])), t.Pos.Line)
	return "{ " + strings.Join(append(members, "description: "+js.Quote(place)), ", ") + " }"
}

func (m *machine) guard(t *ir.Transition, number int) string {
	maker, event := "condition", flat.EventNumber(m.form, t)
	if t.Guard == nil && t.Trigger != ir.Eventless {
		maker = "running"
	}
	guard := fmt.Sprintf("engine.%s(%d, %d)", maker, number, event)
	if m.contested[event] {
		return fmt.Sprintf("engine.awaiting(%s, %s)", js.Quote(trigger(t)), guard)
	}
	if t.Trigger != ir.OnDone {
		return guard
	}
	if regions := parallelRegions(t.Source); len(regions) > 0 {
		done := js.List(regions, func(region *ir.State) string { return js.Quote("xstate.done.state." + key(region)) })
		return fmt.Sprintf("engine.notAfter(%s, %s)", done, guard)
	}
	return guard
}
