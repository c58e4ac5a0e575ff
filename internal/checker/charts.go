package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

type chart struct {
	*ir.Chart
	kind   *group // nil for the Form's own
	all    []*state
	states map[string]*state
}

type state struct {
	declared
	*ir.State
	chart   *chart
	members []syntax.Decl   // its transitions, blocks and `initial`
	history *syntax.History // if it is one
}

var stateKinds = map[string]ir.StateKind{"state": ir.Plain, "parallel": ir.Parallel, "final": ir.Final}

func (ch *chart) root() *state { return ch.all[0] }

func (c *checker) newChart(name string, at ir.Pos, kind *group) *chart {
	root := &ir.State{Name: name, Pos: at}
	ch := &chart{Chart: &ir.Chart{States: []*ir.State{root}}, kind: kind, states: map[string]*state{}}
	ch.all = []*state{{State: root, chart: ch}}
	if kind != nil {
		ch.Kind, ch.Self = kind.Group, &ir.Local{Name: "self", Pos: at, Type: kind.ref}
	}
	return ch
}

// declareInState declares a member of a state or of a chart's root.
func (c *checker) declareInState(parent *state, decl syntax.Decl) {
	switch decl := decl.(type) {
	case *syntax.State:
		s := c.newState(parent, decl.Name, stateKinds[decl.Keyword])
		parent.Children = append(parent.Children, s.State)
		for _, member := range decl.Body {
			c.declareInState(s, member)
		}
	case *syntax.History:
		s := c.newState(parent, decl.Name, ir.ShallowHistory)
		if s.what, s.history = "a history", decl; decl.Deep {
			s.Kind = ir.DeepHistory
		}
		parent.Histories = append(parent.Histories, s.State)
	case *syntax.Transition, *syntax.Activity, *syntax.Initial:
		parent.members = append(parent.members, decl)
	case *syntax.View:
		c.declareView(parent, decl)
	default:
		c.misplaced(decl, parent.where())
	}
}

func (s *state) where() string {
	switch {
	case s.Parent != nil:
		return "in a state"
	case s.chart.kind != nil:
		return "in an entity"
	}
	return "at the top level"
}

func (c *checker) newState(parent *state, name syntax.Name, kind ir.StateKind) *state {
	ch := parent.chart
	s := &state{declared: declared{name: name, what: "a state"}, chart: ch}
	s.State = &ir.State{Name: name.Text, Pos: c.pos(name), Kind: kind, Number: len(ch.all), Parent: parent.State}
	ch.all, ch.States = append(ch.all, s), append(ch.States, s.State)
	if add(c, ch.states, s); ch.kind == nil && ch.states[name.Text] == s {
		add[symbol](c, c.values, s)
	}
	return s
}

func (c *checker) defineChart(ch *chart) {
	for _, s := range ch.all {
		if s.Parent != nil {
			c.checkPlacement(s)
		}
		if s.Kind == ir.Plain && len(s.Children) > 0 {
			s.Initial = s.Children[0]
		}
		var initial *syntax.Initial
		for _, member := range s.members {
			switch member := member.(type) {
			case *syntax.Transition:
				c.transitions(s, member)
			case *syntax.Activity:
				c.activity(s, member)
			case *syntax.Initial:
				c.initial(s, member, initial)
				initial = member
			}
		}
	}
}

// checkPlacement applies the rules on what a state may be and contain.
func (c *checker) checkPlacement(s *state) {
	switch parent := s.Parent; {
	case parent.Kind == ir.Final:
		c.errorAt(s.name, badChart, "the final state `%s` cannot contain states", parent.Name)
	case s.Kind == ir.Final && parent.Kind == ir.Parallel:
		c.errorAt(s.name, badChart, "a `final` cannot stand directly inside a `parallel`").
			hint("put it inside a region: `state Region { … final %s }`", s.Name)
	case s.Kind == ir.Parallel && len(s.Children) == 0 && len(c.skipped) == 0:
		c.errorAt(s.name, badChart, "the parallel state `%s` has no regions", s.Name).
			hint("add states inside it, or make it a `state`")
	case s.history == nil:
	case parent.Parent == nil:
		c.errorAt(s.name, badChart, "the root is never left, so it has no history").
			hint("put the history inside the state that it is to resume")
	case len(parent.Children) == 0 && len(c.skipped) == 0:
		c.errorAt(s.name, badChart, "`%s` contains no states for a history to remember", parent.Name)
	default:
		c.historyDefault(s)
	}
}

func (c *checker) historyDefault(history *state) {
	history.Default = c.targets(history.chart, history.history.Defaults, func(target *state, name syntax.Name) *problem {
		if target.IsHistory() || !target.Within(history.Parent) {
			return c.errorAt(name, badChart, "the default of `%s` must be a state inside `%s`", history.Name, history.Parent.Name)
		}
		return nil
	})
}

