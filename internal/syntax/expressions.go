package syntax

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// climber parses expressions and types by precedence climbing. After an error it consumes
// nothing more and unwinds, so its methods need not check for one. The tree then ends in a [Broken]
// or in a [Selector] with no name.
type climber struct {
	*lexer.PeekingLexer
	err   error
	depth int // of nesting
	links int // operators on the way to here: a bound on the height of the tree
}

func parseExpr(tokens *lexer.PeekingLexer) (Expr, error) {
	c := climber{PeekingLexer: tokens}
	expr := c.expr()
	return expr, c.err
}

func parseType(tokens *lexer.PeekingLexer) (Type, error) {
	c := climber{PeekingLexer: tokens}
	typ := c.typ()
	return typ, c.err
}

// fail keeps the first error, and returns a node to unwind with.
func (c *climber) fail(err error) Node {
	if c.err == nil {
		c.err = err
	}
	return c.missing()
}

// missing stands for what should come after the last token that was read.
func (c *climber) missing() *Broken {
	at := c.Peek().Pos.Offset
	if read := c.Range(0, c.RawCursor()); len(read) > 0 {
		at = spanOf(&read[len(read)-1]).End
	}
	return &Broken{Span: Span{at, at}}
}

func (c *climber) at(symbol string) bool { return c.err == nil && c.Peek().Value == symbol }

func (c *climber) accept(symbol string) bool {
	found := c.at(symbol)
	if found {
		c.Next()
	}
	return found
}

func (c *climber) expect(symbol string) Span {
	span := spanOf(c.Peek())
	if !c.accept(symbol) {
		return c.fail(expected(quote(symbol), c.Peek())).Extent()
	}
	return span
}

// last takes the last part within a bracket, and breaks it if none of the symbols follows.
func (c *climber) last(part Node, followers ...string) Node {
	if c.err == nil && !slices.Contains(followers, c.Peek().Value) {
		return &Broken{part.Extent(), part}
	}
	return part
}

func (c *climber) name() (name Name) {
	if err := name.Parse(c.PeekingLexer); err != nil {
		name.Span = c.fail(err).Extent()
	}
	return name
}

// second returns the token after the next.
func second(tokens *lexer.PeekingLexer) *lexer.Token {
	ahead := *tokens
	ahead.Next()
	return ahead.Peek()
}

// nested parses something one level further in.
func (c *climber) nested(parse func(*climber) Node) Node {
	if c.depth++; c.depth > MaxNesting {
		return c.fail(tooDeep(spanOf(c.Peek())))
	}
	node := parse(c)
	c.depth--
	return node
}

func (c *climber) link() {
	if c.links++; c.links > maxChain {
		c.fail(tooLong(spanOf(c.Peek())))
	}
}

// expr parses `a..<b`, `a..=b` or anything tighter.
func (c *climber) expr() Node {
	low := c.conditional()
	if !c.at("..<") && !c.at("..=") {
		return low
	}
	inclusive := c.Next().Value == "..="
	high := c.conditional()
	return &Range{low.Extent().Through(high), low, high, inclusive}
}

// conditional parses `c ? a : b` or anything tighter.
func (c *climber) conditional() Node {
	condition := c.binary(1)
	if !c.accept("?") {
		return condition
	}
	c.link()
	then := c.nested((*climber).conditional)
	c.expect(":")
	otherwise := c.conditional()
	return &Conditional{condition.Extent().Through(otherwise), condition, then, otherwise}
}

func precedence(operator string) int {
	switch operator {
	case "*", "/", "%", "<<", ">>", "&":
		return 5
	case "+", "-", "|", "^":
		return 4
	case "==", "!=", "<", "<=", ">", ">=":
		return 3
	case "&&":
		return 2
	case "||":
		return 1
	}
	return 0
}

// binary parses operators of at least the given precedence.
func (c *climber) binary(weakest int) Node {
	left := c.unary()
	for c.err == nil && precedence(c.Peek().Value) >= weakest {
		c.link()
		operator := nameOf(c.Next())
		right := c.binary(precedence(operator.Text) + 1)
		left = &Binary{left.Extent().Through(right), operator, left, right}
	}
	return left
}

func isPrefix(operator string) bool {
	return operator == "-" || operator == "+" || operator == "!" || operator == "~"
}

func (c *climber) unary() Node {
	if c.err != nil || !isPrefix(c.Peek().Value) {
		return c.postfix()
	}
	operator := c.Next()
	operand := c.nested((*climber).unary)
	return &Unary{spanOf(operator).Through(operand), operator.Value, operand}
}

// postfix parses an operand and the `.name`, `[index]` and `(arguments)` after it.
func (c *climber) postfix() Node {
	value := c.operand()
	for steps := 1; c.at(".") || c.at("[") || c.at("("); steps++ {
		if steps > MaxNesting {
			return c.fail(tooDeep(spanOf(c.Peek())))
		}
		switch opener := c.Next(); opener.Value {
		case ".":
			name := c.name()
			value = &Selector{value.Extent().Through(name), value, name}
		case "[":
			indexes, end := c.indexes()
			value = &Index{value.Extent().Through(end), value, spanOf(opener), indexes}
		default:
			args, end := c.arguments(")")
			value = &Call{value.Extent().Through(end), value, args}
		}
	}
	return value
}

