package checker

import (
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) test(decl *syntax.Test) {
	c.claim(c.tests, syntax.Name{Span: decl.Name.Span, Text: decl.Name.Value})
	test := &ir.Test{Name: decl.Name.Value, Pos: c.pos(decl)}
	c.within(&scope{test: true}, func() {
		given := map[string]syntax.Name{}
		for _, option := range decl.Options {
			c.once(given, c.testOption(test, option))
		}
		if _, ok := given["setup"]; !ok {
			test.Setup = c.setupValue(invocation{name: syntax.Name{Span: decl.Name.Span, Text: "setup"}, whole: decl.Name})
		}
		test.Body = c.statements(decl.Body)
	})
	c.form.Tests = append(c.form.Tests, test)
}

// testOption applies what follows a test's name, and tells which option it was.
func (c *checker) testOption(test *ir.Test, option *syntax.Option) syntax.Name {
	switch {
	case option.Seed != nil:
		test.Seed = c.seed(option.Seed)
		return syntax.Name{Span: option.Seed.Extent(), Text: "seed"}
	case option.Setup != nil:
		name := syntax.Name{Span: c.token(c.pos(option.Setup)), Text: "setup"}
		if call, ok := option.Setup.(*syntax.Call); ok && call.Callee.Extent() == name.Span {
			test.Setup = c.setupValue(invocation{name: name, whole: call, args: call.Args})
		} else {
			c.errorAt(option.Setup, badSyntax, "expected the values of the setup").hint("write them as `setup(level: 2)`")
		}
		return name
	}
	kind := syntax.Name{Span: option.Fault[0].Through(option.Fault[len(option.Fault)-1])}
	kind.Text = strings.ReplaceAll(c.text(kind), " ", "")
	if test.Faults = ir.FaultKind(kind.Text); !slices.Contains(ir.FaultKinds(), test.Faults) {
		var kinds []string
		for _, k := range ir.FaultKinds() {
			kinds = append(kinds, string(k))
		}
		p := c.errorAt(kind, unknownName, "there is no fault `%s`", kind.Text).
			hint("the faults are %s", strings.Join(kinds, ", "))
		c.didYouMean(p, kind.Text, func() []string { return kinds })
	}
	return syntax.Name{Span: kind.Span, Text: "faults"}
}

func (c *checker) seed(node syntax.Expr) uint64 {
	const rule = "a seed is a whole number from 0 to 18446744073709551615"
	if literal, ok := node.(*syntax.Number); ok {
		seed, err := strconv.ParseUint(literal.Whole, literal.Base, 64)
		if err != nil || literal.Fraction != "" || literal.Unit != "" {
			c.errorAt(node, badType, rule)
		}
		return seed
	}
	value, ok := c.constantOf(node, ir.IntType, "a seed")
	if !ok {
		return 0
	} else if value.Value.N < 0 {
		c.errorAt(node, badType, rule)
	}
	return uint64(value.Value.N)
}

func (c *checker) setupValue(call invocation) (setup ir.Value) {
	t := c.form.Setup.Type
	if t == invalidType || c.shape(t).lacksZero != nil || !c.holdable(t, call.whole) {
		return setup
	}
	args, ok := c.arguments(call, t, zeroed, func(slot int, node syntax.Expr) ir.Expr {
		if value, ok := c.constantOf(node, t.Fields[slot].Type, "a value of the setup"); ok {
			return value
		}
		return invalid
	})
	if ok {
		setup = c.build(t, args, call.whole).(*ir.Const).Value
	}
	return setup
}

func (c *checker) step(node *syntax.Command, keyword syntax.Span) ir.Stmt {
	if !c.scope.test {
		c.errorAt(keyword, badSyntax, "`step` stands only in a test")
	} else if c.scope.parallel {
		c.errorAt(keyword, parallelConflict, "a `parallel for` may write only its own entity, and a `step` runs the whole Form")
	}
	if node.Operand == nil {
		return &ir.Step{Count: c.scalar(ir.IntType, 1, node)}
	}
	return &ir.Step{Count: c.as(node.Operand, ir.IntType)}
}

// emitted checks `emitted(Sound)`.
func (c *checker) emitted(name syntax.Name, arg syntax.Expr) ir.Expr {
	effect, ok := arg.(*syntax.Name)
	if !c.scope.test {
		c.errorAt(name, badSyntax, "`emitted` stands only in a test").
			hint("effects are not part of the state; count them in a `var`")
	} else if !ok {
		c.errorAt(arg, badType, "`emitted` takes the name of an effect")
	} else if m := c.findMessage(c.effects, *effect, "effect"); m != nil {
		return &ir.Emitted{Node: c.node(ir.IntType, name), Effect: m.effect}
	}
	return invalid
}
