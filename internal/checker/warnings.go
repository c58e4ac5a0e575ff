package checker

import (
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) checkCharts() {
	charts := []*ir.Chart{c.form.Chart}
	for _, kind := range c.form.Kinds {
		if kind.Chart != nil {
			charts = append(charts, kind.Chart)
		}
	}
	heard := map[*ir.Event]bool{}
	for _, chart := range charts {
		c.checkSettling(chart)
		c.checkReach(chart)
		c.checkStart(chart)
		for _, s := range chart.States {
			c.checkHiding(s)
			for _, t := range s.Transitions {
				heard[t.Event] = heard[t.Event] || t.Event != nil && (!t.Event.Host || chart.Kind == nil)
			}
		}
	}
	for _, script := range c.form.Scripts() {
		for _, rule := range script.Rules {
			heard[rule.Event] = true
		}
	}
	for _, event := range c.form.Events {
		if heard[event] {
			continue
		}
		p := c.warnAt(c.token(event.Pos), unheardEvent, "nothing hears `%s`", event.Name).
			hint("add a transition or a rule `on %s`, or remove the event", event.Name)
		if event.Host {
			p.hint("a host event goes to the Form's own chart; add a transition `on %s` there", event.Name)
		}
	}
}

// checkHiding warns of a transition that an earlier one of the same state always beats.
func (c *checker) checkHiding(s *ir.State) {
	type trigger struct {
		kind  ir.Trigger
		event *ir.Event
	}
	winners := map[trigger]*ir.Transition{}
	var timer *ir.Transition // the shortest `after` that leaves the state
	var soonest int64
	for _, t := range s.Transitions {
		winner := winners[trigger{t.Trigger, t.Event}]
		delay, timed := delayOf(t.Guard)
		if timed = timed && t.Trigger == ir.Eventless && t.Guard.Position() == t.Pos; timed && timer != nil && delay >= soonest {
			winner = timer
		}
		switch {
		case winner != nil:
			c.warnAt(c.token(t.Pos), hiddenTransition, "this transition is never taken").
				note(c.token(winner.Pos), "this one always goes first").hint("put the transition with the narrower guard first")
		case t.Trigger == ir.OnDone && !canFinish(s):
			c.warnAt(c.token(t.Pos), hiddenTransition, "`%s` is never done, so this transition is never taken", s.Name).
				hint("a state is done when it reaches a `final` child, and a `parallel` when all its regions are")
		case alwaysHolds(t.Guard, s):
			winners[trigger{t.Trigger, t.Event}] = t
		case timed:
			timer, soonest = t, delay
		}
	}
}

// reach finds the states that a chart can enter, whatever its guards say.
type reach struct {
	active, entered []bool             // by state; entered is for one that starts from its own initial states
	resumed         map[*ir.State]bool // by a shallow history, which enters the child that was active afresh
	pending         []*ir.State
}

func (c *checker) checkReach(chart *ir.Chart) {
	r := reach{active: make([]bool, len(chart.States)), entered: make([]bool, len(chart.States)), resumed: map[*ir.State]bool{}}
	for r.enter(chart.States[0]); len(r.pending) > 0; {
		s := r.pending[0]
		r.pending = r.pending[1:]
		for _, t := range s.Transitions {
			for _, target := range t.Targets {
				r.enter(target)
			}
		}
	}
	for _, s := range chart.States[1:] {
		if !r.active[s.Number] && r.active[s.Parent.Number] && !s.IsHistory() {
			c.warnAt(c.token(s.Pos), unreachableState, "the state `%s` is never entered", s.Name).
				hint("it is not the initial state, and no transition that can be taken leads to it")
		}
	}
}

func (r *reach) enter(s *ir.State) {
	if r.entered[s.Number] {
		return
	}
	r.entered[s.Number] = true
	if r.activate(s); s.Kind == ir.ShallowHistory && !r.resumed[s.Parent] {
		r.resumed[s.Parent] = true
		for _, child := range s.Parent.Children {
			if r.active[child.Number] {
				r.enter(child)
			}
		}
	}
	switch {
	case s.IsHistory() && s.Default != nil:
		for _, target := range s.Default {
			r.enter(target)
		}
	case s.IsHistory():
		r.enter(s.Parent)
		if initial := s.Parent.Initial; initial != nil && initial.IsHistory() && len(s.Parent.Children) > 0 {
			r.enter(s.Parent.Children[0])
		}
	case s.Initial != nil:
		r.enter(s.Initial)
	}
}

func (r *reach) activate(s *ir.State) {
	for ; s != nil && !r.active[s.Number]; s = s.Parent {
		r.active[s.Number], r.pending = true, append(r.pending, s)
		if r.resumed[s.Parent] && !s.IsHistory() {
			r.enter(s)
		}
		if s.Kind == ir.Parallel {
			for _, region := range s.Children {
				r.enter(region)
			}
		}
	}
}

// checkUse warns of values that are never read. The host reads the state, so a global counts as
// unread only if nothing so much as writes it; and an imported file may offer more than is used.
func (c *checker) checkUse() {
	warn := func(name syntax.Name, message string) *problem {
		if c.used[c.pos(name)] || strings.HasPrefix(name.Text, "_") {
			return &problem{}
		}
		return c.warnAt(name, unusedValue, message, name.Text).hint("remove it, or start its name with `_`")
	}
	for _, b := range c.temporaries {
		if p := warn(b.name, "`%s` is never read"); b.local != nil && b.local.Mutable && (b.local.Type.Class == ir.Struct || isSequence(b.local.Type)) {
			p.hint("it is a copy: store it back, or write to the original")
		}
	}
	for _, s := range c.values {
		switch s.(type) {
		case *constant, *variable:
			if name := s.named().name; c.fileOf(name.Start) == 0 {
				warn(name, "`%s` is never used")
			}
		}
	}
}
