package wire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// Text gives the text of a string value. A broken target may name one that the
// Form does not have.
func Text(form *ir.Form, v ir.Value) string {
	if v.N < 0 || v.N >= int64(len(form.Strings)) {
		return fmt.Sprintf("<string %d>", v.N)
	}
	return form.Strings[v.N]
}

// Format spells a value for people, much as a Form would.
func Format(form *ir.Form, t *ir.Type, v ir.Value) string {
	if t.IsScalar() {
		return formatScalar(form, t, v)
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = Format(form, t.Item(i), item)
		if t.Class == ir.Struct {
			items[i] = t.Fields[i].Name + ": " + items[i]
		}
	}
	switch t.Class {
	case ir.Vector:
		return "(" + strings.Join(items, ", ") + ")"
	case ir.Struct:
		return t.Name + "(" + strings.Join(items, ", ") + ")"
	case ir.Grid:
		rows := make([]string, t.Height())
		for y := range rows {
			rows[y] = "[" + strings.Join(items[y*t.Width:][:t.Width], ", ") + "]"
		}
		items = rows
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func formatScalar(form *ir.Form, t *ir.Type, v ir.Value) string {
	switch {
	case t.Class == ir.Bool && t.Bounds().Contains(v.N):
		return strconv.FormatBool(v.N == 1)
	case t.Class == ir.Enum && t.Bounds().Contains(v.N):
		return t.Members[v.N]
	case t.Class == ir.Fixed:
		return ir.FormatFixed(v.N)
	case t.Class == ir.Float:
		return ir.FormatFloat(v.N)
	case t.Class == ir.Color:
		return fmt.Sprintf("#%08x", uint32(v.N))
	case t.Class == ir.String:
		return strconv.Quote(Text(form, v))
	case t.Class == ir.Ref && v.N == 0:
		return "none"
	case t.Class == ir.Ref:
		return fmt.Sprintf("#%d", v.N)
	}
	return strconv.FormatInt(v.N, 10)
}

// Format spells an effect as it would be emitted.
func (e Effect) Format(form *ir.Form) string {
	return e.Effect.Name + strings.TrimPrefix(Format(form, e.Effect.Args, e.Args), e.Effect.Args.Name)
}
