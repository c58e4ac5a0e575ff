package lower

import "github.com/formc/formc/internal/flat"

// A finished canvas is left for the host as a scene or as a patch, at a pen.

func (b *builder) writeScene(pen flat.Expr) {
	b.keepScene()
	b.listNodes(pen, func(flat.Expr) flat.Expr { return flat.True })
}

func (b *builder) writePatch(pen flat.Expr) {
	c := b.canvas
	places, changed := b.scratch("places", flat.I32, c.Count), b.scratch("changed", flat.Flag, c.Count)
	removed, size := b.compareScenes(places, changed)
	b.keepScene()
	b.poke(flat.I32, pen, removed)
	b.increase(pen, intSize)
	b.moveBytes(pen, num(c.removedAt), size)
	b.set(pen, add(pen, size))

	b.listNodes(pen, func(i flat.Expr) flat.Expr { return less(loadAt(places, i), zero) })
	reached := b.variable("reached", none) // the last old place of a node that has not moved
	b.listNodes(pen, func(i flat.Expr) flat.Expr {
		place := b.let("place", loadAt(places, i))
		b.set(reached, larger(reached, place))
		return and(atLeast(place, zero), or(less(place, reached), loadAt(changed, i)))
	})
}

// compareScenes notes each node's place in the last scene, or -1, and whether
// it has changed. It writes the paths that have gone, and gives their number and size.
func (b *builder) compareScenes(places, changed *flat.Var) (removed, removedSize flat.Expr) {
	c, bytes := b.canvas, b.program.Bytes
	removed = b.variable("removed", zero)
	pen := b.variable("removed_end", num(c.removedAt))
	guess := b.variable("guess", zero) // most nodes follow the one that they followed before
	b.fill(from(places, zero), load(c.now.count), -1)
	b.count("old", zero, load(c.last.count), func(old flat.Expr) {
		at := b.let("at", add(loadAt(c.last.starts, old), num(pathInRecord)))
		path := nodePath{from(c.kept, at), b.let("path_size", loadAt(c.last.pathSizes, old)), b.let("hash", loadAt(c.last.hashes, old))}
		i := b.variable("i", guess)
		b.when(or(equal(i, load(c.now.count)), not(b.hasPath(i, path))), func() { b.findNode(i, path) })
		b.choose(less(i, zero), func() {
			b.poke(flat.I32, pen, path.size)
			b.copy(from(bytes, add(pen, num(intSize))), path.text, path.size)
			b.set(pen, add(pen, add(path.size, num(intSize))))
			b.increase(removed, 1)
		}, func() {
			size := b.let("size", loadAt(c.last.sizes, old))
			alike := &flat.Same{X: from(bytes, c.inRecord(i, pathInRecord)), Y: path.text, Count: sub(size, num(pathInRecord))}
			b.set(loadAt(changed, i), or(differ(size, loadAt(c.now.sizes, i)), not(alike)))
			b.set(loadAt(places, i), old)
			b.set(guess, add(i, one))
		})
	})
	return removed, b.let("removed_size", sub(pen, num(c.removedAt)))
}

// listNodes writes a count and the wanted nodes of the kept scene, in the order
// of their indexes. Records that lie side by side are copied as one run.
func (b *builder) listNodes(pen flat.Expr, wanted func(i flat.Expr) flat.Expr) {
	c := b.canvas
	head, count := b.let("head", pen), b.variable("count", zero)
	start, end := b.variable("run", zero), b.variable("run_end", zero)
	flush := func() {
		size := b.let("size", sub(end, start))
		// Nothing past the pen has been written over, so a run may be in its place already.
		b.when(differ(pen, add(start, num(recordsAt))), func() { b.copy(from(b.program.Bytes, pen), from(c.kept, start), size) })
		b.set(pen, add(pen, size))
	}
	b.increase(pen, intSize)
	b.count("i", zero, load(c.last.count), func(i flat.Expr) {
		b.when(wanted(i), func() {
			at := b.let("at", loadAt(c.last.starts, i))
			b.when(differ(at, end), func() {
				flush()
				b.set(start, at)
			})
			b.set(end, add(at, loadAt(c.last.sizes, i)))
			b.increase(count, 1)
		})
	})
	flush()
	b.poke(flat.I32, head, count)
}
