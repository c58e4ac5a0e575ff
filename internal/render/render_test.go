package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/render"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

func TestMain(m *testing.M) { chromiumtest.Main(m) }

var (
	backends = []render.Backend{render.WebGPU, render.Canvas}
	size     = render.Size{Width: 320, Height: 180} // ten pixels to a unit of the usual camera
)

// shoot gives the scenes of some rising ticks.
func shoot(t *testing.T, form *ir.Form, ticks ...int) (shots []render.Shot) {
	t.Helper()
	run := &play.Run{Form: form, Ticks: slices.Max(ticks), Player: play.Idle(form)}
	run.Setup, run.Target = must.Get(play.Setup(form, nil)), must.Get(must.Get(target.Reference.Build(t.Context(), []*ir.Form{form}))(t.Context()))
	defer run.Target.Close()
	for _, tick := range ticks {
		shot, fault, err := render.Take(t.Context(), run, tick, 0, func(play.Frame) {})
		if err != nil || fault != nil {
			t.Fatal(fault, err)
		}
		shots = append(shots, shot)
	}
	return shots
}

func open(t *testing.T, form *ir.Form) *render.Studio {
	t.Helper()
	studio := must.Get(render.Open(t.Context(), chromiumtest.Browser(t), must.Get(render.Bundle(t.Context(), form))))
	t.Cleanup(func() {
		if problems := studio.Page.Problems(); len(problems) > 0 {
			t.Errorf("the page has problems: %q", problems)
		}
		studio.Close()
	})
	return studio
}

type picture struct {
	render.Picture
	image.Image
}

// eachBackend draws a Form's tick on both, and hands over the pictures.
func eachBackend(t *testing.T, form *ir.Form, tick int, look func(*testing.T, picture)) {
	studio, shot := open(t, form), shoot(t, form, tick)[0]
	for _, backend := range backends {
		t.Run(string(backend), func(t *testing.T) {
			drawn := must.Get(studio.Draw(t.Context(), shot, backend, size))
			if err := os.WriteFile(filepath.Join(t.ArtifactDir(), "drawn.png"), drawn.PNG, 0o666); err != nil {
				t.Error(err)
			}
			look(t, picture{drawn, must.Get(png.Decode(bytes.NewReader(drawn.PNG)))})
		})
	}
}

func rgb(p image.Image, x, y int) [3]int {
	c := color.RGBAModel.Convert(p.At(x, y)).(color.RGBA)
	return [3]int{int(c.R), int(c.G), int(c.B)}
}

// spot is a pixel and the colour that it must have.
type spot struct {
	what string
	x, y int
	want int
}

func near(got [3]int, want, slack int) bool {
	return max(abs(got[0]-want>>16), abs(got[1]-want>>8&0xff), abs(got[2]-want&0xff)) <= slack
}

func abs(n int) int { return max(n, -n) }

func expect(t *testing.T, p image.Image, slack int, spots []spot) {
	t.Helper()
	for _, s := range spots {
		if got := rgb(p, s.x, s.y); !near(got, s.want, slack) {
			t.Errorf("%s, at (%d, %d): got %02x, want %06x", s.what, s.x, s.y, got, s.want)
		}
	}
}

// extent gives the box around the pixels of a part of the picture that are nearly of a colour.
func extent(p image.Image, within image.Rectangle, want int) (box image.Rectangle) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if near(rgb(p, x, y), want, 100) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestFlatComponents(t *testing.T) {
	const back = 0x102030
	eachBackend(t, formtest.File(t, "../export/testdata/flat.form"), 0, func(t *testing.T, p picture) {
		expect(t, p, 2, []spot{
			{"the background", 0, 0, back},
			{"a rectangle's first pixel", 10, 25, 0x4488ff}, {"beside it", 9, 25, back}, {"above it", 10, 24, back},
			{"a greater depth, made earlier", 30, 41, 0xff8800},
			{"half-clear over a circle", 38, 42, 0xffc480}, {"and over nothing", 52, 28, 0x889098},
			{"an anchored outline", 90, 20, 0xffffff}, {"within it", 90, 35, back}, {"its round corner", 69, 19, back},
			{"a ring", 140, 20, 0x00ff00}, {"within it", 140, 35, back},
			{"where a star winds twice", 190, 35, 0xffff00}, {"an edge within it", 190, 29, 0xffff00}, {"between its arms", 190, 48, back},
			{"a concave polygon", 240, 24, 0xff00ff}, {"its notch", 240, 44, back},
			{"an open outline", 290, 20, 0x04c8cc}, {"its corner, drawn once", 304, 20, 0x04c8cc}, {"its gap", 275, 35, back},
			{"a scaled line", 38, 80, 0xffffff}, {"its flat end", 28, 80, back}, {"a child", 52, 82, 0xff0000},
			{"a sprite", 88, 78, 0xff4040}, {"its clear corner", 90, 90, back},
			{"flipped across", 99, 90, back}, {"the next frame", 148, 78, 0x40ff40}, {"flipped down", 180, 69, back},
			{"a tile", 206, 66, 0x909090}, {"where tiles meet", 215, 70, 0x909090}, {"another", 240, 80, 0x2040ff},
			{"a tile's frame", 217, 129, 0x4040ff}, {"a negative cell", 250, 110, back},
		})
		if edge := rgb(p, 28, 52); near(edge, back, 10) || near(edge, 0xff8800, 10) {
			t.Errorf("a circle's edge is hard: %02x", edge)
		}
		if box := extent(p, image.Rect(40, 110, 160, 150), 0xffffff); abs(box.Min.X+box.Max.X-200) > 4 || box.Min.Y < 115 || box.Dy() < 22 || box.Max.Y > 145 {
			t.Errorf("two centred lines take %v", box)
		}
		if box := extent(p, image.Rect(200, 160, 320, 180), 0xffffff); box.Max.X < 317 || box.Min.Y < 170 || box.Dx() < 30 {
			t.Errorf("the text at the screen's corner takes %v", box)
		}
		if len(p.Notes) > 0 {
			t.Error(p.Notes)
		}
	})
}

