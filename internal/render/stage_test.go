package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"testing"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/render"
	"github.com/formc/formc/ir"
)

// stage is a page with a renderer `r`, and `push(tick)` to give it a scene.
type stage struct {
	t    *testing.T
	page *chromium.Page
}

func newStage(t *testing.T, form *ir.Form, backend render.Backend, ticks ...int) stage {
	s := stage{t, open(t, form).Page}
	s.ask(`{
		const { bytesOf } = await import("./js/still/bytes.js"), shots = %s;
		window.r = await (await import("./js/still/main.js")).openStage(%q, 320, 180);
		window.push = (tick, options) => r.push(bytesOf(shots.find((shot) => shot.tick === tick).scene), tick, options);
	}`, must.Get(json.Marshal(shoot(t, form, ticks...))), backend)
	return s
}

// ask runs the body of a function, and gives its result as text.
func (s stage) ask(format string, args ...any) (answer string) {
	s.t.Helper()
	if err := s.page.Eval(s.t.Context(), "(async () => "+fmt.Sprintf(format, args...)+")().then(String)", &answer); err != nil {
		s.t.Fatal(err)
	}
	return answer
}

func (s stage) draw(frame string) image.Image {
	s.t.Helper()
	var file []byte
	if err := s.page.Eval(s.t.Context(), `r.draw(`+frame+`), r.canvas.toDataURL().split(",")[1]`, &file); err != nil {
		s.t.Fatal(err)
	}
	return must.Get(png.Decode(bytes.NewReader(file)))
}

func TestNodesGlideByKeyButNeverSmear(t *testing.T) {
	form := formtest.Source(t, `form Moving
		prefab At(x: fixed, row: int) { Transform(at: vec2(x, row)); Rect() }
		view {
			node "camera" { Transform(at: vec2(16, 9)); Camera() }
			if tick == 2 { node "new": At(8, 1) {} }
			for i in 0..<2 { let k = (i + tick) % 2; node k: At(2 + 2 * tick + 10 * k, 3 + 2 * k) {} }
			node "wraps": At((29 + 2 * tick) % 32, 7) {}
			node "teleports": At(tick < 2 ? 4 : 7, 9) {}
			node "flips": At(4, 11) { Transform(scale: vec3(tick < 2 ? 1 : -1, 1, 1)) }
			node "turns" { Transform(at: vec2(10, 13), angle: tick < 2 ? PI - 0.3 : 0.3 - PI); Line(to: vec2(4, 0), width: 1) }
			node "grows": At(10, 16) { Rect(size: vec2(2 * tick, 1)) }
		}`)
	s := newStage(t, form, render.Canvas, 0, 1, 2)
	spans := func(frame string) (spans string) {
		p := s.draw(frame)
		for _, row := range []int{1, 3, 5, 7, 9, 11, 13, 16} {
			box := extent(p, image.Rect(0, 10*row, 320, 10*row+1), 0xffffff)
			spans += fmt.Sprintf("%d-%d ", box.Min.X, box.Max.X)
		}
		return spans
	}
	s.ask("(push(0), push(1), push(2))")
	if got, want := spans("{ alpha: 0.5 }"), "75-85 45-55 145-155 5-15 65-75 35-45 60-100 85-115 "; got != want {
		t.Errorf("halfway: got %s, want %s", got, want)
	}
	last := spans("{ alpha: 1 }")
	if s.ask("(push(1), push(2, { jump: true }))"); spans("{ alpha: 0 }") != last {
		t.Error("something glides after a jump")
	}
	if s.ask("(push(0), push(2))"); spans("{ alpha: 0 }") != last {
		t.Error("something glides over a missing tick")
	}
}

