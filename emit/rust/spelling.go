package rust

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// spelling is a Form's type as Rust has it.
type spelling struct {
	name    string
	parts   []string // the names of an enum's members or a struct's fields
	initial string   // its default value
	size    int      // about how many bytes it takes on the stack
	owns    bool     // it has memory on the heap, and so is not Copy
	floats  bool     // it holds an f64, and so is neither Eq nor Hash
	manual  bool     // it does not implement Default
	boxed   bool     // it is a Box of an array
}

var scalars = map[ir.Class]spelling{
	ir.Bool:   {name: "bool", initial: "false", size: 1},
	ir.Int:    {name: "i32", initial: "0", size: 4},
	ir.Fixed:  {name: "crate::Fixed", initial: "crate::Fixed::ZERO", size: 8},
	ir.Float:  {name: "f64", initial: "0.0", size: 8, floats: true},
	ir.Color:  {name: "crate::Color", initial: "crate::Color(0)", size: 4},
	ir.String: {name: "&'static str", initial: `""`, size: 16},
	ir.Ref:    {name: "Option<crate::Ref>", initial: "None", size: 8},
}

// spellings holds the named types, and remembers the others.
type spellings map[*ir.Type]spelling

func (all spellings) of(t *ir.Type) spelling {
	s, known := all[t]
	switch {
	case known:
		return s
	case t.Class == ir.Vector:
		s = all.record("crate::"+facade.VectorName(t), t.Fields, nil)
	case t.Class == ir.Array:
		s = array(all.of(t.Elem), t.Len)
	case t.Class == ir.Grid:
		s = array(array(all.of(t.Elem), t.Width), t.Height())
	case t.Class == ir.List:
		element := all.of(t.Elem)
		s = spelling{name: "alloc::vec::Vec<" + element.name + ">", initial: "alloc::vec::Vec::new()", size: 24, owns: true, floats: element.floats}
	default:
		s = scalars[t.Class]
	}
	all[t] = s
	return s
}

// record spells a struct, whose fields keep clear of the reserved names.
func (all spellings) record(name string, fields []*ir.Field, reserved []string) spelling {
	s := spelling{name: name, initial: name + "::default()"}
	scope := names.NewScope(append(reserved, keywords)...)
	s.parts = names.ClaimEach(scope, names.Snake, fields, facade.FieldName)
	for _, field := range fields {
		part := all.of(field.Type)
		s.size, s.owns, s.floats = s.size+part.size, s.owns || part.owns, s.floats || part.floats
	}
	return s
}

func enumeration(name string, members []string) spelling {
	parts := names.NewScope(keywords).ClaimAll(names.Pascal, members)
	return spelling{name: name, parts: parts, initial: name + "::default()", size: 4}
}

// array boxes an array that is too large for the stack.
func array(element spelling, length int) spelling {
	const largestInline, longestDefault = 4 << 10, 32
	name := printer.Format("[$1; $2]", element.name, length)
	if size := element.size * length; size <= largestInline {
		initial := "core::array::from_fn(|_| " + element.initial + ")"
		return spelling{name: name, initial: initial, size: size, owns: element.owns, floats: element.floats, manual: element.manual || length > longestDefault}
	}
	initial := "crate::codec::boxed((0..).map(|_: u32| " + element.initial + "))"
	return spelling{name: "alloc::boxed::Box<" + name + ">", initial: initial, size: 8, owns: true, floats: element.floats, manual: true, boxed: true}
}

// literal spells a value.
func (all spellings) literal(t *ir.Type, v ir.Value, texts []string) string {
	s := all.of(t)
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		if t.Elem != nil {
			items[i] = all.literal(t.Elem, item, texts)
		} else {
			items[i] = s.parts[i] + ": " + all.literal(t.Fields[i].Type, item, texts)
		}
	}
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(v.N != 0)
	case ir.Int:
		return strconv.FormatInt(v.N, 10)
	case ir.Fixed:
		return fmt.Sprintf("%s::from_raw(%d)", s.name, v.N)
	case ir.Float:
		return printer.Float(v.N)
	case ir.Color:
		return fmt.Sprintf("%s(0x%08x)", s.name, uint32(v.N))
	case ir.String:
		return quote(texts[v.N])
	case ir.Enum:
		return s.name + "::" + s.parts[v.N]
	case ir.Vector, ir.Struct:
		return s.name + " { " + strings.Join(items, ", ") + " }"
	case ir.Array:
		return s.holding(items)
	case ir.Grid:
		row, rows := array(all.of(t.Elem), t.Width), make([]string, t.Height())
		for y := range rows {
			rows[y] = row.holding(items[y*t.Width:][:t.Width])
		}
		return s.holding(rows)
	case ir.List:
		return "alloc::vec![" + strings.Join(items, ", ") + "]"
	}
	return s.initial
}

func (s spelling) holding(items []string) string {
	list := "[" + strings.Join(items, ", ") + "]"
	if s.boxed {
		return "crate::codec::boxed(alloc::vec!" + list + ")"
	}
	return list
}

// quote spells a string literal in ASCII.
func quote(text string) string {
	return printer.Quote([]rune(text), func(r rune) string {
		if r < ' ' || r > '~' {
			return fmt.Sprintf(`\u{%x}`, r)
		}
		return ""
	})
}
