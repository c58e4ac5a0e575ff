package rhai

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// quote spells a string literal in ASCII.
func quote(text string) string {
	return printer.Quote([]rune(text), func(r rune) string {
		switch {
		case r == '\n':
			return `\n`
		case r > 0xffff:
			return fmt.Sprintf(`\U%08x`, r)
		case r < ' ' || r > '~':
			return fmt.Sprintf(`\u%04x`, r)
		}
		return ""
	})
}

var keywordList = strings.Fields(keywords)

func isIdentifier(name string) bool {
	return names.Kept.Spell(name) == name && !slices.Contains(keywordList, name)
}

// key spells the name of a property in a map's literal.
func key(name string) string {
	if isIdentifier(name) {
		return name
	}
	return quote(name)
}

// member spells the reading of a property.
func member(name string) string {
	if isIdentifier(name) {
		return "." + name
	}
	return "[" + quote(name) + "]"
}

func array(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func object(properties []string) string {
	if len(properties) == 0 {
		return "#{}"
	}
	return "#{ " + strings.Join(properties, ", ") + " }"
}

// scalar spells a value as a host sees it.
func scalar(form *ir.Form, t *ir.Type, n int64) string {
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(n != 0)
	case ir.Fixed:
		return printer.Float(ir.FloatN(float64(n) / ir.One))
	case ir.Float:
		return printer.Float(n)
	case ir.Color:
		return fmt.Sprintf("0x%08x", uint32(n))
	case ir.String:
		return quote(form.Strings[n])
	case ir.Enum:
		return quote(t.Members[n])
	case ir.Ref:
		return "()"
	}
	return strconv.FormatInt(n, 10)
}

func literal(form *ir.Form, t *ir.Type, v ir.Value) string {
	if t.IsScalar() {
		return scalar(form, t, v.N)
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = literal(form, t.Item(i), item)
	}
	if fields, ok := facade.Fields(t); ok {
		for i, field := range fields {
			items[i] = key(field.Name) + ": " + items[i]
		}
		return object(items)
	}
	if t.Class == ir.Grid {
		items = printer.Each(slices.Collect(slices.Chunk(items, t.Width)), compact)
	}
	return compact(items)
}

// compact spells an array, and a long one of equal items briefly.
func compact(items []string) string {
	if len(items) > 8 && len(slices.Compact(slices.Clone(items))) == 1 {
		return printer.Format("repeated($1, $2)", len(items), items[0])
	}
	return array(items)
}
