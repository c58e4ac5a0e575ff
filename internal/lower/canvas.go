package lower

import (
	"math/bits"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/scene"
)

// canvas is where a scene is built. A node's record, which is the node as a
// host reads it, is written when its body ends, so children come before their
// parents. The bytes hold, one after the other:
//
//	what is left for the host | the records | the open nodes' components | their path | one old record
//
// The path stands behind its length, as it does in a record.
type canvas struct {
	scene.Room
	recordsAt, openAt, pathAt, oldAt, end int

	now, last   records
	kept        *flat.Var // the last scene's records
	heads, next *flat.Var // chains of 1 + the index of finished nodes, by their paths' hash
}

// records describes a scene's nodes, by index.
type records struct {
	count, size           *flat.Var // in all
	starts, sizes, hashes *flat.Var
}

// pathInRecord is where a record has its path, after its index and its parent.
const pathInRecord = 2 * intSize

// patchHeadSize is a verdict and three counts.
const patchHeadSize = 4 * intSize

func (l *lowering) declareScene() {
	if l.form.View == nil {
		return
	}
	c := &l.canvas
	c.Room = scene.Measure(l.form)
	c.recordsAt = patchHeadSize + c.Paths + c.Nodes
	c.openAt = c.recordsAt + c.Nodes
	c.pathAt = c.openAt + c.Open
	c.oldAt = c.pathAt + intSize + c.Path
	c.end = c.oldAt + c.Node

	count := max(c.Count, 1)
	newRecords := func(name string) records {
		return records{
			scalar(name+".count", flat.I32), scalar(name+".size", flat.I32),
			column(name+".starts", flat.I32, count), column(name+".sizes", flat.I32, count), column(name+".hashes", flat.U32, count),
		}
	}
	c.now, c.last = newRecords("scene"), newRecords("last_scene")
	c.kept = column("last_scene.records", flat.U8, max(c.Nodes, 1))
	c.heads, c.next = column("scene.heads", flat.I32, 1<<bits.Len(uint(count))), column("scene.next", flat.I32, count)
}

// recordAt is where a finished node's record lies in the bytes.
func (c canvas) recordAt(index flat.Expr) flat.Expr {
	return add(loadAt(c.now.starts, index), num(c.recordsAt))
}

func (c canvas) head(hash flat.Expr) flat.Expr {
	folded := flat.Apply(flat.BitXor, hash, flat.Apply(flat.ShiftRight, hash, num(15)))
	return loadAt(c.heads, flat.ApplyUnary(flat.Unsigned, flat.Apply(flat.BitAnd, folded, word(num(c.heads.Len-1)))))
}

// clearCanvas costs what the scene before held, not what one can hold.
func (b *builder) clearCanvas() {
	c := b.canvas
	b.count("i", zero, load(c.now.count), func(i flat.Expr) { b.set(c.head(b.let("hash", loadAt(c.now.hashes, i))), zero) })
	b.set(load(c.now.count), zero)
	b.set(load(c.now.size), zero)
}

// findNode gives the index of the finished node that has the path at an offset, or -1.
func (b *builder) findNode(hash, pathAt flat.Expr) flat.Expr {
	return b.call(b.once(nil, "find_node", flat.Int, func(b *builder) {
		c, hash, pathAt := b.canvas, b.typedParam("hash", flat.Word), b.param("path")
		i := b.variable("i", sub(c.head(hash), one))
		b.while(atLeast(i, zero), func() {
			b.when(equal(loadAt(c.now.hashes, i), hash), func() {
				// The lengths come first, so this reads past neither path.
				size := add(peek(flat.I32, pathAt), num(intSize))
				b.giveIf(b.sameBytes(add(c.recordAt(i), num(pathInRecord)), pathAt, size), i)
			})
			b.set(i, sub(loadAt(c.next, i), one))
		})
		b.give(none)
	}), hash, pathAt)
}

func (b *builder) sameBytes(x, y, size flat.Expr) flat.Expr {
	return b.call(b.library.Func("SameBytes"), x, y, size)
}

func (b *builder) measurePath(end flat.Expr) {
	b.poke(flat.I32, num(b.canvas.pathAt), sub(end, num(b.canvas.pathAt+intSize)))
}

// openNode gives a new node's index, or -1 if its path is taken. Open nodes
// need no looking at: they are its ancestors, whose paths are shorter.
func (b *builder) openNode() {
	c, hash := b.canvas, b.typedParam("hash", flat.Word)
	b.measurePath(b.param("path_end"))
	b.giveIf(atLeast(b.findNode(hash, num(c.pathAt)), zero), none)
	index := b.let("index", load(c.now.count))
	b.set(loadAt(c.now.hashes, index), hash)
	b.increase(load(c.now.count), 1)
	b.give(index)
}

