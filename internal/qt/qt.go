// Package qt adapts an emitted SCXML document to Qt's engine, which departs
// from Appendix D in two ways:
//
//   - It sorts the enabled transitions by the depth of their sources, deepest
//     first, before it resolves conflicts and runs their content.
//   - It does not put done events on the internal queue in their turn.
//
// [Adapt] works from the document's text alone. Qt still selects the
// transitions, resolves their conflicts, and orders the exits and entries.
package qt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/xmltree"
)

// Adapt gives a document that does on Qt what the original does by Appendix D.
// It also logs error events, which Qt does not show to a host.
func Adapt(document []byte) ([]byte, error) {
	root, err := xmltree.Parse(document)
	if err != nil {
		return nil, err
	}
	tops := substates(root)
	if len(tops) != 1 {
		return nil, errors.New("the document must have one state at its top")
	}
	session := tops[0]
	raiseDoneEvents(session, root)
	session.Walk(func(e *xmltree.Element) {
		if e.Name == "final" {
			e.Name = "state"
		}
	})
	if mayMisorder(session) {
		runContentInSelectionOrder(root, session)
	}
	padRegions(session)
	session.Add(xmltree.New("transition", "event", "error").Add(xmltree.New("log", "expr", "_event.errorMessage")))
	return root.Document(), nil
}

func substates(e *xmltree.Element) []*xmltree.Element { return e.Named("state", "parallel", "final") }

// raiseDoneEvents has each final raise the done events that follow its entry.
func raiseDoneEvents(state, parent *xmltree.Element) {
	done := func(e *xmltree.Element) *xmltree.Element {
		return xmltree.New("raise", "event", "done.state."+e.Get("id"))
	}
	for _, child := range substates(state) {
		if child.Name != "final" {
			raiseDoneEvents(child, state)
			continue
		}
		entry := xmltree.New("onentry").Add(done(state))
		if parent.Name == "parallel" {
			entry.Add(xmltree.New("if", "cond", inFinalState(parent)).Add(done(parent)))
		}
		child.Add(entry)
	}
}

// inFinalState gives Appendix D's isInFinalState as an expression.
func inFinalState(state *xmltree.Element) string {
	var terms []string
	if state.Name == "parallel" {
		for _, region := range substates(state) {
			terms = append(terms, inFinalState(region))
		}
		return strings.Join(terms, " && ")
	}
	for _, final := range state.Named("final") {
		terms = append(terms, "In('"+final.Get("id")+"')")
	}
	return "(" + strings.Join(append(terms, "false"), " || ") + ")"
}

// padRegions wraps regions in single-child parallels, which are never a
// transition's domain, until no state is deeper than one of an earlier region.
// Qt's order is then that of the document. It gives the levels below the state.
func padRegions(state *xmltree.Element) (height int) {
	padding := 0
	for i, child := range slices.Backward(state.Children) {
		if !slices.Contains([]string{"state", "parallel"}, child.Name) {
			continue
		}
		below := padRegions(child)
		for level := range padding {
			id := fmt.Sprintf("%s-pad%d", child.Get("id"), level)
			state.Children[i] = xmltree.New("parallel", "id", id).Add(state.Children[i])
		}
		height = max(height, 1+padding+below)
		if state.Name == "parallel" {
			padding += below
		}
	}
	return height
}

// mayMisorder reports whether a state and one of its descendants could take
// transitions in one microstep, which no padding puts in order.
func mayMisorder(session *xmltree.Element) bool {
	var parallel, targetless bool
	for _, state := range substates(session) {
		state.Walk(func(e *xmltree.Element) {
			parallel = parallel || e.Name == "parallel"
			targetless = targetless || e.Name == "transition" && e.Get("target") == ""
		})
	}
	return parallel && targetless
}

// runContentInSelectionOrder has guards note the order in which they hold, and
// transitions only mark themselves as taken. A last and shallowest region, whose
// transition Qt therefore takes last, runs their content in that order.
func runContentInSelectionOrder(root, session *xmltree.Element) {
	var contents [][]*xmltree.Element
	for _, state := range substates(session) {
		state.Walk(func(t *xmltree.Element) {
			if t.Name == "transition" && len(t.Children) > 0 {
				number := len(contents)
				contents = append(contents, t.Children)
				t.Set("cond", fmt.Sprintf("(%s) && qtSelected.push(%d)", cmp.Or(t.Get("cond"), "true"), number))
				t.Children = []*xmltree.Element{{Name: "script", Text: fmt.Sprintf("qtTaken[%d] = true", number)}}
			}
		})
	}
	data := xmltree.New("datamodel")
	for _, id := range []string{"qtSelected", "qtTaken", "qtOrder", "qtNumber"} {
		data.Add(xmltree.New("data", "id", id, "expr", "[]"))
	}
	last := xmltree.New("state", "id", "qt-last").Add(data)
	for _, event := range []string{"", "*"} {
		last.Add(xmltree.New("transition", "event", event, "cond", "qtSelected.length").Add(
			xmltree.New("assign", "location", "qtOrder", "expr", takenInOrder),
			xmltree.New("foreach", "array", "qtOrder", "item", "qtNumber").Add(choose(contents, 0)...),
		))
	}
	root.Children[slices.Index(root.Children, session)] = xmltree.New("parallel", "id", "qt-top").Add(session, last)
}

// takenInOrder empties both lists. Several regions may have selected one transition.
const takenInOrder = "qtSelected.splice(0).filter(function (n) { return qtTaken[n] && delete qtTaken[n]; })"

// choose runs the content that has the number qtNumber, by halving.
func choose(contents [][]*xmltree.Element, first int) []*xmltree.Element {
	if len(contents) <= 1 {
		return slices.Concat(contents...)
	}
	half := len(contents) / 2
	branch := xmltree.New("if", "cond", fmt.Sprint("qtNumber < ", first+half)).Add(choose(contents[:half], first)...)
	return []*xmltree.Element{branch.Add(xmltree.New("else")).Add(choose(contents[half:], first+half)...)}
}
