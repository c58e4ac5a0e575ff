package generate

import "slices"

// state is a node of a chart's tree.
type state struct {
	name, keyword       string
	parent              *state
	children, histories []*state
}

// tree gives the root of a random tree with up to about so many states.
func (w *writer) tree(size int) *state {
	root := &state{keyword: "state"}
	parallels, histories, finals := pick(w, 0, 25, 50, 50), pick(w, 0, 30, 60), pick(w, 0, 30, 60)
	for open := []*state{root}; size > 0 && len(open) > 0; {
		i := w.IntN(len(open))
		parent := open[i]
		open = slices.Delete(open, i, i+1)
		if parent != root && w.chance(parallels) {
			parent.keyword = "parallel"
		}
		for range pick(w, 1, 2, 2, 2, 3) {
			open = append(open, w.child(parent, "state"))
			size--
		}
		if parent.keyword == "state" && w.chance(finals) && (parent != root || w.chance(30)) {
			w.child(parent, "final")
		}
		for parent != root && len(parent.histories) < 2 && w.chance(histories) {
			history := &state{name: w.fresh("H"), keyword: pick(w, "history", "deep history"), parent: parent}
			parent.histories = append(parent.histories, history)
		}
	}
	return root
}

func (w *writer) child(parent *state, keyword string) *state {
	child := &state{name: w.fresh("S"), keyword: keyword, parent: parent}
	parent.children = append(parent.children, child)
	return child
}

// descendants leaves out the histories.
func (s *state) descendants() (all []*state) {
	for _, child := range s.children {
		all = append(append(all, child), child.descendants()...)
	}
	return all
}

func (s *state) isOrIsWithin(ancestor *state) bool {
	return s != nil && (s == ancestor || s.parent.isOrIsWithin(ancestor))
}

func (s *state) isRootFinal() bool { return s.keyword == "final" && s.parent.parent == nil }

// canFinish reports whether the state can have a done event.
func (s *state) canFinish() bool {
	if s.keyword == "parallel" {
		return len(filter(s.children, (*state).canFinish)) == len(s.children)
	}
	return s.parent != nil && slices.ContainsFunc(s.children, func(c *state) bool { return c.keyword == "final" })
}

// together gives the state, or some states within it that can be active at once.
func (w *writer) together(s *state) (states []*state) {
	if len(s.children) == 0 || w.chance(40) {
		return []*state{s}
	}
	count := 1
	if s.keyword == "parallel" {
		count = w.between(1, len(s.children))
	}
	for _, child := range shuffled(w, s.children)[:count] {
		states = append(states, w.together(child)...)
	}
	return states
}

// targets picks those of a transition, most often near its source.
func (w *writer) targets(source *state) []*state {
	around := source
	for around.parent != nil && (len(around.children) == 0 || w.chance(55)) {
		around = around.parent
	}
	if len(around.children) == 0 {
		return nil
	}
	first := pick(w, around.children...)
	if first.isRootFinal() && w.chance(70) {
		first = around.children[0]
	}
	targets := w.together(first)
	for i, target := range targets {
		if len(target.histories) > 0 && !source.isOrIsWithin(target) && w.chance(70) {
			targets[i] = pick(w, target.histories...)
		}
	}
	return targets
}

func stateNames(states []*state) string { return join(states, func(s *state) string { return s.name }) }
