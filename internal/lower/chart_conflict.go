package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// proposals are the transitions that one event enables, in the order found.
// Subtrees are spans of state numbers. Two transitions conflict just when their
// domains overlap, and a transition with no target has an empty one.
type proposals struct {
	size              *flat.Var
	transition, kept  *flat.Var
	source, sourceEnd *flat.Var
	domain, domainEnd *flat.Var
}

func newProposals() proposals {
	list := func(name string) *flat.Var { return column("proposal."+name, flat.I32, 1) }
	return proposals{
		size: scalar("proposals", flat.I32), transition: list("transition"), kept: column("proposal.kept", flat.Flag, 1),
		source: list("source"), sourceEnd: list("source_end"), domain: list("domain"), domainEnd: list("domain_end"),
	}
}

func (p proposals) reserve(n int) {
	for _, v := range []*flat.Var{p.transition, p.kept, p.source, p.sourceEnd, p.domain, p.domainEnd} {
		v.Len = max(v.Len, n)
	}
}

func (m machine) propose(t *ir.Transition, number int) {
	first, end := 0, 0
	if d := domain(t); d != nil {
		first, end = d.Number, m.ends[d.Number]
	}
	m.call(m.once(nil, "propose", flat.Void, m.run.proposals.add),
		num(number), num(t.Source.Number), num(m.ends[t.Source.Number]), num(first), num(end))
}

// add keeps a new transition if its source lies within that of each kept one
// that it conflicts with, and then drops those.
func (p proposals) add(b *builder) {
	transition, source, sourceEnd := b.param("transition"), b.param("source"), b.param("source_end")
	domain, domainEnd := b.param("domain"), b.param("domain_end")
	conflicts := func(i flat.Expr) flat.Expr {
		return and(loadAt(p.kept, i), and(less(domain, loadAt(p.domainEnd, i)), less(loadAt(p.domain, i), domainEnd)))
	}
	n, kept := b.let("n", load(p.size)), b.variable("kept", flat.True)
	b.count("i", zero, n, func(i flat.Expr) {
		b.when(equal(loadAt(p.transition, i), transition), b.leave)
		inner := and(less(loadAt(p.source, i), source), less(source, loadAt(p.sourceEnd, i)))
		b.when(and(conflicts(i), not(inner)), func() { b.set(kept, flat.False) })
	})
	b.when(kept, func() {
		b.count("i", zero, n, func(i flat.Expr) {
			b.when(conflicts(i), func() { b.set(loadAt(p.kept, i), flat.False) })
		})
	})
	row := []flat.Expr{transition, kept, source, sourceEnd, domain, domainEnd}
	for i, v := range []*flat.Var{p.transition, p.kept, p.source, p.sourceEnd, p.domain, p.domainEnd} {
		b.set(loadAt(v, n), row[i])
	}
	b.set(load(p.size), add(n, one))
}

// domain gives the state whose descendants a transition exits, or nil if it has
// no target. What a history restores cannot change it, as the source lies
// outside the history's parent.
func domain(t *ir.Transition) *ir.State {
	if len(t.Targets) == 0 {
		return nil
	}
	s := t.Source.Parent
	if t.Internal || s == nil {
		s = t.Source
	}
	outside := func(target *ir.State) bool { return !target.Within(s) }
	for s.Kind == ir.Parallel || slices.ContainsFunc(t.Targets, outside) {
		s = s.Parent
	}
	return s
}