// beginRecord writes all that comes before a node's components, and gives where those go.
func (b *builder) beginRecord() {
	c := b.canvas
	index, parent, pathEnd, keySize := b.param("index"), b.param("parent"), b.param("path_end"), b.param("key_size")
	b.set(loadAt(c.now.starts, index), load(c.now.size))
	at, size := b.let("at", add(load(c.now.size), num(c.recordsAt))), b.let("size", sub(pathEnd, num(c.pathAt)))
	b.poke(flat.I32, at, index)
	b.poke(flat.I32, add(at, num(intSize)), parent)
	b.moveBytes(add(at, num(pathInRecord)), num(c.pathAt), size)
	b.poke(flat.I32, add(at, num(pathInRecord)), sub(size, num(intSize)))
	rest := b.let("rest", add(add(at, size), num(pathInRecord)))
	b.poke(flat.I32, rest, keySize)
	b.give(add(rest, num(2*intSize)))
}

func (b *builder) endRecord() {
	c, index, body, end := b.canvas, b.param("index"), b.param("body"), b.param("end")
	b.poke(flat.I32, sub(body, num(intSize)), sub(end, body))
	b.set(loadAt(c.now.sizes, index), sub(end, c.recordAt(index)))
	b.set(load(c.now.size), sub(end, num(c.recordsAt)))
	head := c.head(b.let("hash", loadAt(c.now.hashes, index)))
	b.set(loadAt(c.next, index), head)
	b.set(head, add(index, one))
}

// keepScene makes the scene the one that the next patch starts from.
func (b *builder) keepScene() {
	b.call(b.once(nil, "keep_scene", flat.Void, func(b *builder) {
		c := b.canvas
		count, size := b.let("count", load(c.now.count)), b.let("size", load(c.now.size))
		b.copy(from(c.kept, zero), from(b.program.Bytes, num(c.recordsAt)), size)
		b.copy(from(c.last.starts, zero), from(c.now.starts, zero), count)
		b.copy(from(c.last.sizes, zero), from(c.now.sizes, zero), count)
		b.copy(from(c.last.hashes, zero), from(c.now.hashes, zero), count)
		b.set(load(c.last.count), count)
	}))
}

// listOut writes a count, and then the things that body counts.
func (b *builder) listOut(pen flat.Expr, body func(count flat.Expr)) {
	head, count := b.let("head", pen), b.variable("count", zero)
	b.increase(pen, intSize)
	body(count)
	b.poke(flat.I32, head, count)
}

// listNodes writes the wanted nodes, in the order of their indexes.
func (b *builder) listNodes(pen flat.Expr, wanted func(i flat.Expr) flat.Expr) {
	c := b.canvas
	b.listOut(pen, func(count flat.Expr) {
		b.count("i", zero, load(c.now.count), func(i flat.Expr) {
			b.when(wanted(i), func() {
				size := b.let("size", loadAt(c.now.sizes, i))
				b.moveBytes(pen, c.recordAt(i), size)
				b.set(pen, add(pen, size))
				b.increase(count, 1)
			})
		})
	})
}

func (b *builder) writeScene(pen flat.Expr) {
	b.listNodes(pen, func(flat.Expr) flat.Expr { return flat.True })
}

func (b *builder) writePatch(pen flat.Expr) {
	c := b.canvas
	places, changed := b.scratch("places", flat.I32, c.Count), b.scratch("changed", flat.Flag, c.Count)
	b.fill(from(places, zero), load(c.now.count), -1)
	b.listOut(pen, func(removed flat.Expr) {
		b.count("old", zero, load(c.last.count), func(old flat.Expr) {
			size, path := b.let("size", loadAt(c.last.sizes, old)), num(c.oldAt+pathInRecord)
			b.copy(from(b.program.Bytes, num(c.oldAt)), from(c.kept, loadAt(c.last.starts, old)), size)
			i := b.findNode(loadAt(c.last.hashes, old), path)
			b.choose(less(i, zero), func() {
				size := b.let("size", add(peek(flat.I32, path), num(intSize)))
				b.moveBytes(pen, path, size)
				b.set(pen, add(pen, size))
				b.increase(removed, 1)
			}, func() {
				b.set(loadAt(places, i), old)
				b.set(loadAt(changed, i), flat.True)
				b.when(equal(size, loadAt(c.now.sizes, i)), func() {
					b.set(loadAt(changed, i), not(b.sameBytes(add(c.recordAt(i), num(pathInRecord)), path, sub(size, num(pathInRecord)))))
				})
			})
		})
	})
	b.listNodes(pen, func(i flat.Expr) flat.Expr { return less(loadAt(places, i), zero) })
	reached := b.variable("reached", none) // the last old place of a node that has not moved
	b.listNodes(pen, func(i flat.Expr) flat.Expr {
		place := b.let("place", loadAt(places, i))
		b.set(reached, larger(reached, place))
		return and(atLeast(place, zero), or(less(place, reached), loadAt(changed, i)))
	})
}
