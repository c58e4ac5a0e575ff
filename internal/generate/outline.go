package generate

import "fmt"

// behaviour supplies the code of a chart.
type behaviour interface {
	// trigger gives an event as it follows "on", and the behaviour that sees its arguments.
	trigger() (string, behaviour)
	guard() string
	action()
}

// outline writes the states and transitions of a chart. Whatever could go round
// for ever burns the Form's variable fuel, which a system refills each tick.
type outline struct {
	*writer
	code behaviour
	// Chances in percent.
	blocks, eventless, targetless, internal, runaway int
}

func (w *writer) outline(code behaviour, blocks, runaway int) outline {
	return outline{w, code, blocks, pick(w, 0, 10, 30), pick(w, 0, 15, 35), pick(w, 0, 30, 60), runaway}
}

func (o outline) body(s *state) {
	if s.keyword == "state" && len(s.children) > 1 && o.chance(25) {
		if initial := pick(o.writer, append(s.histories, s.children...)...); !initial.isRootFinal() {
			o.line("initial %s", initial.name)
		}
	}
	for _, history := range s.histories {
		o.history(history)
	}
	o.block("enter", o.blocks)
	if s.parent != nil {
		o.block("exit", o.blocks)
	}
	if s.keyword == "final" {
		return
	}
	o.block(pick(o.writer, "during", "during", "every 2", "every 3"), 20)
	early := o.chance(50)
	if early {
		o.transitions(s)
	}
	for _, child := range s.children {
		o.braces(child.keyword+" "+child.name, func() { o.body(child) })
	}
	if !early {
		o.transitions(s)
	}
}

func (o outline) history(h *state) {
	defaults := []*state{pick(o.writer, h.parent.children...)}
	if h.keyword == "deep history" {
		defaults = o.together(defaults[0])
	}
	o.line("%s %s%s", h.keyword, h.name, o.sometimes(40, " -> "+stateNames(defaults)))
}

func (o outline) block(head string, percent int) {
	if o.chance(percent) {
		o.braces(head, o.code.action)
	}
}

func (o outline) transitions(source *state) {
	count := pick(o.writer, 0, 0, 1, 1, 2)
	if len(source.children) == 0 {
		count = pick(o.writer, 1, 1, 2)
	}
	for range count {
		switch {
		case !o.chance(o.eventless):
			o.onEvent(source)
		case source.parent != nil && o.chance(40):
			guard := o.sometimes(30, " if "+o.code.guard())
			o.braces(fmt.Sprintf("after %d%s -> %s", o.between(1, 4), guard, stateNames(o.targets(source))), o.code.action)
		default:
			o.fuelled("when", source)
		}
	}
	if source.canFinish() && o.chance(80) {
		o.fuelled("on done if", source)
	}
}

func (o outline) onEvent(source *state) {
	trigger, code := o.code.trigger()
	head := "on " + trigger + o.sometimes(40, " if "+code.guard()) + o.arrow(source)
	if o.chance(max(o.blocks, 60)) {
		o.braces(head, code.action)
	} else {
		o.line("%s", head)
	}
}

func (o outline) fuelled(trigger string, source *state) {
	guard := pick(o.writer, "fuel > 0", "fuel > 0 && "+o.code.guard(), o.code.guard()+" && fuel > 0")
	o.braces(trigger+" "+guard+o.arrow(source), func() {
		if o.chance(o.runaway) {
			o.line("fuel = fuel %% 100 + 1")
			return
		}
		o.line("fuel -= 1")
		o.code.action()
	})
}

func (o outline) arrow(source *state) string {
	targets := o.targets(source)
	if len(targets) == 0 || o.chance(o.targetless) {
		return ""
	}
	return " -> " + o.sometimes(o.internal, "internal ") + stateNames(targets)
}

// burn writes a statement that runs only while there is fuel.
func (w *writer) burn(statement string) { w.line("if fuel > 0 { fuel -= 1; %s }", statement) }
