package usd

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// data writes formc:Glow, which says whether the node has it, and formc:Glow:strength.
func (w *writer) data(data []*model.Datum) {
	components := names.NewScope("key")
	var component string
	var fields *names.Scope
	for _, d := range data {
		if d.Field == nil {
			component, fields = "formc:"+components.Claim(names.Kept, d.Component.Name), names.NewScope()
			w.steps("custom bool "+component, model.Map(d.JSON, func(text string) string { return strconv.FormatBool(text != "") }))
			continue
		}
		kind, spell := typed(d.Field.Type)
		w.attribute("custom "+kind+" "+component+":"+fields.Claim(names.Kept, d.Field.Name), model.Map(d.JSON, func(text string) string {
			if text == "" {
				return "None"
			}
			return spell([]byte(text))
		}))
	}
}

// typed gives USD's type for a Form's, and the way from JSON to its values. What
// USD has no type for stays JSON, in a string.
func typed(t *ir.Type) (kind string, spell func(json.RawMessage) string) {
	if t.Class == ir.Array || t.Class == ir.List {
		if kind, spell := plain(t.Elem); spell != nil {
			return kind + "[]", func(text json.RawMessage) string { return array(parse[[]json.RawMessage](text), spell) }
		}
	} else if kind, spell := plain(t); spell != nil {
		return kind, spell
	}
	return "string", func(text json.RawMessage) string { return quote(string(text)) }
}

func plain(t *ir.Type) (kind string, spell func(json.RawMessage) string) {
	same := func(text json.RawMessage) string { return string(text) }
	text := func(text json.RawMessage) string { return quote(parse[string](text)) }
	switch t.Class {
	case ir.Bool:
		return "bool", same
	case ir.Int:
		return "int", same
	case ir.Fixed, ir.Float:
		return "double", same
	case ir.String:
		return "string", text
	case ir.Enum:
		return "token", text
	case ir.Ref:
		return "int", func(text json.RawMessage) string { return strconv.Itoa(parse[int](text)) }
	case ir.Color:
		return "color4f", func(text json.RawMessage) string {
			rgba, _ := strconv.ParseUint(strings.TrimPrefix(parse[string](text), "#"), 16, 32)
			color := model.ColorOf(uint32(rgba))
			return tuple(color[:]...)
		}
	case ir.Vector:
		kind, _ = plain(t.Fields[0].Type)
		return kind + strconv.Itoa(len(t.Fields)), func(text json.RawMessage) string {
			parts := parse[map[string]json.RawMessage](text)
			return "(" + join(t.Fields, func(f *ir.Field) string { return string(parts[f.Name]) }) + ")"
		}
	}
	return "", nil
}

func parse[T any](text json.RawMessage) (value T) {
	_ = json.Unmarshal(text, &value) // it was written from a value of this type
	return value
}
