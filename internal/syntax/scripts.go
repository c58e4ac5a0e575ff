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
	Order      []*Key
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
	members, _ := p.braces(rules, p.rule)
	p.scanner.cel = false
	for _, rule := range members {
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
	for more := p.accept("on"); more && p.damage != lost; more = p.accept(",") {
		rule.Triggers = append(rule.Triggers, head[Trigger](p))
	}
	if p.damage != lost && p.accept("each") {
		p.each(rule)
	}
	if p.damage != lost && (p.accept("when") || p.accept("if")) {
		rule.Condition = p.celUpTo("do")
	}
	if token := p.tokens.Peek(); p.damage != lost && !p.accept("do") {
		p.stumble(expected("`do`", token).withHint("a rule is `once on Event each x in Kind when condition do action(…)`, " +
			"and may leave out any part before the `do`"))
		return p.endRule(rule)
	}
	for p.damage != lost && (rule.Actions == nil || p.tokens.Peek().Value == "," && p.accept(",") && !p.atClauseEnd()) {
		rule.Actions = append(rule.Actions, p.action())
	}
	rule.Text = spell(p.tokens.Range(start, p.tokens.RawCursor()))
	return p.endRule(rule)
}

// endRule passes what an error has left of a rule.
func (p *parser) endRule(rule *Rule) Node {
	if p.damage == flawed && (!p.atClauseEnd() || p.tokens.Peek().Value == "{") {
		p.damage = lost
		p.skipClause()
	}
	for p.damage == lost && p.skipBlock() { // a map, say, after which the rule goes on
		p.peek()
		p.skipClause()
	}
	return rule
}

// each reads `r in Rock order by r.size desc, spawn`.
func (p *parser) each(rule *Rule) {
	c := climber{PeekingLexer: p.tokens}
	rule.Member = c.name()
	if c.expect("in"); c.err != nil {
		p.fail(c.err)
	}
	rule.Collection = p.celUpTo("do", "when", "if", "order")
	if p.damage == lost || !p.accept("order") {
		return
	} else if token := p.tokens.Peek(); !p.accept("by") {
		p.fail(expected("`by`", token))
	}
	for p.damage != lost && (rule.Order == nil || p.accept(",")) {
		key := &Key{Value: p.celUpTo("do", "when", "if", ",", "desc", "asc")}
		if key.Descending = p.damage != lost && p.accept("desc"); p.damage != lost && !key.Descending {
			p.accept("asc")
		}
		rule.Order = append(rule.Order, key)
	}
}

// action reads what should be the call of an action.
func (p *parser) action() Expr {
	const hint = "declare `action name(…) { … }` for it, and write `do name(…)`"
	first := p.tokens.Peek()
	tokens := p.tokensUpTo(",")
	isStatement := len(tokens) > 1 && slices.Contains(statementKeywords, first.Value) && tokens[1].Value != "("
	if isStatement || first.Value == "{" || slices.ContainsFunc(tokens, func(t lexer.Token) bool { return isAssignment(t.Value) || t.Value == "++" }) {
		p.fail(&Error{Code: codeScriptAction, Span: spanOf(first), Message: "a script changes the state only by calling an action", Hint: hint})
		return nil
	}
	return p.cel(tokens)
}

func (p *parser) celUpTo(ends ...string) Expr { return p.cel(p.tokensUpTo(ends...)) }

// tokensUpTo takes the tokens before one of the ends, or else the rest of the clause. A comma
// counts only outside brackets, and a word only after an operand, so it can also be a name.
func (p *parser) tokensUpTo(ends ...string) []lexer.Token {
	start, brackets, afterOperand := p.tokens.RawCursor(), 0, false
	for ; !p.atClauseEnd(); p.tokens.Next() {
		token := p.tokens.Peek()
		if slices.Contains(ends, token.Value) && (token.Value == "," && brackets == 0 || token.Value != "," && (afterOperand || p.startsPart())) {
			break
		}
		brackets, afterOperand = brackets+bracketSign(token.Value), endsOperand(token)
	}
	return p.tokens.Range(start, p.tokens.RawCursor())
}

// startsPart tells the `do` of `when x > do act()`, which lacks an operand, from a name in `when x > do do act()`.
func (p *parser) startsPart() bool {
	defer p.tokens.LoadCheckpoint(p.tokens.MakeCheckpoint())
	p.tokens.Next()
	next := p.tokens.Peek()
	return next.Type == word && !slices.Contains([]string{"do", "when", "order", "desc", "asc"}, next.Value)
}

func bracketSign(value string) int {
	switch value {
	case "(", "[":
		return 1
	case ")", "]":
		return -1
	}
	return 0
}

// cel parses the tokens that have just been taken.
func (p *parser) cel(tokens []lexer.Token) Expr {
	if p.damage == lost {
		return nil
	}
	expr, err := parseCEL(tokens, p.tokens.Peek())
	if err == nil {
		return expr
	}
	if p.stumble(err); len(tokens) == 0 || p.aborted {
		return &Broken{Span: Span{err.Span.Start, err.Span.Start}}
	}
	// cel-go gives no tree of what has an error, and a Form's own expressions are much the same.
	span := Span{tokens[0].Pos.Offset, spanOf(&tokens[len(tokens)-1]).End}
	var own clause
	if own.read(&scanner{text: p.scanner.text[span.Start-p.scanner.base : span.End-p.scanner.base], base: span.Start}) != nil {
		return &Broken{Span: span}
	}
	part, flaw := parseExpr(&own.PeekingLexer)
	if flaw == nil {
		return &Broken{span, part}
	}
	return part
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