func TestSolidsModelsAndLights(t *testing.T) {
	// strongest names the channels that stand out, since the back ends shade differently.
	strongest := func(c [3]int) (names string) {
		for i, name := range "rgb" {
			if c[i] > slices.Max(c[:])*3/4 {
				names += string(name)
			}
		}
		return names
	}
	eachBackend(t, formtest.File(t, "../export/testdata/solid.form"), 4, func(t *testing.T, p picture) {
		for want, at := range map[string]image.Point{"r": {70, 72}, "g": {112, 80}, "b": {155, 90}, "rg": {209, 105}, "rgb": {160, 140}} {
			if got := rgb(p, at.X, at.Y); strongest(got) != want {
				t.Errorf("at %v is %02x, want mostly %s", at, got, want)
			}
		}
		expect(t, p, 2, []spot{{"the sky", 160, 10, 0x203040}, {"a sign", 126, 42, 0x202020}, {"the screen", 55, 5, 0x800000}})
		if near(rgb(p, 270, 78), 0x203040, 8) {
			t.Error("the model is missing")
		}
		if p.Backend == render.Canvas {
			if len(p.Notes) != 1 || !strings.Contains(p.Notes[0], "no textures or shadows") {
				t.Error(p.Notes)
			}
			return
		}
		for want, at := range map[string]image.Point{"gb": {85, 124}, "r": {220, 142}, "b": {256, 107}} {
			if got := rgb(p, at.X, at.Y); strongest(got) != want {
				t.Errorf("of a point light, a spot light and a texture: at %v is %02x, want mostly %s", at, got, want)
			}
		}
		if shade, lit := rgb(p, 184, 102), rgb(p, 184, 115); shade[0] > lit[0]*2/3 {
			t.Errorf("the shadow is %02x, and the floor %02x", shade, lit)
		}
	})
}

func TestFlatComponentsAmongMeshes(t *testing.T) {
	eachBackend(t, formtest.File(t, "testdata/yard.form"), 0, func(t *testing.T, p picture) {
		expect(t, p, 2, []spot{
			{"a circle in the plane of tiles", 222, 125, 0xff00ff}, {"a ring in the plane of a mesh", 97, 141, 0xffff00},
			{"the nearer card, whatever its depth", 228, 78, 0x0000ff}, {"the further", 240, 52, 0x00ffff}, {"a tile", 220, 160, 0xc0c0c0},
		})
		if top := rgb(p, 48, 113); top[0] < 220 {
			t.Errorf("a mirrored box is inside out: its top is %02x", top)
		}
	})
}

func TestALightOfOneShowsAColourAsItIs(t *testing.T) {
	form := formtest.Source(t, `form Lit
		view {
			node "camera" { Transform(at: vec3(0, 10, 0)); Camera(projection: orthographic) }
			node "sun" { Light(direction: vec3(0, -1, 0)) }
			node "dark" { Light(kind: ambient, intensity: 0) }
			node "card" { Transform(at: vec3(8, 0, -4)); Mesh(shape: plane, size: vec3(4, 0, 4), color: #c08060, roughness: 1) }
		}`)
	eachBackend(t, form, 0, func(t *testing.T, p picture) {
		expect(t, p, 6, []spot{{"the card", 240, 50, 0xc08060}, {"its corner", 221, 31, 0xc08060}, {"beside it", 218, 50, 0}})
	})
}

