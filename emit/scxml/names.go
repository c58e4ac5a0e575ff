package scxml

import (
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// stateID gives a state's id. A Form's names are ASCII words, which XML takes as
// they are, and so every id with a hyphen is free for the document's own use.
func stateID(s *ir.State) string {
	if s.Parent == nil {
		return s.Name + "-root"
	}
	return s.Name
}

func joined(states []*ir.State, id func(*ir.State) string) string {
	ids := make([]string, len(states))
	for i, s := range states {
		ids[i] = id(s)
	}
	return strings.Join(ids, " ")
}

// eventName has a prefix of its own, since SCXML would let an event called done
// match done.state.S.
func eventName(event *ir.Event) string { return "event." + event.Name }

func trigger(t *ir.Transition) string {
	switch t.Trigger {
	case ir.OnEvent:
		return eventName(t.Event)
	case ir.OnTick:
		return "tick"
	case ir.OnDone:
		return "done.state." + stateID(t.Source)
	}
	return ""
}

// heard names each event that a transition of the Form's chart waits for, by its
// number. Settling counts as an event, with no name.
func heard(form *ir.Form) map[int]string {
	events := map[int]string{}
	for _, state := range form.Chart.States {
		for _, t := range state.Transitions {
			if t.Trigger != ir.OnDone {
				events[flat.EventNumber(form, t)] = trigger(t)
			}
		}
	}
	return events
}
