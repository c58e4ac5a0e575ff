package scxml

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// xmlName keeps the letters of a name that every edition of XML allows in an id,
// those of ASCII and from À to ÿ, and spells out the others. A Form's names have no
// hyphen, so no two are spelled alike, and none like an id of the document's own.
func xmlName(name string) string {
	var spelled strings.Builder
	for _, r := range name {
		if r <= unicode.MaxASCII || 'À' <= r && r <= 'ÿ' {
			spelled.WriteRune(r)
		} else {
			fmt.Fprintf(&spelled, "_-%x-", r)
		}
	}
	return spelled.String()
}

// stateID tells the root from a state that is named like it.
func stateID(s *ir.State) string {
	if s.Parent == nil {
		return xmlName(s.Name) + "-root"
	}
	return xmlName(s.Name)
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
func eventName(event *ir.Event) string { return "event." + xmlName(event.Name) }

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
