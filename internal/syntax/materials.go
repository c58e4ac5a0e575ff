package syntax

// Material is `material Lava from "lava.slang" { … }`, or the same with `pass`.
type Material struct {
	Span
	Pass      bool   `parser:"(@'pass' | 'material')"`
	Name      Name   `parser:"@@"`
	Shader    String `parser:"'from' @@"`
	Resources []*Resource
	Tolerance *Tolerance // may be nil
}

// Resource is `params: uniform { heat: fixed } at 1, 0`, `rock: texture = "rock.png" at 1, 1`
// or `smp: sampler at 1, 2`. The parser takes any word as its kind, and any kind with any parts.
type Resource struct {
	Span
	Name           Name `parser:"@@ ':'"`
	Kind           Name `parser:"@@"`
	Default        Expr `parser:"('=' @@)?"`
	Members        []*Field
	Group, Binding Expr
}

// Tolerance is `tolerance 2, 0.001`.
type Tolerance struct {
	Span
	Error Expr `parser:"'tolerance' @@"`
	Share Expr `parser:"(',' @@)?"`
}

func (p *parser) material() Node {
	material := head[Material](p)
	if !p.blockFollows() {
		return material
	}
	members, _ := p.braces(parts, func() Node {
		if p.keyword() != "tolerance" {
			return p.resource()
		} else if material.Tolerance != nil {
			p.fail(errorAt(spanOf(p.peek()), "the tolerance is given twice"))
		}
		material.Tolerance = head[Tolerance](p)
		return material.Tolerance
	})
	for _, member := range members {
		switch member := member.(type) {
		case *Resource:
			material.Resources = append(material.Resources, member)
		case *Broken: // without it the material would seem to disagree with its shader
			p.damage = lost
		}
	}
	return material
}

func (p *parser) resource() Node {
	resource := head[Resource](p)
	if p.tokens.Peek().Value == "{" {
		resource.Members = items[Field](p)
	}
	if token := p.peek(); !p.accept("at") {
		p.fail(expected("`at`", token).withHint("give the resource's group and binding, as in `at 1, 0`"))
		return resource
	}
	resource.Group = p.expr()
	if token := p.tokens.Peek(); p.damage != lost && !p.accept(",") {
		p.fail(expected("`,`", token).withHint("the binding follows the group, as in `at 1, 0`"))
	}
	resource.Binding = p.expr()
	return resource
}
