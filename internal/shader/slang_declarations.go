package shader

import (
	"fmt"
	"slices"
	"strings"
)

// slangParser follows the usual shape of Slang, which has no written grammar. Where the language
// is richer than a material needs, it passes over what stands in brackets.
type slangParser struct {
	parser
	nested []*declaration // the variables and functions in namespaces
}

var (
	slangKeywords  = setOf("if else for while do switch case return break continue discard struct")
	slangModifiers = setOf(`static const uniform extern export public private internal inline groupshared shared volatile
		in out inout ref precise constexpr override dyn some no_diff row_major column_major snorm unorm
		nointerpolation noperspective linear centroid sample flat smooth pervertex globallycoherent coherent restrict
		readonly writeonly highp mediump lowp point line triangle lineadj triangleadj vertices indices primitives payload
		dynamic_uniform param require instance prefix postfix each expand layout __exported __ref __constref __extern_cpp`)
	slangIntroducers = setOf(`struct class interface enum extension namespace cbuffer tbuffer typedef typealias associatedtype
		import module implementing using func let var property type_param syntax attribute_syntax semantic`)
)

func newSlangParser(tokens []token) *slangParser {
	p := &slangParser{}
	p.operand = p.unary
	p.start(tokens)
	return p
}

func (p *slangParser) file() (declarations []*declaration) {
	for p.peek().kind != end {
		declarations = append(declarations, p.declaration()...)
	}
	return declarations
}

func (p *slangParser) name() token {
	if t := p.peek(); t.kind != word || slangKeywords[t.text] {
		panic(p.expected("a name"))
	}
	return p.next()
}

// startsDeclaration tells a declaration from an expression at the start of a statement.
func (p *slangParser) startsDeclaration() bool {
	if p.is("try") || p.is("new") || p.is("expand") || p.is("each") {
		return false
	}
	i := p.afterModifiers(p.at)
	if keyword := p.token(i).text; keyword == "struct" || keyword == "enum" {
		return true
	}
	named := p.token(p.afterType(i))
	return p.afterType(i) > i && named.kind == word && !slangKeywords[named.text] && named.text != "is" && named.text != "as"
}

// declaration parses one declaration, and gives the names in it.
func (p *slangParser) declaration() []*declaration {
	defer p.nest()()
	d := p.prefix()
	keyword := p.peek()
	if p.accept(";") {
		return nil
	} else if keyword.kind != word && keyword.text != "::" {
		panic(p.expected("a declaration"))
	} else if !slangIntroducers[keyword.text] && !strings.HasPrefix(keyword.text, "__") {
		d.typ = p.typ()
		return p.declarators(d)
	}
	switch p.next(); keyword.text {
	case "struct", "class", "interface", "enum", "extension", "cbuffer", "tbuffer":
		return p.aggregate(keyword.text, d)
	case "namespace":
		p.typeName()
		p.braces(func() { p.nested = append(p.nested, p.declaration()...) })
		return nil
	case "import", "implementing", "__import", "__include":
		panic(otherFile(keyword))
	case "module", "using":
		if p.accept("namespace"); p.peek().kind == quoted {
			p.next()
		} else if !p.is(";") {
			p.typeName()
		}
		p.expect(";")
		return nil
	case "typealias":
		return []*declaration{p.typeAlias()}
	case "typedef":
		return p.typedef()
	case "let", "var":
		if keyword.text == "let" {
			d.qualifiers = append(d.qualifiers, "const")
		}
		return p.declarators(d)
	case "func":
		d.name = p.functionName()
		return p.function(d)
	case "__init":
		d.name = keyword
		return p.function(d)
	default:
		return []*declaration{p.foreign(keyword)}
	}
}

// typeAlias parses `A<T> = B;`. Only one with no parameters can be followed.
func (p *slangParser) typeAlias() *declaration {
	d := &declaration{role: other, name: p.name()}
	if p.accept("=") && p.modifiers() == nil {
		d.role, d.typ = alias, p.typ()
	}
	if d.role == other || p.is("(") {
		d.role = other
		p.skipUntil(";")
	}
	p.expect(";")
	return d
}

// foreign passes over what follows a keyword such as `property`.
func (p *slangParser) foreign(keyword token) *declaration {
	if p.skipUntil(";", "{"); !p.accept(";") {
		p.skipBrackets()
	}
	return &declaration{role: foreign, name: keyword}
}

// skipUntil passes over tokens and brackets, but not out of the brackets that it is in.
func (p *slangParser) skipUntil(stops ...string) {
	for t := p.peek(); !slices.Contains(stops, t.text); t = p.peek() {
		switch {
		case closers[t.text] != "":
			p.skipBrackets()
		case t.kind == end || t.kind == stray || t.text == ")" || t.text == "]" || t.text == "}":
			panic(p.expected("`" + stops[0] + "`"))
		default:
			p.next()
		}
	}
}

// typedef parses `T a, b[2];` or `struct { … } a;`.
func (p *slangParser) typedef() []*declaration {
	declarations := p.declaration()
	for _, named := range declarations {
		switch {
		case named.role != variable:
		case named.typ == nil || slices.ContainsFunc(named.qualifiers, changesMeaning): // as in `unorm float`
			named.role = other
		default:
			named.role = alias
		}
	}
	return declarations
}

