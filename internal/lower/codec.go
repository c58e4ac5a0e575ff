package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

const intSize = 4

// codec reads and writes single values, depth first, at a cursor in the bytes.
type codec struct {
	cursor, end *flat.Var
	malformed   *flat.Var // something was cut short or out of range
}

func newCodec() codec {
	return codec{scalar("cursor", flat.I64), scalar("cursor.end", flat.I64), scalar("malformed", flat.Flag)}
}

func (l *lowering) cursor() flat.Expr { return load(l.codec.cursor) }

var storageNames = map[flat.Storage]string{flat.U8: "byte", flat.I32: "int", flat.I64: "fixed", flat.F64: "float"}

func wireStorage(s flat.Storage) flat.Storage {
	if s == flat.Flag {
		return flat.U8
	}
	return s
}

func (b *builder) put(storage flat.Storage, e flat.Expr) {
	storage = wireStorage(storage)
	b.call(b.once(nil, "put_"+storageNames[storage], flat.Void, func(b *builder) {
		b.poke(storage, b.cursor(), b.typedParam("n", storage.Type()))
		b.increase(b.cursor(), storage.Size())
	}), asInt(e))
}

func (b *builder) encode(v value, t *ir.Type) {
	switch t.Class {
	case ir.Vector, ir.Struct:
		for i, field := range t.Fields {
			b.encode(b.field(v, t, i), field.Type)
		}
	case ir.Array, ir.Grid, ir.List:
		if t.Class == ir.List {
			b.put(flat.I32, v.scalar())
		}
		if !t.Elem.IsScalar() {
			b.eachElement(v, t, func(i flat.Expr) { b.encode(b.element(v, t, i), t.Elem) })
			return
		}
		b.pack(b.cursor(), items(v, t)[0].span, length(v, t))
		b.set(b.cursor(), add(b.cursor(), times(length(v, t), storageOf(t.Elem).Size())))
	default:
		b.put(storageOf(t), v.scalar())
	}
}

func (b *builder) startDecoding(first, end flat.Expr) {
	b.set(b.cursor(), first)
	b.set(load(b.codec.end), end)
	b.set(load(b.codec.malformed), flat.False)
}

// take reads a number. If that fails it gives the least one allowed, so that
// decoding can go on and be judged once, at its end.
func (b *builder) take(storage flat.Storage, bounds ir.Bounds) flat.Expr {
	return b.call(b.once(nil, "take_"+storageNames[storage], flat.Int, func(b *builder) {
		least, most, at := b.param("least"), b.param("most"), b.let("at", b.cursor())
		b.increase(b.cursor(), storage.Size())
		b.when(atLeast(load(b.codec.end), b.cursor()), func() {
			n := b.let("n", peek(storage, at))
			b.giveIf(and(atLeast(n, least), atLeast(most, n)), n)
		})
		b.set(load(b.codec.malformed), flat.True)
		b.give(least)
	}), num(bounds.Min), num(bounds.Max))
}

func (b *builder) decode(place value, t *ir.Type) {
	switch t.Class {
	case ir.Vector, ir.Struct:
		for i, field := range t.Fields {
			b.decode(b.field(place, t, i), field.Type)
		}
	case ir.Array, ir.Grid, ir.List:
		if t.Class == ir.List {
			b.erase(place, t, zero, num(t.Len))
			b.set(place.scalar(), b.take(flat.I32, below(t.Len+1)))
		}
		b.eachElement(place, t, func(i flat.Expr) { b.decode(b.element(place, t, i), t.Elem) })
	case ir.Float:
		b.set(place.scalar(), b.takeFloat(t.Bounds()))
	case ir.Bool:
		b.set(place.scalar(), differ(b.take(flat.U8, t.Bounds()), zero))
	default:
		b.set(place.scalar(), b.take(storageOf(t), t.Bounds()))
	}
}
