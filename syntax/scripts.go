package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Script is `script Bonuses while Playing { … }`.
type Script struct {
	Span
	Name  Name `parser:"'script' @@"`
	While Expr `parser:"('while' @@)?"`
	Rules []*Rule
}

// Rule is `once on Killed(size) each r in Rock when cond do award(1), split(r)`, where all before
// the `do` is optional, and `if` may stand for `when`. Its expressions were written in CEL.
type Rule struct {
	Span
	Text       string // on one line
	Once       bool
	Triggers   []*Trigger
	Member     Name
	Collection Expr // nil with no `each`
	Condition  Expr // may be nil
	Actions    []Expr
}

// ruleWords numbers the parts of a rule in their order.
var ruleWords = map[string]int{"once": 1, "on": 2, "each": 3, "when": 4, "if": 4, "do": 5}

// trackRule notes how far a rule has come.
func (s *scanner) trackRule(token *lexer.Token) {
	if part := ruleWords[token.Value]; part > s.rulePart && !strings.HasSuffix(s.text[:token.Pos.Offset-s.base], ".") {
		s.rulePart, s.open = part, true
	} else if token.Value == "in" {
		s.open = true
	}
}

// newlineEndsRule lets each part of a rule start a line, and an operator too, as in CEL.
func (s *scanner) newlineEndsRule() bool {
	rest := s.text[s.at:]
	if part := ruleWords[rest[:wordLength(rest)]]; part > 0 {
		return part <= s.rulePart && (!s.open || s.rulePart == ruleWords["do"]) || s.rulePart == 0
	}
	return s.brackets == 0 && !s.open && !needsLeftSide(rest) || startsClause(rest)
}

func (p *parser) script() Node {
	script := head[Script](p)
	if !p.open() {
		return script
	}
	p.scanner.cel = true
	rules, _ := p.braces(p.rule)
	p.scanner.cel = false
	for _, rule := range rules {
		if rule, ok := rule.(*Rule); ok {
			script.Rules = append(script.Rules, rule)
		}
	}
	return script
}

func (p *parser) rule() Node {
	if first := p.peek(); ruleWords[first.Value] == 0 {
		p.fail(expected("a rule", first).withHint("a rule starts with `on`, `when`, `once` or `each`, and ends in `do action(…)`"))
		return nil
	}
	start := p.tokens.RawCursor()
	rule := &Rule{Once: p.accept("once")}
	for more := p.accept("on"); more && !p.failed; more = p.accept(",") {
		rule.Triggers = append(rule.Triggers, head[Trigger](p))
	}
	if !p.failed && p.accept("each") {
		c := climber{PeekingLexer: p.tokens}
		rule.Member = c.name()
		if c.expect("in"); c.err != nil {
			p.fail(c.err)
		}
		rule.Collection = p.celUpTo("do", "when", "if")
	}
	if !p.failed && (p.accept("when") || p.accept("if")) {
		rule.Condition = p.celUpTo("do")
	}
	if token := p.tokens.Peek(); !p.failed && !p.accept("do") {
		p.fail(expected("`do`", token).withHint("a rule is `once on Event each x in Kind when condition do action(…)`, " +
			"and may leave out any part before the `do`"))
	}
	for !p.failed && (rule.Actions == nil || p.tokens.Peek().Value == "," && p.accept(",") && !p.atClauseEnd()) {
		rule.Actions = append(rule.Actions, p.action())
	}
	rule.Text = spell(p.tokens.Range(start, p.tokens.RawCursor()))
	for p.failed && p.skipBlock() { // a map, say, after which the rule goes on
		p.peek()
		p.skipClause()
	}
	return rule
}

// action reads what should be the call of an action.
func (p *parser) action() Expr {
	const hint = "declare `action name(…) { … }` for it, and write `do name(…)`"
	first := p.tokens.Peek()
	tokens := p.tokensUpTo(",")
	isStatement := len(tokens) > 1 && slices.Contains(statementKeywords, first.Value) && tokens[1].Value != "("
	if isStatement || first.Value == "{" || slices.ContainsFunc(tokens, func(t lexer.Token) bool { return isAssignment(t.Value) || t.Value == "++" }) {
		p.fail(&Error{codeScriptAction, spanOf(first), "a script changes the state only by calling an action", hint})
		return nil
	}
	return p.cel(tokens)
}

func (p *parser) celUpTo(ends ...string) Expr { return p.cel(p.tokensUpTo(ends...)) }

// tokensUpTo takes the tokens before one of the ends, or else the rest of the clause. A comma
// counts only outside brackets.
func (p *parser) tokensUpTo(ends ...string) []lexer.Token {
	start, brackets, selects := p.tokens.RawCursor(), 0, false
	for ; !p.atClauseEnd(); p.tokens.Next() {
		value := p.tokens.Peek().Value
		if slices.Contains(ends, value) && !selects && (value != "," || brackets == 0) {
			break
		}
		brackets, selects = brackets+bracketSigns[value], value == "."
	}
	return p.tokens.Range(start, p.tokens.RawCursor())
}

var bracketSigns = map[string]int{"(": 1, "[": 1, ")": -1, "]": -1}

// cel parses the tokens that have just been taken.
func (p *parser) cel(tokens []lexer.Token) Expr {
	if p.failed {
		return nil
	}
	expr, err := parseCEL(tokens, p.tokens.Peek())
	if err != nil {
		p.fail(err)
	}
	return expr
}

// spell joins tokens, with one space for each gap.
func spell(tokens []lexer.Token) string {
	var line strings.Builder
	for i := range tokens {
		if i > 0 && tokens[i].Pos.Offset > spanOf(&tokens[i-1]).End {
			line.WriteByte(' ')
		}
		line.WriteString(strings.ReplaceAll(tokens[i].Value, "\n", " "))
	}
	return line.String()
}

// ParseCondition parses all of a source as one expression in CEL.
func ParseCondition(source *Source) (Expr, *Error) {
	if junk := firstJunk(source.Text); junk >= 0 {
		return nil, errorAt(Span{source.Base + junk, source.Base + junk + 1}, "this is not UTF-8 text")
	}
	var tokens []lexer.Token
	scan := scanner{text: source.Text, base: source.Base, cel: true}
	for scan.skipSpace(); !scan.exhausted() && len(tokens) <= maxCELTokens; scan.skipSpace() {
		start := scan.at
		tokens = append(tokens, scan.token(scan.scan(), start))
	}
	return parseCEL(tokens, &lexer.Token{Type: ending, Pos: lexer.Position{Offset: source.Base + len(source.Text)}})
}
