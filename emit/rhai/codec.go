package rhai

import (
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// codec prints a function that reads, and one that writes, each type for which src/codec.rhai has none.
type codec struct {
	printer.Writer
	form    *ir.Form
	scope   *names.Scope
	readers map[*ir.Type]string
	writers map[*ir.Type]string
	printed map[string]string // a function's name, by its body
	depth   int               // of the calls that are being printed
	deepest int
}

func newCodec(form *ir.Form) *codec {
	return &codec{
		Writer: printer.Writer{Indent: indent}, form: form, scope: names.NewScope(),
		readers: map[*ir.Type]string{}, writers: map[*ir.Type]string{}, printed: map[string]string{},
	}
}

// function prints a function unless one with its body is there, and gives its name.
func (c *codec) function(verb string, t *ir.Type, params string, body func() string) string {
	c.depth++
	c.deepest = max(c.deepest, c.depth)
	text := body()
	c.depth--
	if c.printed[text] == "" {
		c.printed[text] = c.scope.Claim(names.Snake, verb+" as "+hint(t))
		function(&c.Writer, "private fn "+c.printed[text]+"("+params+")", func() { c.Line("$1", text) })
	}
	return c.printed[text]
}

func hint(t *ir.Type) string {
	switch {
	case t.Elem != nil:
		return "array"
	case t.Class == ir.Vector:
		return strings.ToLower(facade.VectorName(t))
	case t.Class == ir.Struct && t.Name == "":
		return "record"
	}
	return t.String()
}

// read gives an expression that reads a value.
func (c *codec) read(t *ir.Type) string {
	switch {
	case t == facade.Text:
		return "this.read_text()"
	case t.IsScalar() && t.Class != ir.Enum && t.Class != ir.String:
		return "this.read_" + scalarNames[t.Class] + "()"
	case c.readers[t] == "":
		c.readers[t] = c.function("read", t, "", func() string { return c.reading(t) })
	}
	return "this." + c.readers[t] + "()"
}

var scalarNames = map[ir.Class]string{ir.Bool: "bool", ir.Int: "int", ir.Fixed: "fixed", ir.Float: "float", ir.Color: "color", ir.Ref: "ref"}

func (c *codec) reading(t *ir.Type) string {
	if fields, ok := facade.Fields(t); ok {
		return c.readFields(fields)
	}
	const loop = "let items = [];\nfor i in 0..$1 {\n    items.push($2);\n}\nitems"
	switch t.Class {
	case ir.Enum, ir.String:
		members := c.members(t)
		return cases("this.read_int()", len(members), func(i int) string { return printer.Format("$1 => $2", i, quote(members[i])) })
	case ir.List:
		return printer.Format(loop, "this.read_int()", c.read(t.Elem))
	case ir.Grid:
		return printer.Format(loop, t.Height(), c.read(row(t)))
	}
	return printer.Format(loop, t.Len, c.read(t.Elem))
}

func (c *codec) readFields(fields []*ir.Field) string {
	return object(printer.Each(fields, func(f *ir.Field) string { return key(f.Name) + ": " + c.read(f.Type) }))
}

func row(grid *ir.Type) *ir.Type { return &ir.Type{Class: ir.Array, Elem: grid.Elem, Len: grid.Width} }

func (c *codec) members(t *ir.Type) []string {
	if t.Class == ir.String {
		return c.form.Strings
	}
	return t.Members
}

// write gives a statement that checks a value and writes it. The path is an expression that names it.
func (c *codec) write(t *ir.Type, value, path string) string {
	const ranged = "this.write_$1($2, $3, $4, $5);"
	switch t.Class {
	case ir.Bool, ir.Ref:
		return printer.Format("this.write_$1($2, $3);", scalarNames[t.Class], value, path)
	case ir.Int, ir.Fixed:
		return printer.Format(ranged, scalarNames[t.Class], value, t.Bounds().Min, t.Bounds().Max, path)
	case ir.Float:
		return printer.Format(ranged, "float", value, printer.Float(t.Bounds().Min), printer.Float(t.Bounds().Max), path)
	case ir.Color:
		return printer.Format(ranged, "int", value, 0, "0xffffffff", path)
	}
	if c.writers[t] == "" {
		c.writers[t] = c.function("write", t, "value, path", func() string { return c.writing(t) })
	}
	return printer.Format("this.$1($2, $3);", c.writers[t], value, path)
}

func (c *codec) writing(t *ir.Type) string {
	if fields, ok := facade.Fields(t); ok {
		return c.writeFields(fields, false)
	}
	const loop = "check_length(value, $1, $2, path);\n$3for (item, i) in value {\n    $4\n}"
	item := func(t *ir.Type) string { return c.write(t, "item", "`${path}[${i}]`") }
	switch t.Class {
	case ir.Enum, ir.String:
		members, wanted := c.members(t), "one of the Form's texts"
		if t.Class == ir.Enum {
			wanted = "the name of a member of " + t.Name
		}
		return "this.put(4, " + byName("value", members, "refuse(path, "+quote(wanted)+")", func(i int) any { return i }) + ");"
	case ir.List:
		return printer.Format(loop, 0, t.Len, "this.put(4, value.len());\n", item(t.Elem))
	case ir.Grid:
		return printer.Format(loop, t.Height(), t.Height(), "", item(row(t)))
	}
	return printer.Format(loop, t.Len, t.Len, "", item(t.Elem))
}

// writeFields lets a host leave out the fields that declare a default, or if the value is partial, any.
func (c *codec) writeFields(fields []*ir.Field, partial bool) string {
	lines := []string{"check_fields(value, " + array(printer.Each(fields, func(f *ir.Field) string { return quote(f.Name) })) + ", path);"}
	for _, field := range fields {
		value := "value" + member(field.Name)
		if partial || field.Default != nil {
			value += " ?? " + literal(c.form, field.Type, field.Type.Initial(field.Default))
		}
		lines = append(lines, c.write(field.Type, value, "path + "+quote("."+field.Name)))
	}
	return strings.Join(lines, "\n")
}
