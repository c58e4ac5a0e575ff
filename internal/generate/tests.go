package generate

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// A generated test need not pass. It only has to end alike on every target.
func (s scope) declareTest() {
	head := fmt.Sprintf(`test "play" seed %d`, s.Uint64()>>s.IntN(64))
	if len(s.setup) > 0 {
		head += " " + call("setup", s.labelled(s.setup, s.literal))
	}
	s.nesting, s.test = 1, true
	s.braces(head, func() {
		s.step()
		s.statements(1, 3).step()
		s.line("expect emitted(%s) < 3 || %s", pick(s.writer, s.effects...).name, s.condition())
	})
}

func (s scope) step() bool {
	field := pick(s.writer, s.inputs...)
	s.line("%s = %s", s.input(field.Name), s.value(field.Type))
	if event := pick(s.writer, filter(s.events, func(e *message) bool { return e.host })...); event != nil {
		s.line("send %s from %s", s.message(event), s.below(s.players))
	}
	s.line("step %s", s.below(4))
	return true
}

// declareEdgeTest takes risks with fresh numbers. Play cannot, since its first
// fault would hide all the rest.
func (s scope) declareEdgeTest() {
	numbers := filter(s.globals, func(v variable) bool { return v.writable && (isNumber(v.of) || v.of.Class == ir.Vector) })
	s.funcs, s.reckless, s.depth = nil, true, 1
	s.braces(fmt.Sprintf("test %q", s.fresh("edge ")), func() {
		for _, v := range numbers {
			s.line("%s = %s", v.text, s.literal(v.of))
		}
		for _, v := range shuffled(s.writer, numbers)[:2] {
			s.line("%s = %s", v.text, s.varying(v.of))
		}
	})
}

// declareSenders sends each event to each chart, since a listener that nothing
// reaches is refused.
func (g *generator) declareSenders() {
	events := filter(g.events, func(e *message) bool { return !e.host })
	if len(events) == 0 {
		return
	}
	g.braces(`test "every event is sent"`, func() {
		recipients := []string{""}
		for _, kind := range filter(g.groups, (*ir.Group).IsKind) {
			nobody := g.fresh("nobody")
			g.line("var %s: ref %s", nobody, kind.Name)
			recipients = append(recipients, " to "+nobody)
		}
		for _, to := range recipients {
			for _, event := range events {
				g.line("send %s(%s)%s", event.name, join(event.params, func(f *ir.Field) string { return g.literal(f.Type) }), to)
			}
		}
	})
}
