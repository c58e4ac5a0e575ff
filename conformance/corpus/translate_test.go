package corpus

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// element is any element of an SCXML document.
type element struct {
	XMLName  xml.Name
	ID       string     `xml:"id,attr"`
	Initial  string     `xml:"initial,attr"`
	Type     string     `xml:"type,attr"`
	Event    string     `xml:"event,attr"`
	Cond     string     `xml:"cond,attr"`
	Target   string     `xml:"target,attr"`
	Location string     `xml:"location,attr"`
	Expr     string     `xml:"expr,attr"`
	Children []*element `xml:",any"`
}

func (e *element) is(tags ...string) bool { return slices.Contains(tags, e.XMLName.Local) }

func (e *element) isState() bool { return e.is("state", "parallel", "final") }

func (e *element) walk(visit func(*element)) {
	visit(e)
	for _, child := range e.Children {
		child.walk(visit)
	}
}

// script is what a chart must do: the leaves that are active at first, and after each event.
type script struct {
	InitialConfiguration []string
	Events               []struct {
		Event             struct{ Name string }
		NextConfiguration []string
	}
}

type translator struct {
	strings.Builder
	events, leaves []string
}

// translate gives a Form with the chart, and the script as its first test. The second is not for running:
// some charts raise an event only where they must never get to, which event-coverage would refuse.
func translate(root *element, s script) string {
	var t translator
	t.line("form Corpus")
	for _, step := range s.Events {
		t.declareEvent(step.Event.Name)
	}
	root.walk(func(e *element) {
		switch {
		case e.is("raise", "send"):
			t.declareEvent(e.Event)
		case e.is("data"):
			t.line("var %s: int = %s", e.ID, cmp.Or(e.Expr, "0"))
		case e.isState() && !slices.ContainsFunc(e.Children, (*element).isState):
			t.leaves = append(t.leaves, e.ID)
		}
	})
	t.body(root)
	t.line(`test "the script" {`)
	t.expect(s.InitialConfiguration)
	for _, step := range s.Events {
		t.line("send %s", eventName(step.Event.Name))
		t.expect(step.NextConfiguration)
	}
	t.line("}")
	t.line(`test "every event has a sender" {`)
	for _, event := range t.events {
		t.line("send %s", eventName(event))
	}
	t.line("}")
	return t.String()
}

func (t *translator) line(format string, args ...any) { fmt.Fprintf(&t.Builder, format+"\n", args...) }

func (t *translator) declareEvent(event string) {
	if !slices.Contains(t.events, event) {
		t.events = append(t.events, event)
		t.line("event %s", eventName(event))
	}
}

func (t *translator) expect(active []string) {
	for _, id := range active {
		t.line("expect %s", stateNames(id))
	}
	for _, id := range t.leaves {
		if !slices.Contains(active, id) {
			t.line("expect !%s", stateNames(id))
		}
	}
}

func (t *translator) block(head string, e *element) {
	t.line("%s {", head)
	t.body(e)
	t.line("}")
}

func (t *translator) body(parent *element) {
	if parent.Initial != "" {
		t.line("initial %s", stateNames(parent.Initial))
	}
	for _, e := range parent.Children {
		switch tag := e.XMLName.Local; tag {
		case "state", "parallel", "final":
			t.block(tag+" "+stateNames(e.ID), e)
		case "initial":
			t.line("initial %s", stateNames(e.Children[0].Target))
		case "history":
			t.line("%shistory %s -> %s", only(e.Type == "deep", "deep "), stateNames(e.ID), stateNames(e.Children[0].Target))
		case "onentry":
			t.block("enter", e)
		case "onexit":
			t.block("exit", e)
		case "transition":
			t.transition(e)
		case "assign":
			t.line("%s = %s", e.Location, expression(e.Expr))
		case "raise", "send":
			t.line("%s %s", cmp.Or(only(e.Target == "#_internal", "raise"), tag), eventName(e.Event))
		case "if":
			t.block("if "+expression(e.Cond), e)
		case "elseif":
			t.line("} else if %s {", expression(e.Cond))
		case "else":
			t.line("} else {")
		case "log", "datamodel":
		default:
			panic("the translator does not know <" + tag + ">")
		}
	}
}

// transition spells out wildcards and prefixes, which Forms lack, as the events
// of this chart that they match.
func (t *translator) transition(e *element) {
	var heard []string
	for _, event := range t.events {
		if slices.ContainsFunc(strings.Fields(e.Event), func(descriptor string) bool {
			return descriptor == "*" || strings.HasPrefix(event+".", strings.TrimSuffix(descriptor, ".*")+".")
		}) {
			heard = append(heard, eventName(event))
		}
	}
	arrow := only(e.Target != "", " -> "+only(e.Type == "internal", "internal ")+stateNames(e.Target))
	switch {
	case e.Event == "":
		t.block("when "+cmp.Or(expression(e.Cond), "true")+arrow, e)
	case len(heard) > 0:
		t.block("on "+strings.Join(heard, ", ")+only(e.Cond != "", " if "+expression(e.Cond))+arrow, e)
	}
}

var (
	inState     = regexp.MustCompile(`In\('([^']*)'\)`)
	punctuation = strings.NewReplacer(".", "_", "-", "_")
)

func expression(ecmascript string) string {
	text := strings.NewReplacer("===", "==", "!==", "!=").Replace(ecmascript)
	return inState.ReplaceAllStringFunc(text, func(in string) string { return stateNames(inState.FindStringSubmatch(in)[1]) })
}

func stateNames(ids string) string {
	return "In_" + strings.Join(strings.Fields(punctuation.Replace(ids)), ", In_")
}

func eventName(event string) string { return "On_" + punctuation.Replace(event) }

func only(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}
