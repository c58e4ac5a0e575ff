package checker

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// The limits of text with holes.
const (
	maxHoles    = 256 // counting those of the texts in its holes
	maxWidth    = 32
	maxDecimals = 5 // which tell any two fixeds apart
)

// template cuts a string of a view at its holes, and gives nil after an error.
func (c *checker) template(literal *syntax.String) *syntax.Template {
	template, err := c.sources[c.fileOf(literal.Start)].Template(literal)
	if err == nil {
		return template
	}
	if found := len(c.found); template != nil {
		for _, hole := range template.Holes {
			c.expr(hole.Value, nil) // only for an editor, which wants to know its names
		}
		c.found = c.found[:found]
	}
	c.syntaxError(err)
	return nil
}

// hasHoles reports whether an expression of a view is, or may choose, text with holes.
func (c *checker) hasHoles(node syntax.Expr) bool {
	switch node := unparen(node).(type) {
	case *syntax.String:
		return c.sources[c.fileOf(node.Start)].HasHoles(node)
	case *syntax.Name:
		b := c.scope.lookup(node.Text)
		return b != nil && b.text != nil
	case *syntax.Conditional:
		return c.hasHoles(node.Then) || c.hasHoles(node.Else)
	}
	return false
}

// stringLiteral checks a string where there can be no holes. Outside views a brace is a brace.
func (c *checker) stringLiteral(literal *syntax.String) ir.Expr {
	if c.scope.view == nil || !c.hasHoles(literal) {
		c.warnOfHoles(literal)
		return c.stringConstant(literal.Value, literal)
	} else if c.template(literal) == nil {
		return invalid
	}
	return c.misplacedText(literal)
}

// warnOfHoles warns of a string in the rules that seems meant to show a value.
func (c *checker) warnOfHoles(literal *syntax.String) {
	if !strings.Contains(literal.Value, "{") {
		return
	}
	if template, err := c.sources[c.fileOf(literal.Start)].Template(literal); err == nil && template.Holes != nil {
		if name, ok := template.Holes[0].Value.(*syntax.Name); ok && (c.isHidden(name.Text) || c.values[name.Text] != nil) {
			c.warnAt(name, badType, "outside a view or a `trace`, `{%s}` is only text", name.Text).
				hint("put the text together in the view or in a prefab; for a brace itself, write `\\{`")
		}
	}
}

func (c *checker) misplacedText(at syntax.Node) ir.Expr {
	c.errorAt(at, badType, "text with holes can only be shown, and this needs a constant `string`").
		hint("it can be a key, a field's value, a prefab's argument or a `let`, also as an arm of `c ? a : b`; for a brace itself, write `\\{`")
	return invalid
}

// phrase is value for a place that also takes text with holes.
func (c *checker) phrase(node syntax.Expr, want *ir.Type) operand {
	if !c.hasHoles(node) {
		return c.value(node, want)
	}
	text, holes := c.composedText(node, 0), 0
	ir.Inspect(text, func(part any) bool {
		if text, ok := part.(*ir.Text); ok {
			holes += len(text.Parts)
		}
		return holes <= maxHoles
	})
	if holes > maxHoles {
		c.errorAt(node, overLimit, "this text has more than %d parts", maxHoles).hint("split it among several nodes")
		text = invalid
	}
	if text == invalid {
		c.scope.broken = true
	}
	return operand{text, node}
}

// composedText checks a string that may have holes, as the last arm of so many conditionals.
func (c *checker) composedText(node syntax.Expr, arms int) ir.Expr {
	switch written := unparen(node).(type) {
	case *syntax.String:
		return c.filledIn(written)
	case *syntax.Name:
		if b := c.scope.lookup(written.Text); b != nil && b.text != nil {
			c.names.local(*written, b)
			c.used[c.pos(b.name)] = true
			return b.text
		}
	case *syntax.Conditional:
		if arms == maxHoles {
			c.errorAt(node, overLimit, "this chooses among more than %d texts", maxHoles).hint("use `match`")
			return invalid
		}
		choice := &ir.Choice{Node: c.node(ir.StringType, written), Cond: c.as(written.Condition, ir.BoolType)}
		c.unless(isAlways(choice.Cond, false), func() { choice.Then = c.composedText(written.Then, arms+1) })
		c.unless(isAlways(choice.Cond, true), func() { choice.Else = c.composedText(written.Else, arms+1) })
		if choice.Cond == invalid || choice.Then == invalid || choice.Else == invalid {
			return invalid
		}
		return choice
	}
	return c.as(node, ir.StringType)
}

func (c *checker) filledIn(literal *syntax.String) ir.Expr {
	if !c.hasHoles(literal) {
		return c.stringConstant(literal.Value, literal)
	}
	template := c.template(literal)
	if template == nil {
		return invalid
	}
	text, valid := &ir.Text{Node: c.node(ir.StringType, literal)}, true
	for i, hole := range template.Holes {
		part, ok := c.hole(hole)
		part.Literal, valid = template.Texts[i], valid && ok
		text.Parts = append(text.Parts, part)
	}
	if last := template.Texts[len(template.Holes)]; last != "" {
		text.Parts = append(text.Parts, ir.TextPart{Literal: last})
	}
	if !valid {
		return invalid
	}
	return text
}