// aggregate parses `S<T> : Base { … } a, b;`, after a keyword such as `struct` or `cbuffer`.
func (p *slangParser) aggregate(keyword string, prefix declaration) []*declaration {
	d := prefix
	d.role = map[string]role{"struct": structure, "interface": contract, "cbuffer": block, "tbuffer": foreign}[keyword]
	if d.role == variable {
		d.role = other
	}
	if keyword == "enum" {
		p.accept("class")
	}
	d.attributes = append(slices.Clip(d.attributes), p.attributes()...)
	if keyword == "extension" {
		p.skipUntil("{")
	} else if d.name = p.last(); p.is("{") || p.is(":") {
		d.name.text = fmt.Sprintf("%s %d", keyword, p.at) // a name that nothing else can have
	} else {
		d.name = p.name()
	}
	if p.is("<") {
		d.role = other
		p.genericParameters()
	}
	if d.role == block || d.role == foreign {
		d.semantics = p.semantics()
	} else if p.accept(":") {
		for d.bases = append(d.bases, p.typ()); p.accept(","); {
			d.bases = append(d.bases, p.typ())
		}
	}
	if p.is("where") || p.is("=") {
		d.role = other
		p.skipUntil("{", ";")
	}
	switch {
	case p.accept(";"): // declared ahead, or defined at link time
		return nil
	case keyword == "enum":
		p.enumerators()
	default:
		p.braces(func() { d.members = append(d.members, p.declaration()...) })
	}
	if keyword == "extension" {
		return nil
	} else if d.role == block && p.peek().kind == word && p.token(p.at+1).text == ";" {
		panic(refuse(Unclear, p.peek(), "this `cbuffer` has two names").hint("write a `ConstantBuffer<T>`"))
	} else if t := p.peek(); d.role == block || t.kind != word || t.firstWord || p.startsDeclaration() {
		return []*declaration{&d}
	}
	prefix.typ = &expr{Span: d.name.Span, form: name, text: d.name.text}
	return append(p.declarators(prefix), &d)
}

// enumerators parses `{ a, b = 2 }`.
func (p *slangParser) enumerators() {
	p.expect("{")
	p.list("}", func() {
		p.attributes()
		if p.name(); p.accept("=") {
			p.conditional()
		}
	})
}

// genericParameters passes over `<T : I, let N : int = 2>`.
func (p *slangParser) genericParameters() {
	for depth := 0; ; {
		switch p.skipUntil(">", "<", ";", "{"); {
		case p.accept("<"):
			depth++
		case depth == 1:
			p.expect(">")
			return
		default:
			p.expect(">")
			depth--
		}
	}
}

// declarators parses a function, or `a, b[2] : S = c;`, after the type that they share.
func (p *slangParser) declarators(shared declaration) (all []*declaration) {
	for {
		d := shared
		for d.typ != nil && p.accept("*") {
			d.typ = p.node(d.typ, opaque, "")
		}
		if d.name = p.functionName(); all == nil && (p.is("(") || p.is("<")) {
			return p.function(d)
		}
		p.variable(&d)
		p.few(len(all), "names")
		if all = append(all, &d); !p.accept(",") {
			break
		}
	}
	p.expect(";")
	return all
}

// variable parses what follows a variable's name. If it has no type yet, one may follow a colon.
func (p *slangParser) variable(d *declaration) {
	if d.typ != nil {
		d.typ = p.dimensions(d.typ)
	} else if p.accept(":") {
		d.qualifiers = append(slices.Clip(d.qualifiers), p.modifiers()...)
		d.typ = p.typ()
	}
	if d.semantics = p.semantics(); p.is("<") { // annotations
		p.skipUntil(">")
		p.next()
	}
	if p.accept("=") {
		d.value = p.assignment()
	}
}

// functionName parses `f` or `operator+`.
func (p *slangParser) functionName() token {
	name := p.name()
	if name.text == "operator" {
		if p.is("(") {
			p.skipBrackets()
		}
		p.skipUntil("(", ";")
	}
	return name
}

// function parses `<T>(a, b) -> R : S where T : I { … }`.
func (p *slangParser) function(d declaration) []*declaration {
	if d.role = function; p.is("<") {
		p.genericParameters()
	}
	d.members = p.parameters()
	if p.accept("throws") {
		p.typ()
	}
	if p.accept("->") {
		p.modifiers()
		d.typ = p.typ()
	}
	if d.semantics = p.semantics(); p.is("where") || p.is("throws") {
		p.skipUntil("{", ";")
	}
	if p.is("{") {
		p.body()
	} else if !p.accept(";") {
		panic(p.expected("`{`"))
	}
	return []*declaration{&d}
}

// parameters parses `(in T a : S, b : U = c)`.
func (p *slangParser) parameters() (all []*declaration) {
	p.expect("(")
	p.list(")", func() {
		d := p.prefix()
		if p.token(p.at+1).text != ":" {
			d.typ = p.typ()
		}
		if d.name = p.last(); !p.is(",") && !p.is(")") {
			d.name = p.name()
		}
		p.variable(&d)
		all = append(all, &d)
	})
	return all
}