func TestPickingInAFlatPicture(t *testing.T) {
	form := formtest.Source(t, `form Table
		scene component Card { number: int }
		view {
			node "camera" { Transform(at: vec2(116, 9)); Camera() }
			node "hand" {
				Transform(at: vec2(105, 5)); Card(7)
				node "disc" { Circle(radius: 3, color: #00000000) }
				node "wedge" { Transform(at: vec2(10, 0)); Polygon(points: [vec2(0, 0), vec2(4, 0), vec2(0, 4)]) }
			}
			node "cover" { Transform(at: vec2(105, 5), angle: PI / 4); Rect(size: vec2(2, 2)) }
			node "label" { Transform(at: vec2(30, 16), screen: true, depth: -1); Text(text: "Go on", align: right) }
		}`)
	s := newStage(t, form, render.Canvas, 0)
	s.ask("(push(0), r.draw())")
	for call, want := range map[string]string{
		`r.pick(50, 50)`: "cover", `r.pick(62, 50)`: "cover", `r.pick(59, 59)`: "hand/disc,hand", `r.pick(76, 76)`: "",
		`r.pick(50, 50, (name) => name === "Card")`: "hand/disc,hand",
		`r.pick(160, 60)`: "hand/wedge,hand", `r.pick(180, 80)`: "", `r.pick(295, 160)`: "label", `r.pick(305, 160)`: "", `r.pick(-5, 50)`: "",
	} {
		if got := s.ask("%s.map((node) => node.path)", call); got != want {
			t.Errorf("%s gives %q, want %q", call, got, want)
		}
	}
	got := s.ask(`[r.pick(160, 60)[0].key, r.pick(160, 60)[1].components.get("Card"), JSON.stringify([r.toWorld(80, 45), r.toScreen(80, 45)])]`)
	if want := `wedge,7,0,0,0,[{"x":108,"y":4.5,"z":0},{"x":8,"y":4.5}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPickingInSpace(t *testing.T) {
	s := newStage(t, formtest.File(t, "testdata/yard.form"), render.Canvas, 0)
	s.ask("(push(0), r.draw())")
	for at, want := range map[string]string{
		"70, 75": "crate", "131, 84": "ball", "112, 66": "lawn", "228, 78": "front", "240, 52": "behind", "222, 125": "mat", "97, 141": "ring", "5, 5": "undefined",
	} {
		if got := s.ask("r.pick(%s)[0]?.key", at); got != want {
			t.Errorf("at %s is %q, want %q", at, got, want)
		}
	}
	got := s.ask(`{
		const { x, y } = r.toClient({ x: 3, y: 0, z: -4 });
		return [...Object.values(r.toWorld(x, y)).map((n) => n.toFixed(6)), r.toWorld(160, -200) === null, r.toClient({ x: 0, y: 9, z: 20 }) === null];
	}`)
	if want := "3.000000,0.000000,-4.000000,true,true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestThePictureSurvivesResizingAndLostDevices(t *testing.T) {
	form := formtest.Source(t, `form Square
		view {
			node "camera" { Camera(size: vec2(10, 10), background: #0000ff) }
			node "world" { Rect(size: vec2(2, 2), color: #00ff00) }
			node "screen" { Transform(at: vec2(9, 0), screen: true); Rect(size: vec2(18, 18), anchor: vec2(0, 0)) }
		}`)
	s := newStage(t, form, render.Canvas, 0)
	s.ask(`{
		const request = GPUAdapter.prototype.requestDevice;
		GPUAdapter.prototype.requestDevice = async function () { return (window.device = await request.call(this)); };
		await r.open("webgpu");
		push(0);
	}`)
	check := func(backend string, side int) {
		t.Helper()
		p := s.draw("{ particles: { count: 1, data: Float32Array.of(0, 0, 0, 1, 0, 1, 1, 0, 0, 1) } }")
		if got := s.ask("[r.backend, document.querySelectorAll('canvas').length]"); got != backend+",1" || p.Bounds().Max != image.Pt(side, side) {
			t.Fatalf("got %s and %v, want %s and %d", got, p.Bounds(), backend, side)
		}
		expect(t, p, 0, []spot{
			{"the background", 1, 1, 0x0000ff}, {"the world", side * 42 / 100, side / 2, 0x00ff00},
			{"a particle before it", side * 48 / 100, side / 2, 0xff0000}, {"the screen before that", side * 52 / 100, side / 2, 0xffffff},
		})
	}
	check("webgpu", 180)
	if err := s.page.Resize(t.Context(), chromium.Window{Scale: 2}); err != nil {
		t.Fatal(err)
	}
	s.ask(`r.canvas.parentElement.style.width = "100px"`)
	check("webgpu", 200)
	if got := s.ask("{ const { x, y, width } = r.canvas.getBoundingClientRect(); return [x, y, width, r.toWorld(100, 40).y]; }"); got != "0,40,100,-5" {
		t.Errorf("the letterbox is %s", got)
	}
	for _, backend := range []string{"webgpu", "webgpu", "canvas"} {
		s.ask("{ device.destroy(); await device.lost; await r.ready(); }")
		check(backend, 200)
	}
}
