package shader

import (
	"regexp"
	"slices"
	"strings"
)

// body parses a function's block. One that uses the compiler's own extensions need only match its brackets.
func (p *slangParser) body() {
	internal := func(t token) bool {
		return strings.HasPrefix(t.text, "__") || t.text == "$" || t.text == "spirv_asm"
	}
	if p.is("{") && p.opens(p.at) && slices.ContainsFunc(p.tokens[p.at:p.after(p.at)], internal) {
		p.skipBrackets()
	} else {
		p.braces(p.statement)
	}
}

func (p *slangParser) statement() {
	defer p.nest()()
	p.attributes()
	switch {
	case p.is("{"):
		p.braces(p.statement)
	case p.accept("if"):
		p.branches()
	case p.accept("for"):
		p.forHeader()
		p.statement()
	case p.accept("while"), p.accept("switch"):
		p.condition()
		p.statement()
	case p.accept("do"):
		p.doStatement()
	case p.accept("case"):
		p.expression()
		p.expect(":")
	case p.peek().kind == word && p.token(p.at+1).text == ":": // a label, or `default`
		p.at += 2
	case p.is("defer") && !p.usedAsName():
		p.next()
		p.statement()
	default:
		p.blockless()
	}
}

// usedAsName reports whether the next word, which may be a keyword, is followed by what follows a variable.
func (p *slangParser) usedAsName() bool {
	t := p.token(p.at + 1)
	return t.kind == symbol && t.text != "{" && t.text != "("
}

// blockless parses a declaration, or a statement that ends in a semicolon.
func (p *slangParser) blockless() {
	switch {
	case p.is(";"), p.accept("discard"), p.accept("continue"):
	case p.accept("break"):
		if p.peek().kind == word && !p.peek().firstWord {
			p.name()
		}
	case p.accept("return"), p.accept("throw"):
		if !p.is(";") {
			p.expression()
		}
	case p.startsDeclaration():
		p.declaration()
		return
	default:
		p.expression()
	}
	p.expect(";")
}

// branches parses what follows an `if`.
func (p *slangParser) branches() {
	for {
		p.condition()
		if p.statement(); !p.accept("else") {
			return
		} else if !p.accept("if") {
			p.statement()
			return
		}
	}
}

// condition parses `(a)` or `(let a = b)`.
func (p *slangParser) condition() {
	if p.expect("("); p.is("let") && p.token(p.at+1).kind == word {
		p.next()
	}
	p.expression()
	p.expect(")")
}

// forHeader parses `(int i = 0; i < n; i++)`.
func (p *slangParser) forHeader() {
	p.expect("(")
	if p.blockless(); !p.is(";") {
		p.expression()
	}
	if p.expect(";"); !p.is(")") {
		p.expression()
	}
	p.expect(")")
}

// doStatement parses what follows a `do`: a loop, or a block and its `catch`es.
func (p *slangParser) doStatement() {
	if p.statement(); !p.is("catch") {
		p.expect("while")
		p.condition()
		p.expect(";")
	}
	for p.accept("catch") {
		if p.is("(") {
			p.parameters()
		}
		p.statement()
	}
}

func (p *slangParser) expression() *expr {
	e := p.assignment()
	for p.accept(",") {
		p.assignment()
		e = p.node(e, opaque, "")
	}
	return e
}

func (p *slangParser) assignment() *expr {
	e := p.conditional()
	for p.acceptAssignment() {
		p.conditional()
		e = p.node(e, opaque, "")
	}
	return e
}

func (p *slangParser) conditional() *expr {
	e := p.binary(loosest)
	if !p.accept("?") {
		return e
	}
	defer p.nest()()
	yes := p.expression()
	p.expect(":")
	return p.node(e, operation, "?", e, yes, p.assignment())
}

var (
	slangPrefixes     = setOf("- + ! ~ * & ++ --")
	slangPrefixWords  = setOf("try new no_diff each expand")
	slangTypeQuestion = setOf("sizeof alignof countof")
)

func (p *slangParser) unary() *expr {
	defer p.nest()()
	switch first := p.peek(); {
	case slangPrefixes[first.text], slangPrefixWords[first.text] && p.token(p.at+1).kind == word:
		return p.node(first, operation, p.next().text, p.unary())
	case p.is("(") && p.token(p.after(p.at)).text == "=>":
		p.parameters()
		if p.next(); p.is("{") {
			p.body()
		} else {
			p.assignment()
		}
		return p.node(first, opaque, "")
	case p.startsCast():
		p.next()
		p.modifiers()
		to := p.typ()
		if p.expect(")"); !p.startsOperand(p.at) && !slangPrefixes[p.peek().text] {
			return p.postfix(p.node(first, opaque, ""))
		}
		return p.node(first, call, "", to, p.unary())
	}
	return p.postfix(p.primary())
}

