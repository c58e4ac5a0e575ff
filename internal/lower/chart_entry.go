package lower

import (
	"cmp"
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

func (m machine) exitFor(t *ir.Transition) {
	if d := domain(t); d == t.Source.Parent && d != nil {
		m.exit(t.Source)
	} else if d != nil {
		m.exitChildren(d)
	}
}

func (m machine) exit(s *ir.State) {
	if len(s.Children) > 0 {
		m.exitChildren(s)
	}
	if len(s.Exit) == 0 {
		m.close(s)
		return
	}
	m.invoke(m.method(s, m.name(s, "exit"), flat.Void, func(m machine) { m.close(s) }))
}

func (m machine) exitChildren(s *ir.State) {
	m.invoke(m.method(s, m.name(s, "exit_children"), flat.Void, func(m machine) {
		for _, child := range slices.Backward(s.Children) {
			m.inChild(child, func() { m.exit(child) })
		}
	}))
}

// close leaves one state, whose descendants have been left.
func (m machine) close(s *ir.State) {
	for _, block := range s.Exit {
		m.perform(block, s, nil)
	}
	m.set(m.age(s), none)
}

func (m machine) enterFor(t *ir.Transition) {
	if d := domain(t); d != nil {
		m.descend(d, t.Targets)
	}
}

// enter opens a state and its initial descendants.
func (m machine) enter(s *ir.State) {
	if len(s.Children) == 0 {
		m.open(s)
		return
	}
	m.invoke(m.method(s, m.name(s, "enter"), flat.Void, func(m machine) {
		m.open(s)
		m.descend(s, initial(s))
	}))
}

// initial gives the targets of a state's default entry; a parallel needs none.
func initial(s *ir.State) []*ir.State {
	if s.Kind == ir.Parallel {
		return nil
	}
	return []*ir.State{cmp.Or(s.Initial, s.Children[0])}
}

// descend enters what lies between an open state and the targets within it.
func (m machine) descend(s *ir.State, targets []*ir.State) {
	if len(targets) > 0 && targets[0].IsHistory() && targets[0].Parent == s {
		m.resume(targets[0])
		return
	}
	children := s.Children
	if s.Kind != ir.Parallel {
		child := targets[0]
		for child.Parent != s {
			child = child.Parent
		}
		children = []*ir.State{child}
	}
	for _, child := range children {
		inner := slices.DeleteFunc(slices.Clone(targets), func(t *ir.State) bool { return t == child || !m.contains(child, t) })
		if len(inner) == 0 {
			m.enter(child)
		} else {
			m.open(child)
			m.descend(child, inner)
		}
	}
}

func (m machine) resume(history *ir.State) {
	parent := history.Parent
	m.invoke(m.method(history, m.name(history, "resume"), flat.Void, func(m machine) {
		flags := mapped(parent.Children, func(s *ir.State) flat.Expr { return m.recorded(history, s) })
		m.choose(joined(flat.Or, flat.False, flags), func() { m.recall(history, parent) }, func() {
			targets := history.Default
			if len(targets) == 0 {
				targets = initial(parent)
			}
			if len(targets) > 0 && targets[0].IsHistory() {
				targets = parent.Children[:1]
			}
			m.descend(parent, targets)
		})
	}))
}

func (m machine) recall(history, s *ir.State) {
	for _, child := range s.Children {
		m.when(m.recorded(history, child), func() {
			if history.Kind == ir.ShallowHistory {
				m.enter(child)
			} else {
				m.open(child)
				m.recall(history, child)
			}
		})
	}
}

// open enters one state, without its descendants.
func (m machine) open(s *ir.State) {
	if len(s.Enter) == 0 && s.Kind != ir.Final && len(recorders(s)) == 0 {
		m.activate(s)
		return
	}
	m.invoke(m.method(s, m.name(s, "open"), flat.Void, func(m machine) {
		m.activate(s)
		if s.Kind == ir.Final {
			m.postDone(s.Parent)
		}
	}))
}

func (m machine) activate(s *ir.State) {
	m.mark(s)
	m.set(m.age(s), zero)
	for _, history := range recorders(s) {
		m.record(history, s)
	}
	for _, block := range s.Enter {
		m.perform(block, s, nil)
	}
	switch {
	case s.Kind != ir.Final || s.Parent != m.root():
	case m.kind == nil:
		m.set(load(m.finished), flat.True)
	default:
		m.when(m.running(), func() { m.despawn(entity{m.kind.Group, m.self}) })
	}
}

// recorders gives the histories that can restore a state.
func recorders(s *ir.State) (histories []*ir.State) {
	for ancestor := s.Parent; ancestor != nil; ancestor = ancestor.Parent {
		for _, history := range ancestor.Histories {
			if ancestor == s.Parent || history.Kind == ir.DeepHistory {
				histories = append(histories, history)
			}
		}
	}
	return histories
}

// record sets a state's flag and clears those of its rivals. The flags within
// it may still be needed to restore it, and follow as its descendants are entered.
func (m machine) record(history, s *ir.State) {
	if s.Parent.Kind != ir.Parallel {
		flags := m.data(history)[0].span
		clear := func(first, end int) {
			first, end = m.flag(history, first), m.flag(history, end)
			m.fill(from(flags.Var, add(flags.Offset, num(first))), num(end-first), 0)
		}
		clear(s.Parent.Number+1, s.Number)
		clear(m.ends[s.Number], m.ends[s.Parent.Number])
	}
	m.set(m.recorded(history, s), flat.True)
}

// postDone follows the entry of a final child of s. Events that no one waits for are left out.
func (m machine) postDone(s *ir.State) {
	post := func(s *ir.State, cond flat.Expr) {
		if event := flat.DoneNumber(m.form, s); m.waiting[event] != nil {
			m.when(cond, func() { m.post(event, zero) })
		}
	}
	post(s, flat.True)
	if s.Parent != nil && s.Parent.Kind == ir.Parallel {
		post(s.Parent, m.isDone(s.Parent))
	}
}

func (m machine) isDone(s *ir.State) flat.Expr {
	if s.Kind == ir.Parallel {
		return joined(flat.And, flat.True, mapped(s.Children, m.isDone))
	}
	return joined(flat.Or, flat.False, mapped(finals(s), m.active))
}

func finals(s *ir.State) []*ir.State {
	return slices.DeleteFunc(slices.Clone(s.Children), func(child *ir.State) bool { return child.Kind != ir.Final })
}
