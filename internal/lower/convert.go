package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// convert gives v, which is of type source, as a checked value of type target.
func (b *builder) convert(v value, source, target *ir.Type, at ir.Pos) value {
	return b.recast(v, source, target, func(bad flat.Expr) { b.faultIf(bad, misfit(target, at)) })
}

// misfit is the fault of a number that a type cannot hold.
func misfit(target *ir.Type, at ir.Pos) ir.Fault {
	number := target
	for !number.IsScalar() {
		number = number.Item(0)
	}
	switch {
	case number.Class == ir.Enum:
		return ir.Fault{Cause: ir.NoSuchMember, At: at, Detail: target.String()}
	case number.Range == nil:
		return ir.Fault{Cause: ir.Overflow, At: at}
	}
	return ir.Fault{Cause: ir.OutOfRange, At: at, Detail: target.String()}
}

func (b *builder) recast(v value, source, target *ir.Type, failIf func(flat.Expr)) value {
	switch {
	case admits(target, source):
		return v
	case target.Class == ir.Float || source.Class == ir.Float:
		return single(b.recastFloat(v.scalar(), source, target, failIf))
	case target.IsScalar():
		n := asInt(v.scalar())
		if scales(source, target) {
			n = times(n, ir.One)
		}
		if !covers(target, source) {
			n = b.atom("n", n)
			failIf(b.outside(n, target.Bounds()))
		}
		return single(n)
	case target.Class == ir.Vector:
		var components value
		for i, field := range target.Fields {
			components = append(components, b.recast(v[i:i+1], source.Fields[i].Type, field.Type, failIf)...)
		}
		return components
	}
	converted, size := b.allocate("converted", target), b.let("size", length(v, source))
	b.eachElement(v, source, func(i flat.Expr) {
		item := b.recast(b.element(v, source, i), source.Elem, target.Elem, failIf)
		b.move(b.element(converted, target, i), item, target.Elem)
	})
	if target.Class == ir.List {
		converted[0].scalar = size
		b.erase(converted, target, size, sub(num(target.Len), size))
	}
	return stable(converted)
}

// admits reports whether every value of source is one of target as it stands.
func admits(target, source *ir.Type) bool {
	switch {
	case target == source:
		return true
	case target.Class != source.Class:
		return false
	case target.IsScalar():
		return covers(target, source)
	case target.Class == ir.Vector:
		return admits(target.Fields[0].Type, source.Fields[0].Type)
	}
	return target.Class == ir.Struct || target.Len == source.Len && admits(target.Elem, source.Elem)
}

func scales(source, target *ir.Type) bool {
	return target.Class == ir.Fixed && source.Class != ir.Fixed
}

func covers(target, source *ir.Type) bool {
	bounds := source.Bounds()
	if scales(source, target) {
		bounds = ir.Bounds{Min: bounds.Min * ir.One, Max: bounds.Max * ir.One}
	}
	return target.Bounds().Contains(bounds.Min) && target.Bounds().Contains(bounds.Max)
}
