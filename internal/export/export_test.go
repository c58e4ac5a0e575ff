package export_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/export"
	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

// film plays at random on the reference.
func film(t *testing.T, form *ir.Form, first, last int) *model.Movie {
	t.Helper()
	start, err := target.Reference.Build(t.Context(), []*ir.Form{form})
	must.Do(err)
	run := &play.Run{Form: form, Player: play.Random(form, 1), Ticks: last}
	run.Setup, err = play.Setup(form, nil)
	must.Do(err)
	run.Target, err = start(t.Context())
	must.Do(err)
	defer run.Target.Close()
	movie, fault, err := export.Shot{First: first, Last: last}.Film(t.Context(), run, nil)
	if err != nil || fault != nil {
		t.Fatal(err, fault)
	}
	return movie
}

func sample(t *testing.T, name string, first, last int) *model.Movie {
	return film(t, formtest.File(t, "testdata/"+name+".form"), first, last)
}

func write(t *testing.T, movie *model.Movie, extension string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), movie.Name+extension)
	format, err := export.FormatOf("", path)
	must.Do(err)
	must.Do(format.Write(path, movie))
	return path
}

func content(t *testing.T, movie *model.Movie, extension string) []byte {
	t.Helper()
	file, err := os.ReadFile(write(t, movie, extension))
	must.Do(err)
	return file
}

func near(a, b model.Vec) bool { return a.Minus(b).Length() < 1e-3 }

func rgb(color uint32) model.Vec { return model.ColorOf(color << 8).RGB() }

// sight is a colour that the screen must have.
type sight struct {
	why   string
	tick  int
	x, y  float64
	color uint32
}

func see(t *testing.T, at map[int]picture, sights []sight) {
	for _, s := range sights {
		if color, _ := at[s.tick].look(s.x, s.y); !near(color, rgb(s.color)) {
			t.Errorf("%s: at tick %d, (%v, %v) is %v, not #%06x", s.why, s.tick, s.x, s.y, color, s.color)
		}
	}
}

func TestTheValidatorsAcceptEveryFile(t *testing.T) {
	tooltest.Use(t)
	movies := []*model.Movie{
		sample(t, "flat", 0, 0), sample(t, "flat", 2, 12), sample(t, "solid", 0, 0), sample(t, "solid", 0, 8),
		sample(t, "odd", 0, 0), sample(t, "odd", 0, 12),
		film(t, formtest.Source(t, "form Blind"), 0, 3),
		film(t, formtest.Source(t, "form Clear\nview { node \"c\" { Camera(background: #00000000) } }"), 0, 0),
	}
	games, err := filepath.Glob("../../examples/*.form")
	must.Do(err)
	for _, game := range games {
		movies = append(movies, film(t, formtest.File(t, game), 170, 200))
	}
	gltfArgs, usdArgs := []string{"testdata/validate.js"}, []string{"testdata/read_usd.py", "check"}
	for _, movie := range movies {
		gltfArgs = append(gltfArgs, write(t, movie, ".gltf"), write(t, movie, ".glb"))
		usdArgs = append(usdArgs, write(t, movie, ".usda"))
	}
	usdArgs = append(usdArgs, write(t, movies[1], ".usdz"), write(t, movies[3], ".usdz"))

	// That they can object shows on a spoilt file.
	spoil := func(extension, old, new string) string {
		path := filepath.Join(t.TempDir(), "spoilt"+extension)
		must.Do(os.WriteFile(path, bytes.Replace(content(t, movies[6], extension), []byte(old), []byte(new), 1), 0o666))
		return path
	}
	gltfArgs = append(gltfArgs, spoil(".gltf", `"rotation":[1,`, `"rotation":[0.5,`))
	usdArgs = append(usdArgs, spoil(".usda", `upAxis = "Y"`, ""))

	packages, err := toolchain.NodePackages(t.Context(), map[string]string{"gltf-validator": "2.0.0-dev.3.10"})
	must.Do(err)
	for _, printed := range [][]byte{
		output(t, toolchain.Node, []string{"NODE_PATH=" + filepath.Join(packages, "node_modules")}, gltfArgs...),
		output(t, toolchain.Python, nil, usdArgs...),
	} {
		if bytes.Count(printed, []byte("\n")) != 1 || !bytes.Contains(printed, []byte("spoilt")) {
			t.Errorf("expected one complaint, of the spoilt file:\n%.6000s", printed)
		}
	}
}

