package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// spelling is a Form's type as Python has it.
type spelling struct {
	name    string   // its annotation
	codec   string   // an expression for its _codec.Codec
	initial string   // its default value
	members []string // of an enum
}

// spellings holds the named types.
type spellings map[*ir.Type]spelling

func (all spellings) of(t *ir.Type) spelling {
	if s, named := all[t]; named {
		return s
	}
	switch t.Class {
	case ir.Bool:
		return spelling{name: "bool", codec: "_codec.BOOL", initial: "False"}
	case ir.Int:
		return spelling{name: "int", codec: ranged(t, "INT", "whole"), initial: "0"}
	case ir.Fixed:
		return spelling{name: "float", codec: ranged(t, "FIXED", "Fixed"), initial: "0.0"}
	case ir.Float:
		return spelling{name: "float", codec: ranged(t, "FLOAT", "Float"), initial: "0.0"}
	case ir.Color:
		return spelling{name: "int", codec: "_codec.COLOR", initial: "0"}
	case ir.String:
		return spelling{name: "str", codec: "_codec.Text(_rules.STRINGS)", initial: `""`}
	case ir.Ref:
		return spelling{name: "int | None", codec: "_codec.REF", initial: "None"}
	case ir.Vector:
		name := fmt.Sprint("_codec.Vec", len(t.Fields))
		if t.Fields[0].Type.Class == ir.Int {
			name = "_codec.IVec2"
		}
		return spelling{name: name, codec: all.recordCodec(name, t.Fields), initial: name + "()"}
	case ir.Array:
		return array(all.of(t.Elem), t.Len)
	case ir.Grid:
		return array(array(all.of(t.Elem), t.Width), t.Height())
	}
	item := all.of(t.Elem) // of a list
	return spelling{name: "tuple[" + item.name + ", ...]", codec: printer.Format("_codec.List($1, $2)", item.codec, t.Len), initial: "()"}
}

func ranged(t *ir.Type, plain, constructor string) string {
	switch {
	case t.Range == nil:
		return "_codec." + plain
	case t.Class == ir.Float:
		return printer.Format("_codec.$1($2, $3)", constructor, printer.Float(t.Range.Min), printer.Float(t.Range.Max))
	}
	return printer.Format("_codec.$1($2, $3)", constructor, t.Range.Min, t.Range.Max)
}

func array(item spelling, length int) spelling {
	return spelling{
		name:    "tuple[" + item.name + ", ...]",
		codec:   printer.Format("_codec.Array($1, $2)", item.codec, length),
		initial: printer.Format("($1,) * $2", item.initial, length),
	}
}

func (all spellings) codecs(fields []*ir.Field) (codecs []string) {
	for _, field := range fields {
		codecs = append(codecs, all.of(field.Type).codec)
	}
	return codecs
}

func (all spellings) recordCodec(class string, fields []*ir.Field) string {
	return record(class, all.codecs(fields))
}

func record(class string, codecs []string) string {
	return "_codec.Record(" + strings.Join(append([]string{class}, codecs...), ", ") + ")"
}

// literal spells a value.
func (all spellings) literal(t *ir.Type, v ir.Value, texts []string) string {
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = all.literal(t.Item(i), item, texts)
	}
	switch t.Class {
	case ir.Bool:
		return []string{syntax.False, syntax.True}[v.N]
	case ir.Int:
		return strconv.FormatInt(v.N, 10)
	case ir.Fixed:
		if v.N%ir.One == 0 {
			return ir.FormatFixed(v.N) + ".0"
		}
		return ir.FormatFixed(v.N)
	case ir.Float:
		return printer.Float(v.N)
	case ir.Color:
		return fmt.Sprintf("0x%08X", uint32(v.N))
	case ir.String:
		return quote(texts[v.N])
	case ir.Ref:
		return "None"
	case ir.Enum:
		return all[t].name + "." + all[t].members[v.N]
	case ir.Vector, ir.Struct:
		return all.of(t).name + "(" + strings.Join(items, ", ") + ")"
	case ir.Grid:
		var rows []string
		for row := range slices.Chunk(items, t.Width) {
			rows = append(rows, tuple(row))
		}
		return tuple(rows)
	}
	return tuple(items)
}

func tuple(items []string) string {
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}
