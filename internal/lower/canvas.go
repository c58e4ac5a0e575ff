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
//	a verdict and a count | the records | a patch's removed paths | the open nodes' components | their path
//
// What is left for the host is written over the start of these, from the kept copy of the records.
type canvas struct {
	scene.Room
	removedAt, openAt, pathAt, end int

	now, last   records
	kept        *flat.Var // the last scene's records
	heads, next *flat.Var // chains of 1 + the index of finished nodes, by their paths' hash
}

// records describes a scene's nodes, by index.
type records struct {
	count, size                      *flat.Var // in all
	starts, sizes, pathSizes, hashes *flat.Var
}

const (
	recordsAt     = 2 * intSize
	patchHeadSize = 4 * intSize // a verdict and three counts
	// A record has its path, behind its length, after its index and its parent.
	pathSizeInRecord = 2 * intSize
	pathInRecord     = 3 * intSize
)

func (l *lowering) declareScene() {
	if l.form.View == nil {
		return
	}
	c := &l.canvas
	c.Room = scene.Measure(l.form)
	c.removedAt = patchHeadSize + c.Nodes
	c.openAt = c.removedAt + c.Paths
	c.pathAt = c.openAt + c.Open
	c.end = c.pathAt + c.Path

	count := max(c.Count, 1)
	newRecords := func(name string) records {
		ints := func(part string) *flat.Var { return column(name+part, flat.I32, count) }
		return records{
			scalar(name+".count", flat.I32), scalar(name+".size", flat.I32),
			ints(".starts"), ints(".sizes"), ints(".path_sizes"), column(name+".hashes", flat.U32, count),
		}
	}
	c.now, c.last = newRecords("scene"), newRecords("last_scene")
	c.kept = column("last_scene.records", flat.U8, max(c.Nodes, 1))
	c.heads, c.next = column("scene.heads", flat.I32, 2<<bits.Len(uint(count))), column("scene.next", flat.I32, count)
}

func (l *lowering) lastScene() *flat.LastScene {
	if l.form.View == nil {
		return nil
	}
	c := l.canvas
	return &flat.LastScene{Count: c.last.count, Columns: []*flat.Var{c.last.starts, c.last.sizes, c.last.pathSizes, c.last.hashes, c.kept}}
}

// inRecord is where a part of a finished node's record lies in the bytes.
func (c canvas) inRecord(index flat.Expr, offset int) flat.Expr {
	return add(loadAt(c.now.starts, index), num(recordsAt+offset))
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

// nodePath is a path that lies in the bytes or in the kept records.
type nodePath struct {
	text       flat.Span
	size, hash flat.Expr
}

func (b *builder) hasPath(index flat.Expr, path nodePath) flat.Expr {
	c := b.canvas
	text := &flat.Same{X: from(b.program.Bytes, c.inRecord(index, pathInRecord)), Y: path.text, Count: path.size}
	return and(and(equal(loadAt(c.now.hashes, index), path.hash), equal(loadAt(c.now.pathSizes, index), path.size)), text)
}

// findNode sets a variable to the index of the finished node that has a path, or to -1.
func (b *builder) findNode(i flat.Expr, path nodePath) {
	b.set(i, sub(b.canvas.head(path.hash), one))
	b.while(and(atLeast(i, zero), not(b.hasPath(i, path))), func() { b.set(i, sub(loadAt(b.canvas.next, i), one)) })
}

// openNode gives a new node's index, or -1 if its path is taken. Open nodes
// need no looking at: they are its ancestors, whose paths are shorter.
func (b *builder) openNode() {
	c, hash := b.canvas, b.typedParam("hash", flat.Word)
	size, twin := b.let("size", sub(b.param("path_end"), num(c.pathAt))), b.variable("twin", none)
	b.findNode(twin, nodePath{from(b.program.Bytes, num(c.pathAt)), size, hash})
	b.giveIf(atLeast(twin, zero), none)
	index := b.let("index", load(c.now.count))
	b.set(loadAt(c.now.hashes, index), hash)
	b.set(loadAt(c.now.pathSizes, index), size)
	b.increase(load(c.now.count), 1)
	b.give(index)
}

// beginRecord writes all that comes before a node's components, and gives where those go.
func (b *builder) beginRecord() {
	c := b.canvas
	index, parent, keySize := b.param("index"), b.param("parent"), b.param("key_size")
	b.set(loadAt(c.now.starts, index), load(c.now.size))
	at, size := b.let("at", add(load(c.now.size), num(recordsAt))), b.let("size", loadAt(c.now.pathSizes, index))
	b.poke(flat.I32, at, index)
	b.poke(flat.I32, add(at, num(intSize)), parent)
	b.poke(flat.I32, add(at, num(pathSizeInRecord)), size)
	b.moveBytes(add(at, num(pathInRecord)), num(c.pathAt), size)
	rest := b.let("rest", add(add(at, size), num(pathInRecord)))
	b.poke(flat.I32, rest, keySize)
	b.give(add(rest, num(2*intSize)))
}

func (b *builder) endRecord() {
	c, index, body, end := b.canvas, b.param("index"), b.param("body"), b.param("end")
	b.poke(flat.I32, sub(body, num(intSize)), sub(end, body))
	b.set(loadAt(c.now.sizes, index), sub(end, c.inRecord(index, 0)))
	b.set(load(c.now.size), sub(end, num(recordsAt)))
	head := c.head(b.let("hash", loadAt(c.now.hashes, index)))
	b.set(loadAt(c.next, index), head)
	b.set(head, add(index, one))
}

// keepScene makes the scene the one that the next patch starts from.
func (b *builder) keepScene() {
	b.call(b.once(nil, "keep_scene", flat.Void, func(b *builder) {
		c := b.canvas
		count, size := b.let("count", load(c.now.count)), b.let("size", load(c.now.size))
		b.copy(from(c.kept, zero), from(b.program.Bytes, num(recordsAt)), size)
		b.copy(from(c.last.starts, zero), from(c.now.starts, zero), count)
		b.copy(from(c.last.sizes, zero), from(c.now.sizes, zero), count)
		b.copy(from(c.last.pathSizes, zero), from(c.now.pathSizes, zero), count)
		b.copy(from(c.last.hashes, zero), from(c.now.hashes, zero), count)
		b.set(load(c.last.count), count)
	}))
}
