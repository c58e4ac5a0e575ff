package lower

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

// node is a scene node whose body is running. There is no recursion, so each
// node statement has its own place in the bytes, where its components lie
// already encoded. They start as copies of their defaults, a Dress overwrites
// single fields, and at the end they are copied into the node's record.
type node struct {
	index, pathEnd, hash flat.Expr
	outfits              map[*ir.SceneComponent]*outfit
	end                  int // of its place
}

type outfit struct {
	scene.Outfit
	worn   flat.Expr
	at     int
	starts []int       // of each field
	ends   []flat.Expr // of each field whose size varies; nil for the others
}

// fnvBasis is the hash of no text.
const fnvBasis = 2166136261

func (b *builder) sceneNode(s *ir.SceneNode) {
	c, parent := b.canvas, b.node
	outer := parent
	if parent == nil {
		outer = &node{index: none, pathEnd: num(c.pathAt), hash: word(num(int64(fnvBasis))), end: c.openAt}
	}
	n := &node{pathEnd: b.variable("path_end", outer.pathEnd), outfits: map[*ir.SceneComponent]*outfit{}, end: outer.end}
	if parent != nil {
		b.literal(n.pathEnd, "/")
	}
	keyAt := b.let("key", n.pathEnd)
	b.text(n.pathEnd, s.Key)
	n.hash = b.call(b.library.Func("Mix"), outer.hash, outer.pathEnd, n.pathEnd)
	if c.Count == b.form.View.Capacity {
		b.failIf(equal(load(c.now.count), num(c.Count)), ir.SceneFull, s.At)
	}
	n.index = b.call(b.once(nil, "open_node", flat.Int, (*builder).openNode), n.hash, n.pathEnd)
	b.failIf(less(n.index, zero), ir.DuplicateKey, s.At)

	outfits := mapped(scene.Outfits(b.form, s), func(o scene.Outfit) *outfit { return b.layOut(n, o) })
	b.node = n
	b.block(s.Body)
	b.node = parent

	body := b.call(b.once(nil, "begin_record", flat.Int, (*builder).beginRecord), n.index, outer.index, sub(n.pathEnd, keyAt))
	pen := b.variable("pen", body)
	for _, o := range outfits {
		b.when(o.worn, func() { b.record(pen, o) })
	}
	b.call(b.once(nil, "end_record", flat.Void, (*builder).endRecord), n.index, body, pen)
}

// layOut gives a component its place, and its defaults.
func (b *builder) layOut(n *node, measured scene.Outfit) *outfit {
	o := &outfit{Outfit: measured, worn: flat.True, at: n.end, ends: make([]flat.Expr, len(measured.Fields))}
	if !o.Always {
		o.worn = b.variable("has_"+o.Name, flat.False)
	}
	n.outfits[o.SceneComponent], n.end = o, n.end+o.Room()

	at, run := o.at, appendInt(appendInt(nil, o.Number), o.Room()-scene.ComponentHead)
	flush := func() {
		if len(run) > 0 {
			b.pack(num(at), from(b.byteTable(o.Name+".defaults", run), zero), num(len(run)))
		}
	}
	for i, field := range o.SceneComponent.Fields {
		o.starts = append(o.starts, at+len(run))
		run = b.appendEncoded(run, field.Type, field.Type.Initial(field.Default))
		if o.Given[i] && varies(field.Type) {
			flush()
			o.ends[i] = b.variable(field.Name+"_end", num(at+len(run)))
			at, run = o.starts[i]+o.Fields[i], nil
		}
	}
	flush()
	return o
}

func varies(t *ir.Type) bool {
	return t.Class == ir.String || t.Class == ir.List || t.Elem != nil && varies(t.Elem) ||
		slices.ContainsFunc(t.Fields, func(f *ir.Field) bool { return varies(f.Type) })
}

func appendInt[N int | int64](b []byte, n N) []byte {
	return binary.LittleEndian.AppendUint32(b, uint32(n))
}

// appendEncoded writes a constant as a scene holds it.
func (l *lowering) appendEncoded(b []byte, t *ir.Type, v ir.Value) []byte {
	switch {
	case t.Class == ir.String:
		return append(appendInt(b, len(l.form.Strings[v.N])), l.form.Strings[v.N]...)
	case t.Class == ir.Float:
		return binary.LittleEndian.AppendUint64(b, math.Float64bits(ir.FloatOf(v.N)))
	case t.IsScalar():
		return binary.LittleEndian.AppendUint64(b, uint64(v.N))[:len(b)+storageOf(t).Size()]
	case t.Class == ir.List:
		b = appendInt(b, len(v.Items))
	}
	for i, item := range v.Items {
		b = l.appendEncoded(b, t.Item(i), item)
	}
	return b
}

func (b *builder) dress(s *ir.Dress) {
	o := b.node.outfits[s.Component]
	if !o.Always {
		b.set(o.worn, flat.True)
	}
	for _, arg := range s.Args {
		t, at, end := o.SceneComponent.Fields[arg.Slot].Type, o.starts[arg.Slot], o.ends[arg.Slot]
		switch {
		case t.Class == ir.String:
			b.set(end, num(at+intSize))
			b.text(end, arg.Value)
			b.poke(flat.I32, num(at), sub(end, num(at+intSize)))
		case t.IsScalar() || t.Class == ir.Vector:
			for i, x := range b.expr(arg.Value).scalars() {
				storage := b.leaves(t)[i].storage
				b.poke(storage, num(at+i*storage.Size()), x)
			}
		default:
			v := b.expr(arg.Value)
			b.set(b.cursor(), num(at))
			b.encodeAs(t, v, arg.Value.Type())
			if end != nil {
				b.set(end, b.cursor())
			}
		}
	}
}

// encodeAs is encode for a field, which may be a list that is given an array or a grid.
func (b *builder) encodeAs(field *ir.Type, v value, t *ir.Type) {
	switch {
	case field.Class == ir.List && t.Elem.Class == ir.Bool && field.Elem.Class == ir.Int:
		b.put(flat.I32, length(v, t))
		b.eachElement(v, t, func(i flat.Expr) { b.put(flat.I32, b.element(v, t, i).scalar()) })
		return
	case field.Class == ir.List && t.Class != ir.List:
		b.put(flat.I32, num(t.Len))
	}
	b.encode(v, t)
}

// record copies a component to the pen, without the room that its fields did not need.
func (b *builder) record(pen flat.Expr, o *outfit) {
	head, at := b.let("head", pen), o.at
	copyUpTo := func(end flat.Expr) {
		size := b.let("size", sub(end, num(at)))
		b.moveBytes(pen, num(at), size)
		b.set(pen, add(pen, size))
	}
	for i, end := range o.ends {
		if end != nil {
			copyUpTo(end)
			at = o.starts[i] + o.Fields[i]
		}
	}
	copyUpTo(num(o.at + o.Room()))
	if at != o.at {
		b.poke(flat.I32, add(head, num(intSize)), sub(pen, add(head, num(scene.ComponentHead))))
	}
}

func (b *builder) moveBytes(to, source, count flat.Expr) {
	b.copy(from(b.program.Bytes, to), from(b.program.Bytes, source), count)
}
