package mutate

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
)

var (
	flippedGuard  = Operator{Name: "flip a guard"}
	wrongTarget   = Operator{Name: "lead to a wrong target"}
	droppedAction = Operator{Name: "drop an action"}
)

func (g *generator) breakBehaviour() {
	rules := g.rules()
	g.flipGuards(rules)
	g.dropActions(rules)
	g.misleadTransitions(slices.DeleteFunc(slices.Clone(rules), is[syntax.Entity]))
	for _, entity := range find[syntax.Entity](rules) {
		g.misleadTransitions(entity.Body)
	}
}

// rules lists the declarations that decide a run. A fault in a function that only tests call
// would be found for the wrong reason, so a function counts only if the rules name it.
func (g *generator) rules() (rules []syntax.Decl) {
	functions := map[string]*syntax.Function{}
	for _, decl := range g.tree.Decls {
		switch decl := decl.(type) {
		case *syntax.Function:
			functions[decl.Name.Text] = decl
		case *syntax.Test, *syntax.View, *syntax.Prefab, *syntax.Controls, *syntax.Invariant:
		default:
			rules = append(rules, decl)
		}
	}
	for i := 0; i < len(rules); i++ {
		for _, call := range find[syntax.Call](rules[i]) {
			if name, _ := invoked(call); functions[name.Text] != nil {
				rules = append(rules, functions[name.Text])
				delete(functions, name.Text)
			}
		}
	}
	return rules
}

func (g *generator) flipGuards(rules []syntax.Decl) {
	flip := func(conditions ...syntax.Expr) {
		for _, condition := range conditions {
			if condition != nil {
				g.add(flippedGuard, before(condition, "!("), after(condition, ")"))
			}
		}
	}
	for _, t := range find[syntax.Transition](rules) {
		flip(t.When, t.Guard)
	}
	for _, stmt := range findInRules[syntax.If](rules) {
		for _, branch := range stmt.Branches {
			flip(branch.Condition)
		}
	}
	for _, system := range find[syntax.System](rules) {
		flip(system.While)
	}
	for _, entity := range find[syntax.Entity](rules) {
		flip(entity.While)
	}
	for _, script := range find[syntax.Script](rules) {
		flip(script.While)
		for _, rule := range script.Rules {
			flip(rule.Condition)
		}
	}
}

// misleadTransitions sends each transition of a chart to each of its other states.
func (g *generator) misleadTransitions(chart []syntax.Decl) {
	states := find[syntax.State](chart)
	for _, t := range find[syntax.Transition](chart) {
		for _, target := range t.Targets {
			for _, state := range states {
				if state.Name.Text != target.Text {
					g.add(wrongTarget, replace(target, state.Name.Text))
				}
			}
		}
	}
}

func (g *generator) dropActions(rules []syntax.Decl) {
	for _, block := range findInRules[syntax.Block](rules) {
		for _, stmt := range block.Stmts {
			if acts(stmt) {
				g.add(droppedAction, replace(stmt, ""))
			}
		}
	}
	// A rule needs an action, and to remove a `once` rule would change every hash.
	for _, rule := range find[syntax.Rule](rules) {
		for _, call := range rule.Actions {
			g.add(droppedAction, replace(call, "do_nothing()"), g.atEnd("action do_nothing() {}"))
		}
	}
}

func acts(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.Assign, *syntax.Evaluate, *syntax.Send:
		return true
	case *syntax.Command:
		return slices.Contains([]string{"despawn", "raise", "emit"}, stmt.Keyword)
	}
	return false
}

// findInRules is find, but for what stands in the view of an entity or a state.
func findInRules[T any](rules []syntax.Decl) []*T {
	shown := find[T](find[syntax.View](rules))
	return slices.DeleteFunc(find[T](rules), func(node *T) bool { return slices.Contains(shown, node) })
}
