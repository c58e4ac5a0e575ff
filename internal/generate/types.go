package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/ir"
)

var (
	plainTypes  = []*ir.Type{ir.IntType, ir.FixedType, ir.BoolType}
	vectorTypes = []*ir.Type{ir.Vec2Type, ir.Vec3Type, ir.IVec2Type}
)

// declareTypes fills the pool that all variables take their types from.
func (g *generator) declareTypes() {
	g.types = append(slices.Clone(plainTypes), ir.IntType, ir.FixedType)
	for _, group := range g.groups {
		if g.chance(50) {
			g.types = append(g.types, &ir.Type{Class: ir.Ref, Group: group})
		}
	}
	for range g.between(0, 3) {
		g.types = append(g.types, pick(g.writer, g.ranged(ir.Int), g.ranged(ir.Fixed), g.rangedVector(), ir.ColorType,
			ir.Vec2Type, pick(g.writer, vectorTypes...), g.ranged(ir.Int)))
	}
	if g.chance(50) {
		g.types = append(g.types, g.declareEnum())
	}
	for range g.between(0, 4) {
		g.types = append(g.types, g.compound())
	}
	if last := g.types[len(g.types)-1]; last.Elem != nil && g.chance(40) {
		g.types = append(g.types, g.relative(last))
	}
}

// relative gives a type that values of this one may convert to, or from.
func (g *generator) relative(t *ir.Type) *ir.Type {
	other := *t
	switch {
	case t.Elem != nil:
		other.Elem = g.relative(t.Elem)
		if t.Class == ir.Array && t.Index == nil && g.chance(30) {
			other.Class, other.Len = ir.List, t.Len+g.IntN(2)
		}
		return &other
	case isNumber(t):
		small := &ir.Type{Class: ir.Int, Range: &ir.Bounds{Min: -9, Max: 9}}
		return pick(g.writer, ir.IntType, ir.FixedType, small)
	}
	return plain(t)
}

func (g *generator) ranged(class ir.Class) *ir.Type {
	ends := []int64{0, 0, 1, 3, 9, -1, -5, 255, 256, 46341, -46341, ir.MinInt, ir.MaxInt}
	a, b := pick(g.writer, ends...), pick(g.writer, ends...)
	if class == ir.Fixed {
		a, b = a*ir.One, b*ir.One+pick[int64](g.writer, 0, 0, ir.One-1)
	}
	return &ir.Type{Class: class, Range: &ir.Bounds{Min: min(a, b), Max: max(a, b)}}
}

func (g *generator) rangedVector() *ir.Type {
	vector := pick(g.writer, vectorTypes...)
	return ir.VectorOf(g.ranged(component(vector).Class), len(vector.Fields))
}

func (g *generator) declareEnum() *ir.Type {
	t := &ir.Type{Class: ir.Enum, Name: g.name("Enum")}
	var members []string
	for i := range g.between(1, 4) {
		t.Members = append(t.Members, g.name("m"))
		members = append(members, fmt.Sprintf(`%s "%d"`, t.Members[i], i))
	}
	g.line("enum %s { %s }", t.Name, strings.Join(members, ", "))
	return t
}

// compound builds on a small type of the pool, most often the latest.
func (g *generator) compound() *ir.Type {
	small := filter(g.types, func(t *ir.Type) bool { return scalars(t) <= 6 })
	elem := pick(g.writer, small[len(small)-1], pick(g.writer, small...))
	enum := g.typeOf(ir.Enum)
	switch n := g.IntN(10); {
	case n < 3:
		t := &ir.Type{Class: ir.Struct, Name: g.name("Struct"), Fields: g.fields(1, 3, func() *ir.Type { return pick(g.writer, elem, pick(g.writer, small...)) })}
		g.line("struct %s { %s }", t.Name, g.withDefaults(t.Fields))
		return t
	case n < 4 && enum != nil:
		return &ir.Type{Class: ir.Array, Elem: elem, Len: len(enum.Members), Index: enum}
	case n < 6:
		return &ir.Type{Class: ir.Array, Elem: elem, Len: g.between(1, 3)}
	case n < 7 && startsAsZero(elem):
		width := g.between(1, 3)
		return &ir.Type{Class: ir.Grid, Elem: elem, Len: width * g.between(1, 2), Width: width}
	}
	return &ir.Type{Class: ir.List, Elem: elem, Len: g.between(1, 5)}
}

