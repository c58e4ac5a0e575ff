package support

// Scene builds what the Form's view shows to a player, who counts from 0. The
// next call writes over the Scene and its nodes: see [Scene.Clone].
//
// The error is [ErrNoViewer] or a *[Fault]. One of the view's own fails only this call.
func (g *Game) Scene(viewer int) (*Scene, error) {
	b, err := g.viewed(g.core.apiScene(int64(viewer)))
	if err != nil {
		return nil, err
	}
	g.scene.read(b)
	return &g.scene, nil
}

// Patch is like [Game.Scene], but gives only what differs from the last scene
// that either of them built, for any viewer. The first patch adds every node.
func (g *Game) Patch(viewer int) (*ScenePatch, error) {
	b, err := g.viewed(g.core.apiPatch(int64(viewer)))
	if err != nil {
		return nil, err
	}
	g.patch.read(b)
	return &g.patch, nil
}

// viewed gives what follows the verdict in the core's first n bytes.
func (g *Game) viewed(n int64) ([]byte, error) {
	r := reader{g.core.bytes[:n]}
	switch verdict := r.int(); {
	case verdict < 0:
		return nil, ErrNoViewer
	case verdict > 0:
		return nil, sites[verdict-1].at(g.core.apiTick())
	}
	return r.rest, nil
}

// Scene is a tree of nodes.
type Scene struct {
	bytes []byte
	nodes []SceneNode
	// The roots, then the children of each node in turn, and where each of these runs starts.
	families []SceneNode
	starts   []int32
}

// All gives every node at its index: in the view's order, each before its children.
func (s *Scene) All() []SceneNode { return s.nodes }

// Roots gives the nodes that have no parent, in order.
func (s *Scene) Roots() []SceneNode { return s.family(0) }

// Children gives the children of one of the scene's nodes, in order.
func (s *Scene) Children(parent SceneNode) []SceneNode { return s.family(parent.Index() + 1) }

// Find searches the nodes for the one with a path.
func (s *Scene) Find(path string) (node SceneNode, ok bool) {
	for _, node := range s.nodes {
		if string(node.Path()) == path {
			return node, true
		}
	}
	return SceneNode{}, false
}

// Clone gives a copy that the Game does not write over.
func (s *Scene) Clone() *Scene {
	clone := new(Scene)
	if s.bytes != nil {
		clone.read(s.bytes)
	}
	return clone
}

func (s *Scene) family(i int) []SceneNode {
	if len(s.nodes) == 0 {
		return nil
	}
	start, end := s.starts[i], s.starts[i+1]
	return s.families[start:end:end]
}

func (s *Scene) read(b []byte) {
	s.bytes = append(s.bytes[:0], b...)
	r := reader{s.bytes}
	s.nodes = r.nodes(s.nodes)
	s.sortByParent()
}

// sortByParent is a counting sort. Each family's count is kept two places on,
// so that filling the family leaves its start in its own place.
func (s *Scene) sortByParent() {
	count := int32(len(s.nodes))
	s.families, s.starts = resize(s.families, count), resize(s.starts, count+2)
	clear(s.starts)
	for _, node := range s.nodes {
		s.starts[node.Parent()+3]++
	}
	for i := 1; i < len(s.starts); i++ {
		s.starts[i] += s.starts[i-1]
	}
	for _, node := range s.nodes {
		next := &s.starts[node.Parent()+2]
		s.families[*next] = node
		*next++
	}
}

// ScenePatch leads from one scene to the next, whose nodes are matched by path.
// Taking the removed and the changed nodes out of the old list, and inserting the
// added and the changed ones by rising index, gives the new list.
type ScenePatch struct {
	Removed []UTF8 // paths, in their old order
	// Added and Changed are whole nodes, in the new order. A node that has moved has changed.
	Added, Changed []SceneNode

	bytes []byte
}

func (p *ScenePatch) read(b []byte) {
	p.bytes = append(p.bytes[:0], b...)
	r := reader{p.bytes}
	p.Removed = resize(p.Removed, r.int())
	for i := range p.Removed {
		p.Removed[i] = r.text()
	}
	p.Added = r.nodes(p.Added)
	p.Changed = r.nodes(p.Changed)
}

// SceneNode is a node of a [Scene] or a [ScenePatch]. It has a method for each
// scene component, which reports whether the node has that.
type SceneNode struct {
	bytes  []byte // from its start on
	parent int
}

// Where these parts of a node start.
const nodeParent, nodePath = 4, 8

// Index gives the node's place in [Scene.All].
func (n SceneNode) Index() int { return int(peekI32(n.bytes)) }

// Parent gives the index of the node's parent, or -1 for a root.
func (n SceneNode) Parent() int { return n.parent }

// Path gives the keys from the root down, joined by "/". No two nodes of a scene have the same.
func (n SceneNode) Path() UTF8 {
	path, _, _ := n.parts()
	return path
}

// Key gives the name that the view gave the node.
func (n SceneNode) Key() UTF8 {
	path, keyAt, _ := n.parts()
	return path[keyAt:]
}

// ParentPath gives the path of the node's parent, unless it is a root.
func (n SceneNode) ParentPath() (path UTF8, ok bool) {
	path, keyAt, _ := n.parts()
	if keyAt == 0 {
		return nil, false
	}
	return path[: keyAt-1 : keyAt-1], true
}

// String gives the path.
func (n SceneNode) String() string { return string(n.Path()) }

func (n SceneNode) parts() (path UTF8, keyAt int, components []byte) {
	r := reader{n.bytes[nodePath:]}
	path = r.text()
	keyAt = len(path) - int(r.int())
	return path, keyAt, r.run()
}

// component gives a reader of a component's fields, if the node has it.
func (n SceneNode) component(number int32) (fields reader, ok bool) {
	if n.bytes == nil {
		return reader{}, false
	}
	_, _, components := n.parts()
	for r := (reader{components}); len(r.rest) > 0; {
		if found, fields := r.int(), r.run(); found == number {
			return reader{fields}, true
		}
	}
	return reader{}, false
}

// UTF8 is a text within a scene. It is no string, since making one would allocate.
type UTF8 []byte

// String gives a copy, which outlasts the scene.
func (t UTF8) String() string { return string(t) }

// run takes bytes that stand behind their length.
func (r *reader) run() []byte {
	n := int(r.int())
	return r.take(n)[:n:n]
}

func (r *reader) text() UTF8 { return r.run() }

func (r *reader) nodes(nodes []SceneNode) []SceneNode {
	nodes = resize(nodes, r.int())
	b, at := r.rest, int64(0)
	for i := range nodes {
		nodes[i] = SceneNode{b[at:], int(peekI32(b[at+nodeParent:]))}
		at += nodePath + 4 + peekI32(b[at+nodePath:]) + 4 // past the path and the key's length
		at += 4 + peekI32(b[at:])                         // past the components
	}
	r.rest = b[at:]
	return nodes
}