func TestFlatComponentsLookRight(t *testing.T) {
	const background = 0x102030
	inBothFormats(t, sample(t, "flat", 0, 10), []int{0, 2, 3, 6, 10}, func(t *testing.T, at map[int]picture) {
		see(t, at, []sight{
			{"a rectangle", 0, 1.1, 2.6, 0x4488ff}, {"beside it", 0, 0.9, 2.6, background},
			{"depth goes before order", 0, 3.2, 4.2, 0xff8800}, {"a circle's edge", 0, 2.7, 5.3, background},
			{"an anchored outline", 0, 6.9, 3.5, 0xffffff}, {"within it", 0, 7.2, 3.5, background}, {"its round corner", 0, 7, 2.01, background},
			{"a ring", 0, 15.55, 3.51, 0x00ff00}, {"within it", 0, 15.3, 3.51, background},
			{"the middle of a star", 0, 19, 3.5, 0xffff00},
			{"a concave polygon", 0, 22.7, 4.3, 0xff00ff}, {"its notch", 0, 24, 4.3, background},
			{"an open outline", 0, 29, 2.1, 0x00ffff}, {"its mitre", 0, 30.6, 1.91, 0x00ffff}, {"its open side", 0, 27.5, 3.5, background},
			{"a scaled line", 0, 4, 8.08, 0xffffff}, {"a child", 0, 5.4, 8.1, 0xff0000},
			{"turned toward y, in a new colour, with the camera moved", 10, 2.5, 10.4, 0x00ff00},
			{"a wall", 0, 30.1, 9.3, 0x909090}, {"a floor", 0, 29.1, 8.3, 0x303030}, {"water", 0, 24.1, 8.3, 0x2040ff},
			{"a negative cell", 0, 25.1, 11.3, background},
			{"not yet there", 2, 28.9, 15.1, background}, {"there", 3, 28.9, 15.1, 0xffffff},
			{"gone", 6, 28.7, 15.1, background}, {"back", 10, 28.5, 15.1, 0xffffff},
		})
		for _, s := range []struct {
			why        string
			tick       int
			x, y, u, v float64
		}{
			{"frame 0", 0, 7.375, 7.4, 0.125, 0.13}, {"flipped in x", 0, 10.375, 7.4, 0.375, 0.13},
			{"frame 1", 0, 13.375, 7.4, 0.625, 0.13}, {"flipped in y", 0, 16.375, 7.4, 0.625, 0.37},
			{"frame 2", 10, 12.875, 7.4, 0.125, 0.63}, {"a tile's frame 3", 0, 23.5, 12.6, 0.875, 0.65},
		} {
			if _, uv := at[s.tick].look(s.x, s.y); math.Hypot(uv[0]-s.u, uv[1]-s.v) > 0.003 {
				t.Errorf("%s: the sheet is read at %v", s.why, uv)
			}
		}
		for tick, p := range at {
			sin, cos := math.Sincos(float64(tick) * math.Pi / 20)
			if want := (model.Vec{3 + 2*cos, -8 - 2*sin}); !near(p.Places["hand"], want) {
				t.Errorf("at tick %d the hand is at %v, not %v", tick, p.Places["hand"], want)
			}
		}
	})
}

