package scxml

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

// chartWriter turns a chart into elements, whose guards and content call the
// data model's `chart`.
type chartWriter struct {
	form       *ir.Form
	numbers    map[*ir.Transition]int
	restorable bool // compound states get the children that rebuild a configuration
}

func writeChart(form *ir.Form, chart *ir.Chart, restorable bool) *xmltree.Element {
	w := chartWriter{form, map[*ir.Transition]int{}, restorable}
	for i, t := range javascript.Transitions(chart) {
		w.numbers[t] = i
	}
	return w.state(chart.States[0])
}

func (w chartWriter) state(s *ir.State) *xmltree.Element {
	e := xmltree.New([...]string{ir.Plain: "state", ir.Parallel: "parallel", ir.Final: "final"}[s.Kind], "id", stateID(s))
	if isCompound(s) {
		e.Set("initial", stateID(s.Initial))
	}
	e.Add(xmltree.New("onentry").Add(hook("enter", s.Number, s.Enter...)...))
	if s.Parent != nil {
		e.Add(xmltree.New("onexit").Add(hook("exit", s.Number, s.Exit...)...))
	}
	for _, t := range s.Transitions {
		e.Add(w.transition(t))
	}
	for _, h := range s.Histories {
		e.Add(history(h))
	}
	for _, child := range s.Children {
		e.Add(w.state(child))
	}
	if w.restorable && isCompound(s) {
		e.Add(chooser(s))
	}
	return e
}

func isCompound(s *ir.State) bool { return s.Kind == ir.Plain && len(s.Children) > 0 }

func (w chartWriter) transition(t *ir.Transition) *xmltree.Element {
	cond := fmt.Sprintf("chart.guard(%d)", w.numbers[t])
	if t.Trigger == ir.OnEvent {
		cond = fmt.Sprintf("chart.guard(%d, _event)", w.numbers[t])
	}
	e := xmltree.New("transition", "event", eventName(t), "cond", cond, "target", joined(t.Targets, stateID))
	if t.Internal && len(t.Targets) > 0 {
		e.Set("type", "internal")
	}
	e.Set("formc:source", fmt.Sprintf("%s:%d", filepath.Base(w.form.Files[t.Pos.File]), t.Pos.Line))
	return e.Add(hook("act", w.numbers[t], t.Body)...)
}

func history(h *ir.State) *xmltree.Element {
	kind := "shallow"
	if h.Kind == ir.DeepHistory {
		kind = "deep"
	}
	fallback := xmltree.New("transition", "target", joined(historyDefault(h), stateID))
	return xmltree.New("history", "id", stateID(h), "type", kind).Add(fallback)
}

func historyDefault(h *ir.State) []*ir.State {
	switch parent := h.Parent; {
	case len(h.Default) > 0:
		return h.Default
	case parent.Kind == ir.Parallel:
		return parent.Children
	case parent.Initial.IsHistory():
		return parent.Children[:1]
	default:
		return []*ir.State{parent.Initial}
	}
}

// hook gives the content that runs some blocks, and queues what they raise.
func hook(name string, number int, blocks ...ir.Block) []*xmltree.Element {
	content := []*xmltree.Element{script(fmt.Sprintf("chart.%s(%d)", name, number))}
	if slices.ContainsFunc(blocks, raises) {
		content = append(content, queueEach("chart.raised()")...)
	}
	return content
}

func raises(block ir.Block) (found bool) {
	ir.Inspect(block, func(node any) bool {
		_, isRaise := node.(*ir.Raise)
		found = found || isRaise
		return !found
	})
	return found
}

func script(code string) *xmltree.Element { return &xmltree.Element{Name: "script", Text: code} }

// queueEach puts the events that an expression names on the internal queue.
func queueEach(names string) []*xmltree.Element {
	return []*xmltree.Element{
		xmltree.New("assign", "location", "pending", "expr", names),
		xmltree.New("foreach", "array", "pending", "item", "eventName").
			Add(xmltree.New("send", "target", "#_internal", "eventexpr", "eventName")),
	}
}

// chooser gives the extra child in which a compound state waits during a
// restore, until it goes on to the child that is wanted. Entering its initial
// child first would leave records in the histories there.
func chooser(s *ir.State) *xmltree.Element {
	e := xmltree.New("state", "id", chooserID(s))
	for _, child := range s.Children {
		e.Add(xmltree.New("transition", "cond", fmt.Sprintf("chart.wants(%d)", child.Number), "target", frontier(child)))
	}
	return e
}

func chooserID(s *ir.State) string { return stateID(s) + "-restoring" }

// frontier gives the targets that enter a state as far as there is no choice.
func frontier(s *ir.State) string {
	switch {
	case isCompound(s):
		return chooserID(s)
	case s.Kind == ir.Parallel:
		return joined(s.Children, frontier)
	}
	return stateID(s)
}
