package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/formc/formc/ir"
)

// step is a part of the tick.
type step struct {
	kind     stepKind
	title    string
	note     string
	parallel int // the number of its parallel block from 1, or 0
	uses     []use
}

func (s step) beside(other step) bool { return s.parallel != 0 && s.parallel == other.parallel }

func (s step) caption() caption { return captionOf(s.title, s.note) }

// stepKind is also a class in the drawing.
type stepKind string

const (
	stage   stepKind = "stage"   // what the Form lists, and its chart
	drain   stepKind = "drain"   // the events that the step before sends
	builtIn stepKind = "builtin" // what every tick does
)

// use is a step's access to a lane.
type use struct {
	*lane
	access
}

// lane is a datum as it is drawn.
type lane struct {
	order int
	name  string
	group any // neighbours with the same belong together
}

type planner struct {
	*survey
	lanes map[datum]*lane
	steps []step
}

// stepsOf follows the comment on ir.Form.
func stepsOf(form *ir.Form) []step {
	p := &planner{survey: newSurvey(form), lanes: lanesOf(form)}
	p.host()
	if r := p.stepping(form.Chart); len(form.Chart.States) > 1 || len(p.gather(r, true).accesses) > 0 {
		p.drain(p.add(step{kind: stage, title: "chart " + form.Name}, r))
	}
	for i, s := range form.Stages {
		p.stage(i+1, s)
	}
	if len(p.transitions[taking{form.Chart, ir.Eventless, nil}]) > 0 {
		p.drain(p.add(step{kind: builtIn, title: "settle " + form.Name}, p.routine(settling{form.Chart})))
	}
	p.add(step{kind: builtIn, title: "commit"}, p.code(nil))
	if len(form.Invariants) > 0 {
		r := p.code(nil)
		for _, invariant := range form.Invariants {
			p.read(r, nil, invariant.Cond)
		}
		p.add(step{kind: builtIn, title: "invariants"}, r)
	}
	if form.View != nil {
		p.add(step{kind: builtIn, title: "view", note: "between ticks"}, p.code(nil, form.View.Body))
	}
	return p.steps
}

func (p *planner) host() {
	if len(p.form.Input.Type.Elem.Fields) > 0 {
		p.add(step{kind: builtIn, title: "take the inputs"}, &routine{accesses: map[datum]access{{owner: p.form.Input}: writes}})
	}
	r, names := p.code(nil), []string(nil)
	for _, event := range p.form.Events {
		if event.Host {
			r.calls, names = append(r.calls, delivery{p.form.Chart, event}), append(names, event.Name)
		}
	}
	if names != nil {
		p.drain(p.add(step{kind: stage, title: "host events", note: strings.Join(names, ", ")}, r))
	}
}

func (p *planner) stage(number int, s ir.Stage) {
	var sent []any
	switch s := s.(type) {
	case *ir.Systems:
		keyword := "parallel system "
		if len(s.List) == 1 {
			keyword, number = "system ", 0
		}
		for _, system := range s.List {
			next := step{kind: stage, title: keyword + system.Name, note: while(system.WhileText), parallel: number}
			sent = append(sent, p.add(next, p.code(nil, system.While, system.Body))...)
		}
	case *ir.Script:
		r := p.code(nil, s.While)
		for _, rule := range s.Rules {
			if rule.Event == nil {
				p.read(r, nil, rule.Body)
			}
		}
		sent = p.add(step{kind: stage, title: "script " + s.Name, note: while(s.WhileText)}, r)
	case *ir.StepKind:
		r := p.stepping(s.Kind.Chart)
		p.read(r, nil, s.While, &ir.Entities{Group: s.Kind})
		sent = p.add(step{kind: stage, title: "entity " + s.Kind.Name, note: while(s.WhileText)}, r)
	case *ir.Commit:
		p.add(step{kind: stage, title: "commit"}, p.code(nil))
	}
	p.drain(sent)
}

func while(condition string) string {
	if condition == "" {
		return ""
	}
	return "while " + condition
}

func (p *planner) stepping(c *ir.Chart) *routine {
	r := &routine{accesses: map[datum]access{}, calls: []any{settling{c}, taking{c, ir.OnTick, nil}}}
	for _, state := range c.States {
		p.read(r, c, state.During)
	}
	if len(c.States) > 1 { // their ages
		r.accesses[statesOf(c)] = reads | writes
	}
	return r
}

// add gives what the step sends.
func (p *planner) add(s step, r *routine) (sent []any) {
	all := p.gather(r, false)
	s.uses = p.uses(all)
	p.steps = append(p.steps, s)
	return all.sends
}

// drain adds a step for the events and the starts of charts, and all that they send in turn.
func (p *planner) drain(sent []any) {
	all := p.gather(&routine{sends: sent}, true)
	var names []string
	seen := map[string]bool{}
	for _, key := range all.sends {
		name := ""
		if d, isEvent := key.(delivery); isEvent {
			name = d.event.Name
		} else {
			name = "new " + key.(starting).Kind.Name
		}
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	if uses := p.uses(all); len(uses) > 0 {
		p.steps = append(p.steps, step{kind: drain, title: "drain", note: strings.Join(names, ", "), uses: uses})
	}
}

func (p *planner) uses(r *routine) (uses []use) {
	for d, a := range r.accesses {
		if l := p.lanes[d]; l != nil {
			uses = append(uses, use{l, a})
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(a.order, b.order) })
	return uses
}

// lanesOf leaves out the states of a chart that has none.
func lanesOf(form *ir.Form) map[datum]*lane {
	lanes := map[datum]*lane{}
	add := func(d datum, name string, group any) { lanes[d] = &lane{len(lanes), name, group} }
	chart := func(c *ir.Chart, group any) {
		if c != nil && len(c.States) > 1 {
			add(statesOf(c), "states of "+c.States[0].Name, group)
		}
	}
	for _, v := range []*ir.Var{form.Input, form.Setup, form.Tick} {
		add(datum{owner: v}, v.Name, "given")
	}
	add(datum{owner: generator}, generator, "given")
	chart(form.Chart, form)
	for _, v := range form.Vars {
		add(datum{owner: v}, v.Name, form)
	}
	for _, kind := range form.Kinds {
		add(datum{kind, population}, "population of "+kind.Name, kind)
		chart(kind.Chart, kind)
		for _, field := range kind.Fields {
			add(datum{kind, field}, kind.Name+"."+field.Name, kind)
		}
	}
	for _, effect := range form.Effects {
		add(datum{owner: effect}, "effect "+effect.Name, "effects")
	}
	return lanes
}
