package checker

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// grid checks `grid(Tile, text)`.
func (c *checker) grid(call *syntax.Call) ir.Expr {
	if !c.positional(call, 2, "grid(Tile, text)") {
		return invalid
	}
	written := call.Args[1].Value
	tiles := c.tileEnum(call.Args[0].Value)
	text, ok := c.levelText(written)
	if tiles == invalidType || !ok {
		return invalid
	}
	rows, indent, skipped := levelRows(norm.NFC.String(text))
	t := &ir.Type{Class: ir.Grid, Elem: tiles}
	for y := range rows {
		rows[y] = strings.TrimRightFunc(rows[y], func(r rune) bool { // nobody can see space at the end of a line
			_, isTile := c.glyphs[tiles][r]
			return unicode.IsSpace(r) && !isTile
		})
		t.Width = max(t.Width, utf8.RuneCountInString(rows[y]))
	}
	if t.Len = int(min(int64(t.Width)*int64(len(rows)), ir.MaxInt)); t.Len == 0 {
		c.errorAt(written, badType, "this level is empty")
		return invalid
	} else if !c.holdable(t, call) || !c.spend(t, call) {
		return invalid
	}
	cells := make([]ir.Value, t.Len)
	for y, row := range rows {
		for x, glyph := range []rune(row) {
			if cells[y*t.Width+x].N, ok = c.glyphs[tiles][glyph]; !ok {
				c.unknownGlyph(written, tiles, glyph, skipped+y, indent+x)
				return invalid
			}
		}
	}
	return &ir.Const{Node: c.node(t, call), Value: ir.Value{Items: cells}}
}

func (c *checker) tileEnum(node syntax.Expr) *ir.Type {
	t := ir.IntType
	if name, ok := node.(*syntax.Name); ok {
		t = c.namedType(*name)
	}
	if t != invalidType && c.glyphs[t] == nil {
		c.errorAt(node, badType, "a level is made of an enum whose members have characters").
			hint("declare it as `enum Tile { floor \".\", wall \"#\" }`")
		return invalidType
	}
	return t
}

// levelText gives a constant string. Unlike other text, that of a literal or a file does not
// become one of the Form's strings.
func (c *checker) levelText(node syntax.Expr) (text string, ok bool) {
	if literal, ok := node.(*syntax.String); ok {
		return literal.Value, true
	}
	if call, ok := node.(*syntax.Call); ok && c.callsBuiltin(call, "file") {
		return c.fileText(call)
	}
	value, ok := c.constantOf(node, ir.StringType, "this text")
	if !ok {
		return "", false
	}
	return c.form.Strings[value.Value.N], true
}

// fileText checks `file("1.txt")`.
func (c *checker) fileText(call *syntax.Call) (text string, ok bool) {
	if !c.positional(call, 1, `file("level.txt")`) {
		return "", false
	}
	name, ok := c.levelText(call.Args[0].Value)
	if !ok {
		return "", false
	}
	path := c.beside(call, name)
	c.names.file(call.Args[0].Value, path)
	c.names.builtin(*call.Callee.(*syntax.Name), KindFunction)
	content, ok := c.fetch(path, call.Args[0].Value)
	if ok && (!utf8.Valid(content) || slices.Contains(content, 0)) {
		c.errorAt(call.Args[0].Value, badImport, "%q is not UTF-8 text", path)
		return "", false
	}
	level := syntax.NewSource(path, content, 0)
	c.names.level(call, level)
	return level.Text, ok
}

// levelRows cuts text into rows, less its blank first and last lines and its common indentation.
// It also tells how many columns and lines it has cut from the start.
func levelRows(text string) (rows []string, indent, skipped int) {
	isBlank := func(row string) bool { return strings.Trim(row, " \t") == "" }
	rows = strings.Split(text, "\n")
	for len(rows) > 0 && isBlank(rows[0]) {
		rows, skipped = rows[1:], skipped+1
	}
	for len(rows) > 0 && isBlank(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	indent = len(text)
	for _, row := range rows {
		if !isBlank(row) {
			indent = min(indent, len(row)-len(strings.TrimLeft(row, " \t")))
		}
	}
	for i, row := range rows {
		rows[i] = row[min(indent, len(row)):]
	}
	return rows, indent, skipped
}

// unknownGlyph refuses the character at a line and column of a level's text, counted from 0.
func (c *checker) unknownGlyph(text syntax.Expr, tiles *ir.Type, glyph rune, line, column int) {
	var glyphs []string
	for _, r := range slices.Sorted(maps.Keys(c.glyphs[tiles])) {
		glyphs = append(glyphs, string(r))
	}
	var p *problem
	_, isLiteral := text.(*syntax.String)
	if start := c.pos(text); isLiteral && line > 0 && c.pos(syntax.Span{Start: text.Extent().End}).Line > start.Line {
		at := c.token(ir.Pos{File: start.File, Line: start.Line + int32(line), Column: int32(column) + 1}).Start
		p = c.errorAt(syntax.Span{Start: at, End: at + utf8.RuneLen(glyph)}, badType, "no member of `%s` stands for %q", tiles, glyph)
	} else {
		p = c.errorAt(text, badType, "no member of `%s` stands for %q, at line %d, column %d of this text", tiles, glyph, line+1, column+1)
		p.inLevel = c.names.cell(text, line, column)
	}
	p.hint("its characters are %s", enumerate(glyphs))
}

// padded gives a constant level as a larger grid, or nil if it is no such thing.
func (c *checker) padded(o operand, want *ir.Type) ir.Expr {
	level, ok := o.expr.(*ir.Const)
	if !ok || !canPad(level.T, want) {
		return nil
	} else if !c.holdable(want, o.node) || !c.spend(want, o.node) {
		return invalid
	}
	cells := make([]ir.Value, want.Len)
	for y := range level.T.Height() {
		copy(cells[y*want.Width:], level.Value.Items[y*level.T.Width:(y+1)*level.T.Width])
	}
	return &ir.Const{Node: ir.Node{T: want, At: level.At}, Value: ir.Value{Items: cells}}
}

func canPad(from, to *ir.Type) bool {
	return from.Class == ir.Grid && to.Class == ir.Grid && from.Elem == to.Elem && to.Elem.Class == ir.Enum &&
		from.Width <= to.Width && from.Height() <= to.Height()
}
