package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Condition is a `bool` in CEL that a host asks for between ticks. It may read the whole state
// and call pure functions, and is no part of the rules.
type Condition struct {
	Name string // stands for its file in diagnostics and faults, as in "--goal"
	Text string
	// Number lets it be an `int`, a `fixed` or a `float` too.
	Number bool
	// Any lets it have any type.
	Any bool
	// Viewer lets it read `viewer`, as a view does.
	Viewer bool
}

func (c *checker) watch(condition Condition) {
	source := c.addSource(condition.Name, []byte(condition.Text))
	node, err := syntax.ParseCondition(source)
	if err != nil {
		c.syntaxError(err)
		return
	}
	watch := &ir.Watch{Text: condition.Text}
	if condition.Viewer {
		watch.Viewer = &ir.Local{Name: "viewer", Pos: c.pos(node), Type: ir.IntType}
	}
	if condition.Number || condition.Any || condition.Viewer {
		watch.Value = c.measure(node, condition, watch.Viewer)
	} else {
		watch.Value = c.condition(node, "a condition")
	}
	c.form.Watches = append(c.form.Watches, watch)
}

// measure checks a pure value of the top level.
func (c *checker) measure(node syntax.Expr, condition Condition, viewer *ir.Local) (value ir.Expr) {
	c.within(&scope{viewer: viewer}, func() {
		if !condition.Number && !condition.Any {
			value = c.as(node, ir.BoolType)
			return
		}
		found := c.value(node, nil)
		if t := found.typ(); t != invalidType && !condition.Any && !slices.Contains([]ir.Class{ir.Bool, ir.Int, ir.Fixed, ir.Float}, t.Class) {
			c.errorAt(node, badType, "expected a number or a `bool`, found `%s`", t)
			value = invalid
			return
		}
		value = c.convert(found, plain(found.typ()), node)
	})
	c.requirePure(value, node, "a value for the host")
	return value
}
