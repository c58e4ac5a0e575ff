package player

import (
	"encoding/binary"
	"fmt"
	"os"
	"testing"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/must"
)

const game = "player.timeline.simulation"

// at finds a place in the picture, as shares of its width and height.
func (b *tab) at(x, y float64) (float64, float64) {
	b.t.Helper()
	var at [2]float64
	b.check(b.Eval(b.t.Context(), fmt.Sprintf(`((box) => [box.x + %v * box.width, box.y + %v * box.height])(document.querySelector(".stage canvas").getBoundingClientRect())`, x, y), &at))
	return at[0], at[1]
}

// clickAt ends with a frame of a tenth of a second.
func (b *tab) clickAt(x, y float64) {
	b.t.Helper()
	x, y = b.at(x, y)
	b.check(b.Click(b.t.Context(), x, y))
	b.eval("clock.frames(1, 10)")
}

func TestCellsAndCardsTakeClicks(t *testing.T) {
	b := openTab(t, serve(t, "../../examples/tower.form"), desktop)
	const turrets = "JSON.stringify([..." + game + ".entities.Turret].map(({ fields }) => Object.values(fields.pos)))"
	clickInWorld := func(x, y float64) { b.clickAt((x+1)/10, (y+1.5)/7.8) }
	clickInWorld(2.3, 1.8)
	clickInWorld(4, 1) // a wall
	clickInWorld(0.1, 5.4)
	b.expect(turrets, "[[2,2],[3,1]]")
	clickInWorld(1.8, 5.2)
	b.expect(turrets, "[[3,1]]")
	clickInWorld(3, 1)
	b.expect(turrets, "[]")
}

func TestPlayersTakeTurnsWithOneMouseAndStartAgain(t *testing.T) {
	b := openTab(t, serve(t, "../../examples/tictactoe.form"), desktop)
	for _, cell := range []int{0, 1, 4, 2, 8} {
		b.clickAt((float64(cell%3)+0.8)/3.6, (float64(cell/3)+1.4)/4.6)
	}
	b.eval("clock.frames(10, 10)")
	b.expect(game+".states", "CrossesWin")
	b.clickAt(0.5, 0.5)
	b.eval("clock.frames(2, 10)")
	b.expect(game+".vars.board.includes('cross')", "false")
}

func TestAGamepadWorksThePointer(t *testing.T) {
	b := openTab(t, serve(t, "../../examples/tictactoe.form"), desktop)
	b.eval(`(globalThis.pad = { axes: [0, 0, 0, 0], buttons: [{ value: 0 }] }, navigator.getGamepads = () => [pad])`)
	b.frames(2)
	b.expect(`document.querySelector(".pad-cursor").hidden`, "true")
	for _, tilt := range []int{1, -1} {
		b.eval("(pad.axes[0] = %d, clock.frames(%d, 60), pad.axes[0] = 0)", tilt, 27-9*tilt)
		b.eval("(pad.buttons[0].value = 1, clock.frames(2, 60), pad.buttons[0].value = 0, clock.frames(2, 10))")
	}
	b.expect(game+".vars.board.map((mark) => mark[0]).slice(3, 6)", "n,e,c")
	b.expect(`document.querySelector(".pad-cursor").hidden`, "false")
}

func TestASoundOrAFontThatIsNoGoodIsNamed(t *testing.T) {
	dir := t.TempDir()
	write(dir, "bad.wav", "text")
	write(dir, "bad.ttf", "text")
	path := write(dir, "walker.form", walker("controls {", "controls {\nfont \"bad.ttf\"\non Jumped(_) { sound(\"bad.wav\") }"))
	b := openTab(t, serve(t, path), desktop)
	b.press("Space")
	b.wait("player.stage.notes.length === 2")
	b.frames(1)
	b.expect(shown(".toast")+`.replace(/:[^|]*/g, "")`, "cannot load bad.ttf|cannot play bad.wav")
	b.edit(path, walker())
	b.frames(1)
	b.expect(shown(".toast"), "")
}

const noisy = `form Noisy
input { move: ivec2(-1..=1), fire: bool, aim: ivec2(0..=9) }
effect Shot
system gun { if pressed(input.fire) { emit Shot } }
view { node "camera" { Transform(at: vec2(5, 5)); Camera(size: vec2(10, 10)) } }
controls {
  arrows -> move
  space, touch("<b>Fire") -> fire
  pointer -> aim
  music(tune("c4 - - -", tempo: 60))
  on Shot { sound("sounds/é boom.wav"); particles(at: vec2(5, 5), count: 1, color: #ff0000, size: 4, speed: 0, life: 9s) }
}
`

// silence gives a WAV file of half a second.
func silence() string {
	header := []any{[]byte("RIFF"), uint32(4036), []byte("WAVEfmt "), []uint32{16, 0x10001, 8000, 8000, 0x80001}, []byte("data"), uint32(4000)}
	var file []byte
	for _, part := range append(header, make([]byte, 4000)) {
		file = must.Get(binary.Append(file, binary.LittleEndian, part))
	}
	return string(file)
}

func openNoisy(t *testing.T, w chromium.Window) *tab {
	t.Helper()
	dir := t.TempDir()
	must.Do(os.Mkdir(dir+"/sounds", 0o777))
	write(dir, "sounds/é boom.wav", silence())
	return openTab(t, serve(t, write(dir, "noisy.form", noisy)), w)
}

func TestKeysSoundAndLoseTheFocus(t *testing.T) {
	b := openNoisy(t, desktop)
	b.eval(`(globalThis.started = [], AudioBufferSourceNode.prototype.start = function () { started.push(this) })`)
	b.press("Space")
	b.wait("started.length === 2")
	b.expect("started.map((source) => source.buffer.duration.toFixed(1) + ' ' + source.loop).sort()", "0.5 false,1.0 true")
	b.frames(2)
	b.expect(`((c) => c.getContext("2d").getImageData(c.width / 2, c.height / 2, 1, 1).data)(document.querySelector(".stage canvas"))`, "255,0,0,255")

	x, y := b.at(0.28, 0.7)
	b.check(b.MouseMove(t.Context(), x, y))
	b.check(b.KeyDown(t.Context(), "ArrowLeft"))
	b.frames(1)
	b.expect("JSON.stringify("+game+".inputs)", `[{"move":{"x":-1,"y":0},"fire":false,"aim":{"x":3,"y":7}}]`)
	b.eval(`dispatchEvent(new Event("blur"))`)
	b.frames(1)
	b.expect(game+".inputs[0].move.x", "0")
	b.expect(shown("[data-touch]"), "")
}

func TestAPhoneHasAStickAndButtons(t *testing.T) {
	b := openNoisy(t, chromium.Window{Width: 360, Height: 640, Touch: true, NoWebGPU: true})
	b.expect(shown("[data-touch]"), "|<b>Fire")
	x, y := b.place(`document.querySelector("[data-touch]")`, 0.9)
	b.check(b.TouchDown(t.Context(), x, y))
	b.frames(2)
	b.expect(game+".inputs[0].move.x", "1")
	b.check(b.TouchUp(t.Context()))
	x, y = b.place(`document.querySelectorAll("[data-touch]")[1]`, 0.5)
	b.check(b.Tap(t.Context(), x, y))
	b.frames(1)
	b.expect("JSON.stringify("+game+".inputs)", `[{"move":{"x":0,"y":0},"fire":true,"aim":{"x":0,"y":0}}]`)
}
