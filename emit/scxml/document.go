package scxml

import (
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

// formDocument puts the Form's chart inside a state that talks to the host and
// feeds the chart its events. session.js is the other half.
func formDocument(form *ir.Form) *xmltree.Element {
	chart, root := newChartWriter(form, form.Chart), form.Chart.States[0]
	var during []ir.Block
	for _, state := range form.Chart.States {
		during = append(during, state.During...)
	}
	session := xmltree.New("state", "id", "form-session", "initial", "form-idle").Add(
		// An event from the external queue comes only when the chart has settled.
		xmltree.New("transition", "event", "host form.resume").
			Add(forEach("session.take(_event)", xmltree.New("send", "eventexpr", "item"))...).
			Add(chart.raises(during)...).
			Add(answer()),
		xmltree.New("transition", "event", "form.recall").Add(script("chart.recall()")),
		xmltree.New("transition", "event", "form.start", "type", "internal", "target", stateID(root)).
			Add(script("chart.begin()")),
		xmltree.New("transition", "event", "form.rebuild", "type", "internal", "target", frontier(root)),
		xmltree.New("state", "id", "form-idle"),
		chart.state(root),
	)
	return document(form.Name, "reply").Add(xmltree.New("script", "src", scriptFile), session)
}

func answer() *xmltree.Element {
	return xmltree.New("if", "cond", "session.answered").Add(
		xmltree.New("assign", "location", "reply", "expr", "session.answered.reply"),
		xmltree.New("if", "cond", "session.answered.origin").Add(
			xmltree.New("send", "event", "form.reply", "namelist", "reply",
				"targetexpr", "session.answered.origin", "typeexpr", "session.answered.origintype"),
			xmltree.New("else"),
			xmltree.New("send", "event", "form.reply", "namelist", "reply"),
		),
	)
}

// entityDocument gives a kind's chart, for a host that supplies `chart`.
func entityDocument(form *ir.Form, kind *ir.Group) *xmltree.Element {
	return document(kind.Name, "chart").Add(newChartWriter(form, kind.Chart).state(kind.Chart.States[0]))
}

// document starts a document that shares one variable with its host.
func document(name, shared string) *xmltree.Element {
	data := xmltree.New("datamodel")
	for _, id := range []string{shared, "items", "item"} {
		data.Add(xmltree.New("data", "id", id))
	}
	return xmltree.New("scxml",
		"xmlns", "http://www.w3.org/2005/07/scxml", "xmlns:formc", "urn:formc",
		"version", "1.0", "datamodel", "ecmascript", "name", xmlName(name),
	).Add(data)
}
