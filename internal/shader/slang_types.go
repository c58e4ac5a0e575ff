package shader

import "strings"

// prefix parses the attributes and modifiers that start a declaration, in any order.
func (p *slangParser) prefix() (d declaration) {
	for start := -1; p.at > start; {
		start = p.at
		d.attributes = append(d.attributes, p.attributes()...)
		d.qualifiers = append(d.qualifiers, p.modifiers()...)
		p.few(len(d.attributes)+len(d.qualifiers), "attributes and modifiers")
		if p.accept("__generic") {
			p.genericParameters()
		}
	}
	return d
}

// few bounds the parts of a declaration, each of whose names shares all the rest.
func (p *slangParser) few(n int, what string) {
	if n > maxDepth {
		panic(refuse(TooLarge, p.last(), "this declaration has more than %d %s", maxDepth, what))
	}
}

// attributes parses `[a] [[b::c(d), e]]`. Slang reads `b::c` as `b_c`.
func (p *slangParser) attributes() (all []attribute) {
	for p.accept("[") {
		double := p.accept("[")
		for !p.accept("]") {
			p.accept("::")
			a := p.attribute()
			all = append(all, a)
			p.accept(",")
		}
		if double {
			p.expect("]")
		}
	}
	return all
}

func (p *slangParser) attribute() (a attribute) {
	first := p.name()
	parts := []string{first.text}
	for p.accept("::") {
		parts = append(parts, p.name().text)
	}
	if a.name = strings.Join(parts, "_"); p.is("(") {
		a.args = p.arguments(p.assignment)
	}
	a.Span = p.since(first)
	return a
}

// semantics parses `: SV_Target`, `: register(t0, space1)`, and the `: 3` of a bit field.
func (p *slangParser) semantics() (all []attribute) {
	for p.accept(":") {
		if t := p.peek(); t.kind == number {
			all = append(all, attribute{Span: t.Span, name: p.next().text})
		} else {
			all = append(all, p.attribute())
		}
	}
	return all
}

func (p *slangParser) modifiers() (all []string) {
	for last := p.afterModifiers(p.at); p.at < last; p.at = p.afterModifier(p.at) {
		all = append(all, p.peek().text)
	}
	return all
}

func (p *slangParser) afterModifiers(i int) int {
	for p.afterModifier(i) > i {
		i = p.afterModifier(i)
	}
	return i
}

// afterModifier gives i if there is none. A modifier is no keyword, so what follows it decides.
func (p *slangParser) afterModifier(i int) int {
	text, following := p.token(i).text, i+1
	if text == "layout" && p.opens(following) {
		following = p.after(following)
	}
	t := p.token(following)
	attributed := t.text == "[" && (p.token(following+1).text == "[" || p.token(p.after(following)).kind == word)
	if slangModifiers[text] && (t.kind == word || t.text == "::" && t.spaced || attributed) {
		return following
	}
	return i
}

// afterType gives the index that follows a type, or i if none starts there.
func (p *slangParser) afterType(i int) int {
	start := i
	if p.token(i).text == "::" {
		i++
	}
	for {
		if t := p.token(i); t.kind != word || slangKeywords[t.text] {
			return start
		} else if i++; p.token(i).text == "<" && p.opens(i) {
			i = p.after(i)
		}
		if t := p.token(i).text; t != "." && t != "::" {
			break
		}
		i++
	}
	for p.token(i).text == "[" && p.opens(i) || p.token(i).text == "*" {
		i = p.after(i)
	}
	return i
}

// typ parses `a.b<c>[2]*`, `A & B` or `functype(A) -> B`.
func (p *slangParser) typ() *expr {
	defer p.nest()()
	t := p.typeName()
	if t.text == "functype" {
		p.skipBrackets()
		p.expect("->")
		p.typ()
		return p.node(t, opaque, "")
	}
	for t = p.dimensions(t); p.is("*") || p.is("&"); t = p.dimensions(p.node(t, opaque, "")) {
		if p.next().text == "&" {
			p.typeName()
		}
	}
	return t
}

func (p *slangParser) typeName() *expr {
	first := p.peek()
	for qualified := p.accept("::"); ; qualified = true {
		if p.peek().kind != word || slangKeywords[p.peek().text] {
			panic(p.expected("a type"))
		}
		t := p.node(first, name, p.next().text)
		if p.is("<") && p.opens(p.at) {
			t = p.node(first, name, t.text, p.template(p.genericArgument)...)
		} else if p.is("<") {
			p.genericParameters()
			qualified = true
		}
		if p.accept(".") || p.accept("::") {
			continue
		} else if qualified {
			return p.node(first, opaque, t.text)
		}
		return t
	}
}

// dimensions parses `[2][]` after an element's type or a variable's name.
func (p *slangParser) dimensions(t *expr) *expr {
	for p.accept("[") {
		args := []*expr{t}
		if !p.is("]") {
			args = append(args, p.expression())
		}
		p.expect("]")
		t = p.node(t, indexed, "", args...)
	}
	return t
}
