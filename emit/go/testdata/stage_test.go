package stage

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
)

// The view has renamed none of these.
var _ = []any{Text{}.Pos, SceneCircle{}.N, AlignLoose}

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func present[T any](v T, ok bool) T {
	if !ok {
		panic(fmt.Sprintf("no %T", v))
	}
	return v
}

func hatched(t *testing.T) *Game {
	g := must(New(0, nil))
	check(t, g.Step(nil, Hatch{}, Hatch{}), nil)
	return g
}

const label = `é "1"/🐦`

func TestTheTreeCanBeWalked(t *testing.T) {
	scene := must(hatched(t).Scene(1))
	all := scene.All()
	check(t, fmt.Sprint(all), "[hud hud/"+label+" hud/"+label+"/ hud/edge #1 #2]")
	check(t, fmt.Sprint(scene.Roots(), scene.Children(all[0]), scene.Children(all[5])), "[hud #1 #2] [hud/"+label+" hud/edge] []")
	for i, parent := range []int{-1, 0, 1, 0, -1, -1} {
		check(t, [2]int{all[i].Index(), all[i].Parent()}, [2]int{i, parent})
		path, ok := all[i].ParentPath()
		check(t, ok && string(path) == string(all[parent].Path()), parent >= 0)
	}
	check(t, []string{all[0].Key().String(), all[1].Key().String(), all[2].Key().String()}, []string{"hud", label, ""})
	check(t, present(scene.Find("hud/edge")).Index(), 3)
	missing, found := scene.Find("edge")
	_, has := missing.Text()
	check(t, found || has, false)
}

func TestComponentsAreTyped(t *testing.T) {
	g := hatched(t)
	all := must(g.Scene(0)).All()
	must(g.Save(nil)) // other calls leave the scene alone
	check(t, present(all[0].Transform()).At, Vec3{One, -One / 2, 0})
	text := present(all[1].Text())
	check(t, text.Text.String(), "«2» \"\\ €🐦\n")
	check(t, text.Align, SceneAlignCenter)
	check(t, present(all[2].Path_()), ScenePath{})
	check(t, present(all[3].Polygon()), ScenePolygon{Points: []Vec2{{0, One}, {-2 * One, One / 2}}, Color: 0xff880080, Closed: true})
	check(t, present(all[4].Circle()), SceneCircle2{Radius: One / 2, Color: 0xffffffff})
	check(t, present(all[5].Bird()), SceneBird{2, UTF8("Zoë"), [2]Fixed{One, -5 * One / 2}, [1][2]bool{{false, true}}, Perch{At: IVec2{3, -4}}})
	check(t, present(all[5].Mood()), SceneMood{MoodWild, []Perch{{Marks: []int32{7, 8}}, {}}, 9})
	_, has := all[5].Text()
	check(t, has, false)
}

func TestPatches(t *testing.T) {
	g := hatched(t)
	patch := func() string {
		p := must(g.Patch(1))
		return fmt.Sprint(p.Removed, p.Added, p.Changed)
	}
	check(t, len(must(g.Patch(1)).Added), 6)
	check(t, patch(), "[] [] []")
	before := must(g.Scene(1)).Clone()
	check(t, g.Step(nil, Fly{}, Hatch{}), nil)
	check(t, patch(), "[#1] [#3] [hud/"+label+"]")
	check(t, present(must(g.Patch(0)).Added[0].Text()).Text.String()[:5], "«3»")
	check(t, fmt.Sprint(must(g.Scene(1)).Roots(), before.Roots()), "[hud #2 #3] [hud #1 #2]")
}

func TestAFaultOfTheViewFailsOnlyThatCall(t *testing.T) {
	g := hatched(t)
	must(g.Scene(0))
	for _, c := range []struct {
		trouble Trouble
		kind    string
		line    int
	}{{TroubleDivide, "divide-by-zero", 43}, {TroubleRepeat, "duplicate-key", 48}} {
		check(t, g.Step([]Input{{c.trouble}, {}}), nil)
		_, sceneErr := g.Scene(0)
		_, patchErr := g.Patch(0)
		var fault *Fault
		check(t, errors.As(sceneErr, &fault), true)
		check(t, *fault, Fault{c.kind, g.Tick(), "stage.form", c.line, fault.Message})
		check(t, patchErr, sceneErr)
		check(t, g.Fault(), nil)
	}
	check(t, g.Step(nil), nil)
	patch := must(g.Patch(0))
	check(t, len(patch.Removed)+len(patch.Added)+len(patch.Changed), 0)

	fault := g.Step([]Input{{TroubleCrash}, {}})
	_, err := g.Scene(0)
	check(t, fault != nil && reflect.DeepEqual(err, fault), true)
}

func TestAnUnknownViewerIsRefused(t *testing.T) {
	g := hatched(t)
	for _, viewer := range []int{-1, Players, 1 << 32} {
		_, sceneErr := g.Scene(viewer)
		_, patchErr := g.Patch(viewer)
		check(t, []error{sceneErr, patchErr}, []error{ErrNoViewer, ErrNoViewer})
	}
}

func TestAWarmSceneAllocatesNothing(t *testing.T) {
	g := hatched(t)
	var mood SceneMood
	var polygon ScenePolygon
	seen := 0
	check(t, testing.AllocsPerRun(3, func() {
		for _, node := range must(g.Scene(0)).All() {
			if text, ok := node.Text(); ok && len(text.Text) > 0 || node.ReadMood(&mood) || node.ReadPolygon(&polygon) || string(node.Key()) == "hud" {
				seen++
			}
		}
		seen += len(must(g.Patch(1)).Removed)
	}), 0)
	check(t, seen, 4*(5+2))
}
