// Package rulewalk goes through the code that decides a run: that of the charts,
// stages and invariants, the kinds' orders, and the functions that they call. It
// leaves out tests, views and what a trace prints.
package rulewalk

import "github.com/formc/formc/ir"

// charts gives the Form's chart, and then those of its kinds.
func charts(form *ir.Form) []*ir.Chart {
	charts := []*ir.Chart{form.Chart}
	for _, kind := range form.Kinds {
		if kind.Chart != nil {
			charts = append(charts, kind.Chart)
		}
	}
	return charts
}

// Visitor is told of a node, and of those that it lies in, outermost first. A
// node is an *ir.State, an *ir.Transition, an *ir.Rule or one of ir.Inspect's.
// The nodes of a function lie in nothing outside it.
type Visitor func(node any, within []any)

// Rules visits each node of the rules.
func Rules(form *ir.Form, visit Visitor) { newWalker(form, visit).finish() }

// RulesAndWatches also visits the watches, and what they call.
func RulesAndWatches(form *ir.Form, visit Visitor) {
	w := newWalker(form, visit)
	for _, watch := range form.Watches {
		w.code(watch.Value)
	}
	w.finish()
}

// Draws tells whether the rules use the random generator.
func Draws(form *ir.Form) (draws bool) {
	Rules(form, func(node any, _ []any) {
		_, random := node.(*ir.Random)
		change, mutates := node.(*ir.Mutate)
		draws = draws || random || mutates && change.Method == ir.Shuffle
	})
	return draws
}

type walker struct {
	visit   Visitor
	within  []any
	called  map[*ir.Func]bool
	waiting []*ir.Func
}

func newWalker(form *ir.Form, visit Visitor) *walker {
	w := &walker{visit: visit, called: map[*ir.Func]bool{}}
	for _, chart := range charts(form) {
		for _, s := range chart.States {
			w.state(s)
		}
	}
	for _, kind := range form.Kinds {
		if kind.Order != nil {
			for _, key := range kind.Order.Keys {
				w.code(key.Value)
			}
		}
	}
	for _, stage := range form.Stages {
		w.stage(stage)
	}
	for _, invariant := range form.Invariants {
		w.code(invariant.Cond)
	}
	return w
}

func (w *walker) finish() {
	for i := 0; i < len(w.waiting); i++ {
		w.code(w.waiting[i].Body)
	}
}

func (w *walker) state(s *ir.State) {
	w.visit(s, nil)
	for _, blocks := range [][]ir.Block{s.Enter, s.Exit, s.During} {
		for _, block := range blocks {
			w.code(block)
		}
	}
	for _, t := range s.Transitions {
		w.visit(t, nil)
		w.code(t.Guard)
		w.code(t.Body)
	}
}

func (w *walker) stage(stage ir.Stage) {
	switch stage := stage.(type) {
	case *ir.Systems:
		for _, system := range stage.List {
			w.code(system.While)
			w.code(system.Body)
		}
	case *ir.StepKind:
		w.code(stage.While)
	case *ir.Script:
		w.code(stage.While)
		for _, rule := range stage.Rules {
			w.visit(rule, nil)
			w.code(rule.Body)
		}
	}
}

func (w *walker) code(node any) {
	if node == nil {
		return
	}
	w.visit(node, w.within)
	switch node := node.(type) {
	case *ir.Trace:
		return
	case *ir.Call:
		if !w.called[node.Func] {
			w.called[node.Func], w.waiting = true, append(w.waiting, node.Func)
		}
	}
	w.within = append(w.within, node)
	atTop := true
	ir.Inspect(node, func(child any) (descend bool) {
		if descend, atTop = atTop, false; !descend {
			w.code(child)
		}
		return descend
	})
	w.within = w.within[:len(w.within)-1]
}
