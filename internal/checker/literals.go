package checker

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// number gives the value of a literal. negation is the minus sign before it, if there is one:
// the lowest number has no positive twin.
func (c *checker) number(n *syntax.Number, negation *syntax.Unary) ir.Expr {
	var at syntax.Node = n
	t, scale, divisor := ir.IntType, int64(1), int64(1)
	switch {
	case n.Unit == "ms":
		scale, divisor = int64(c.rate()), 1000
	case n.Unit == "s":
		scale = int64(c.rate())
	case n.Fraction != "":
		t, scale = ir.FixedType, ir.One
	}
	value, fits := rounded(n, scale, divisor)
	if n.Base != 10 && value <= math.MaxUint32 {
		value = int64(int32(value))
	}
	if negation != nil {
		at, value = negation, -value
	}
	fits, vanishes := fits && t.Bounds().Contains(value), value == 0 && strings.Trim(n.Whole+n.Fraction, "0") != ""
	var float ir.Expr
	if c.strict != nil && n.Base == 10 && n.Unit == "" {
		float = c.floatLiteral(n, negation != nil, at)
	}
	if float != nil && (!fits || vanishes) { // only a float can hold it
		if value, _ := known(float); value == 0 {
			c.warnAt(n, roundsToZero, "`%s` rounds to zero", c.excerpt(n)).hint("the smallest `float` is about 5e-324")
		}
		return float
	} else if !fits && c.strict != nil && t == ir.FixedType {
		c.errorAt(at, constantFault, "this number does not fit a `float`").hint("the largest is about 1.8e308")
		return invalid
	} else if !fits {
		c.errorAt(at, constantFault, "this number does not fit %s", article(t)).
			hint("numbers run from -2147483648 up to, but not including, 2147483648")
		return invalid
	}
	if vanishes {
		p := c.warnAt(n, roundsToZero, "`%s` rounds to zero", c.excerpt(n)).
			hint("the smallest step of a `fixed` is 1/65536, about 0.0000153")
		if n.Unit != "" {
			p.hint("a duration is a whole number of ticks, and there are %d in a second", c.rate())
		}
	}
	return c.twinned(c.scalar(t, value, at), float)
}

// rounded gives n * scale / divisor, to the nearest and half away from zero.
func rounded(n *syntax.Number, scale, divisor int64) (value int64, fits bool) {
	const wholeBits, digits = 44, 64 // more of either cannot change the outcome
	n = withoutExponent(n)
	whole, err := strconv.ParseInt(n.Whole, n.Base, wholeBits)
	if err != nil || n.Fraction == "" && divisor == 1 {
		return whole * scale, err == nil
	}
	fraction := n.Fraction[:min(len(n.Fraction), digits)]
	if len(n.Whole)+len(fraction) <= 9 && scale <= math.MaxInt32 { // most numbers, for which 64 bits do
		top, bottom := whole, divisor
		for _, digit := range fraction {
			top, bottom = 10*top+int64(digit-'0'), 10*bottom
		}
		return (2*top*scale + bottom) / (2 * bottom), true
	}
	top, _ := new(big.Int).SetString(strconv.FormatInt(whole, 10)+fraction, 10)
	bottom := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil)
	bottom.Mul(bottom, big.NewInt(divisor))
	top.Mul(top, big.NewInt(2*scale)).Add(top, bottom)
	return top.Quo(top, bottom.Lsh(bottom, 1)).Int64(), true
}

// withoutExponent moves a number's point, but no further than can bear on a fixed.
func withoutExponent(n *syntax.Number) *syntax.Number {
	if n.Exponent == 0 {
		return n
	}
	room := strings.Repeat("0", len(n.Whole)+len(n.Fraction)+20)
	digits := "0" + room + n.Whole + n.Fraction + room + "0"
	point := 1 + len(room) + len(n.Whole) + min(max(n.Exponent, -len(room)), len(room))
	return &syntax.Number{Base: 10, Whole: digits[:point], Fraction: digits[point:]}
}

func (c *checker) stringConstant(text string, at syntax.Node) ir.Expr {
	index, ok := c.strings[text]
	if !ok {
		index = int64(len(c.form.Strings))
		c.strings[text], c.form.Strings = index, append(c.form.Strings, text)
	}
	return c.scalar(ir.StringType, index, at)
}

// build makes a struct, vector, array, grid or list, as a constant if its items are.
func (c *checker) build(t *ir.Type, args []ir.Arg, at syntax.Node) ir.Expr {
	items := make([]ir.Value, len(args))
	for _, arg := range args {
		if arg.Value == invalid {
			return invalid
		} else if value, ok := arg.Value.(*ir.Const); ok && items != nil {
			items[arg.Slot] = value.Value
		} else {
			items = nil
		}
	}
	made := &ir.Make{Node: c.node(t, at), Args: args}
	if items == nil || t.Class != ir.List && c.shape(t).parts > maxConstantParts {
		return c.twinned(made, c.twinOf(made, at))
	}
	return c.twinned(&ir.Const{Node: made.Node, Value: ir.Value{Items: items}}, c.twinOf(made, at))
}

func inOrder(values ...ir.Expr) []ir.Arg {
	args := make([]ir.Arg, len(values))
	for i, value := range values {
		args[i] = ir.Arg{Slot: i, Value: value}
	}
	return args
}

