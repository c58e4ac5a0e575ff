package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// maxCaseRange bounds the values that one range in a `case` stands for.
const maxCaseRange = 256

func (c *checker) match(node *syntax.Match) ir.Stmt {
	subject := c.value(node.Value, nil)
	t := subject.typ()
	if subject.valid() && t.Class != ir.Int && t.Class != ir.Enum {
		c.errorAt(node.Value, badType, "`match` works on an enum or an `int`, not %s", article(t)).hint("use `if`")
		t = invalidType
	}
	stmt, listed, complete := &ir.Match{Value: subject.expr}, map[int64]syntax.Node{}, t != invalidType
	for _, written := range node.Cases {
		var arm ir.Case
		for _, pattern := range written.Values {
			values, ok := c.caseValues(pattern, plain(t))
			complete = complete && ok
			arm.Values = append(arm.Values, c.unlisted(values, pattern, listed)...)
		}
		arm.Body = c.block(written.Body)
		stmt.Cases = append(stmt.Cases, arm)
	}
	if node.Else != nil {
		stmt.Else = c.block(node.Else)
		return stmt
	}
	if complete {
		c.requireExhaustive(node, t, listed)
	}
	if last := len(stmt.Cases) - 1; last >= 0 { // so that every target sees that some arm runs
		stmt.Cases, stmt.Else = stmt.Cases[:last], stmt.Cases[last].Body
	}
	return stmt
}

func (c *checker) caseValues(pattern syntax.Expr, t *ir.Type) (values []int64, ok bool) {
	if t == invalidType {
		return nil, false
	} else if name, ok := pattern.(*syntax.Name); ok && name.Text == "_" {
		defer c.hintAtUnknown(len(c.found), "the arm for all other values is `else { … }`")
	}
	written, isRange := pattern.(*syntax.Range)
	if !isRange {
		value, ok := c.caseValue(pattern, t)
		return []int64{value}[:btoi(ok)], ok
	}
	low, lowOK := c.caseValue(written.Low, t)
	high, highOK := c.caseValue(written.High, t)
	switch high += int64(btoi(written.Inclusive)); {
	case !lowOK || !highOK:
	case high <= low:
		c.errorAt(pattern, badType, "this range is empty")
	case high-low > maxCaseRange:
		c.errorAt(pattern, overLimit, "a range in a `case` can stand for at most %d values", maxCaseRange).hint("use `if`")
	default:
		for value := low; value < high; value++ {
			values = append(values, value)
		}
	}
	return values, values != nil
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// caseValue checks a constant, or a member of the enum by its bare name.
func (c *checker) caseValue(node syntax.Expr, t *ir.Type) (value int64, ok bool) {
	if name, ok := node.(*syntax.Name); ok && t.Class == ir.Enum {
		if c.indexIn(t, name.Text) >= 0 || !c.isHidden(name.Text) && c.values[name.Text] == nil {
			return known(c.enumMember(t, *name))
		}
	}
	if constant, ok := c.constantOf(node, t, "a `case`"); ok {
		return constant.Value.N, true
	}
	return 0, false
}

// unlisted gives the values of a pattern and notes them, unless an earlier pattern has one.
func (c *checker) unlisted(values []int64, pattern syntax.Node, listed map[int64]syntax.Node) []int64 {
	var earlier syntax.Node
	for _, value := range values {
		if listed[value] != nil {
			earlier = listed[value]
		}
		listed[value] = pattern
	}
	if earlier != nil {
		c.errorAt(pattern, badType, "this value already has a `case`").note(earlier, "here")
	}
	return values
}

func (c *checker) requireExhaustive(node *syntax.Match, t *ir.Type, listed map[int64]syntax.Node) {
	head := node.Through(node.Value)
	if t.Class == ir.Int {
		for value := t.Bounds().Min; value <= t.Bounds().Max; value++ {
			if listed[value] == nil {
				c.addArms(c.errorAt(head, badType, "this `match` does not cover every `%s`", t).hint("add an `else { … }`"), node, "else")
				return
			}
		}
		return
	}
	var missing, arms []string
	for i, member := range t.Members {
		if listed[int64(i)] == nil {
			missing, arms = append(missing, member), append(arms, "case "+member)
		}
	}
	if missing != nil {
		p := c.errorAt(head, badType, "this `match` does not cover %s", enumerate(missing)).
			hint("add a `case` for each, or an `else { … }`")
		c.addArms(p, node, arms...)
		c.addArms(p, node, "else")
	}
}
