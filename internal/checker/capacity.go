package checker

import (
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

const (
	// maxSceneBytes bounds one scene. An instance has room for three.
	maxSceneBytes = 64 << 20
	// maxNodes bounds the header's `nodes`.
	maxNodes = 1 << 22
	// Without that header, a scene has room for all that its views can make, but for no more than
	// baseNodes and nodesPerEntity for each entity that can exist.
	baseNodes      = 1 << 16
	nodesPerEntity = 8
	// assumedTurns stands in that count for a loop that could have more than maxNodes.
	assumedTurns = 1 << 12
)

// survey works out how many nodes a scene can have.
type survey struct {
	bounds
	nodes []*ir.SceneNode
}

// measureScene sets a view's capacity, which is at most the header's if that is not 0, and how
// often each node can be made. It gives what it has learnt about the view's locals.
func (c *checker) measureScene(view *ir.View, header int) bounds {
	s := &survey{bounds: bounds{view.Viewer: {Max: int64(c.players()) - 1}}}
	most, likely := s.block(view.Body, 1)
	if view.Capacity = int(min(most, int64(header))); header == 0 {
		view.Capacity = int(min(likely, baseNodes+nodesPerEntity*int64(capacityOf(c.form.Kinds)), maxNodes))
	}
	for _, node := range s.nodes {
		node.Most = min(node.Most, view.Capacity)
	}
	if c.errors == 0 {
		c.checkSceneBytes(s.nodes)
	}
	return s.bounds
}

func (c *checker) checkSceneBytes(nodes []*ir.SceneNode) {
	room := scene.Measure(c.form)
	if room.Nodes <= maxSceneBytes {
		return
	}
	var b budget
	for _, node := range nodes {
		bytes := scene.NodeHead + scene.TextRoom(c.form, node.Key)
		for _, outfit := range scene.Outfits(c.form, node) {
			bytes += outfit.Room()
		}
		b.add(node.Most, int64(bytes), node.At, phrase.Plural(node.Most, "node"))
	}
	c.errorAt(c.token(b.at), overLimit, "the largest scene takes %d MiB, and the limit is 64 MiB", (room.Nodes-1)>>20+1).
		hint("the largest part is here, with room for %s; if a scene has fewer, say how many with `nodes N` in the header", b.what)
}

// block gives how many nodes one run of a block can make, and that count with assumedTurns. The
// block itself can run so many times in one scene.
func (s *survey) block(block ir.Block, runs int64) (most, likely int64) {
	for _, stmt := range block {
		m, l := s.statement(stmt, runs)
		most, likely = min(most+m, huge), min(likely+l, huge)
	}
	return most, likely
}

func (s *survey) statement(stmt ir.Stmt, runs int64) (most, likely int64) {
	arm := func(body ir.Block) {
		m, l := s.block(body, runs)
		most, likely = max(most, m), max(likely, l)
	}
	switch stmt := stmt.(type) {
	case *ir.Declare:
		if !stmt.Local.Mutable && stmt.Init != nil {
			s.bounds[stmt.Local] = s.of(stmt.Init)
		}
	case *ir.If:
		for _, branch := range stmt.Branches {
			arm(branch.Body)
		}
		arm(stmt.Else)
	case *ir.Match:
		for _, c := range stmt.Cases {
			arm(c.Body)
		}
		arm(stmt.Else)
	case *ir.For:
		s.enter(stmt, stmt.Of)
		_, turns := s.turns(stmt.Of)
		return s.loop(stmt.Body, turns, runs)
	case *ir.While:
		return s.loop(stmt.Body, max(s.of(stmt.Limit).Max, 0), runs)
	case *ir.SceneNode:
		stmt.Most = int(min(runs, maxNodes))
		s.nodes = append(s.nodes, stmt)
		most, likely = s.block(stmt.Body, runs)
		return most + 1, likely + 1
	}
	return most, likely
}

func (s *survey) loop(body ir.Block, turns int64, runs int64) (most, likely int64) {
	turns = min(turns, huge)
	runs = min(runs*turns, huge)
	most, likely = s.block(body, runs)
	if most *= turns; turns > maxNodes {
		turns = assumedTurns
	}
	return most, likely * turns
}
