package shader

import "regexp"

func (p *wgslParser) block() {
	p.attributes()
	p.braces(p.statement)
}

func (p *wgslParser) statement() {
	attributes := p.attributes()
	switch {
	case p.is("{"):
		p.block()
	case p.accept("if"):
		p.branches()
	case p.accept("switch"):
		p.expression()
		p.attributes()
		p.braces(p.clause)
	case p.accept("loop"):
		p.attributes()
		p.braces(p.inLoop)
	case p.accept("for"):
		p.forHeader()
		p.block()
	case p.accept("while"):
		p.expression()
		p.block()
	case attributes != nil:
		panic(p.expected("a statement with a block after an attribute"))
	default:
		p.blockless()
		p.expect(";")
	}
}

// branches parses what follows an `if`.
func (p *wgslParser) branches() {
	for {
		p.expression()
		if p.block(); !p.accept("else") {
			return
		} else if !p.accept("if") {
			p.block()
			return
		}
	}
}

// clause parses `case 1, default: { … }` or `default { … }`.
func (p *wgslParser) clause() {
	switch {
	case p.accept("case"):
		for more := true; more; more = p.accept(",") && !p.is(":") && !p.is("{") && !p.is("@") {
			if !p.accept("default") {
				p.expression()
			}
		}
	case !p.accept("default"):
		panic(p.expected("`case` or `default`"))
	}
	p.accept(":")
	p.block()
}

// inLoop parses a statement, or the `continuing { … break if c; }` that ends a loop.
func (p *wgslParser) inLoop() {
	if !p.accept("continuing") {
		p.statement()
		return
	}
	p.attributes()
	p.braces(func() {
		if !p.is("break") || p.token(p.at+1).text != "if" {
			p.statement()
			return
		}
		p.at += 2
		p.expression()
		p.expect(";")
		p.mustEndBlock()
	})
	p.mustEndBlock()
}

func (p *wgslParser) mustEndBlock() {
	if !p.is("}") {
		panic(p.expected("`}`"))
	}
}

// forHeader parses `(var i = 0; i < n; i++)`.
func (p *wgslParser) forHeader() {
	if p.expect("("); !p.is(";") {
		p.variableOrUpdate()
	}
	if p.expect(";"); !p.is(";") {
		p.expression()
	}
	if p.expect(";"); !p.is(")") {
		p.update()
	}
	p.expect(")")
}

// blockless parses a statement up to its semicolon.
func (p *wgslParser) blockless() {
	switch {
	case p.is(";"), p.accept("break"), p.accept("continue"), p.accept("discard"):
	case p.accept("return"):
		if !p.is(";") {
			p.expression()
		}
	case p.accept("const_assert"):
		p.expression()
	default:
		p.variableOrUpdate()
	}
}

func (p *wgslParser) variableOrUpdate() {
	if p.is("var") || p.is("let") || p.is("const") {
		p.variable()
	} else {
		p.update()
	}
}

// update parses an assignment, an increment, a decrement or a call.
func (p *wgslParser) update() {
	if p.accept("_") {
		p.expect("=")
		p.expression()
		return
	} else if t := p.peek(); (t.kind != word || wgslKeywords[t.text]) && !p.is("(") && !p.is("*") && !p.is("&") {
		panic(p.expected("a statement"))
	}
	switch place := p.unary(); {
	case place.form == call, p.accept("++"), p.accept("--"):
	case p.acceptAssignment():
		p.expression()
	default:
		panic(p.expected("an assignment or a call"))
	}
}

func (p *wgslParser) expression() *expr { return p.binary(loosest) }

var wgslPrefixes = setOf("- ! ~ * &")

func (p *wgslParser) unary() *expr {
	defer p.nest()()
	first := p.peek()
	switch {
	case wgslPrefixes[first.text]:
		return p.node(first, operation, p.next().text, p.unary())
	case p.accept("--"): // two signs that touch
		p.unary()
		return p.node(first, opaque, "")
	}
	for e := p.primary(); ; e = p.node(first, opaque, "") {
		switch {
		case p.accept("."):
			p.name()
		case p.accept("["):
			p.expression()
			p.expect("]")
		default:
			return e
		}
	}
}

// wgslNumeral also admits naga's suffixes for 64 bits.
var wgslNumeral = regexp.MustCompile(`^(?:(?:0|[1-9]\d*)(?:l?[iuf]|h)?|0[xX][[:xdigit:]]+(?:l?[iu])?` +
	`|(?:(?:\d*\.\d+|\d+\.)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)(?:l?f|h)?` +
	`|0[xX](?:[[:xdigit:]]*\.[[:xdigit:]]+|[[:xdigit:]]+\.?)(?:[pP][+-]?\d+(?:l?f|h)?)?)$`)

func (p *wgslParser) primary() *expr {
	switch first := p.peek(); {
	case first.kind == number && !wgslNumeral.MatchString(first.text):
		panic(refuse(Malformed, first, "%s is not a number", first))
	case first.kind == number:
		return p.node(first, literal, p.next().text)
	case p.accept("true"), p.accept("false"):
		return p.node(first, opaque, "")
	case p.accept("("):
		inner := p.expression()
		p.expect(")")
		return p.node(first, operation, "(", inner)
	case first.kind != word || wgslKeywords[first.text]:
		panic(p.expected("an expression"))
	}
	e := p.templated()
	if p.is("(") {
		return p.node(e, call, "", append([]*expr{e}, p.arguments(p.expression)...)...)
	}
	return e
}

// templated parses `a` or `a<b, c>`.
func (p *wgslParser) templated() *expr {
	first := p.name()
	if p.is("<") && p.opens(p.at) {
		p.notEmpty()
		return p.node(first, name, first.text, p.template(p.expression)...)
	}
	return p.node(first, name, first.text)
}
