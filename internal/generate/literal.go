package generate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// literal gives a constant for a place of the type.
func (g *generator) literal(t *ir.Type) string {
	switch t.Class {
	case ir.Bool:
		return g.word("true false")
	case ir.Int, ir.Fixed:
		bounds := t.Bounds()
		return spell(t, min(max(g.raw(t, anySize), bounds.Min), bounds.Max))
	case ir.Enum:
		return t.Name + "." + pick(g.writer, t.Members...)
	case ir.Color:
		return pick(g.writer, "#000000", "#ffffffff", fmt.Sprintf("#%08x", g.Uint32()))
	case ir.String:
		return pick(g.writer, `""`, `"plain"`, `"a \"b\" \\ ]]> */ é"`)
	case ir.Ref:
		return "none"
	case ir.Grid:
		if t.Elem.Class == ir.Enum {
			return g.level(t)
		}
	}
	return g.construct(t, g.literal)
}

// construct builds a value that is not a scalar from its parts.
func (g *generator) construct(t *ir.Type, part func(*ir.Type) string) string {
	switch t.Class {
	case ir.Vector:
		return call(plain(t).String(), join(t.Fields, func(f *ir.Field) string { return part(f.Type) }))
	case ir.Struct:
		return call(t.Name, g.labelled(t.Fields, part))
	case ir.Grid:
		row := &ir.Type{Class: ir.Array, Elem: t.Elem, Len: t.Width}
		return g.construct(&ir.Type{Class: ir.Array, Len: t.Height()}, func(*ir.Type) string { return g.construct(row, part) })
	}
	parts := make([]string, t.Len)
	if t.Class == ir.List {
		parts = parts[:min(g.between(0, t.Len), 5)]
	}
	for i := range parts {
		parts[i] = part(t.Elem)
		if t.Index != nil {
			parts[i] = t.Index.Members[i] + ": " + parts[i]
		}
	}
	return "[" + strings.Join(shuffled(g.writer, parts), ", ") + "]"
}

// labelled gives arguments for some of the fields, in any order.
func (g *generator) labelled(fields []*ir.Field, part func(*ir.Type) string) string {
	var args []string
	for _, field := range shuffled(g.writer, fields) {
		if len(args) == 0 || g.chance(75) {
			args = append(args, field.Name+": "+part(field.Type))
		}
	}
	return strings.Join(args, ", ")
}

// level gives a grid's first row as text.
func (g *generator) level(t *ir.Type) string {
	row := ""
	for range t.Width {
		row += strconv.Itoa(g.IntN(len(t.Elem.Members)))
	}
	return fmt.Sprintf("grid(%s, %q)", t.Elem.Name, row)
}

// raw draws a number of a size: small, next to a power of two, or anything.
func (g *generator) raw(t *ir.Type, size int) int64 {
	unit, bits := int64(1), min(size, anySize-1)
	if t.Class == ir.Fixed {
		unit, bits = ir.One, bits+16
	}
	if size == anySize && g.chance(5) {
		return -1 << bits
	}
	limit := int64(1) << bits
	power := limit >> g.IntN(bits+1)
	n := pick(g.writer, g.Int64N(4), g.Int64N(10)*unit, g.Int64N(4*unit), limit-1, power, power-1, power+1, g.Int64N(power))
	return min(n, limit-1) * pick[int64](g.writer, 1, 1, -1)
}

func spell(t *ir.Type, raw int64) string {
	if t.Class == ir.Int {
		return strconv.FormatInt(raw, 10)
	}
	if raw%ir.One == 0 {
		return ir.FormatFixed(raw) + ".0"
	}
	return ir.FormatFixed(raw)
}