// outside gives a type that the host may supply.
func (g *generator) outside() *ir.Type {
	t := pick(g.writer, ir.BoolType, g.ranged(ir.Int), g.ranged(ir.Fixed), g.rangedVector(), g.typeOf(ir.Enum))
	switch {
	case t == nil:
		return ir.BoolType
	case g.chance(10):
		return &ir.Type{Class: pick(g.writer, ir.Array, ir.List), Elem: t, Len: 2}
	}
	return t
}

func (g *generator) anyType() *ir.Type {
	if len(g.related) > 0 && g.chance(75) {
		return pick(g.writer, g.hot, pick(g.writer, g.related...))
	}
	return pick(g.writer, g.types...)
}

// typeOf gives a type of the pool with that class, or nil.
func (g *generator) typeOf(class ir.Class) *ir.Type {
	return pick(g.writer, filter(g.types, func(t *ir.Type) bool { return t.Class == class })...)
}

func (g *generator) fields(least, most int, of func() *ir.Type) (fields []*ir.Field) {
	for range g.between(least, most) {
		fields = append(fields, &ir.Field{Name: g.name("f"), Type: of()})
	}
	return fields
}

func (g *generator) withDefaults(fields []*ir.Field) string {
	return join(fields, func(f *ir.Field) string { return g.initialized(f.Name, f.Type, 40) })
}

// initialized spells a name with its type, and an initial value if it needs one or by chance.
func (g *generator) initialized(name string, t *ir.Type, percent int) string {
	text := name + ": " + t.String()
	if !startsAsZero(t) || g.chance(percent) {
		return text + " = " + g.literal(t)
	}
	return text
}

func parameters(fields []*ir.Field) string {
	return join(fields, func(f *ir.Field) string { return f.Name + ": " + f.Type.String() })
}

func component(vector *ir.Type) *ir.Type { return vector.Fields[0].Type }

func isNumber(t *ir.Type) bool { return t.Class == ir.Int || t.Class == ir.Fixed }

// plain takes the range off a number or a vector.
func plain(t *ir.Type) *ir.Type {
	switch t.Class {
	case ir.Int:
		return ir.IntType
	case ir.Fixed:
		return ir.FixedType
	case ir.Vector:
		if component(t).Class == ir.Int {
			return ir.IVec2Type
		}
		return vectorTypes[len(t.Fields)-2]
	}
	return t
}

func alike(a, b *ir.Type) bool { return a.Class == b.Class && plain(a).String() == plain(b).String() }

// converts reports whether values of one type may stand for another, without a
// check of their range unless that is wanted.
func converts(from, to *ir.Type, checked bool) bool {
	switch {
	case isNumber(from) && isNumber(to) && from.Class <= to.Class:
		bounds, scale := from.Bounds(), plain(to).Bounds().Min/plain(from).Bounds().Min
		return checked || to.Bounds().Contains(bounds.Min*scale) && to.Bounds().Contains(bounds.Max*scale)
	case from.Class == ir.Array && to.Class == ir.List:
		return from.Index == nil && from.Len <= to.Len && converts(from.Elem, to.Elem, checked)
	case from.Class != to.Class:
		return false
	case from.Class == ir.Vector:
		return len(from.Fields) == len(to.Fields) && converts(component(from), component(to), checked)
	case from.Class == ir.Ref:
		return from.Group == to.Group || from.Group.IsKind() && to.Group.Has(from.Group)
	case from.Elem != nil:
		return from.Len == to.Len && from.Width == to.Width && from.Index == to.Index && converts(from.Elem, to.Elem, checked)
	}
	return from == to
}

func scalars(t *ir.Type) (n int) {
	if t.Elem != nil {
		return t.Len * scalars(t.Elem)
	}
	for _, field := range t.Fields {
		n += scalars(field.Type)
	}
	return max(n, 1)
}

// startsAsZero reports whether the type can do without an initial value.
func startsAsZero(t *ir.Type) bool {
	switch t.Class {
	case ir.Vector:
		return startsAsZero(component(t))
	case ir.Array:
		return startsAsZero(t.Elem)
	}
	return t.Range == nil || t.Range.Contains(0)
}
