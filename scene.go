package formc

import (
	"fmt"

	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Scene is a copy of what the Form's views show to one player.
type Scene struct {
	Nodes []Node // parents first, in the order in which the views made them

	form  *ir.Form
	built scene.Scene
}

// Node is a set of components, with a key that it keeps from scene to scene.
type Node struct {
	Index      int    // in its scene's Nodes
	Parent     int    // an index, or -1
	Key        string // unique under its parent
	Path       string // the keys from the root down, joined by "/"
	Components []Component
}

// Component is a part of a node, such as its Transform.
type Component struct {
	Name   string
	Fields Value // an object with every field
}

// Patch leads from one scene to the next. To apply it, take the removed and the
// changed nodes out of the old list, and insert the added and the changed ones
// by rising index.
type Patch struct {
	Removed        []string // paths
	Added, Changed []Node
}

// Component gives the fields of the node's component of that name, if it has one.
func (n Node) Component(name string) (Value, bool) {
	for _, c := range n.Components {
		if c.Name == name {
			return c.Fields, true
		}
	}
	return Value{}, false
}

// MarshalJSON gives the scene as it was built, as formc run --scene prints it.
func (s Scene) MarshalJSON() ([]byte, error) { return s.built.JSON(s.form), nil }

// Scene builds the scene for a player. A fault in a view fails only this call,
// and the game goes on. A game that has a fault of its own gives that.
func (g *Game) Scene(viewer int) (Scene, *Fault, error) {
	result, fault, err := g.view(g.instance.Scene, viewer)
	if fault != nil || err != nil {
		return Scene{}, fault, err
	}
	built, err := scene.Decode(g.rules, result)
	return Scene{nodes(built), g.rules, built}, nil, err
}

// Patch is like [Game.Scene], but gives only what differs from the last scene
// that either of them built, for any viewer. At first that is an empty one.
func (g *Game) Patch(viewer int) (Patch, *Fault, error) {
	result, fault, err := g.view(g.instance.Patch, viewer)
	if fault != nil || err != nil {
		return Patch{}, fault, err
	}
	p, err := scene.DecodePatch(g.rules, result)
	return Patch{p.Removed, nodes(p.Added), nodes(p.Changed)}, nil, err
}

func (g *Game) view(build func(int) ([]byte, *wire.Fault, error), viewer int) ([]byte, *Fault, error) {
	if viewer < 0 || viewer >= g.rules.Players {
		return nil, nil, fmt.Errorf("%w: the viewer %d is outside 0..<%d", ErrInput, viewer, g.rules.Players)
	}
	result, fault, err := build(viewer)
	return result, publicFault(fault), err
}

func nodes(built []scene.Node) []Node {
	texts := &ir.Form{} // a Value finds its strings in a Form, and a scene has its own
	all := make([]Node, len(built))
	for i, n := range built {
		all[i] = Node{n.Index, n.Parent, n.Key, n.Path, make([]Component, len(n.Components))}
		for j, c := range n.Components {
			all[i].Components[j] = Component{c.Name, fields(texts, c)}
		}
	}
	return all
}

func fields(texts *ir.Form, c scene.Component) Value {
	items := make([]ir.Value, len(c.Values))
	for i, v := range c.Values {
		if items[i] = v.Value; c.Fields[i].Type.Class == ir.String {
			items[i].N, texts.Strings = int64(len(texts.Strings)), append(texts.Strings, v.Text)
		}
	}
	return Value{texts, &ir.Type{Class: ir.Struct, Name: c.Name, Fields: c.Fields}, ir.Value{Items: items}}
}
