package interp

import (
	"slices"

	"github.com/formc/formc/ir"
)

// announce delivers an event to the Form: to its chart, and then to the scripts that listen for it.
func (m *machine) announce(e event) {
	m.deliver(m.chart, e)
	for _, s := range m.form.Scripts() {
		if slices.ContainsFunc(s.Rules, func(r *ir.Rule) bool { return r.Event == e.event }) {
			m.script(s, e)
		}
	}
}

// script runs the rules for an event, or for none those of every tick.
func (m *machine) script(s *ir.Script, e event) {
	if !m.holds(s.While) {
		return
	}
	for _, rule := range s.Rules {
		if rule.Event == e.event {
			for i, param := range rule.Params {
				m.bind(param, e.args[i])
			}
			m.block(rule.Body)
		}
	}
}
