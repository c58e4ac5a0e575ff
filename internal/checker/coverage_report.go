package checker

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// judge reports a listener whose event never comes, with the reason why each sender does not count.
func (v *coverage) judge(l listener) {
	const shown = 5
	name, senders := l.event.Name, v.senders[l.event]
	switch {
	case v.heard[l.route].holds:
		return
	case l.event.Host:
		v.warnAt(v.token(l.at), hiddenTransition, "the host event `%s` goes to the Form, so `%s` never takes this transition", name, l.kind.Name).
			hint("hear it in the Form's chart, and `send` the entity an event of its own")
		return
	}
	p := v.errorAt(v.token(l.at), eventCoverage, "%s listens for `%s`, but nothing reachable sends it there", l.name(), name).
		hint("%s, or remove the listener", l.remedy())
	switch written := v.sent[name]; {
	case written == nil:
		p.message = fmt.Sprintf("%s listens for `%s`, but nothing sends it", l.name(), name)
		if l.kind == nil {
			p.advice += "; if it comes from outside, declare it a `host event`"
		}
	case senders == nil:
		p.note(written, "this never runs: it follows a `return`, `break` or `continue`")
	}
	for _, s := range senders[:min(len(senders), shown)] {
		if slices.Contains(l.addresses(), s.to) {
			p.note(v.token(s.at), "this never runs: %s", s.runs.whyNot())
		} else {
			p.note(v.token(s.at), "%s", s.destination())
		}
	}
	if len(senders) > shown {
		p.message += fmt.Sprintf(" (%d of its %d senders are shown)", shown, len(senders))
	}
}

func (l listener) name() string {
	switch {
	case l.kind != nil:
		return "`" + l.kind.Name + "`"
	case l.to == theScripts{}:
		return "a script"
	}
	return "the Form"
}

func (l listener) remedy() string {
	if l.kind != nil {
		return fmt.Sprintf("write `send %s to …` with a `ref %s` in code that runs", l.event.Name, l.kind.Name)
	}
	return fmt.Sprintf("write `send %s` in code that runs", l.event.Name)
}

func (s sender) destination() string {
	switch to := s.to.(type) {
	case *ir.Chart:
		return "a `raise` stays in the chart of `" + to.States[0].Name + "`"
	case *ir.Group:
		if to == nil {
			return "this goes to `none`"
		} else if !to.IsKind() {
			return "this goes only to the kinds that have `" + to.Name + "`"
		}
		return "this goes only to `" + to.Name + "`"
	}
	return "with no `to`, this goes to the Form"
}