func TestSolidComponentsLookRight(t *testing.T) {
	inBothFormats(t, sample(t, "solid", 0, 6), []int{0, 6}, func(t *testing.T, at map[int]picture) {
		see(t, at, []sight{
			{"the camera's target", 0, 16, 9.01, 0x4040ff}, {"from elsewhere", 6, 16, 9.01, 0x4040ff},
			{"the box", 0, 6, 9.1, 0xff4040}, {"the sphere", 0, 11, 9.1, 0x40ff40}, {"the cone", 0, 21, 9.1, 0xffff40},
			{"the floor", 0, 16.1, 14, 0xffffff}, {"the sign", 0, 12.5, 4, 0x202020},
			{"the screen", 0, 5.9, 0.9, 0x800000}, {"whatever the camera does", 6, 5.9, 0.9, 0x800000},
		})
		if color, _ := at[6].look(6.1, 0.9); near(color, rgb(0x800000)) {
			t.Error("the screen is too large")
		}
		if _, uv := at[0].look(24.5, 7.5); uv[0] <= 0 || uv[0] > 0.5 || uv[1] <= 0 || uv[1] > 0.5 {
			t.Errorf("the asset's top left is read at %v", uv)
		}
		if at[0].Lights != 4 || at[6].Lights != 3 {
			t.Errorf("%d lights shine, and then %d", at[0].Lights, at[6].Lights)
		}
	})
}

func TestATransformTurnsAboutZThenXThenY(t *testing.T) {
	movie := film(t, formtest.Source(t, `form F
view {
  node "camera" { Camera(projection: orthographic) }
  node "a" {
    Transform(at: vec3(10, 20, 30), scale: vec3(2, 3, 4), angle: PI / 2, pitch: PI / 2, yaw: PI / 2)
    node "b" { Transform(at: vec3(1, 1, 1)); Mesh() }
  }
}`), 0, 0)
	inBothFormats(t, movie, []int{0}, func(t *testing.T, at map[int]picture) {
		// (2, 3, 4) becomes (-3, 2, 4), then (-3, -4, 2), then (2, -4, 3).
		if b := at[0].Places["b"]; !near(b, model.Vec{12, 16, 33}) {
			t.Errorf("it is at %v", b)
		}
	})
}

func TestTextIsAligned(t *testing.T) {
	for fields, want := range map[string]model.Vec{
		"align: left, baseline: top": {1, -1}, "align: center": {0, 0}, "align: right, baseline: bottom": {-1, 1},
	} {
		form := formtest.Source(t, "form F\nview { node \"t\" { Camera(background: #00000000); Text(text: \"HH\\nHH\", size: 2, "+fields+") } }")
		var box model.Box
		for _, f := range readGLTF(t, write(t, film(t, form, 0, 0), ".gltf")).picture(0).Faces {
			box.Include(f.Points[:]...)
		}
		// An H is 0.625 of a line wide, and two lines are 4 high.
		centre, size := box.Min.Plus(box.Max).Times(0.5), box.Max.Minus(box.Min)
		if math.Hypot(centre[0]-1.25*want[0], centre[1]-2*want[1]) > 0.1 || size[1] < 3 || size[1] > 4 {
			t.Errorf("%s: the letters lie in %v", fields, box)
		}
	}
}

func TestWithoutACameraAllThatIsEverDrawnFits(t *testing.T) {
	form := formtest.Source(t, `form F
view { node "n" { Transform(at: vec2(100, 50 + 9 * tick)); Rect(size: vec2(9, 9), color: #ff0000) } }`)
	inBothFormats(t, film(t, form, 0, 1), []int{0, 1}, func(t *testing.T, at map[int]picture) {
		see(t, at, []sight{
			{"the margin", 0, 16.1, 0.3, 0}, {"the top", 0, 16.1, 0.5, 0xff0000}, {"not yet", 0, 16.1, 17.5, 0},
			{"the bottom", 1, 16.1, 17.5, 0xff0000}, {"the margin", 1, 16.1, 17.7, 0},
		})
	})
}