func (c *climber) operand() Node {
	switch token := c.Peek(); {
	case c.err != nil:
		return c.missing()
	case token.Value == "spawn" && kindFollows(*c.PeekingLexer):
		return c.spawn()
	case token.Type == word || token.Value == "true" || token.Value == "false" || token.Value == "none" || token.Value == "self":
		name := nameOf(c.Next())
		return &name
	case token.Type == number:
		return c.literal(parseNumber(c.Next()))
	case token.Type == color:
		return c.literal(parseColor(c.Next()))
	case token.Type == text:
		var literal String
		return c.literal(&literal, literal.Parse(c.PeekingLexer))
	case c.accept("("):
		value := c.last(c.nested((*climber).expr), ")")
		return &Paren{spanOf(token).Through(c.expect(")")), value}
	case c.accept("["):
		elements, end := c.arguments("]")
		return &Array{spanOf(token).Through(end), elements}
	case token.Value == "if":
		return c.fail(expected("a value", token).withHint("to choose between values, write `condition ? a : b`"))
	case token.Value == "." && second(c.PeekingLexer).Type == number:
		return c.fail(expected("a value", token).withHint("a number starts with a digit, as in `0.5`"))
	default:
		return c.fail(expected("a value", token))
	}
}

// kindFollows tells a kind's name from the words that can follow a variable called `spawn`.
func kindFollows(ahead lexer.PeekingLexer) bool {
	ahead.Next()
	next, after := ahead.Next(), ahead.Peek()
	isCalled := after.Value == "(" && after.Pos.Offset == spanOf(next).End
	return next.Type == word && (isCalled || next.Value != "desc" && next.Value != "asc" && next.Value != "limit" && next.Value != "order")
}

func (c *climber) literal(value Expr, err error) Node {
	if err != nil {
		return c.fail(err)
	}
	return value
}

// spawn parses `spawn Rock` or `spawn Rock(arguments)`.
func (c *climber) spawn() Node {
	keyword, kind := spanOf(c.Next()), c.name()
	if !c.accept("(") {
		return &Spawn{keyword.Through(kind), kind, nil}
	}
	args, end := c.arguments(")")
	return &Spawn{keyword.Through(end), kind, args}
}

// arguments parses `a, name: b,` and the closing bracket, whose span it returns.
func (c *climber) arguments(closer string) (args []Argument, end Span) {
	outer, tallest := c.links, c.links
	for c.err == nil && !c.at(closer) {
		var arg Argument
		if c.Peek().Type == word && second(c.PeekingLexer).Value == ":" {
			arg.Label = new(c.name())
			c.Next()
		}
		c.links = outer
		arg.Value = c.last(c.nested((*climber).expr), ",", closer)
		args, tallest = append(args, arg), max(tallest, c.links)
		if !c.accept(",") && !c.at(closer) && c.err == nil {
			c.fail(expected("`,` or "+quote(closer), c.Peek()))
		}
	}
	c.links = tallest
	return args, c.expect(closer)
}

// indexes parses `i]` or `x, y]`.
func (c *climber) indexes() (indexes []Expr, end Span) {
	indexes = append(indexes, c.last(c.nested((*climber).expr), ",", "]"))
	for c.accept(",") && !c.at("]") {
		indexes = append(indexes, c.last(c.nested((*climber).expr), ",", "]"))
	}
	return indexes, c.expect("]")
}

// typ parses `[4]T`, `[20, 15]T`, `list[8]T`, `ref Rock`, `int(0..=9)` or a name.
func (c *climber) typ() Node {
	switch token := c.Peek(); {
	case c.err != nil:
		return c.missing()
	case c.accept("["):
		if c.at("]") {
			return c.fail(errorAt(spanOf(token), "an array needs a size").
				withHint("write `[4]int` for just four, or `list[4]int` for up to four"))
		}
		sizes, _ := c.indexes()
		element := c.nested((*climber).typ)
		return &ArrayType{spanOf(token).Through(element), sizes, element}
	case token.Value == "list" && second(c.PeekingLexer).Value == "[":
		c.Next()
		c.Next()
		capacity := c.nested((*climber).expr)
		c.expect("]")
		element := c.nested((*climber).typ)
		return &ListType{spanOf(token).Through(element), capacity, element}
	case token.Value == "ref" && second(c.PeekingLexer).Type == word:
		c.Next()
		target := c.name()
		return &RefType{spanOf(token).Through(target), target}
	case token.Type != word:
		return c.fail(expected("a type", token))
	}
	name := c.name()
	if !c.accept("(") {
		return &NamedType{name.Span, name, nil}
	}
	bounds := c.last(c.nested((*climber).expr), ")")
	return &NamedType{name.Through(c.expect(")")), name, bounds}
}