// array checks `[1, 2]` or `[left: 1, right: 2]`, as the wanted array, list or grid if there is one.
func (c *checker) array(literal *syntax.Array, want *ir.Type) ir.Expr {
	if want == invalidType {
		c.checkArguments(literal.Elements)
		return invalid
	}
	if want != nil && want.Class == ir.Grid {
		return c.gridOfRows(literal, want)
	}
	if want == nil || !isSequence(want) {
		return c.inferredArray(literal)
	}
	c.names.offerIndexes(literal, want.Index)
	values := make([]ir.Expr, len(literal.Elements))
	for i, element := range literal.Elements {
		values[i] = c.as(element.Value, want.Elem)
	}
	return c.filled(literal, want, values)
}

func (c *checker) inferredArray(literal *syntax.Array) ir.Expr {
	if len(literal.Elements) == 0 {
		c.errorAt(literal, badType, "`[]` does not say what it could hold").hint("declare the type, as in `var xs: list[8]int`")
		return invalid
	}
	operands := make([]operand, len(literal.Elements))
	for i, element := range literal.Elements {
		operands[i] = c.value(element.Value, nil)
	}
	values, elem := c.unify(operands...)
	t := &ir.Type{Class: ir.Array, Len: len(operands), Elem: elem}
	if label := literal.Elements[0].Label; label != nil {
		if t.Index = c.enumOfLabels(literal, *label); t.Index == nil {
			return invalid
		}
		t.Len = len(t.Index.Members)
	}
	if c.container(t, true, literal) == invalidType {
		return invalid
	}
	return c.filled(literal, t, values)
}

// enumOfLabels finds the one enum whose members label an array.
func (c *checker) enumOfLabels(literal *syntax.Array, first syntax.Name) *ir.Type {
	c.offerMembers(first)
	candidates := c.enumsWith[first.Text]
	if len(candidates) == 1 {
		return candidates[0]
	}
	var exact []*ir.Type
	for _, e := range candidates {
		matches := len(e.Members) == len(literal.Elements)
		for _, element := range literal.Elements {
			matches = matches && element.Label != nil && c.indexIn(e, element.Label.Text) >= 0
		}
		if matches {
			exact = append(exact, e)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0]
	case c.hushed(first):
	case len(candidates) == 0:
		c.errorAt(first, unknownName, "no enum has a member `%s`", first.Text)
	default:
		c.errorAt(literal, badType, "these labels do not single out an enum").
			hint("declare the type, as in `[%s]int`", candidates[0])
	}
	return nil
}

// filled builds an array or list of type t from the values of a literal's elements.
func (c *checker) filled(literal *syntax.Array, t *ir.Type, values []ir.Expr) ir.Expr {
	args := inOrder(values...)
	labelled := len(args) > 0 && literal.Elements[0].Label != nil
	for _, element := range literal.Elements {
		if element.Label != nil && t.Index == nil {
			c.errorAt(element.Label, badType, "the elements of %s have no labels", article(t))
			return invalid
		} else if labelled != (element.Label != nil) {
			c.errorAt(element.Value, badType, "label either every element or none")
			return invalid
		}
	}
	switch {
	case labelled:
		if !c.slotsOfLabels(literal, t.Index, args) {
			return invalid
		}
	case len(args) > t.Len || len(args) < t.Len && t.Class == ir.Array:
		c.errorAt(literal, badType, "%s holds %s, but this has %d", article(t), phrase.Plural(t.Len, "element"), len(args)).
			hint("an array has all its elements, and with no initializer each starts as its type does; a `list` has up to so many")
		return invalid
	}
	return c.build(t, args, literal)
}

func (c *checker) slotsOfLabels(literal *syntax.Array, index *ir.Type, args []ir.Arg) bool {
	given, ok := map[string]syntax.Name{}, true
	for i, element := range literal.Elements {
		slot, found := c.findIn(index, *element.Label, "member")
		args[i].Slot, ok = slot, found && c.once(given, *element.Label) && ok
	}
	if ok && len(args) < len(index.Members) {
		var missing []string
		for _, member := range index.Members {
			if _, ok := given[member]; !ok {
				missing = append(missing, member)
			}
		}
		c.errorAt(literal, badType, "this array lacks %s", enumerate(missing)).hint("give every member of `%s` once", index)
		return false
	}
	return ok
}

// once refuses a label that has been given before.
func (c *checker) once(given map[string]syntax.Name, label syntax.Name) bool {
	earlier, twice := given[label.Text]
	if given[label.Text] = label; twice {
		c.errorAt(label, duplicateName, "`%s` is given twice", label.Text).note(earlier, "first here")
	}
	return !twice
}

// gridOfRows checks `[[1, 2], [3, 4]]` as a grid.
func (c *checker) gridOfRows(literal *syntax.Array, t *ir.Type) ir.Expr {
	var cells []ir.Expr
	for _, element := range literal.Elements {
		row, ok := element.Value.(*syntax.Array)
		if !ok || element.Label != nil || len(row.Elements) != t.Width || len(literal.Elements) != t.Height() {
			c.errorAt(literal, badType, "%s is written as %s of %s each", article(t), phrase.Plural(t.Height(), "row"), phrase.Plural(t.Width, "cell"))
			return invalid
		}
		for _, cell := range row.Elements {
			if cell.Label != nil {
				c.errorAt(cell.Label, badType, "the cells of a grid have no labels")
			}
			cells = append(cells, c.as(cell.Value, t.Elem))
		}
	}
	if len(cells) == 0 {
		c.errorAt(literal, badType, "a grid cannot be empty")
		return invalid
	}
	return c.build(t, inOrder(cells...), literal)
}
