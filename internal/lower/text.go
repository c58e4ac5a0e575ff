package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// Text is written into the bytes at a pen: a variable that moves along.

func (b *builder) text(pen flat.Expr, e ir.Expr) {
	switch e := e.(type) {
	case *ir.Const:
		b.literal(pen, b.form.Strings[e.Value.N])
	case *ir.Choice:
		b.choose(b.scalar(e.Cond), func() { b.text(pen, e.Then) }, func() { b.text(pen, e.Else) })
	case *ir.Text:
		for _, part := range e.Parts {
			b.literal(pen, part.Literal)
			switch {
			case part.Value == nil:
			case part.Value.Type().Class == ir.String:
				b.text(pen, part.Value)
			default:
				b.spell(pen, part, b.expr(part.Value), part.Value.Type())
			}
		}
	default:
		b.spellOneOf(pen, "string", b.form.Strings, b.scalar(e))
	}
}

func (l *lowering) byteTable(name string, bytes []byte) *flat.Var {
	return l.constantTable(name, flat.U8, mapped(bytes, func(b byte) int64 { return int64(b) }))
}

func (b *builder) pack(at flat.Expr, source flat.Span, count flat.Expr) {
	b.do(&flat.Pack{At: b.atom("at", at), From: b.span(source), Count: b.atom("count", count)})
}

func (b *builder) literal(pen flat.Expr, text string) {
	switch len(text) {
	case 0:
		return
	case 1:
		b.poke(flat.U8, pen, num(int(text[0])))
	default:
		b.pack(pen, from(b.byteTable("text", []byte(text)), zero), num(len(text)))
	}
	b.increase(pen, len(text))
}

// spellOneOf writes the text with this index, among those that go by a name.
func (b *builder) spellOneOf(pen flat.Expr, name string, texts []string, index flat.Expr) {
	b.set(pen, b.call(b.once(nil, "spell."+name, flat.Int, func(b *builder) {
		at, i := b.param("at"), b.param("i")
		var all []byte
		offsets := []int64{0}
		for _, text := range texts {
			all = append(all, text...)
			offsets = append(offsets, int64(len(all)))
		}
		starts := b.constantTable("text.starts", flat.I32, offsets)
		size := b.let("size", sub(loadAt(starts, add(i, one)), loadAt(starts, i)))
		if len(all) > 0 {
			b.pack(at, from(b.byteTable("texts", all), loadAt(starts, i)), size)
		}
		b.give(add(at, size))
	}), pen, index))
}

// looseDecimals is how many a fixed is rounded to when its format names none.
const looseDecimals = 4

func (b *builder) spell(pen flat.Expr, format ir.TextPart, v value, t *ir.Type) {
	with := func(routine string, args ...flat.Expr) {
		b.set(pen, b.call(b.library.Func(routine), append([]flat.Expr{pen}, args...)...))
	}
	width, zeros := num(format.Width), flat.Expr(flat.False)
	if format.Zeros {
		zeros = flat.True
	}
	switch {
	case t.Class == ir.Bool:
		b.spellOneOf(pen, "bool", []string{"false", "true"}, asInt(v.scalar()))
	case t.Class == ir.Enum:
		b.spellOneOf(pen, "enum."+t.Name, t.Members, v.scalar())
	case t.Class == ir.Color:
		with("SpellColor", word(v.scalar()))
	case t.Class == ir.Ref:
		b.choose(equal(v.scalar(), zero), func() { b.literal(pen, "none") }, func() {
			b.literal(pen, "#")
			with("SpellInt", v.scalar())
		})
	case t.Class == ir.Vector:
		for i, field := range t.Fields {
			b.literal(pen, [...]string{"(", ", ", ", "}[i])
			b.spell(pen, format, b.field(v, t, i), field.Type)
		}
		b.literal(pen, ")")
	case t.Class == ir.Int && format.Exact:
		b.spell(pen, format, single(times(v.scalar(), ir.One)), ir.FixedType)
	case t.Class == ir.Int && format.Width == 0:
		with("SpellInt", v.scalar())
	case t.Class == ir.Int:
		with("SpellNumber", v.scalar(), zero, width, zeros)
	case format.Exact:
		with("SpellFixed", v.scalar(), num(format.Decimals), num(format.Decimals), width, zeros)
	default:
		with("SpellFixed", v.scalar(), zero, num(looseDecimals), width, zeros)
	}
}
