package shader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// preprocessor does Slang's directives and macros. What a macro gives has the place of its use.
type preprocessor struct {
	source     *syntax.Source
	macros     map[string]*macro
	conditions []condition
	fuel       int // how many more tokens macros may give
}

// condition is an `#if` whose `#endif` is still to come.
type condition struct {
	directive token
	live      bool // the current branch is compiled
	done      bool // no later branch can be
}

func preprocess(source *syntax.Source) (out []token) {
	p := preprocessor{source: source, macros: map[string]*macro{}, fuel: maxExpansion}
	for _, name := range []string{"__SLANG__", "__SLANG_COMPILER__", "__HLSL__"} {
		p.macros[name] = &macro{body: []token{{kind: number, text: "1"}}}
	}
	tokens := lex(Slang, source)
	startsDirective := func(t token) bool { return t.firstWord && t.text == "#" }
	for tokens[0].kind != end {
		directive := startsDirective(tokens[0])
		n := 1 + slices.IndexFunc(tokens[1:], func(t token) bool { return t.kind == end || startsDirective(t) || directive && t.firstWord })
		if directive && n > 1 {
			p.directive(tokens[1], tokens[2:n])
		} else if !directive && p.live() {
			out = append(out, p.expand(tokens[:n], 0)...)
		}
		tokens = tokens[n:]
	}
	if n := len(p.conditions); n > 0 {
		panic(refuse(Malformed, p.conditions[n-1].directive, "this has no `#endif`"))
	}
	return append(out, tokens[0])
}

func (p *preprocessor) live() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].live
}

func (p *preprocessor) directive(keyword token, args []token) {
	switch keyword.text {
	case "if", "ifdef", "ifndef":
		live := p.live() && p.holds(keyword, args)
		p.conditions = append(p.conditions, condition{keyword, live, live || !p.live()})
	case "elif", "else", "endif":
		if len(p.conditions) == 0 {
			panic(refuse(Malformed, keyword, "this has no `#if`"))
		} else if keyword.text == "endif" {
			p.conditions = p.conditions[:len(p.conditions)-1]
			return
		}
		c := &p.conditions[len(p.conditions)-1]
		c.live = !c.done && (keyword.text == "else" || p.holds(keyword, args))
		c.done = c.done || c.live
	default:
		if p.live() {
			p.command(keyword, args)
		}
	}
}

func (p *preprocessor) command(keyword token, args []token) {
	switch keyword.text {
	case "define":
		p.macros[macroName(keyword, args)] = newMacro(args[0], args[1:])
	case "undef":
		delete(p.macros, macroName(keyword, args))
	case "include":
		panic(otherFile(keyword))
	case "error":
		panic(refuse(Malformed, keyword, "the shader stops here with an `#error`"))
	case "pragma", "line", "warning", "lang", "language", "version", "extension":
	default:
		panic(refuse(Malformed, keyword, "Slang has no directive %s", keyword))
	}
}

func otherFile(at token) *Error {
	return refuse(Unclear, at, "formc cannot tell what another file binds").hint("a material's shader is one file")
}

func macroName(keyword token, args []token) string {
	if len(args) == 0 || args[0].kind != word {
		panic(refuse(Malformed, keyword, "expected a macro's name after %s", keyword))
	}
	return args[0].text
}

func (p *preprocessor) holds(keyword token, args []token) bool {
	if strings.HasSuffix(keyword.text, "def") {
		macroName(keyword, args)
		return p.defined(args[0]) == (keyword.text == "ifdef")
	}
	tokens := p.expand(p.answerDefined(args), 0)
	for i, t := range tokens {
		if t.kind == word { // and so no macro
			p.defined(t)
			tokens[i].kind, tokens[i].text = number, "0"
		}
	}
	parser := newSlangParser(append(tokens, token{Span: keyword.Span, kind: symbol, text: ";"}, token{}))
	e := parser.conditional()
	parser.expect(";")
	return newReader(Slang, p.source).evaluate(e) != 0
}

// answerDefined replaces each `defined X` and `defined(X)` with 1 or 0.
func (p *preprocessor) answerDefined(tokens []token) (out []token) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.text == "defined" {
			operand := tokens[i+1:]
			if i++; len(operand) >= 3 && operand[0].text == "(" && operand[2].text == ")" {
				operand, i = operand[1:], i+2
			}
			macroName(t, operand)
			t.kind, t.text = number, strconv.FormatInt(truth(p.defined(operand[0])), 10)
		}
		out = append(out, t)
	}
	return out
}

// defined refuses to guess at names that a compiler may define, such as `__TARGET_X__` and `__LINE__`.
func (p *preprocessor) defined(name token) bool {
	if p.macros[name.text] == nil && strings.HasPrefix(name.text, "__") && strings.HasSuffix(name.text, "__") {
		panic(refuse(Unclear, name, "formc cannot tell whether the compiler defines %s", name))
	}
	return p.macros[name.text] != nil
}
