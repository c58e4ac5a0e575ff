package c

import (
	"fmt"

	"github.com/formc/formc/internal/ccore"
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// ctype is a Form's type as C has it. A grid is an array of rows, and a vector a struct.
type ctype struct {
	class      ir.Class
	base, dims string // they stand before and after the name that is declared
	word       string // stands for it within other names

	elem    *ctype // of an array or a list
	length  int    // likewise; or, if not 0, the most bytes of a text
	members []member

	// These are set as its functions are printed.
	helper, reader, writer string
	hasDefaults            bool
}

// member is a field of a struct.
type member struct {
	*ctype
	name, note string
}

func (t *ctype) declare(name string) string {
	if t.base[len(t.base)-1] == '*' {
		return t.base + name + t.dims
	}
	return t.base + " " + name + t.dims
}

// parameter declares how a function refers to a value that is not a scalar.
func (t *ctype) parameter(name string) string {
	if t.dims != "" {
		return t.declare(name)
	}
	return t.declare("*" + name)
}

// argument refers to a place, for such a parameter.
func (t *ctype) argument(place string) string {
	if t.dims != "" {
		return place
	}
	return "&" + place
}

var scalars = map[ir.Class]ctype{
	ir.Bool:   {base: "bool", word: "Bool"},
	ir.Int:    {base: "int32_t", word: "Int"},
	ir.Fixed:  {base: "formc_Fixed", word: "Fixed"},
	ir.Float:  {base: "double", word: "Float"},
	ir.Color:  {base: "formc_Color", word: "Color"},
	ir.String: {base: "const char *", word: "String"},
	ir.Ref:    {base: "formc_Ref", word: "Ref"},
}

// spellings has one ctype for all types that C cannot tell apart.
type spellings struct {
	scope   *names.Scope // of the types
	byType  map[*ir.Type]*ctype
	byShape map[shape]*ctype
	helpers *names.Scope // of the codec's functions
}

type shape struct {
	class  ir.Class
	elem   *ctype
	length int
}

// of spells a type whose enums and structs have been declared. It declares a list when it first meets it.
func (e *emitter) of(t *ir.Type) *ctype {
	c, known := e.byType[t]
	switch {
	case known:
		return c
	case t.Class == ir.Vector:
		c = e.shaped(shape{t.Class, e.of(t.Fields[0].Type), len(t.Fields)}, func() *ctype {
			return &ctype{base: "formc_" + facade.VectorName(t), word: facade.VectorName(t), members: e.membersOf(t.Fields)}
		})
	case t.Class == ir.Array:
		c = e.array(e.of(t.Elem), t.Len)
	case t.Class == ir.Grid:
		c = e.array(e.array(e.of(t.Elem), t.Width), t.Height())
	case t.Class == ir.List:
		c = e.list(e.of(t.Elem), t.Len)
	default:
		c = e.shaped(shape{class: t.Class}, func() *ctype { return new(scalars[t.Class]) })
	}
	e.byType[t] = c
	return c
}

func (e *emitter) shaped(s shape, build func() *ctype) *ctype {
	if e.byShape[s] == nil {
		e.byShape[s] = build()
		e.byShape[s].class = s.class
	}
	return e.byShape[s]
}

func (e *emitter) array(elem *ctype, length int) *ctype {
	return e.shaped(shape{ir.Array, elem, length}, func() *ctype {
		word := names.Pascal.Spell(fmt.Sprint(elem.word, "Array", length))
		return &ctype{base: elem.base, dims: fmt.Sprintf("[%d]%s", length, elem.dims), word: word, elem: elem, length: length}
	})
}

func (e *emitter) list(elem *ctype, capacity int) *ctype {
	return e.shaped(shape{ir.List, elem, capacity}, func() *ctype {
		word := e.scope.Claim(names.Pascal, fmt.Sprint(elem.word, "List", capacity))
		e.declareStruct(word, "A list. Only the first size of its items have a meaning.",
			[]member{{ctype: e.of(ir.IntType), name: "size"}, {ctype: e.array(elem, capacity), name: "items"}})
		return &ctype{base: e.own(word), word: word, elem: elem, length: capacity}
	})
}

// membersOf names fields, so that they keep clear of C's words and of some more.
func (e *emitter) membersOf(fields []*ir.Field, reserved ...string) []member {
	scope := names.NewScope(append(reserved, ccore.Reserved())...)
	members := make([]member, len(fields))
	for i, name := range names.ClaimEach(scope, names.Snake, fields, facade.FieldName) {
		members[i] = member{ctype: e.of(fields[i].Type), name: name, note: noteOn(fields[i].Type)}
	}
	return members
}

// noteOn spells a type as the Form does, if that says more than C can.
func noteOn(t *ir.Type) string {
	for part := t; part != nil; part = part.Elem {
		if part.Range != nil || part.Index != nil || part.Class == ir.Ref || part.Class == ir.Grid ||
			part.Class == ir.Vector && part.Fields[0].Type.Range != nil {
			return " // " + comment(t.String())
		}
	}
	return ""
}
