package lua

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// quote spells any bytes as a string in ASCII, with the escapes that Lua 5.1 has.
func quote(text string) string {
	return printer.Quote([]byte(text), func(c byte) string {
		if c == '\n' {
			return `\n`
		} else if c < ' ' || c > '~' {
			return fmt.Sprintf(`\%03d`, c)
		}
		return ""
	})
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// key spells a name of the Form's in a table. Any name can be one, so none is changed.
func key(name string) string {
	if identifier.MatchString(name) && !slices.Contains(strings.Fields(keywords), name) {
		return name
	}
	return "[" + quote(name) + "]"
}

// member spells what follows a table to read a key.
func member(name string) string {
	if key(name) == name {
		return "." + name
	}
	return key(name)
}

func braces(items []string) string {
	if len(items) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// literal spells a value as a host sees it.
func literal(form *ir.Form, t *ir.Type, v ir.Value) string {
	if t.IsScalar() {
		return scalar(form, t, v.N)
	}
	items := make([]string, len(v.Items))
	fields, named := facade.Fields(t)
	for i, item := range v.Items {
		if items[i] = literal(form, t.Item(i), item); named {
			items[i] = key(fields[i].Name) + " = " + items[i]
		}
	}
	if t.Class == ir.Grid {
		items = printer.Each(slices.Collect(slices.Chunk(items, t.Width)), braces)
	}
	return braces(items)
}

func scalar(form *ir.Form, t *ir.Type, n int64) string {
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(n != 0)
	case ir.Fixed:
		return ir.FormatFixed(n)
	case ir.Float:
		return printer.Float(n)
	case ir.Enum:
		return quote(t.Members[n])
	case ir.String:
		return quote(form.Strings[n])
	case ir.Color:
		return fmt.Sprintf("0x%08x", uint32(n))
	}
	return strconv.FormatInt(n, 10)
}

// entityKeys gives the keys of an entity's id and states, which make way for its fields.
func entityKeys(kind *ir.Group) (id, states string) {
	free := func(name string) string {
		for slices.ContainsFunc(kind.Fields, func(field *ir.Field) bool { return field.Name == name }) {
			name += "_"
		}
		return name
	}
	return free("id"), free("states")
}
