// Package graph draws a Form's charts, and the order and data flow of its tick,
// as SVG and as Mermaid. Start at [Of].
package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/ir"
)

// Drawing is some of a Form's diagrams.
type Drawing struct {
	name   string
	charts []*chart
	steps  []step // of the tick; none if that is left out
}

// The names of diagrams, besides those of the Form and of its kinds.
const allCharts, systems = "charts", "systems"

// Of gives the diagrams that are named, or all of them if none is.
func Of(form *ir.Form, only ...string) (*Drawing, error) {
	d, known := &Drawing{name: form.Name}, []string{allCharts, systems}
	wanted := func(names ...string) bool {
		return len(only) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(only, name) })
	}
	for _, c := range chartsOf(form) {
		if known = append(known, c.States[0].Name); wanted(allCharts, c.States[0].Name) {
			d.charts = append(d.charts, newChart(c))
		}
	}
	for _, name := range only {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no diagram %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	if wanted(systems) {
		d.steps = stepsOf(form)
	}
	return d, nil
}

func chartsOf(form *ir.Form) []*ir.Chart {
	charts := []*ir.Chart{form.Chart}
	for _, kind := range form.Kinds {
		if kind.Chart != nil {
			charts = append(charts, kind.Chart)
		}
	}
	return charts
}

// phrase joins the words that are there.
func phrase(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}