// startsCast tells `(T)x` from `(a) - b`. Where it could be either, both parse.
func (p *slangParser) startsCast() bool {
	if !p.is("(") || !p.opens(p.at) {
		return false
	}
	closer := p.after(p.at) - 1
	operand := closer + 1
	following := p.token(operand).text
	if following == "++" || following == "--" {
		operand++
	}
	sure := p.token(closer-1).text == "*" || p.startsOperand(operand) && following != "is" && following != "as"
	return sure && p.afterType(p.afterModifiers(p.at+1)) == closer
}

func (p *slangParser) startsOperand(i int) bool {
	t := p.token(i)
	return t.kind == word || t.kind == number || t.kind == quoted || slices.Contains([]string{"(", "{", "!", "~"}, t.text)
}

func (p *slangParser) postfix(e *expr) *expr {
	for {
		switch {
		case p.is("("):
			e = p.node(e, call, "", append([]*expr{e}, p.arguments(p.assignment)...)...)
			continue
		case p.accept("["):
			var indexes []*expr
			if p.list("]", func() { indexes = append(indexes, p.assignment()) }); len(indexes) == 1 {
				e = p.node(e, indexed, "", e, indexes[0])
				continue
			}
		case p.accept("."), p.accept("::"), p.accept("->"):
			p.generic(p.name())
		case p.accept("is"), p.accept("as"):
			p.typeName()
		case !p.accept("++") && !p.accept("--"):
			return e
		}
		e = p.node(e, opaque, "")
	}
}

// slangNumeral lets suffixes and swizzles pass, as in `1.5h` and `0.5.xxx`.
var slangNumeral = regexp.MustCompile(`^(?:0[xX][\w.#+-]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][+-]?\d+|#INF)?(?:[a-zA-Z]\w*)?(?:\.[a-zA-Z]\w*)*)$`)

func (p *slangParser) primary() *expr {
	first := p.peek()
	switch {
	case first.kind == number && !slangNumeral.MatchString(first.text):
		panic(refuse(Malformed, first, "%s is not a number", first))
	case first.kind == number:
		return p.node(first, literal, p.next().text)
	case first.kind == quoted:
		for p.peek().kind == quoted {
			p.next()
		}
		return p.node(first, opaque, first.text)
	case slangTypeQuestion[first.text] && p.token(p.at+1).text == "(":
		p.next()
		p.skipBrackets()
	case first.kind == word && !slangKeywords[first.text]:
		return p.generic(p.name())
	case p.accept("::"):
		p.generic(p.name())
	case p.accept("{"):
		p.list("}", func() { p.assignment() })
	case p.accept("("):
		if !p.accept(")") {
			inner := p.expression()
			p.expect(")")
			return p.node(first, operation, "(", inner)
		}
	default:
		panic(p.expected("an expression"))
	}
	return p.node(first, opaque, "")
}

// generic parses the arguments that may follow a name in an expression. What comes after the
// `>` tells `f<a, b>(c)` from `a < b, c > d`.
func (p *slangParser) generic(first token) *expr {
	if p.is("<") && p.opens(p.at) {
		i := p.after(p.at)
		following := p.token(i)
		compares := p.startsOperand(i) && following.text != "(" || slangPrefixes[following.text] && following.text != "*"
		longer := !following.spaced && (following.text == "=" || following.text == ">" && i != p.templateEnd)
		if !compares && !longer {
			return p.node(first, name, first.text, p.template(p.genericArgument)...)
		}
	}
	return p.node(first, name, first.text)
}

// genericArgument parses a type or a constant, and passes over what else the language has there.
func (p *slangParser) genericArgument() (e *expr) {
	first, start, depth := p.peek(), p.at, p.depth
	err := attempt(func() { e = p.binary(loosest) })
	if err != nil && err.Cause == TooLarge {
		panic(err)
	} else if err == nil && (p.is(",") || p.closesTemplate()) {
		return e
	}
	for p.at, p.depth = start, depth; !p.is(",") && p.at < p.templateEnd; {
		p.at = p.after(p.at)
	}
	return p.node(first, opaque, "")
}
