package csharp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// spelling is a Form's type as C# has it.
type spelling struct {
	base, ranks string   // its name is both: an array of grids is int and [][,]
	method      string   // of Reader and Writer, for a type that they know
	codec       string   // otherwise what ends the names of its methods in _Codec, unless it is an enum
	members     []string // of an enum
	fields      []field  // of a struct
	isChart     bool     // its bytes start with the age of a root, which has no field
	owns        bool     // it holds an array or a list
}

func (s *spelling) String() string { return s.base + s.ranks }

// field is a member of a struct.
type field struct {
	*ir.Field
	name, doc string
	// lazy marks one that is kept as null until it is set, so that default(T) has the Form's defaults.
	lazy bool
}

// stored gives the name of the field that holds the value. A Form's names never start with an underscore.
func (f field) stored() string {
	if f.lazy {
		return private(f.name)
	}
	return f.name
}

func private(name string) string { return "_" + strings.ToLower(name[:1]) + name[1:] }

// stateInfo is the type of one state in a chart's struct.
var stateInfo = &ir.Type{Class: ir.Struct, Name: "state"}

var scalars = map[ir.Class]spelling{
	ir.Bool: {base: "bool", method: "Bool"}, ir.Int: {base: "int", method: "Int"}, ir.Float: {base: "double", method: "Float"},
	ir.String: {base: "string", method: "String"}, ir.Fixed: builtIn("Fixed"), ir.Color: builtIn("Rgba"), ir.Ref: builtIn("Ref"),
}

func builtIn(name string) spelling { return spelling{base: name, method: name} }

// spellings holds the named types, and remembers the others.
type spellings struct {
	namespace string
	known     map[*ir.Type]*spelling
	shapes    map[string]*spelling // collections that differ only in their ranges share one
}

func newSpellings(namespace string) spellings {
	text, state := builtIn("Utf8"), builtIn("StateInfo")
	return spellings{namespace, map[*ir.Type]*spelling{facade.Text: &text, stateInfo: &state}, map[string]*spelling{}}
}

func (all spellings) of(t *ir.Type) *spelling {
	if all.known[t] == nil {
		s := scalars[t.Class]
		if t.Class == ir.Vector {
			s = builtIn(facade.VectorName(t))
		}
		if all.known[t] = &s; t.Elem != nil {
			all.known[t] = all.collection(t)
		}
	}
	return all.known[t]
}

func (all spellings) collection(t *ir.Type) *spelling {
	element := all.of(t.Elem)
	shape := fmt.Sprint(t.Class, t.Len, t.Width, element.base, " ", element.codec)
	if all.shapes[shape] == nil {
		s := &spelling{base: element.base, codec: strconv.Itoa(len(all.shapes) + 1), owns: true}
		switch t.Class {
		case ir.Array:
			s.ranks = "[]" + element.ranks
		case ir.Grid:
			s.ranks = "[,]" + element.ranks
		default:
			s.base = "List<" + element.String() + ">"
		}
		all.shapes[shape] = s
	}
	return all.shapes[shape]
}

// literal spells a value, for the class _Codec.
func (all spellings) literal(t *ir.Type, v ir.Value) string {
	s := all.of(t)
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		if items[i] = all.literal(t.Item(i), item); t.Class == ir.Struct {
			items[i] = s.fields[i].name + " = " + items[i]
		}
	}
	list := strings.Join(items, ", ")
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(v.N != 0)
	case ir.Int:
		return strconv.FormatInt(v.N, 10)
	case ir.Fixed:
		return fmt.Sprintf("Fixed.FromRaw(%d)", v.N)
	case ir.Float:
		return printer.Float(v.N)
	case ir.Color:
		return fmt.Sprintf("new Rgba(0x%08x)", uint32(v.N))
	case ir.Enum:
		return "global::" + all.namespace + "." + s.base + "." + s.members[v.N]
	case ir.Vector:
		return printer.Format("new $1($2)", s, list)
	case ir.Struct, ir.Array, ir.List:
		return printer.Format("new $1 { $2 }", s, list)
	case ir.Grid:
		element := all.of(t.Elem)
		return printer.Format("Internal.Shapes.Grid($1, new $2[]$3 { $4 })", t.Width, element.base, element.ranks, list)
	}
	return "default" // a ref is none, and a struct holds no string
}

// quote spells a string literal in ASCII.
func quote(text string) string {
	return printer.Quote(utf16.Encode([]rune(text)), func(unit uint16) string {
		if unit < ' ' || unit > '~' {
			return fmt.Sprintf(`\u%04x`, unit)
		}
		return ""
	})
}
