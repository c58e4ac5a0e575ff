package checker

import (
	"github.com/formc/formc/ir"
	"github.com/formc/formc/syntax"
)

// Condition is a `bool` in CEL that a host asks for between ticks. It may read the whole state
// and call pure functions, and is no part of the rules.
type Condition struct {
	Name string // stands for its file in diagnostics and faults, as in "--goal"
	Text string
}

func (c *checker) watch(condition Condition) {
	source := c.addSource(condition.Name, []byte(condition.Text))
	node, err := syntax.ParseCondition(source)
	if err != nil {
		c.syntaxError(err)
		return
	}
	c.form.Watches = append(c.form.Watches, &ir.Watch{Text: condition.Text, Value: c.condition(node, "a condition")})
}
