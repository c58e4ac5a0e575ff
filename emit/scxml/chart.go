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
	form      *ir.Form
	numbers   map[*ir.Transition]int
	inSession bool // the chart is the Form's, which can be restored and has form.recall
}

func newChartWriter(form *ir.Form, chart *ir.Chart) chartWriter {
	w := chartWriter{form, map[*ir.Transition]int{}, chart.Kind == nil}
	for i, t := range javascript.Transitions(chart) {
		w.numbers[t] = i
	}
	return w
}

func (w chartWriter) state(s *ir.State) *xmltree.Element {
	e := xmltree.New([...]string{ir.Plain: "state", ir.Parallel: "parallel", ir.Final: "final"}[s.Kind], "id", stateID(s))
	if isCompound(s) {
		e.Set("initial", stateID(s.Initial))
	}
	e.Add(xmltree.New("onentry").Add(w.hook("enter", s.Number, s.Enter...)...))
	if s.Parent != nil {
		e.Add(xmltree.New("onexit").Add(w.hook("exit", s.Number, s.Exit...)...))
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
	if w.inSession && isCompound(s) {
		e.Add(chooser(s))
	}
	return e
}

func isCompound(s *ir.State) bool { return s.Kind == ir.Plain && len(s.Children) > 0 }

func (w chartWriter) transition(t *ir.Transition) *xmltree.Element {
	cond := fmt.Sprintf("chart.guard(%d)", w.numbers[t])
	e := xmltree.New("transition", "event", trigger(t), "cond", cond, "target", joined(t.Targets, stateID))
	if t.Internal && len(t.Targets) > 0 {
		e.Set("type", "internal")
	}
	e.Set("formc:source", fmt.Sprintf("%s:%d", filepath.Base(w.form.Files[t.Pos.File]), t.Pos.Line))
	return e.Add(w.hook("act", w.numbers[t], t.Body)...)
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

// hook gives the content that runs some blocks.
func (w chartWriter) hook(name string, number int, blocks ...ir.Block) []*xmltree.Element {
	return append([]*xmltree.Element{script(fmt.Sprintf("chart.%s(%d)", name, number))}, w.raises(blocks)...)
}

// raises puts on the internal queue what some blocks have just raised. A <raise>
// carries no data, so form.recall goes before each and fetches its arguments.
func (w chartWriter) raises(blocks []ir.Block) []*xmltree.Element {
	events := raisedIn(blocks)
	if len(events) == 0 {
		return nil
	}
	var each []*xmltree.Element
	if w.inSession {
		each = append(each, xmltree.New("raise", "event", "form.recall"))
	}
	for _, event := range events {
		raise := xmltree.New("raise", "event", eventName(event))
		if len(events) > 1 {
			raise = xmltree.New("if", "cond", fmt.Sprint("item === ", slices.Index(w.form.Events, event))).Add(raise)
		}
		each = append(each, raise)
	}
	return forEach("chart.raised()", each...)
}

func raisedIn(blocks []ir.Block) (events []*ir.Event) {
	for _, block := range blocks {
		ir.Inspect(block, func(node any) bool {
			if raise, ok := node.(*ir.Raise); ok && !slices.Contains(events, raise.Event) {
				events = append(events, raise.Event)
			}
			return true
		})
	}
	return events
}

func script(code string) *xmltree.Element { return &xmltree.Element{Name: "script", Text: code} }

func forEach(items string, content ...*xmltree.Element) []*xmltree.Element {
	return []*xmltree.Element{
		xmltree.New("assign", "location", "items", "expr", items),
		xmltree.New("foreach", "array", "items", "item", "item").Add(content...),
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
