package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// maxWrittenOut bounds the source of all prefabs, counted once for each use. Prefabs that use
// each other twice would otherwise double it at every level.
const maxWrittenOut = 2 << 20

// prefab is checked once for its own errors, and again wherever it is used.
type prefab struct {
	declared
	decl      *syntax.Prefab
	params    *ir.Type // a struct, for matching arguments
	user      *prefab  // whose check led to this one's
	needsNode bool     // it sets components outside its own nodes
	broken    bool
}

func (c *checker) declarePrefab(decl *syntax.Prefab) {
	p := &prefab{declared: declared{name: decl.Name, what: "a prefab"}, decl: decl}
	add(c, c.prefabs, p)
	c.prefabList = append(c.prefabList, p)
}

// resolvePrefab reports whether a prefab can be used.
func (c *checker) resolvePrefab(p *prefab, use syntax.Name) bool {
	var user *prefab
	if c.scope.view != nil {
		user = c.scope.view.trial
	}
	if p.progress == started {
		c.prefabCycle(p, user, use)
		return false
	}
	return c.resolve(&p.declared, use, func() {
		p.user, c.scope.view = user, &viewing{trial: p}
		p.params = &ir.Type{Class: ir.Struct, Name: p.name.Text}
		p.params.Fields = c.fields(p.decl.Params, func(field *ir.Field, decl *syntax.Field) { c.newLocal(decl.Name, field.Type, "argument") })
		c.requirePureView(c.nodeBody(p.decl.Prefabs, p.decl.Body), p.decl, "a view")
		p.broken = c.scope.broken
	}) && !p.broken
}

func (c *checker) prefabCycle(p, user *prefab, use syntax.Name) {
	const shown = 8
	names := []string{p.name.Text}
	for ; user != p && len(names) < shown; user = user.user {
		names = append(names, user.name.Text)
	}
	if user != p {
		names = append(names, "…")
	}
	names = append(names, p.name.Text)
	slices.Reverse(names)
	c.errorAt(use, recursion, "this makes a cycle of prefabs: %s", strings.Join(names, " → ")).
		hint("a prefab is written out where it is used, so it cannot contain itself")
}

// nodeBody checks what follows the key of a node or the head of a prefab. The block may be nil.
func (c *checker) nodeBody(prefabs []syntax.Expr, block *syntax.Block) ir.Block {
	body := c.startFrom(prefabs)
	if block != nil {
		body = append(body, c.statements(block)...)
	}
	return body
}

// startFrom checks the prefabs after a colon.
func (c *checker) startFrom(uses []syntax.Expr) (body ir.Block) {
	for _, use := range uses {
		switch call, isNamed := invocationOf(use); {
		case !isNamed:
			c.errorAt(use, badSyntax, "expected the name of a prefab")
		case c.prefabs[call.name.Text] != nil:
			body = append(body, c.writeOut(c.prefabs[call.name.Text], call)...)
		default:
			p := c.unknown(call.name, "prefab", keysOf(c.prefabs))
			if p.code = sceneSchema; c.sceneComponentNamed(call.name.Text) != nil {
				p.hint("it is a scene component: write `%s(…)` between the braces", call.name.Text)
			}
		}
	}
	return body
}

// writeOut checks a use of a prefab, and gives its arguments and its body.
func (c *checker) writeOut(p *prefab, call invocation) (body ir.Block) {
	if c.names.mention(call.name, p); !c.resolvePrefab(p, call.name) {
		c.scope.broken = true
		return nil
	}
	call.edge = sceneSchema
	args, ok := c.arguments(call, p.params, required, func(slot int, node syntax.Expr) ir.Expr {
		return c.fieldValue(node, p.params.Fields[slot].Type, call.name)
	})
	if p.needsNode {
		c.requireNode(call.name)
	}
	outer := c.scope
	if outer.view.trial != nil {
		for _, arg := range args { // for their purity
			body = append(body, &ir.Eval{X: arg.Value})
		}
		return body
	} else if !ok || !c.mayWriteOut(p, call.name) {
		return nil
	}
	c.within(&scope{view: &viewing{inNode: true}, nesting: outer.nesting + 1, dead: outer.dead}, func() {
		for _, arg := range args {
			body = append(body, c.bindValue(p.decl.Params[arg.Slot].Name, p.params.Fields[arg.Slot].Type, "argument", arg.Value)...)
		}
		body = append(body, c.nodeBody(p.decl.Prefabs, p.decl.Body)...)
	})
	return body
}

func (c *checker) mayWriteOut(p *prefab, use syntax.Name) bool {
	if c.written > maxWrittenOut { // reported when it ran out
		return false
	}
	c.written += p.decl.End - p.decl.Start
	switch {
	case c.written > maxWrittenOut:
		c.errorAt(use, overLimit, "written out at each use, the prefabs come to more than 2 MiB of source").
			hint("repeat a prefab with a `for`, which writes it out once")
	case c.scope.nesting >= syntax.MaxNesting:
		c.written = maxWrittenOut + 1
		c.errorAt(use, overLimit, "blocks and prefabs are nested more than %d deep here", syntax.MaxNesting)
	}
	return c.written <= maxWrittenOut
}
