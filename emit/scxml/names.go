package scxml

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// xmlName spells a Form's name with characters that every edition of XML allows
// in an id. A Form's names have no hyphen, so no two are spelled alike, and
// none like a name with a hyphenated suffix.
func xmlName(name string) string {
	var out strings.Builder
	for _, r := range name {
		if r <= unicode.MaxLatin1 && (r < unicode.MaxASCII || r >= 'À') {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "_-%x-", r)
		}
	}
	return out.String()
}

// stateID gives a state's id. A state may be named like its chart's root.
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

// eventName gives what a transition waits for. Only SCXML's own dots stand in
// it, so it matches no other event as a prefix.
func eventName(t *ir.Transition) string {
	switch t.Trigger {
	case ir.OnEvent:
		return "event." + xmlName(t.Event.Name)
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
				events[flat.EventNumber(form, t)] = eventName(t)
			}
		}
	}
	return events
}
