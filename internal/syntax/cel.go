package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	celparser "github.com/google/cel-go/parser"
)

// The limits of one expression in CEL, whose parser is far slower than ours.
const (
	maxCELTokens  = 2000
	maxCELNesting = 50
	maxCELBytes   = 1 << 16
)

var (
	celNumber = regexp.MustCompile(`^\.\d+(?:[eE][+-]?\d+)?`)
	celString = regexp.MustCompile(`^(?s:[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n]*"|'[^'\n]*')|` +
		`[bB]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\[^\n]|[^\\"\n])*"|'(?:\\[^\n]|[^\\'\n])*'))`)
)

// classifyCEL is classify with the numbers and strings that only CEL has.
func classifyCEL(rest string) (kind lexer.TokenType, length int) {
	if len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		return number, len(celNumber.FindString(rest))
	} else if !mayQuote(rest) { // most tokens, so spare them the pattern
		return classify(rest)
	} else if length = len(celString.FindString(rest)); length > 0 {
		return text, length
	} else if rest[0] == '\'' {
		return illegal, lineLength(rest)
	}
	return classify(rest)
}

// mayQuote reports whether a quote comes as early as in `br"text"`.
func mayQuote(rest string) bool {
	for _, c := range []byte(rest[:min(len(rest), 3)]) {
		if c == '"' || c == '\'' {
			return true
		}
	}
	return false
}

// translation turns cel-go's tree into ours. That tree has no parentheses, and for each node just
// the place of one token, so the spans come from our own tokens.
type translation struct {
	tokens  []lexer.Token
	after   *lexer.Token // what follows them
	text    string       // that cel-go reads
	offsets []int        // of each token in the text, in characters
	partner []int        // of each bracket, or -1
	info    *ast.SourceInfo
	err     *Error
}

// piece is an expression, and its first and last tokens.
type piece struct {
	Expr
	first, last int
}

// parseCEL parses tokens as CEL. What comes after them is for messages.
func parseCEL(tokens []lexer.Token, after *lexer.Token) (Expr, *Error) {
	t := &translation{tokens: tokens, after: after}
	if err := t.screen(); err != nil {
		return nil, err
	}
	// With no macros, `xs.exists(x, …)` stays a call, which the checker knows as a query.
	parser, err := celparser.NewParser(celparser.MaxRecursionDepth(maxCELTokens), celparser.ErrorRecoveryLimit(1),
		celparser.EnableIdentEscapeSyntax(false))
	if err != nil {
		return nil, errorAt(t.span(0, 0), "%v", err)
	}
	t.spell()
	tree, problems := parser.Parse(common.NewTextSource(t.text))
	if found := problems.GetErrors(); len(found) > 0 {
		return nil, t.explain(found[0])
	}
	t.info = tree.SourceInfo()
	whole := t.expr(tree.Expr())
	return whole.Expr, t.err
}

// spell writes the text. Names are read from the tokens,
// so a Form's may be of any script, or be among the words that CEL reserves and does not use.
// Of a run such as `!!`, which cel-go would cancel unchecked, it gets only the first.
func (t *translation) spell() {
	var all strings.Builder
	length := 0
	for i, token := range t.tokens {
		value := token.Value
		if token.Type == word && value != "null" {
			value = "x"
		} else if t.repeatsPrefix(i) {
			value = ""
		}
		t.offsets = append(t.offsets, length)
		all.WriteString(value + " ")
		length += utf8.RuneCountInString(value) + 1
	}
	t.text = all.String()
}

// repeatsPrefix reports whether a token is the same prefix operator as the one before it.
func (t *translation) repeatsPrefix(i int) bool {
	op := t.tokens[i].Value
	return (op == "-" || op == "!") && i > 0 && t.tokens[i-1].Value == op && (i == 1 || !endsOperand(&t.tokens[i-2]))
}

// prefixed applies the operators from an index up to their operand.
func (t *translation) prefixed(at int, x piece) piece {
	for i := x.first - 1; i >= at; i-- {
		x = piece{&Unary{t.span(i, x.last), t.tokens[i].Value, x.Expr}, i, x.last}
	}
	return x
}

// tokenAt gives the number of the token at an offset in the text.
func (t *translation) tokenAt(offset int32) int {
	next, _ := slices.BinarySearch(t.offsets, int(offset)+1)
	return max(next-1, 0)
}

func (t *translation) span(first, last int) Span {
	return Span{t.tokens[first].Pos.Offset, spanOf(&t.tokens[last]).End}
}

func (t *translation) name(i int) Name { return nameOf(&t.tokens[i]) }

func (t *translation) refuse(at int, what, hint string) piece {
	if t.err == nil {
		t.err = &Error{Code: codeSyntax, Span: t.span(at, at), Message: "a Form's CEL has no " + what, Hint: hint}
	}
	return piece{t.span(at, at), at, at}
}

// expr translates a node, with the parentheses around it.
func (t *translation) expr(e ast.Expr) piece {
	place, _ := t.info.GetOffsetRange(e.ID())
	p := t.bare(e, t.tokenAt(place.Start))
	for p.first > 0 && t.groups(p.first-1) && t.partner[p.first-1] == p.last+1 {
		p = piece{&Paren{t.span(p.first-1, p.last+1), p.Expr}, p.first - 1, p.last + 1}
	}
	return p
}

