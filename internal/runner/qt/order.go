package qt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/formc/formc/internal/xmltree"
)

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

// findSharedTriggers finds the events, or "" for none, on which a state and one of
// its descendants could take transitions together. No padding puts those in order.
func findSharedTriggers(state *xmltree.Element, outer []*xmltree.Element, shared map[string]bool) {
	outer = slices.Concat(outer, state.Named("transition"))
	for _, child := range substates(state) {
		findSharedTriggers(child, outer, shared)
		if state.Name != "parallel" {
			continue
		}
		eachTransition(child, func(inner *xmltree.Element) {
			for _, t := range outer {
				if t.Get("event") == inner.Get("event") && (t.Get("target") == "" || inner.Get("target") == "") {
					shared[t.Get("event")] = true
				}
			}
		})
	}
}

// eachTransition visits the transitions that have content, at and below a state.
func eachTransition(state *xmltree.Element, visit func(*xmltree.Element)) {
	state.Walk(func(e *xmltree.Element) {
		if e.Name == "transition" && len(e.Children) > 0 {
			visit(e)
		}
	})
}

// runContentInSelectionOrder has guards note the order in which they hold, and
// transitions only mark themselves as taken. A last and shallowest region, whose
// transition Qt therefore takes last, runs their content in that order.
func runContentInSelectionOrder(root, session *xmltree.Element, triggers map[string]bool) {
	var contents [][]*xmltree.Element
	eachTransition(session, func(t *xmltree.Element) {
		if triggers[t.Get("event")] {
			number := len(contents)
			contents = append(contents, t.Children)
			t.Set("cond", fmt.Sprintf("(%s) && qtSelected.push(%d)", cmp.Or(t.Get("cond"), "true"), number))
			t.Children = []*xmltree.Element{{Name: "script", Text: fmt.Sprintf("qtTaken[%d] = true", number)}}
		}
	})
	data := xmltree.New("datamodel")
	for _, id := range []string{"qtSelected", "qtTaken", "qtOrder", "qtNumber"} {
		data.Add(xmltree.New("data", "id", id, "expr", "[]"))
	}
	last := xmltree.New("state", "id", "qt-last").Add(data)
	for _, event := range slices.Sorted(maps.Keys(triggers)) {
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