func TestMaterialsAndPasses(t *testing.T) {
	eachBackend(t, formtest.File(t, "testdata/dressed.form"), 30, func(t *testing.T, p picture) {
		if p.Backend == render.Canvas {
			expect(t, p, 1, []spot{{"a material's first colour", 55, 40, 0xff0000}, {"no pass", 2, 177, 0}})
			if len(p.Notes) != 5 || p.Notes[0] != "without WebGPU, the material Ramp is a plain colour" || p.Notes[2] != "without WebGPU, the pass Stamp is left out" {
				t.Errorf("%q", p.Notes)
			}
			return
		}
		spots := []spot{
			{"a circle's left", 25, 40, 0xff0000}, {"its right", 55, 40, 0x0000ff}, {"outside it", 13, 13, 0},
			{"other values", 90, 40, 0x808080}, {"and an alpha", 130, 40, 0x008000},
			{"a polygon", 184, 40, 0x0000ff}, {"between its arms", 180, 60, 0},
			{"a text", 250, 40, 0xff0000}, {"a sprite's own frame", 50, 125, 0x4040ff},
			{"a repeated texture", 106, 109, 0xff4040}, {"a mesh", 180, 120, 0xff0000},
			{"a pass's default", 2, 2, 0x00ff00}, {"the time, tick and viewer", 7, 2, 50<<16 | 30<<8}, {"the resolution and eye", 12, 2, 180<<16 | 16<<8 | 9},
		}
		for i := range spots {
			spots[i].y = size.Height - 1 - spots[i].y // by the second pass
		}
		expect(t, p, 2, spots)
	})
}

func TestLargeThingsUnderATurnedCamera(t *testing.T) {
	form := formtest.Source(t, `form Large
		var cells: [200, 200]bool
		var gear: [400]vec2
		enter {
			cells[105, 100] = true
			for i in 0..<400 { gear[i] = vec2(cos(i * PI / 200), sin(i * PI / 200)) * (i / 20 % 2 == 0 ? 6 : 4) }
		}
		view {
			node "camera" { Transform(at: vec2(100, 100), angle: PI / 2); Camera() }
			node "map" { Tiles(cells: cells, colors: [#202020, #ff0000]) }
			node "gear" { Transform(at: vec2(7, 9), screen: true); Polygon(points: gear, color: #00ff00) }
			for i in 0..<120 { node i { Transform(at: vec2(26, 9), screen: true); Text(text: "█{i}", size: 40, align: center, color: #0000ff00) } }
			node "last" { Transform(at: vec2(28, 9), screen: true); Text(text: "█", size: 4, align: center) }
		}`)
	eachBackend(t, form, 0, func(t *testing.T, p picture) {
		expect(t, p, 2, []spot{
			{"the tile to the camera's right, in the world", 160, 40, 0xff0000}, {"a corner", 0, 0, 0x202020}, {"another", 319, 179, 0x202020},
			{"a polygon's middle", 70, 90, 0x00ff00}, {"a tooth", 119, 98, 0x00ff00}, {"a gap", 119, 82, 0x202020}, {"a low tooth", 62, 139, 0x202020},
			{"a text after more than the atlas holds", 280, 90, 0xffffff},
		})
	})
}

func TestWithoutACameraAllFits(t *testing.T) {
	form := formtest.Source(t, `form Fitted
		view { node "far" { Transform(at: vec2(5000, -70)); Rect(size: vec2(100, 100), color: #ff0000) } }`)
	eachBackend(t, form, 0, func(t *testing.T, p picture) {
		if box := extent(p, p.Bounds(), 0xff0000); box != image.Rect(74, 4, 246, 176) {
			t.Errorf("it takes %v", box)
		}
	})
}

func TestABadShaderOrImageIsNamedAndTheRestIsDrawn(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"bad.png":  "no image",
		"bad.wgsl": "@fragment fn shade() -> @location(0) vec4f {\n  return nothing;\n}",
		"bad.form": `form Bad
			material Broken from "bad.wgsl" {}
			view { node "a" { Camera(); Sprite(image: "bad.png", size: vec2(4, 4), color: #00ff00); Broken() } }`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	eachBackend(t, formtest.File(t, filepath.Join(dir, "bad.form")), 0, func(t *testing.T, p picture) {
		expect(t, p, 0, []spot{{"the plain shape", 160, 90, 0x00ff00}})
		failures := strings.Join(p.Failures, "\n")
		if !strings.Contains(failures, "cannot load bad.png") || strings.Contains(failures, "Broken is left out: bad.wgsl:2: ") != (p.Backend == render.WebGPU) {
			t.Error(failures)
		}
	})
}

func TestSizes(t *testing.T) {
	for text, ok := range map[string]bool{"1x8192": true, "0x5": false, "8193x5": false, "640": false, "ax3": false, "99999999999999999999x1": false} {
		if err := new(render.Size).UnmarshalText([]byte(text)); (err == nil) != ok {
			t.Errorf("%s: %v", text, err)
		}
	}
}
