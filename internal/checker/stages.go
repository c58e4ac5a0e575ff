package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) addStage(stage ir.Stage) { c.form.Stages = append(c.form.Stages, stage) }

// condition checks a pure condition of the top level, and gives nil for none.
func (c *checker) condition(node syntax.Expr, what string) (cond ir.Expr) {
	if node != nil {
		c.within(&scope{}, func() { cond = c.as(node, ir.BoolType) })
		c.requirePure(cond, node, what)
	}
	return cond
}

func (c *checker) whileText(node syntax.Expr) string {
	if node == nil {
		return ""
	}
	return c.text(node)
}

func (c *checker) system(decl *syntax.System) *ir.System {
	c.claim(c.systems, decl.Name)
	system := &ir.System{Name: decl.Name.Text, Pos: c.pos(decl.Name), While: c.condition(decl.While, "a `while` condition")}
	system.WhileText = c.whileText(decl.While)
	c.names.mention(decl.Name, system)
	c.within(&scope{dead: isAlways(system.While, false)}, func() { system.Body = c.statements(decl.Body) })
	return system
}

// schedule checks `parallel { system … system … }`.
func (c *checker) schedule(decl *syntax.Schedule) {
	var systems []*ir.System
	for _, member := range decl.Body {
		if system, ok := member.(*syntax.System); ok {
			systems = append(systems, c.system(system))
		} else if !isBroken(member) {
			c.skipped[nameOf(member).Text] = true
			c.errorAt(c.token(c.pos(member)), badSyntax, "a `parallel` block without a name holds only systems").
				hint("a parallel state is `parallel Name { … }`")
		}
	}
	if systems != nil {
		c.schedules = append(c.schedules, systems)
		c.addStage(&ir.Systems{List: systems})
	}
}

func (c *checker) invariant(decl *syntax.Invariant) {
	cond := c.condition(decl.Condition, "an invariant")
	c.form.Invariants = append(c.form.Invariants, &ir.Invariant{Name: decl.Name.Value, Pos: c.pos(decl), Cond: cond})
}