func TestWhatIsTiltedInAFlatPictureKeepsToItsLayer(t *testing.T) {
	for _, where := range []string{"", "Transform(at: vec2(16, 9), screen: true)"} {
		form := formtest.Source(t, `form F
view {
  node "camera" { Camera() }
  node "all" {
    `+where+`
    node "table" { Rect(size: vec2(20, 10), color: #00ff00) }
    node "card" { Transform(yaw: PI / 3); Rect(size: vec2(8, 4), color: #ff0000) }
    node "band" { Rect(size: vec2(20, 1), color: #0000ff) }
  }
}`)
		see(t, map[int]picture{0: readGLTF(t, write(t, film(t, form, 0, 0), ".gltf")).picture(0)}, []sight{
			{"the left", 0, 14.1, 8, 0xff0000}, {"the right", 0, 17.9, 8, 0xff0000}, {"half as wide", 0, 18.1, 8, 0x00ff00},
			{"over the left", 0, 14.1, 9.1, 0x0000ff}, {"over the right", 0, 17.9, 9.1, 0x0000ff},
		})
	}
}

// Squares come and go, and change their depths and their order.
func TestThePartInFrontIsAlwaysTheRightOne(t *testing.T) {
	const squares, ticks = 6, 8
	property.Check(t, func(r *rapid.T) {
		var view strings.Builder
		var sights []sight
		for tick := range ticks {
			order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(r, "order")[:rapid.IntRange(0, squares).Draw(r, "count")]
			front, depths := [squares]int{}, [squares]int{}
			fmt.Fprintf(&view, "if tick == %d {\n", tick)
			for _, n := range order {
				depth := rapid.IntRange(1, 2).Draw(r, "depth")
				fmt.Fprintf(&view, "node \"%d\" { Transform(at: vec3(%d, 0, %d), depth: %d, scale: vec3(1, 1, %d))\n", n, n, n%3, depth, n-2)
				fmt.Fprintf(&view, "node \"in\" { Rect(size: vec2(5, 2), color: #0000%02x) } }\n", 40*(n+1))
				for x := max(0, n-2); x <= min(n+2, squares-1); x++ {
					if depth >= depths[x] {
						front[x], depths[x] = 40*(n+1), depth
					}
				}
			}
			view.WriteString("}\n")
			for x, color := range front {
				sights = append(sights, sight{"order", tick, float64(16 + x), 9.3, uint32(color)})
			}
		}
		form := formtest.Source(t, "form F\nview {\nnode \"c\" { Camera() }\n"+view.String()+"}")
		file := readGLTF(t, write(t, film(t, form, 0, ticks-1), ".gltf"))
		for same := range slices.Chunk(sights, squares) {
			p := file.picture(float64(same[0].tick) / 60)
			for _, s := range same {
				if color, _ := p.look(s.x, s.y); !near(color, rgb(s.color)) {
					r.Fatalf("at tick %d, x = %v has %v", s.tick, s.x, color)
				}
			}
		}
	})
}

func TestDataGoesAlongInGLTF(t *testing.T) {
	extras := map[string]string{}
	for _, movie := range []*model.Movie{sample(t, "flat", 2, 9), sample(t, "odd", 0, 2)} {
		for _, n := range readGLTF(t, write(t, movie, ".gltf")).Nodes {
			extras[n.Name] = string(n.Extras)
		}
	}
	for key, want := range map[string]string{
		"blink": `{"components":{"Glow":{"at":{"x":0,"y":0},"map":[[false,false]],"note":"hi","steps":[0,0],"strength":0,"tint":"#ff0000ff"}},` +
			`"changes":{"Glow.strength":[{"tick":4,"value":1},{"tick":8,"value":2}]}}`,
		"sign":               `"text":"Ça va, Ωmega?\nTick 2"`,
		"a b":                `"def":"\"\"\" } \\ \n é"`,
		"a_b":                `{"changes":{"Tag":[{"tick":1,"value":true},{"tick":2}],`,
		"back\\slash\nbreak": "",
		`""" } def "x" {`:    "",
	} {
		if got, found := extras[key]; !found || !strings.Contains(got, want) {
			t.Errorf("%q has %s", key, got)
		}
	}
}

