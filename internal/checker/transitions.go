package checker

import (
	"cmp"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// transitions checks `on`, `when` or `after`, and gives the state one transition for each trigger.
func (c *checker) transitions(source *state, decl *syntax.Transition) {
	keyword, lacksTarget := c.token(c.pos(decl)), decl.After != nil && decl.Targets == nil
	switch {
	case source.Kind == ir.Final:
		c.errorAt(keyword, badChart, "the final state `%s` cannot have transitions", source.Name).
			hint("make it a `state`, or let its parent go on with `on done`")
	case lacksTarget:
		c.errorAt(keyword, badChart, "an `after` needs a target").
			hint("it would hold for ever; add `-> State`, or run the block once with `on tick if age == 1s`, or again and again with `every`")
	case len(decl.Triggers) > maxTriggers:
		c.errorAt(keyword, overLimit, "one `on` can list at most %d events", maxTriggers)
		return
	}
	targets := c.targets(source.chart, decl.Targets, func(target *state, name syntax.Name) *problem {
		if target.IsHistory() && target.Parent.Parent != nil && (source.State == target.Parent || source.Within(target.Parent)) {
			return c.errorAt(name, badChart, "a transition to the history `%s` cannot start inside its parent `%s`",
				target.Name, target.Parent.Name).
				hint("engines disagree on what that means; name the state itself")
		}
		return nil
	})
	guardText := c.guardText(decl)
	add := func(begin func(t *ir.Transition)) {
		t := &ir.Transition{Pos: c.pos(decl), Source: source.State, Targets: targets, Internal: decl.Internal || source.Parent == nil}
		t.GuardText = guardText
		c.within(scopeOf(source), func() {
			begin(t)
			c.guard(t, decl.Guard)
			if decl.Body != nil {
				t.Body = c.statements(decl.Body)
			}
		})
		if t.Trigger == ir.OnDone && source.Parent == nil {
			c.warnAt(keyword, hiddenTransition, "nothing follows the root's final state, so this `on done` is never taken").
				hint("use the `enter` block of the `final`")
		} else if len(targets) == len(decl.Targets) && !lacksTarget { // else the rules on whole charts would be misled
			source.Transitions = append(source.Transitions, t)
		}
	}
	for _, trigger := range decl.Triggers {
		add(func(t *ir.Transition) { c.trigger(t, trigger) })
	}
	if decl.When != nil {
		add(func(t *ir.Transition) { c.guard(t, decl.When) })
	} else if decl.After != nil {
		add(func(t *ir.Transition) {
			delay := c.ticks(decl.After, "the delay of an `after`")
			t.Guard = &ir.Binary{Node: c.node(ir.BoolType, decl), Op: ir.GreaterEqual, X: c.age(decl), Y: delay}
		})
	}
}

func (c *checker) guardText(decl *syntax.Transition) string {
	switch {
	case decl.Triggers == nil:
		return c.text(decl.Through(cmp.Or(decl.Guard, decl.When, decl.After)))
	case decl.Guard != nil:
		return "if " + c.text(decl.Guard)
	}
	return ""
}

// guard adds a condition, if there is one, to those of a transition.
func (c *checker) guard(t *ir.Transition, node syntax.Expr) {
	if node == nil {
		return
	}
	cond := c.as(node, ir.BoolType)
	c.requirePure(cond, node, "a guard")
	c.scope.dead = c.scope.dead || isAlways(cond, false)
	if t.Guard != nil {
		cond = &ir.Binary{Node: c.node(ir.BoolType, node), Op: ir.And, X: t.Guard, Y: cond}
	}
	t.Guard = cond
}

func (c *checker) trigger(t *ir.Transition, node *syntax.Trigger) {
	name, params, sound := node.Event, []*ir.Field(nil), true
	t.Trigger = ir.OnEvent
	switch own := c.events[name.Text] != nil; {
	case c.names.isCursor(name):
		offerAll(c.names, Global, c.events, nil)
		c.names.offerBuiltins(KindWord, "tick", "done")
	case name.Text == "tick" && !own:
		t.Trigger = ir.OnTick
	case name.Text == "done" && !own:
		t.Trigger = ir.OnDone
	default:
		m := c.findMessage(c.events, name, "event")
		if sound = m != nil; sound {
			t.Event, params = m.event, m.params.Fields
			c.scope.event = m.event
		} else {
			c.scope.event = &ir.Event{Host: true} // it may have a sender
		}
	}
	if sound && len(node.Params) > len(params) {
		c.errorAt(node.Params[len(params)], badType, "`%s` has %s, but this names %d",
			name.Text, phrase.Plural(len(params), "argument"), len(node.Params))
	}
	for i, param := range node.Params {
		typ := invalidType
		if i < len(params) {
			typ = params[i].Type
		}
		t.Params = append(t.Params, c.newLocal(param, typ, "argument"))
	}
}
