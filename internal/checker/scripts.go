package checker

import (
	"fmt"
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// script holds the bits of a script's `once` rules: a field for one with an `each`, else a variable.
type script struct {
	decl *syntax.Script
	vars map[*syntax.Rule]*ir.Var
	bits map[*syntax.Rule]*ir.Field
}

func (c *checker) declareScript(decl *syntax.Script) (define func()) {
	c.claim(c.scriptNames, decl.Name)
	s := &script{decl, map[*syntax.Rule]*ir.Var{}, map[*syntax.Rule]*ir.Field{}}
	c.scripts = append(c.scripts, s)
	for _, rule := range decl.Rules {
		if rule.Once && rule.Collection == nil {
			s.vars[rule] = &ir.Var{Pos: c.pos(rule), Type: ir.BoolType}
			c.form.Vars = append(c.form.Vars, s.vars[rule])
		}
	}
	return func() { c.defineScript(s) }
}

// declareOnces names the bits of the `once` rules apart from all the Form's own variables and
// fields, and gives each `once each` a field. Code cannot name them.
func (c *checker) declareOnces() {
	if c.scripts == nil {
		return
	}
	taken := map[string]bool{}
	for _, g := range c.groups {
		for _, field := range g.own {
			taken[field.Name.Text] = true
		}
	}
	for _, s := range c.scripts {
		n := 0
		for _, rule := range s.decl.Rules {
			if !rule.Once {
				continue
			}
			n++
			name := fmt.Sprintf("%s_once_%d", s.decl.Name.Text, n)
			for taken[name] || c.values[name] != nil {
				name += "_"
			}
			if v := s.vars[rule]; v != nil {
				v.Name = name
			} else if g, ok := c.symbolAt(unnarrowed(rule.Collection)).(*group); ok {
				s.bits[rule] = &ir.Field{Name: name, Pos: c.pos(rule), Type: ir.BoolType}
				g.bits = append(g.bits, s.bits[rule])
			}
		}
	}
}

// unnarrowed gives the `Rock` of `Rock.near(p, r).reversed()`.
func unnarrowed(collection syntax.Expr) syntax.Expr {
	if call, ok := unparen(collection).(*syntax.Call); ok {
		if method, ok := call.Callee.(*syntax.Selector); ok && slices.Contains(narrowings, method.Name.Text) {
			return unnarrowed(method.Value)
		}
	}
	return unparen(collection)
}

func (c *checker) defineScript(s *script) {
	decl := s.decl
	stage := &ir.Script{Name: decl.Name.Text, Pos: c.pos(decl.Name), While: c.condition(decl.While, "a `while` condition")}
	stage.WhileText = c.whileText(decl.While)
	c.names.mention(decl.Name, stage)
	for _, written := range decl.Rules {
		triggers := written.Triggers
		if len(triggers) > maxTriggers {
			c.errorAt(c.token(c.pos(written)), overLimit, "one `on` can list at most %d events", maxTriggers)
			continue
		} else if triggers == nil {
			triggers = []*syntax.Trigger{nil}
		}
		for _, trigger := range triggers {
			c.within(&scope{script: true, dead: isAlways(stage.While, false)}, func() {
				stage.Rules = append(stage.Rules, c.rule(s, written, trigger))
			})
		}
	}
	c.addStage(stage)
}

// rule checks a rule for one of its triggers, or for nil if it has none.
func (c *checker) rule(s *script, decl *syntax.Rule, trigger *syntax.Trigger) *ir.Rule {
	var heard ir.Transition
	if trigger != nil {
		if c.trigger(&heard, trigger); heard.Trigger == ir.OnDone {
			c.errorAt(trigger.Event, badChart, "a script has no states, so it is never done")
		}
	}
	rule := &ir.Rule{Pos: c.pos(decl), Text: decl.Text, Event: heard.Event, Params: heard.Params}
	if decl.Collection == nil {
		var bit ir.Expr
		if decl.Once {
			bit = c.readVar(s.vars[decl], decl)
		}
		rule.Body = c.firing(decl, bit)
		return rule
	}
	from := c.collection(decl.Collection)
	if decl.Order != nil {
		from.of = c.loopOrder(from, decl.Member, decl.Order)
	} else {
		c.requireOrder(from.of, decl.Collection, "an `each`")
	}
	c.nested(func() {
		loop := &ir.For{Of: from.of, Member: c.newLocal(decl.Member, plain(from.member), "loop variable")}
		var bit ir.Expr
		if entitiesOf(from.of) != nil && s.bits[decl] != nil {
			bit = &ir.EntityField{Node: c.node(ir.BoolType, decl), Ref: c.read(loop.Member, decl.Member), Field: s.bits[decl]}
		} else if decl.Once && from.member != invalidType {
			c.errorAt(decl.Collection, badType, "`once each` keeps a bit for each entity, so it goes through a kind or a component").
				hint("let the action note what it has done in a variable, and test that in the condition")
		}
		loop.Body = c.firing(decl, bit)
		rule.Body = ir.Block{loop}
	})
	return rule
}

// firing gives `if !bit && condition { bit = true; actions }`, less what the rule does not have.
func (c *checker) firing(decl *syntax.Rule, bit ir.Expr) (body ir.Block) {
	var cond ir.Expr
	if bit != nil {
		cond = &ir.Unary{Node: c.node(ir.BoolType, decl), Op: ir.Not, X: bit}
		body = ir.Block{&ir.Assign{At: c.pos(decl), Place: bit, Value: c.scalar(ir.BoolType, 1, decl)}}
	}
	if decl.Condition != nil {
		written := c.as(decl.Condition, ir.BoolType)
		cond, c.scope.dead = both(cond, written), c.scope.dead || isAlways(written, false)
	}
	for _, action := range decl.Actions {
		body = append(body, &ir.Eval{X: c.callAction(action)})
	}
	if cond == nil {
		return body
	}
	return ir.Block{&ir.If{Branches: []ir.Branch{{Cond: cond, Body: body}}}}
}
