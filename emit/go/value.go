package golang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// leaf is a type that the support files read and put in one call.
type leaf struct {
	name      string // in Go
	read, put string
	asInt     bool // it is converted from and to an int32
}

func (a *api) leaf(t *ir.Type) (_ leaf, ok bool) {
	switch {
	case t == facade.Text:
		return leaf{"UTF8", "text", "", false}, true
	case t.Class == ir.Enum:
		return leaf{a.types[t], "int", "putInt", true}, true
	case t.Class != ir.Vector:
		l, ok := scalars[t.Class]
		return l, ok
	}
	name := facade.VectorName(t)
	return leaf{name, strings.ToLower(name), "put" + name, false}, true
}

var scalars = map[ir.Class]leaf{
	ir.Bool:   {"bool", "bool", "putBool", false},
	ir.Int:    {"int32", "int", "putInt", false},
	ir.Fixed:  {"Fixed", "fixed", "putFixed", false},
	ir.Float:  {"float64", "float", "putFloat", false},
	ir.Color:  {"Color", "int", "putInt", true},
	ir.Ref:    {"Ref", "int", "", true}, // a host gives no refs and no strings
	ir.String: {"string", "string", "", false},
}

func (a *api) goType(t *ir.Type) *jen.Statement {
	if l, ok := a.leaf(t); ok {
		return jen.Id(l.name)
	}
	switch t.Class {
	case ir.Array:
		return jen.Index(jen.Lit(t.Len)).Add(a.goType(t.Elem))
	case ir.Grid:
		return jen.Index(jen.Lit(t.Height())).Index(jen.Lit(t.Width)).Add(a.goType(t.Elem))
	case ir.List:
		return jen.Index().Add(a.goType(t.Elem))
	}
	return jen.Id(a.types[t])
}

// place is an addressable expression, inside some loops.
type place struct {
	code  jen.Code
	loops int
}

func (p place) dot(name string) *jen.Statement { return jen.Add(p.code).Dot(name) }

// field gives field i of the struct v.
func (a *api) field(t *ir.Type, i int) place { return place{code: jen.Id("v").Dot(a.members[t][i])} }

// eachElement gives the loops over an array, a grid or a list.
func eachElement(t *ir.Type, p place, visit func(*ir.Type, place) jen.Code) jen.Code {
	loop := func(p place, body func(place) jen.Code) jen.Code {
		i := jen.Id(fmt.Sprint("i", p.loops))
		return jen.For(jen.Add(i).Op(":=").Range().Add(p.code)).Block(body(place{jen.Add(p.code).Index(i), p.loops + 1}))
	}
	element := func(p place) jen.Code { return visit(t.Elem, p) }
	if t.Class == ir.Grid {
		return loop(p, func(row place) jen.Code { return loop(row, element) })
	}
	return loop(p, element)
}

// read fills a place from the reader r.
func (a *api) read(t *ir.Type, p place) jen.Code {
	if l, ok := a.leaf(t); ok {
		value := jen.Id("r").Dot(l.read).Call()
		if l.asInt {
			value = jen.Id(l.name).Call(value)
		}
		return jen.Add(p.code).Op("=").Add(value)
	}
	switch t.Class {
	case ir.Struct:
		return p.dot("read").Call(jen.Id("r"))
	case ir.List:
		return jen.Add(p.code).Op("=").Id("resize").Call(p.code, jen.Id("r").Dot("int").Call()).Line().Add(eachElement(t, p, a.read))
	}
	return eachElement(t, p, a.read)
}

// put appends what is at a place to the bytes b.
func (a *api) put(t *ir.Type, p place) jen.Code {
	if l, ok := a.leaf(t); ok {
		if l.asInt {
			return putWith(l.put, jen.Int32().Call(p.code))
		}
		return putWith(l.put, p.code)
	}
	switch t.Class {
	case ir.Struct:
		return jen.Id("b").Op("=").Add(p.dot("put")).Call(jen.Id("b"))
	case ir.List:
		return putWith("putInt", jen.Int32().Call(jen.Len(p.code))).Line().Add(eachElement(t, p, a.put))
	}
	return eachElement(t, p, a.put)
}

func putWith(function string, value jen.Code) *jen.Statement {
	return jen.Id("b").Op("=").Id(function).Call(jen.Id("b"), value)
}

// setDefaults gives a zeroed place its type's initial value, which has defaults.
func (a *api) setDefaults(t *ir.Type, p place) jen.Code {
	if t.Class == ir.Struct {
		return p.dot("setDefaults").Call()
	}
	return eachElement(t, p, a.setDefaults)
}

func (a *api) literal(t *ir.Type, v ir.Value) jen.Code {
	switch t.Class {
	case ir.Bool:
		return jen.Lit(v.N != 0)
	case ir.Enum:
		return jen.Id(a.members[t][v.N])
	case ir.Color:
		return jen.Op(fmt.Sprintf("0x%08x", uint32(v.N)))
	case ir.String:
		return jen.Lit(a.form.Strings[v.N])
	case ir.Float:
		return jen.Op(printer.Float(v.N))
	case ir.Int, ir.Fixed, ir.Ref:
		return jen.Op(fmt.Sprint(v.N))
	case ir.Grid:
		return a.goType(t).CustomFunc(lines, func(g *jen.Group) {
			for row := range slices.Chunk(v.Items, t.Width) {
				g.Values(a.literals(t, row)...)
			}
		})
	}
	return a.goType(t).Values(a.literals(t, v.Items)...)
}

func (a *api) literals(t *ir.Type, items []ir.Value) []jen.Code {
	codes := make([]jen.Code, len(items))
	for i, item := range items {
		if t.Elem != nil {
			codes[i] = a.literal(t.Elem, item)
		} else {
			codes[i] = a.literal(t.Fields[i].Type, item)
		}
	}
	return codes
}
