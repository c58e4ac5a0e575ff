package search

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// literal spells a value without refs as source.
func literal(t *ir.Type, v ir.Value) string {
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(v.N == 1)
	case ir.Int:
		return strconv.FormatInt(v.N, 10)
	case ir.Fixed:
		return fixedLiteral(v.N)
	case ir.Float:
		if text := ir.FormatFloat(v.N); strings.ContainsAny(text, ".e") {
			return text
		}
		return ir.FormatFloat(v.N) + ".0"
	case ir.Enum:
		return t.Name + "." + t.Members[v.N]
	case ir.Color:
		return fmt.Sprintf("#%08x", uint32(v.N))
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = literal(t.Item(i), item)
	}
	return compose(t, items)
}

// fixedLiteral gives the shortest decimal that rounds to n.
func fixedLiteral(n int64) string {
	const enough = 5 // 10⁻⁵ is less than a step
	for decimals := 1; decimals < enough; decimals++ {
		text := strconv.FormatFloat(float64(n)/ir.One, 'f', decimals, 64)
		if back, _ := strconv.ParseFloat(text, 64); math.Abs(back*ir.One-float64(n)) < 0.4 {
			return text
		}
	}
	return strconv.FormatFloat(float64(n)/ir.One, 'f', enough, 64)
}

// compose spells a value of a type that is no scalar, given its items.
func compose(t *ir.Type, items []string) string {
	list := func(items []string) string { return strings.Join(items, ", ") }
	switch {
	case t.Class == ir.Vector:
		name, _, _ := strings.Cut(t.String(), "(")
		return name + "(" + list(items) + ")"
	case t.Class == ir.Struct:
		return t.Name + "(" + list(items) + ")"
	case t.Class == ir.Grid:
		var rows []string
		for row := range slices.Chunk(items, t.Width) {
			rows = append(rows, "["+list(row)+"]")
		}
		items = rows
	case t.Index != nil:
		for i, member := range t.Index.Members {
			items[i] = member + ": " + items[i]
		}
	}
	return "[" + list(items) + "]"
}

// anyValue spells an expression that draws a value of the type.
func anyValue(t *ir.Type) string {
	b := t.Bounds()
	switch t.Class {
	case ir.Bool:
		return "chance(0.5)"
	case ir.Int, ir.Fixed:
		b.Max = min(b.Max, b.Min+math.MaxUint32) // the most that can be drawn from
		return fmt.Sprintf("random(%s..=%s)", literal(t, ir.Value{N: b.Min}), literal(t, ir.Value{N: b.Max}))
	case ir.Float:
		return fmt.Sprintf("chance(0.5) ? %s : %s", literal(t, ir.Value{N: b.Min}), literal(t, ir.Value{N: b.Max}))
	case ir.Enum:
		return fmt.Sprintf("%s(random(0..=%d))", t.Name, b.Max)
	case ir.Color:
		return literal(t, ir.Value{})
	}
	items := make([]string, t.Len+len(t.Fields))
	for i := range items {
		items[i] = anyValue(t.Item(i))
	}
	return compose(t, items)
}

// quoted spells text as a string that puts nothing in braces.
func quoted(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`"\{}`, r) {
			return ' '
		}
		return r
	}, text) + `"`
}
