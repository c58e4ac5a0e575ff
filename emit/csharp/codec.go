package csharp

import (
	"fmt"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// codec is the class _Codec, which makes, reads and writes the Form's structs and collections.
// Each of its methods is written when it is first named. Their names have an underscore, and so hide no type.
type codec struct {
	printer.Writer
	spellings
	written map[string]bool
}

// method gives a name, and declares it the first time: $1 in its heading is the name.
func (c *codec) method(name, head string, body func() []string) string {
	if !c.written[name] {
		c.written[name] = true
		lines := body() // which may declare others
		c.Line("")
		block(&c.Writer, "public static "+printer.Format(head, name), func() {
			for _, line := range lines {
				c.Line("$1", line)
			}
		})
	}
	return name
}

// read gives an expression that takes a value from the Reader called from, into the collections of old.
func (c *codec) read(t *ir.Type, old string) string {
	switch s := c.of(t); {
	case s.method != "":
		return "from." + s.method + "()"
	case t.Class == ir.Enum:
		return "(" + s.base + ")from.Int()"
	}
	return printer.Format("_Codec.$1(ref from, $2)", c.reader(t), old)
}

func (c *codec) reader(t *ir.Type) string {
	s := c.of(t)
	return c.method("Read_"+s.codec, fmt.Sprintf("%s $1(ref Internal.Reader from, %[1]s value)", s), func() (lines []string) {
		if t.Class == ir.List {
			return []string{"value = from.Sized(value);", each(t, func(item string) string { return item + " = " + c.read(t.Elem, item) }), "return value;"}
		} else if t.Elem != nil {
			return []string{
				"value = Internal.Shapes.Sized(value, " + size(t) + ");",
				each(t, func(item string) string { return item + " = " + c.read(t.Elem, item) }), "return value;",
			}
		}
		if s.isChart {
			lines = append(lines, "from.StateInfo(); // the root")
		}
		for _, f := range s.fields {
			place, old := "value."+f.stored(), "value."+f.stored()
			if f.lazy && f.Type.Elem == nil {
				old += ".GetValueOrDefault()"
			}
			lines = append(lines, place+" = "+c.read(f.Type, old)+";")
		}
		return append(lines, "return value;")
	})
}

// write gives a call that puts a value into the Writer called to.
func (c *codec) write(t *ir.Type, value string) string {
	switch s := c.of(t); {
	case s.method != "":
		return printer.Format("to.$1($2)", s.method, value)
	case t.Class == ir.Enum:
		return printer.Format("to.Int((int)$1)", value)
	}
	return printer.Format("$1(to, $2)", c.writer(t), value)
}

func (c *codec) writer(t *ir.Type) string {
	s := c.of(t)
	return c.method("Write_"+s.codec, fmt.Sprintf("void $1(Internal.Writer to, in %s value)", s), func() (lines []string) {
		if t.Elem != nil {
			check := "Internal.Writer.Demand(Internal.Shapes.Fits(value, " + size(t) + "));"
			if t.Class == ir.List {
				check = printer.Format("to.Size(value, $1);", t.Len)
			}
			return []string{check, each(t, func(item string) string { return c.write(t.Elem, item) })}
		}
		for _, f := range s.fields {
			value := "value." + f.name
			if f.lazy && c.of(f.Type).owns { // its getter would allocate
				shared := "Shared_" + s.codec + "_" + f.name
				initial := c.fieldDefault(s, f)
				c.Line("\nstatic readonly $1 $2 = $3();", c.of(f.Type), shared, initial)
				value = "value." + f.stored() + " ?? " + shared
			}
			lines = append(lines, c.write(f.Type, value)+";")
		}
		return lines
	})
}

// fieldDefault gives the name of a method that makes the default of a lazy field.
func (c *codec) fieldDefault(of *spelling, f field) string {
	if !facade.HasOwnDefault(f.Field) {
		return c.maker(f.Type)
	}
	return c.method("Default_"+of.codec+"_"+f.name, c.of(f.Type).String()+" $1()", func() []string {
		return []string{"return " + c.literal(f.Type, *f.Default) + ";"}
	})
}

// maker gives the name of a method that makes a collection's default.
func (c *codec) maker(t *ir.Type) string {
	s := c.of(t)
	return c.method("New_"+s.codec, s.String()+" $1()", func() []string {
		if t.Class == ir.List {
			return []string{printer.Format("return new $1();", s)}
		}
		element := c.of(t.Elem)
		made := printer.Format("new $1[$2]$3;", element.base, size(t), element.ranks)
		if t.Elem.Elem == nil {
			return []string{"return " + made}
		}
		return []string{"var value = " + made, each(t, func(item string) string { return item + " = " + c.maker(t.Elem) + "()" }), "return value;"}
	})
}

// size gives the length of an array, or the width and the height of a grid.
func size(t *ir.Type) string {
	if t.Class == ir.Grid {
		return printer.Format("$1, $2", t.Width, t.Height())
	}
	return fmt.Sprint(t.Len)
}

// each gives a loop with a statement for each element of the collection called value, in the order of their bytes.
func each(t *ir.Type, statement func(item string) string) string {
	switch t.Class {
	case ir.Grid:
		return printer.Format("for (int y = 0; y < $1; y++)\n    for (int x = 0; x < $2; x++) $3;", t.Height(), t.Width, statement("value[x, y]"))
	case ir.List:
		return printer.Format("for (int i = 0; i < value.Count; i++) $1;", statement("value[i]"))
	}
	return printer.Format("for (int i = 0; i < value.Length; i++) $1;", statement("value[i]"))
}