func TestDataAndKeysStayTextInUSD(t *testing.T) {
	at := readUSD(t, write(t, sample(t, "odd", 0, 1), ".usda"), 0, 1)
	for _, key := range []string{"", "a b", "a_b", "a-b", "9", `""" } def "x" {`, "back\\slash\nbreak", "日本", "Text", "@a@ <b> %d"} {
		if _, found := at[0].Places[key]; !found {
			t.Errorf("%q is not among %q", key, slices.Sorted(maps.Keys(at[0].Places)))
		}
	}
	for name, want := range map[string][2]string{
		"a b formc:key_:def": {"\"\"\" } \\ \n é", "\"\"\" } \\ \n é"}, "a b formc:key_:all": {"[(1, 0.5)]", "[(1, 0.5)]"},
		"a b formc:key_:pair": {`{"a":1,"b":true}`, `{"a":1,"b":true}`}, "a b formc:key_:side": {"right", "right"},
		"a b formc:key_:grosse": {"0.0", "0.0"}, "a b formc:key_:grosse_2": {"2.0", "2.0"},
		"a_b formc:Tag": {"False", "True"}, "a_b formc:key_:who": {"None", "0"}, "日本 formc:Text:text": {"x", "x"},
	} {
		if got := [2]string{at[0].Data[name], at[1].Data[name]}; got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
}

func TestTheBytesAreAlwaysTheSame(t *testing.T) {
	for _, name := range []string{"flat", "solid"} {
		a, b := sample(t, name, 0, 6), sample(t, name, 0, 6)
		for _, extension := range []string{".glb", ".usdz"} {
			if !bytes.Equal(content(t, a, extension), content(t, b, extension)) {
				t.Errorf("%s%s differs", name, extension)
			}
		}
	}
}

func TestSizeGrowsWithWhatChanges(t *testing.T) {
	if testing.Short() {
		t.Skip("exports long films")
	}
	const scenery = `for i in 0..<100 { node "{i}" { Transform(at: vec2(i, 0)); Rect() } }`
	changes := `
node "walker" { Transform(at: vec2(tick, 0)); Circle() }
if tick % 2 == 0 { node "first" { Transform(depth: -1); Circle() } }
node "clock" { Text(text: "It is tick {tick}") }
`
	growth := func(view, extension string) int {
		form := formtest.Source(t, "form F\nview {\nnode \"c\" { Camera() }\n"+view+"\n}")
		return len(content(t, film(t, form, 100, 140), extension)) - len(content(t, film(t, form, 100, 120), extension))
	}
	for _, extension := range []string{".glb", ".usda"} {
		still, alone, among := growth(scenery, extension), growth(changes, extension), growth(changes+scenery, extension)
		if still > 1000 || among > alone+2000 || alone > 20*600 {
			t.Errorf("%s: 20 ticks add %d bytes to scenery, %d to what changes, and %d to both", extension, still, alone, among)
		}
	}
}

func TestOneChangedCellCostsOneBlock(t *testing.T) {
	form := formtest.Source(t, `form F
var cells: [64, 64]int
enter { for at, cell in cells { cells[at] = random(0..=1) } }
during { cells[5, 5] = 2 }
view { node "map" { Tiles(cells: cells, colors: [#ff0000, #00ff00, #0000ff]) } }`)
	if one, two := len(content(t, film(t, form, 0, 0), ".glb")), len(content(t, film(t, form, 0, 1), ".glb")); two-one > one/32 {
		t.Errorf("%d bytes become %d", one, two)
	}
}
