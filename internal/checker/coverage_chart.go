package checker

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// chartCoverage holds what may happen to the states of one chart.
type chartCoverage struct {
	*coverage
	chart   *ir.Chart
	exists  *fact
	steps   *fact            // its `while` can hold
	entered facts[*ir.State] // by its own initial states, rather than on the way to a descendant
	resumed facts[*ir.State] // by a shallow history, which enters a child afresh
	left    facts[*ir.State]
	emptied facts[*ir.State] // whatever is active within it is left
	done    facts[*ir.State]
}

func (v *coverage) surveyChart(chart *ir.Chart, exists, steps *fact) {
	type byState = facts[*ir.State]
	c := &chartCoverage{v, chart, exists, steps, byState{}, byState{}, byState{}, byState{}, byState{}}
	c.entered.of(chart.States[0]).followsFrom(exists)
	for _, s := range chart.States {
		c.linkEntry(s)
		c.linkEnding(s)
		c.surveyState(s)
	}
}

func (c *chartCoverage) linkEntry(s *ir.State) {
	active, entered := c.active.of(s), c.entered.of(s)
	active.orElse(func() string { return fmt.Sprintf("the state `%s` is never entered", s.Name) }).followsFrom(entered)
	if s.Initial != nil {
		c.entered.of(s.Initial).followsFrom(entered)
	}
	parent := s.Parent
	if parent == nil {
		return
	}
	c.active.of(parent).followsFrom(active)
	switch {
	case s.IsHistory():
		for _, target := range firstOf(s) {
			c.entered.of(target).followsFrom(entered)
		}
		if s.Kind == ir.ShallowHistory {
			c.resumed.of(parent).followsFrom(entered)
		}
	case parent.Kind == ir.Parallel:
		entered.followsFrom(c.active.of(parent))
	case parent.Histories != nil:
		entered.followsFrom(allOf(active, c.resumed.of(parent)))
	}
}

// firstOf gives the states that a history with no record enters.
func firstOf(history *ir.State) []*ir.State {
	parent := history.Parent
	switch {
	case history.Default != nil:
		return history.Default
	case parent.Initial != nil && parent.Initial.IsHistory() && parent.Children != nil:
		return parent.Children[:1]
	}
	return []*ir.State{parent}
}

func (c *chartCoverage) linkEnding(s *ir.State) {
	c.left.of(s).orElse(func() string { return fmt.Sprintf("no transition ever leaves `%s`", s.Name) })
	done := c.done.of(s).orElse(func() string { return fmt.Sprintf("`%s` is never done", s.Name) })
	var regions []*fact
	for _, child := range s.Children {
		c.left.of(child).followsFrom(c.emptied.of(s))
		c.emptied.of(child).followsFrom(c.emptied.of(s))
		if child.Kind == ir.Final {
			done.followsFrom(c.active.of(child))
		} else if s.Kind == ir.Parallel {
			regions = append(regions, c.done.of(child))
		}
	}
	if regions != nil {
		done.followsFrom(allOf(regions...))
	}
}

func (c *chartCoverage) surveyState(s *ir.State) {
	active := allOf(c.exists, c.active.of(s))
	followAll := func(blocks []ir.Block, runs *fact) {
		for _, block := range blocks {
			c.follow(block, runs, c.chart)
		}
	}
	followAll(s.Enter, active)
	followAll(s.During, allOf(active, c.steps))
	followAll(s.Exit, allOf(active, c.left.of(s)))

	type trigger struct {
		kind  ir.Trigger
		event *ir.Event
	}
	claimed := map[trigger]bool{}
	for _, t := range s.Transitions {
		taken := c.given(allOf(active, c.triggered(t)), t.Guard)
		if on := (trigger{t.Trigger, t.Event}); claimed[on] {
			taken = never("an earlier transition always goes first")
		} else {
			claimed[on] = alwaysHolds(t.Guard, s)
		}
		c.follow(t.Body, taken, c.chart)
		c.linkTransition(t, taken)
	}
}

func (c *chartCoverage) triggered(t *ir.Transition) *fact {
	switch {
	case t.Event != nil:
		return c.listen(t.Event, c.chart, t.Pos)
	case t.Trigger == ir.OnTick:
		return c.steps
	case t.Trigger == ir.OnDone:
		return c.done.of(t.Source)
	}
	return c.start
}

// linkTransition records the states that a transition enters and leaves.
func (c *chartCoverage) linkTransition(t *ir.Transition, taken *fact) {
	if t.Targets == nil {
		return
	}
	holders := map[*ir.State]int{} // how many targets lie within each state
	for _, target := range t.Targets {
		c.entered.of(target).followsFrom(taken)
		for s := target.Parent; s != nil; s = s.Parent {
			holders[s]++
		}
	}
	c.emptied.of(t.Source).followsFrom(taken)
	for s := t.Source; s.Parent != nil; s = s.Parent {
		if s.Kind == ir.Plain && holders[s] == len(t.Targets) && (s != t.Source || t.Internal) {
			break
		}
		c.left.of(s).followsFrom(taken)
		if s.Kind == ir.Parallel {
			c.emptied.of(s).followsFrom(taken)
		}
	}
}