func (c *checker) initial(s *state, decl, earlier *syntax.Initial) {
	switch target := c.stateNamed(s.chart, decl.Target); {
	case earlier != nil:
		c.errorAt(decl, badChart, "`%s` has an `initial` already", s.Name).note(earlier, "here")
	case s.Kind == ir.Parallel:
		c.errorAt(decl, badChart, "a parallel state enters all its regions, so it has no `initial`")
	case target == nil:
	case target.Parent != s.State:
		c.errorAt(decl.Target, badChart, "`%s` is not a child of `%s`", target.Name, s.Name).
			note(target.name, "declared here").hint("`initial` names a state directly inside this one")
	default:
		s.Initial = target.State
	}
}

func (c *checker) stateNamed(ch *chart, name syntax.Name) *state {
	s := ch.states[name.Text]
	if s != nil {
		c.names.mention(name, s)
	} else if c.names.isCursor(name) {
		offerAll(c.names, Nearby, ch.states, nil)
	} else {
		p := c.unknown(name, "state", keysOf(ch.states))
		if ch.kind != nil && c.chart.states[name.Text] != nil {
			p.message += " in the chart of `" + ch.kind.Name + "`"
			p.hint("a transition stays within its own chart; `send` the Form an event instead")
		}
	}
	return s
}

// targets checks states that are entered together, and each by the given rule.
func (c *checker) targets(ch *chart, names []syntax.Name, rule func(*state, syntax.Name) *problem) (targets []*ir.State) {
	ways := map[*ir.State]way{}
	for _, name := range names {
		target := c.stateNamed(ch, name)
		if target == nil || rule(target, name) != nil {
			continue
		}
		if rival, ok := clash(ways, target.State, name); ok {
			c.errorAt(name, badChart, "`%s` and `%s` cannot both be targets", rival.Text, name.Text).
				hint("several targets have to lie in different regions of a `parallel`")
			continue
		}
		targets = append(targets, target.State)
	}
	return targets
}

// way is how an earlier target goes on from one of its ancestors.
type way struct {
	child  *ir.State // nil at the target itself
	target syntax.Name
}

// clash records the way to a target, and finds an earlier one that cannot be entered with it.
func clash(ways map[*ir.State]way, target *ir.State, name syntax.Name) (rival syntax.Name, found bool) {
	if target.IsHistory() {
		target = target.Parent
	}
	var child *ir.State
	for s := target; s != nil; s, child = s.Parent, s {
		if earlier, met := ways[s]; met {
			return earlier.target, child == nil || earlier.child == nil || s.Kind != ir.Parallel
		}
		ways[s] = way{child, name}
	}
	return rival, false
}

// scopeOf gives a fresh scope for a guard or a block of a state.
func scopeOf(s *state) *scope { return &scope{state: s, kind: s.chart.kind, self: s.chart.Self} }

func (c *checker) activity(s *state, decl *syntax.Activity) {
	c.within(scopeOf(s), func() {
		switch decl.Keyword {
		case "enter":
			s.Enter = append(s.Enter, c.block(decl.Body))
		case "exit":
			if body := c.block(decl.Body); s.Parent != nil {
				s.Exit = append(s.Exit, body)
			} else {
				c.warnAt(c.token(c.pos(decl)), badChart, "the root is never left, so this `exit` never runs").
					hint("put it in a state, or use the `enter` of a `final`")
			}
		case "during":
			s.During = append(s.During, c.block(decl.Body))
		default:
			s.During = append(s.During, ir.Block{&ir.If{Branches: []ir.Branch{{Cond: c.every(decl), Body: c.block(decl.Body)}}}})
		}
	})
}

// every gives `age > 0 && age % n == 0`.
func (c *checker) every(decl *syntax.Activity) ir.Expr {
	period := c.ticks(decl.Period, "the period of an `every`")
	if n, ok := known(period); ok && n < 1 {
		c.errorAt(decl.Period, constantFault, "the period of an `every` must be at least one tick, but this is %d", n)
	}
	truth, zero := c.node(ir.BoolType, decl), c.scalar(ir.IntType, 0, decl)
	remainder := &ir.Binary{Node: zero.Node, Op: ir.Rem, X: c.age(decl), Y: period}
	return &ir.Binary{Node: truth, Op: ir.And,
		X: &ir.Binary{Node: truth, Op: ir.Greater, X: c.age(decl), Y: zero},
		Y: &ir.Binary{Node: truth, Op: ir.Equal, X: remainder, Y: zero},
	}
}

// ticks checks a pure count of ticks.
func (c *checker) ticks(node syntax.Expr, what string) ir.Expr {
	n := c.value(node, nil)
	if n.typ().Class == ir.Fixed {
		c.errorAt(node, badType, "%s is a whole number of ticks, not a `fixed`", what).
			hint("for seconds write a duration, such as `1.5s`; else round it")
		return invalid
	}
	c.requirePure(n.expr, node, what)
	return c.convert(n, ir.IntType, node)
}

// canFinish reports whether a state has the final states that `on done` waits for.
func canFinish(s *ir.State) bool {
	if s.Kind == ir.Parallel {
		return !slices.ContainsFunc(s.Children, func(region *ir.State) bool { return !canFinish(region) })
	}
	return slices.ContainsFunc(s.Children, func(child *ir.State) bool { return child.Kind == ir.Final })
}
