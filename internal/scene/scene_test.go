package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const marks = `form Marks
scene component Mark { n: int, label: string }
view { node "a" { Mark(n: 1, label: "é"); node "b" { Mark() } } }`

func drawScene(t *rapid.T, form *ir.Form) (s scene.Scene) {
	for i, key := range rapid.SliceOfDistinct(rapid.IntRange(0, 6), rapid.ID).Draw(t, "keys") {
		mark := scene.Defaults(form, form.View.Components[0])
		mark.Values[0].N = rapid.Int64Range(0, 1).Draw(t, "n")
		s = append(s, scene.Node{Index: i, Parent: -1, Path: fmt.Sprint(key), Key: fmt.Sprint(key), Components: []scene.Component{mark}})
	}
	return s
}

// apply follows the recipe of docs/formats.md.
func apply(old scene.Scene, p scene.Patch) scene.Scene {
	s := slices.DeleteFunc(slices.Clone(old), func(n scene.Node) bool {
		return slices.Contains(p.Removed, n.Path) || slices.ContainsFunc(p.Changed, func(c scene.Node) bool { return c.Path == n.Path })
	})
	for _, n := range slices.SortedFunc(slices.Values(slices.Concat(p.Added, p.Changed)), func(a, b scene.Node) int { return a.Index - b.Index }) {
		s = slices.Insert(s, n.Index, n)
	}
	return s
}

func TestAPatchLeadsFromOneSceneToTheNext(t *testing.T) {
	form := formtest.Source(t, marks)
	property.Check(t, func(t *rapid.T) {
		old, next := drawScene(t, form), drawScene(t, form)
		patch, err := scene.DecodePatch(form, next.PatchFrom(old).Append(nil, form))
		if err != nil {
			t.Fatal(err)
		}
		if d := scene.FirstDifference(form, apply(old, patch), next); d != nil {
			t.Fatalf("%+v", d)
		}
		if p := next.PatchFrom(next); len(p.Removed)+len(p.Added)+len(p.Changed) > 0 {
			t.Fatalf("a scene differs from itself by %+v", p)
		}
	})
}

func TestNoSceneOutgrowsItsRoom(t *testing.T) {
	for seed := range uint64(60) {
		form := formtest.Source(t, generate.Layered(seed))
		if b, fault := formtest.Ask(t, form, wire.Scene, 0); fault == nil && len(b) > 4+scene.Measure(form).Nodes {
			t.Errorf("the scene of seed %d takes %d bytes, in a room of %+v", seed, len(b), scene.Measure(form))
		}
	}
}

func FuzzDecode(f *testing.F) {
	form := formtest.Source(f, marks)
	b, _ := formtest.Ask(f, form, wire.Scene, 0)
	f.Add(b)
	f.Add(b[:len(b)/2])
	f.Fuzz(func(t *testing.T, b []byte) {
		_, _ = scene.DecodePatch(form, b)
		if s, err := scene.Decode(form, b); err == nil && !slices.Equal(s.Append(nil, form), b) {
			t.Fatalf("%x is read as %s", b, s.JSON(form))
		}
	})
}
