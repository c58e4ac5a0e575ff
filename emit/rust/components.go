package rust

import (
	"slices"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

const componentsHeader = generated + `//! The scene components, for [Node::get](crate::scene::Node::get). They have a namespace of their own.

#![allow(clippy::type_complexity)] // They nest as the Form nests them.`

// mayGrow marks what is built in, to which a later release can add a field or a member.
const mayGrow = "#[non_exhaustive]"

// components is the module that holds the scene components, and the enums of the built-in ones.
type components struct {
	types
	names []string
}

func printComponents(outer *types) *components {
	c := &components{types: types{Writer: printer.Writer{Indent: syntax.Indent}, form: outer.form, spellings: spellings{}}}
	for typ, s := range outer.spellings {
		if facade.IsNamed(typ) {
			s.name = "crate::" + s.name
			c.spellings[typ] = s
		}
	}
	c.spellings[facade.Text] = spelling{name: "&'a str"}
	records := facade.Components(c.form)
	_, enums := facade.SceneTypes(c.form)
	c.names = names.ClaimEach(names.NewScope(keywords, preludeTypes), names.Pascal, slices.Concat(records, enums), facade.TypeName)

	c.Line(componentsHeader)
	if len(enums) > 0 {
		c.Line("\nuse crate::codec::members;")
	}
	for i, enum := range enums {
		c.Line("\n" + mayGrow)
		c.doc("The enum ", enum.Name)
		c.spellings[enum] = c.enum(c.names[len(records)+i], enum.Members, true)
	}
	for number, record := range records {
		c.component(number, record)
	}
	c.names = c.names[:len(records)]
	return c
}

// component borrows its texts and lists from the scene, so that reading it allocates nothing.
func (c *components) component(number int, record *ir.Type) {
	name, reads := c.names[number], make([]string, len(record.Fields))
	for i, field := range record.Fields {
		switch reads[i] = "read"; field.Type.Class {
		case ir.String:
			reads[i], name = "text", c.names[number]+"<'a>"
		case ir.List:
			reads[i], name = "list", c.names[number]+"<'a>"
			c.borrow(field)
		}
	}
	s := c.record(name, record.Fields, nil)
	c.Line("")
	c.doc("The scene component ", record.Name)
	c.derive(s, false)
	if c.form.View.Components[number].BuiltIn {
		c.Line(mayGrow)
	}
	c.Line("pub struct $1 {", name)
	c.fields("pub ", s, record.Fields)
	c.Line(componentTrait, name, number)
	for i, part := range s.parts {
		c.Line("            $1: _from.$2(),", part, reads[i])
	}
	c.Line("        }\n    }\n}")
}

const componentTrait = `}

impl<'a> crate::scene::Component<'a> for $1 {
    const NUMBER: usize = $2;

    fn read(_from: &mut crate::codec::Reader<'a>) -> Self {
        Self {`

// borrow gives a list field a type of its own, since the same list within another type is a Vec.
func (c *components) borrow(field *ir.Field) {
	list, element := *field.Type, c.of(field.Type.Elem)
	field.Type = &list
	c.spellings[&list] = spelling{name: "crate::scene::List<'a, " + element.name + ">", owns: element.owns, floats: element.floats}
}
