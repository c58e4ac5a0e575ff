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
	"errors"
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
	shared := map[string]bool{}
	if findSharedTriggers(session, nil, shared); len(shared) > 0 {
		runContentInSelectionOrder(root, session, shared)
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
