package shader

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
)

// maxExpansion is how many tokens a file's macros may take and give in all.
const maxExpansion = 1 << 18

type macro struct {
	params    map[string]int // nil unless it takes arguments
	variadic  bool           // the last parameter takes all that are left
	body      []token
	expanding bool // and so not to be expanded again
}

// newMacro reads what follows the name in a `#define`.
func newMacro(name token, rest []token) *macro {
	if len(rest) == 0 || rest[0].text != "(" || rest[0].spaced {
		return &macro{body: rest}
	}
	m := &macro{params: map[string]int{}}
	for i, t := range rest[1:] {
		switch {
		case t.text == ")":
			m.body = rest[i+2:]
			return m
		case t.kind == word:
			m.params[t.text] = len(m.params)
		case t.text == "...":
			if m.variadic = true; rest[i].kind != word {
				m.params["__VA_ARGS__"] = len(m.params)
			}
		case t.text != ",":
			panic(refuse(Malformed, t, "expected a parameter, found %s", t))
		}
	}
	panic(refuse(Malformed, name, "the parameters of %s are never closed", name))
}

// pending is a stack of tokens that are still to be scanned. Under each macro's tokens lies a
// mark, at which it stops being expanded.
type pending []pendingToken

type pendingToken struct {
	token
	mark *macro
}

func (s *pending) push(tokens []token) {
	for _, t := range slices.Backward(tokens) {
		*s = append(*s, pendingToken{token: t})
	}
}

// peek gives the next token, or an end.
func (s *pending) peek() token {
	for ; len(*s) > 0; *s = (*s)[:len(*s)-1] {
		top := (*s)[len(*s)-1]
		if top.mark == nil {
			return top.token
		}
		top.mark.expanding = false
	}
	return token{}
}

func (s *pending) pop() token {
	t := s.peek()
	*s = (*s)[:max(len(*s)-1, 0)]
	return t
}

func (p *preprocessor) expand(tokens []token, depth int) (out []token) {
	if !slices.ContainsFunc(tokens, func(t token) bool { return p.macros[t.text] != nil }) {
		return slices.Clip(tokens)
	}
	var rest pending
	for rest.push(tokens); rest.peek().kind != end; {
		use := rest.pop()
		m := p.macros[use.text]
		if m == nil || m.expanding || m.params != nil && rest.peek().text != "(" {
			out = append(out, use)
			continue
		}
		var args [][]token
		if m.params != nil {
			args = p.macroArguments(m, &use, &rest)
		}
		if depth > maxDepth {
			panic(refuse(TooLarge, use, "macros are nested more than %d deep", maxDepth))
		}
		body := p.substitute(m, use, args, depth)
		m.expanding, rest = true, append(rest, pendingToken{mark: m})
		rest.push(body)
	}
	return out
}

func (p *preprocessor) spend(tokens int, use token) {
	if p.fuel -= tokens; p.fuel < 0 {
		panic(refuse(TooLarge, use, "the shader's macros make more than %d tokens", maxExpansion))
	}
}

// macroArguments takes `(a, b)` from the rest.
func (p *preprocessor) macroArguments(m *macro, use *token, rest *pending) [][]token {
	args, depth := [][]token{nil}, 0
	for rest.pop(); depth > 0 || rest.peek().text != ")"; {
		t := rest.pop()
		p.spend(1, *use)
		switch {
		case t.kind == end:
			panic(refuse(Malformed, use, "the arguments of %s are never closed", use))
		case t.text == "," && depth == 0 && (!m.variadic || len(args) < len(m.params)):
			args = append(args, nil)
			continue
		case t.text == "(":
			depth++
		case t.text == ")":
			depth--
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	use.End = max(use.End, rest.pop().End)
	if m.variadic && len(args) == len(m.params)-1 {
		return append(args, nil)
	} else if len(args) != len(m.params) && (len(args) > 1 || args[0] != nil || len(m.params) > 0) {
		panic(refuse(Malformed, use, "the macro %s has %d parameters, and is given %d", use, len(m.params), len(args)))
	}
	return args
}

// substitute gives a macro's body with its arguments in place, and `#` and `##` done.
func (p *preprocessor) substitute(m *macro, use token, args [][]token, depth int) (out []token) {
	text := func(i int) string {
		if i < 0 || i >= len(m.body) {
			return ""
		}
		return m.body[i].text
	}
	p.spend(len(m.body), use)
	joinable := false // whether the left side of a "##" is not empty
	for i, t := range m.body {
		if _, quotes := m.params[text(i+1)]; t.text == "##" || t.text == "#" && quotes {
			continue
		}
		part := []token{t}
		switch n, isParam := m.params[t.text]; {
		case isParam && text(i-1) == "#":
			part = []token{{kind: quoted, text: `"…"`}}
		case isParam && (text(i-1) == "##" || text(i+1) == "##"):
			part = args[n]
		case isParam:
			part = p.expand(args[n], depth+1)
		}
		p.spend(len(part), use)
		joins := text(i-1) == "##" && joinable
		if joinable = joins || len(part) > 0; joins && len(part) > 0 {
			out, part = p.paste(out, part[0], use), part[1:]
		}
		out = append(out, part...)
	}
	for i := range out {
		out[i].Span, out[i].firstWord = use.Span, i == 0 && use.firstWord
	}
	return out
}

// paste joins the last token to another.
func (p *preprocessor) paste(tokens []token, right, use token) []token {
	last := len(tokens) - 1
	text := tokens[last].text + right.text
	p.spend(len(text), use)
	var joined []token
	if attempt(func() { joined = lex(Slang, syntax.NewSource("", []byte(text), 0)) }) != nil || len(joined) == 1 {
		panic(refuse(Malformed, use, "`##` makes %q, which is no token", abridge(text)))
	}
	return append(tokens[:last], joined[:len(joined)-1]...)
}
