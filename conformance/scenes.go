package conformance

import (
	"fmt"
	"slices"

	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// compareScenes names a difference between two scenes or two patches. It gives
// nil for another operation, and if it finds none or cannot read an answer.
func compareScenes(form *ir.Form, op wire.Op, a, b wire.Answer) *state.Difference {
	if op != wire.Scene && op != wire.Patch {
		return nil
	}
	x, faultX, errX := a.Result(0)
	y, faultY, errY := b.Result(0)
	switch {
	case errX != nil || errY != nil:
		return nil
	case !faultX.Equal(faultY):
		return &state.Difference{Place: "the view's fault", A: viewFault(faultX), B: viewFault(faultY)}
	case op == wire.Patch:
		return comparePatches(form, x, y)
	}
	sceneX, errX := scene.Decode(form, x)
	sceneY, errY := scene.Decode(form, y)
	if errX != nil || errY != nil {
		return nil
	}
	return scene.FirstDifference(form, sceneX, sceneY)
}

func viewFault(f *wire.Fault) string {
	if f == nil {
		return "none"
	}
	return fmt.Sprintf("%s:%d: fault[%s]: %s", f.File, f.Line, f.Kind, f.Message)
}

func comparePatches(form *ir.Form, a, b []byte) *state.Difference {
	x, errX := scene.DecodePatch(form, a)
	y, errY := scene.DecodePatch(form, b)
	if errX != nil || errY != nil {
		return nil
	}
	for _, d := range []state.Difference{
		{Place: "the nodes that the patch removes", A: fmt.Sprintf("%q", x.Removed), B: fmt.Sprintf("%q", y.Removed)},
		{Place: "the nodes that the patch adds", A: listNodes(x.Added), B: listNodes(y.Added)},
		{Place: "the nodes that the patch changes", A: listNodes(x.Changed), B: listNodes(y.Changed)},
	} {
		if d.A != d.B {
			return &d
		}
	}
	d := scene.FirstDifference(form, orphans(x), orphans(y))
	if d != nil {
		d.Place += " in the patch"
	}
	return d
}

func listNodes(nodes []scene.Node) string {
	spelled := make([]string, len(nodes))
	for i, n := range nodes {
		spelled[i] = fmt.Sprintf("%q at %d", n.Path, n.Index)
	}
	return fmt.Sprint(spelled)
}

// orphans gives a patch's nodes as a scene, which lacks their parents.
func orphans(p scene.Patch) scene.Scene {
	nodes := slices.Concat(p.Added, p.Changed)
	for i := range nodes {
		nodes[i].Parent = -1
	}
	return nodes
}