// groups reports whether a token opens parentheses that are not a call's.
func (t *translation) groups(i int) bool {
	return t.tokens[i].Value == "(" && (i == 0 || t.tokens[i-1].Type != word)
}

// bare translates a node whose operator, opening bracket or only token is at an index.
func (t *translation) bare(e ast.Expr, at int) piece {
	switch e.Kind() {
	case ast.IdentKind:
		if strings.HasPrefix(e.AsIdent(), ".") {
			return t.refuse(at-1, "names that start with a dot", "for a global that a local hides, write the Form's name before the dot")
		}
		return piece{new(t.name(at)), at, at}
	case ast.LiteralKind:
		return t.literal(e, at)
	case ast.SelectKind:
		of := t.expr(e.AsSelect().Operand())
		return piece{&Selector{t.span(of.first, at+1), of.Expr, t.name(at + 1)}, of.first, at + 1}
	case ast.ListKind:
		return piece{&Array{t.span(at, t.partner[at]), t.arguments(e.AsList().Elements())}, at, t.partner[at]}
	}
	if t.tokens[at].Value == "(" {
		return t.call(e.AsCall(), at)
	}
	return t.operation(e.AsCall(), at)
}

func (t *translation) arguments(values []ast.Expr) (args []Argument) {
	for _, value := range values {
		args = append(args, Argument{Value: t.expr(value).Expr})
	}
	return args
}

func (t *translation) operation(call ast.CallExpr, at int) piece {
	operands := make([]piece, len(call.Args()))
	for i, arg := range call.Args() {
		operands[i] = t.expr(arg)
	}
	x, y := operands[0], operands[len(operands)-1]
	p := piece{first: min(at, x.first), last: y.last}
	switch span := t.span(p.first, p.last); call.FunctionName() {
	case operators.LogicalNot, operators.Negate:
		return t.prefixed(at, x)
	case operators.Conditional:
		p.Expr = &Conditional{span, x.Expr, operands[1].Expr, y.Expr}
	case operators.Index:
		p.last = t.partner[at]
		p.Expr = &Index{t.span(p.first, p.last), x.Expr, t.span(at, at), []Expr{y.Expr}}
	case operators.In: // xs.exists(m, x == m), with a name for m that no Form can have
		member := t.name(at)
		equals := &Binary{span, Name{member.Span, "=="}, x.Expr, new(member)}
		p.Expr = &Call{span, &Selector{span, y.Expr, Name{member.Span, "exists"}}, []Argument{{Value: &member}, {Value: equals}}}
	default:
		p.Expr = &Binary{span, t.name(at), x.Expr, y.Expr}
	}
	return p
}

// call translates a call whose opening parenthesis is at an index.
func (t *translation) call(call ast.CallExpr, at int) piece {
	name, first, last := t.name(at-1), at-1, t.partner[at]
	if !call.IsMemberFunction() {
		if strings.HasPrefix(call.FunctionName(), ".") {
			return t.refuse(at-2, "names that start with a dot", "")
		}
		return piece{&Call{t.span(first, last), &name, t.arguments(call.Args())}, first, last}
	}
	of := t.expr(call.Target())
	span, args := t.span(of.first, last), t.arguments(call.Args())
	method := &Selector{t.span(of.first, at-1), of.Expr, name}
	p := piece{&Call{span, method, args}, of.first, last}
	switch name.Text {
	case "size":
		p.Expr = &Call{span, &name, append([]Argument{{Value: of.Expr}}, args...)}
	case "exists_one", "existsOne":
		method.Name.Text = "count"
		p.Expr = &Binary{span, Name{name.Span, "=="}, p.Expr, &Number{Span: name.Span, Base: 10, Whole: "1"}}
	case "map":
		return t.refuse(at-1, "`map`", "put the expression in the query that follows, as in `xs.sum(x, 2 * x)`")
	case "contains", "startsWith", "endsWith", "matches":
		return t.refuse(at-1, fmt.Sprintf("`%s`", name.Text), "strings can only be compared; for a collection, write `x in xs`")
	}
	return p
}

func (t *translation) literal(e ast.Expr, at int) piece {
	switch value := e.AsLiteral().(type) {
	case types.Bool:
		return piece{new(t.name(at)), at, at}
	case types.Null:
		return piece{&Name{t.span(at, at), "none"}, at, at}
	case types.String:
		return piece{&String{t.span(at, at), string(value)}, at, at}
	case types.Bytes:
		return t.refuse(at, "bytes", "")
	case types.Uint:
		return t.refuse(at, "`uint`", "leave out the `u`: every whole number is an `int`")
	}
	digits := at
	for t.tokens[digits].Value == "-" {
		digits++
	}
	return t.prefixed(at, piece{t.number(digits), digits, digits})
}

// number reads the digits themselves, so that a fixed is rounded once, as anywhere in a Form.
func (t *translation) number(at int) Expr {
	token := t.tokens[at]
	if token.Value[0] == '.' {
		token.Value = "0" + token.Value
	}
	n, err := parseNumber(&token)
	if err != nil {
		return t.refuse(at, "such number", "").Expr
	}
	n.(*Number).Span = t.span(at, at)
	return n
}
