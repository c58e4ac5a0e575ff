package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) forLoop(node *syntax.For) ir.Stmt {
	from := c.collection(node.Collection)
	loop := &ir.For{Of: from.of, Parallel: node.Parallel}
	member := node.First
	if node.Second != nil {
		if member = *node.Second; from.index == nil {
			c.errorAt(node.First, badType, "the members of this collection have no index").
				hint("only arrays, lists and grids take two names")
			from.index = invalidType
		}
	}
	if node.Order != nil {
		loop.Of = c.loopOrder(from, member, node.Order)
	} else if !node.Parallel { // a parallel loop cannot tell one order from another
		c.requireOrder(from.of, node.Collection, "a `for`")
	}
	c.nested(func() {
		if node.Second != nil {
			loop.Index = c.newLocal(node.First, from.index, "loop variable")
		}
		loop.Member = c.newLocal(member, plain(from.member), "loop variable")
		c.inherit(loop.Member, elementsOf(from.of))
		loop.Body = c.loopBody(node.Body, node.Parallel)
	})
	if node.Parallel && c.scope.view != nil {
		c.errorAt(c.token(c.pos(node)), badSyntax, "a view makes its nodes in order, so it has no `parallel for`")
	} else if node.Parallel && entitiesOf(from.of) != nil {
		c.parallelLoops = append(c.parallelLoops, loop)
	} else if node.Parallel && from.member != invalidType {
		c.errorAt(node.Collection, badType, "a `parallel for` goes through a kind or a component")
	}
	return loop
}

func (c *checker) loopBody(node *syntax.Block, parallel bool) ir.Block {
	s := c.scope
	outerLoop, outerParallel := s.loop, s.parallel
	if s.loop, s.parallel = serialLoop, s.parallel || parallel; parallel {
		s.loop = parallelLoop
	}
	body := c.block(node)
	s.loop, s.parallel = outerLoop, outerParallel
	return body
}

// loopOrder checks the `order by` of a loop.
func (c *checker) loopOrder(from collection, member syntax.Name, keys []*syntax.Key) ir.Collection {
	entities := entitiesOf(from.of)
	if entities == nil {
		if from.member != invalidType {
			c.errorAt(keys[0].Value, badType, "only a loop over entities has an `order by`").
				hint("sort a list with `sort_by` first")
		}
		return from.of
	}
	entities.BySpawn = true
	var order *ir.Order
	c.nested(func() { order = c.order(c.newLocal(member, from.member, "loop variable"), keys) })
	if order == nil {
		return from.of
	}
	return &ir.Sorted{Of: from.of, Order: order}
}

// order checks the keys of an `order by`, and gives nil for the order of spawning.
func (c *checker) order(member *ir.Local, keys []*syntax.Key) *ir.Order {
	order := &ir.Order{Member: member}
	for i, key := range keys {
		if name, ok := key.Value.(*syntax.Name); ok && name.Text == "spawn" {
			if key.Descending || i < len(keys)-1 {
				c.errorAt(name, badType, "`spawn` is the last key, and always ascending").
					hint("for the newest first, loop over `Kind.reversed()`")
			}
			continue
		}
		value := c.key(c.value(key.Value, nil))
		c.requirePure(value, key.Value, "a key")
		order.Keys = append(order.Keys, ir.Key{Value: value, Descending: key.Descending})
	}
	if order.Keys == nil {
		return nil
	}
	return order
}

// requireOrder refuses something that can tell the order of entities that have none declared.
func (c *checker) requireOrder(of ir.Collection, at syntax.Node, what string) {
	entities := entitiesOf(of)
	if entities == nil {
		return
	}
	if kind := c.groups[entities.Group].unordered; kind != nil {
		p := c.errorAt(at, undeclaredOrder, "%s can tell the order of the `%s` entities, and none is declared", what, kind.Name).
			note(kind.name, "declared without an order").
			hint("add `order by spawn`, or `order by` a field, to the kind or to a loop")
		c.orderBySpawn(p, kind.entity)
	}
}

func (c *checker) whileLoop(node *syntax.While) ir.Stmt {
	loop := &ir.While{At: c.pos(node), Cond: c.as(node.Condition, ir.BoolType), Limit: invalid}
	if node.Limit != nil {
		loop.Limit = c.as(node.Limit, ir.IntType)
	} else {
		c.errorAt(node.Through(node.Condition), unboundedLoop, "this `while` has no limit").
			hint("say how often it may run at most: `while %s limit 100 { … }`", c.excerpt(node.Condition)).
			fix(behind(node.Condition), " limit 100")
	}
	c.unless(isAlways(loop.Cond, false), func() { loop.Body = c.loopBody(node.Body, false) })
	return loop
}

// jump checks `break` and `continue`.
func (c *checker) jump(node *syntax.Command) ir.Stmt {
	switch {
	case c.scope.loop == noLoop:
		c.errorAt(node, badSyntax, "`%s` stands only in a loop", node.Keyword)
		return nil
	case c.scope.loop == loopAroundNode:
		c.errorAt(node, badSyntax, "`%s` cannot leave a node", node.Keyword).hint("move it before or after the `node`, or use an `if`")
		return nil
	case node.Keyword == "continue":
		return &ir.Continue{At: c.pos(node)}
	case c.scope.loop == parallelLoop:
		c.leavesParallelLoop(node)
	}
	return &ir.Break{At: c.pos(node)}
}

func (c *checker) leavesParallelLoop(at syntax.Node) {
	c.errorAt(at, parallelConflict, "leaving a `parallel for` early would depend on the order of its entities").
		hint("use `continue`, or a plain `for`")
}
