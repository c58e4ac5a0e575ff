package checker

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Description spells a symbol as a Form would declare it, with its types and values worked out.
type Description struct {
	Head string // such as `entity Rock[64]: Body` or `fn damage`
	// Parts are the parameters, fields or members. They are nil for a built-in whose arguments
	// only the manual describes.
	Parts  []string
	Called bool   // the parts are parameters
	Result string // such as `: int`, or empty
}

// String gives the description on one line, with parameters but without fields or members.
func (d Description) String() string {
	if d.Called {
		return d.Head + "(" + strings.Join(d.Parts, ", ") + ")" + d.Result
	}
	return d.Head
}

// Describe gives a symbol's description.
func (s Symbol) Describe() Description {
	c := s.a.c
	switch of := s.of.(type) {
	case symbol:
		return c.describe(of, s.Name)
	case *binding:
		return Description{Head: c.describeLocal(of)}
	case fieldOf:
		return Description{Head: c.spellField(of.Field)}
	case memberOf:
		return Description{Head: fmt.Sprintf("%s.%s = %d", s.Owner, s.Name, of.number)}
	case *ir.System:
		return Description{Head: "system " + of.Name + prefixed(" while ", of.WhileText)}
	case *ir.Script:
		return Description{Head: "script " + of.Name + prefixed(" while ", of.WhileText)}
	case *ir.Local:
		return Description{Head: of.Name + ": " + of.Type.String()}
	case *ir.Form:
		return Description{Head: "form " + of.Name}
	case *ir.Resource:
		return Description{Head: fmt.Sprintf("%s at %d, %d", of.Name, of.Group, of.Binding)}
	case builtinName:
		return c.describeBuiltin(of)
	}
	return Description{Head: s.Name}
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func (c *checker) describe(s symbol, name string) (d Description) {
	switch s := s.(type) {
	case *constant:
		d.Head = c.spellConstant(name, s.value)
	case *variable:
		d.Head = "var " + c.spellField(&ir.Field{Name: name, Type: s.Type, Default: s.Init})
	case *enum:
		d.Head, d.Parts = "enum "+name, s.typ.Members
	case *record:
		d.Head, d.Parts = "struct "+name, c.spellFields(s.typ)
	case *group:
		d.Head, d.Parts = describeGroup(s), c.spellFields(s.record)
	case *state:
		d.Head = stateWords[s.Kind] + " " + name
	case *function:
		d = c.describeFunction(s)
	case *message:
		if d.Head, d.Parts = "event "+name, c.spellFields(s.params); s.effect != nil {
			d.Head = "effect " + name
		} else if s.event.Host {
			d.Head = "host " + d.Head
		}
		d.Called = len(d.Parts) > 0
	case *prefab:
		d.Head, d.Parts = "prefab "+name, c.spellFields(s.params)
		d.Called = len(d.Parts) > 0
	case *sceneComponent:
		if d.Head, d.Parts = "scene component "+name, c.spellFields(s.record); s.material {
			d.Head = "material " + name
		}
	}
	return d
}

var stateWords = map[ir.StateKind]string{
	ir.Plain: "state", ir.Parallel: "parallel", ir.Final: "final", ir.ShallowHistory: "history", ir.DeepHistory: "deep history",
}

func describeGroup(g *group) string {
	var components []string
	for _, name := range g.listed {
		components = append(components, name.Text)
	}
	listed := prefixed(": ", strings.Join(components, ", "))
	if g.entity == nil {
		return "component " + g.Name + listed
	}
	return fmt.Sprintf("entity %s[%d]%s", g.Name, g.Capacity, listed)
}

func (c *checker) describeFunction(f *function) Description {
	d := Description{Head: "fn " + f.Name, Parts: c.spellFields(f.params), Called: true}
	if f.Action {
		d.Head = "action " + f.Name
	}
	for i, param := range f.Params {
		if param.InOut {
			d.Parts[i] = "inout " + d.Parts[i]
		}
	}
	if f.Result != nil {
		d.Result = ": " + f.Result.String()
	}
	return d
}

func (c *checker) describeLocal(b *binding) string {
	t := ir.StringType // of text with holes
	if b.constant != nil {
		return c.spellConstant(b.name.Text, b.constant)
	} else if b.local != nil {
		t = b.local.Type
	}
	switch typed := b.name.Text + ": " + t.String(); {
	case b.role == "let" || b.role == "var":
		return b.role + " " + typed
	case b.local != nil && b.local.InOut:
		return "inout " + typed
	default:
		return typed
	}
}

func (c *checker) describeBuiltin(b builtinName) Description {
	d := Description{Head: b.name}
	f, isFormula := formulas[b.name]
	switch file := libraryFunctions()[b.name]; {
	case b.kind == KindValue:
		return c.describeValue(b.name)
	case b.kind == KindCue:
		d.Parts, d.Called = c.spellFields(c.cueParameters(b.name)), true
	case b.kind != KindFunction:
	case isFormula:
		d.Parts, d.Called = c.spellFields(f.params), true
	case file != nil:
		source, _ := file.parse()
		decl := file.declaration(b.name)
		written := func(node syntax.Node) string {
			return strings.ReplaceAll(source.OneLine(node.Extent()), "(0..=MOST)", "")
		}
		for _, param := range decl.Params {
			text := param.Name.Text + ": " + written(param.Type)
			if param.Inout {
				text = "inout " + text
			} else if param.Default != nil {
				text += " = " + written(param.Default)
			}
			d.Parts = append(d.Parts, text)
		}
		if d.Called = true; decl.Result != nil {
			d.Result = ": " + written(decl.Result)
		}
	}
	return d
}

// describeValue gives the type of a built-in value, where that is the same everywhere.
func (c *checker) describeValue(name string) Description {
	switch name {
	case "input", "setup":
		return Description{Head: name, Parts: c.spellFields(c.hostStruct(name, name, syntax.Span{}))}
	case "rate", "players", "dt", "PI":
		value, _ := c.builtinValue(syntax.Name{Text: name}, nil).(*ir.Const)
		return Description{Head: c.spellConstant(name, value)}
	case "tick", "age", "sender", "viewer":
		return Description{Head: name + ": int"}
	}
	return Description{Head: name}
}

// spellConstant takes nil for one that has an error.
func (c *checker) spellConstant(name string, value *ir.Const) string {
	if value == nil {
		return "const " + name
	}
	return "const " + c.spellField(&ir.Field{Name: name, Type: value.T, Default: &value.Value})
}

func (c *checker) spellFields(t *ir.Type) (fields []string) {
	if t != nil {
		for _, field := range t.Fields {
			fields = append(fields, c.spellField(field))
		}
	}
	return fields
}

func (c *checker) spellField(field *ir.Field) string {
	if field.Type == nil || field.Type == invalidType {
		return field.Name
	}
	text := field.Name + ": " + field.Type.String()
	if field.Default != nil {
		text += " = " + c.spellValue(field.Type, *field.Default, 80)
	}
	return text
}

// spellValue writes a value as a Form does, and leaves out the items past so many bytes.
func (c *checker) spellValue(t *ir.Type, v ir.Value, room int) string {
	switch t.Class {
	case ir.Bool:
		return strconv.FormatBool(v.N != 0)
	case ir.Int, ir.Float:
		return spell(v.N, t)
	case ir.Fixed:
		return strconv.FormatFloat(asWritten(v.N), 'f', -1, 64)
	case ir.Enum:
		return t.Name + "." + t.Members[v.N]
	case ir.Color:
		return "#" + strings.TrimSuffix(fmt.Sprintf("%08x", uint32(v.N)), "ff")
	case ir.String:
		return fmt.Sprintf("%.*q", max(room, 20), c.form.Strings[v.N])
	case ir.Ref:
		return "none"
	}
	var items []string
	for i, item := range v.Items {
		if room <= 0 {
			items = append(items, "…")
			break
		}
		text := c.spellValue(t.Item(i), item, room)
		if t.Class == ir.Struct {
			text = t.Fields[i].Name + ": " + text
		} else if t.Index != nil {
			text = t.Index.Members[i] + ": " + text
		}
		items, room = append(items, text), room-len(text)-2
	}
	if isSequence(t) {
		return "[" + strings.Join(items, ", ") + "]"
	}
	return plain(t).String() + "(" + strings.Join(items, ", ") + ")"
}