var numberFormat = regexp.MustCompile(`^(0)?([1-9]\d{0,8})?(?:\.(\d{1,9}))?$`)

func (c *checker) hole(hole syntax.Hole) (part ir.TextPart, ok bool) {
	value := c.shown(c.phrase(hole.Value, nil))
	t := value.typ()
	switch part.Value = value.expr; {
	case !value.valid():
		return part, false
	case !t.IsScalar() && t.Class != ir.Vector:
		c.errorAt(hole.Value, badType, "%s cannot be shown as text", article(t)).hint("show its parts, each in a hole of its own")
		return part, false
	case hole.Format == nil:
		return part, true
	case !isArithmetic(t):
		c.errorAt(hole.Format, badType, "a format is for a number or a vector, not %s", article(t))
		return part, false
	}
	format := numberFormat.FindStringSubmatch(hole.Format.Text)
	if format == nil || format[2] == "" && (format[1] != "" || format[3] == "") {
		c.errorAt(hole.Format, badSyntax, "`%.20s` is not a number format", hole.Format.Text).
			hint("write `{x:.2}` for two decimals, `{n:5}` for at least five characters, `{n:03}` to fill with zeros, or `{x:06.2}`")
		return part, false
	}
	part.Zeros, part.Exact = format[1] != "", format[3] != ""
	part.Width, _ = strconv.Atoi(format[2]) // 0 if it is left out
	part.Decimals, _ = strconv.Atoi(format[3])
	if part.Width > maxWidth || part.Decimals > maxDecimals {
		c.errorAt(hole.Format, overLimit, "a format has a width of at most %d, and at most %d decimals", maxWidth, maxDecimals)
		return part, false
	}
	if part.Exact {
		part.Value = c.convert(value, asFixed(t), hole.Value)
	}
	return part, part.Value != invalid
}

// letText checks `let label = "hp {hp}"`.
func (c *checker) letText(decl *syntax.Variable) ir.Block {
	t := ir.StringType
	if decl.Type != nil {
		t = c.typ(decl.Type)
	}
	return c.bindValue(decl.Name, t, "let", c.convert(c.phrase(decl.Value, t), t, decl.Name))
}

// bindValue gives a name to a value of type t. No local can hold text with holes, so the values
// in its holes get locals, and the name stands for the same text around those.
func (c *checker) bindValue(name syntax.Name, t *ir.Type, role string, value ir.Expr) (stmts ir.Block) {
	if value == invalid {
		t = invalidType
	}
	if !isComposed(value) {
		return ir.Block{&ir.Declare{Local: c.newLocal(name, t, role), Init: value}}
	}
	c.bind(binding{name: name, role: role, text: c.captured(value, nil, name.Text, &stmts)})
	return stmts
}

func isComposed(e ir.Expr) bool {
	choice, isChoice := e.(*ir.Choice)
	_, isText := e.(*ir.Text)
	return isText || isChoice && (isComposed(choice.Then) || isComposed(choice.Else))
}

// captured gives what keeps the present value of e, and adds the declarations that it needs to
// stmts. Unless the condition, which may be nil, holds, e is not evaluated and means nothing.
func (c *checker) captured(e, condition ir.Expr, name string, stmts *ir.Block) ir.Expr {
	switch e := e.(type) {
	case nil, *ir.Const, *ir.VarRef: // a view cannot change the state
		return e
	case *ir.LocalRef:
		if !e.Local.Mutable {
			return e
		}
	case *ir.Text:
		text := &ir.Text{Node: e.Node}
		for _, part := range e.Parts {
			part.Value = c.captured(part.Value, condition, name, stmts)
			text.Parts = append(text.Parts, part)
		}
		return text
	case *ir.Choice:
		if isComposed(e) {
			truth := ir.Node{T: ir.BoolType, At: e.At}
			then := c.captured(e.Cond, condition, name, stmts)
			otherwise := ir.Expr(&ir.Unary{Node: truth, Op: ir.Not, X: then})
			return &ir.Choice{Node: e.Node, Cond: then,
				Then: c.captured(e.Then, both(condition, then), name, stmts),
				Else: c.captured(e.Else, both(condition, otherwise), name, stmts),
			}
		}
	}
	if condition != nil {
		node := ir.Node{T: plain(e.Type()), At: e.Position()}
		e = &ir.Choice{Node: node, Cond: condition, Then: e, Else: &ir.Const{Node: node, Value: node.T.Initial(nil)}}
	}
	local, declaration := c.held(e, name)
	*stmts = append(*stmts, declaration)
	return local
}

// both gives `a && b`, or the one that is not nil.
func both(a, b ir.Expr) ir.Expr {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	return &ir.Binary{Node: ir.Node{T: ir.BoolType, At: b.Position()}, Op: ir.And, X: a, Y: b}
}
