package player

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/web"
	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/vgdl"
)

func TestEachGamePlaysRewindsAndReplays(t *testing.T) {
	chromiumtest.Browser(t)
	for _, path := range slices.Concat(formtest.Games(t), must.Get(filepath.Glob("../../examples/gamerule/*.form")), []string{"../../examples/vgdl/quarry.txt"}) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			b := openTab(t, serve(t, path), chromium.Window{Width: 560, Height: 240, NoWebGPU: true})
			click := func() {
				x, y := b.place(`document.querySelector(".stage")`, 0.5)
				b.check(b.Click(t.Context(), x, y))
			}
			for _, key := range []string{"Space", "Enter", "ArrowRight", "KeyW", "ArrowDown", "KeyA", "Space"} {
				b.check(b.KeyDown(t.Context(), key))
				b.eval("clock.frames(1, 4)")
				b.check(b.KeyUp(t.Context(), key))
				if b.eval("player.timeline.open") == "false" {
					break // a further press would start another game
				}
				click()
			}
			if end, back := b.tick(), b.drag(0.7); back <= end/2 || back >= end {
				t.Fatalf("it went back to tick %d of %d", back, end)
			}
			b.press("F8")
			b.hold("ArrowLeft", 1)
			b.press("F8")
			b.expect(shown(".fault"), "")

			form, _ := vgdl.CheckFile(path)
			log := must.Get(gamelog.Read(bytes.NewReader(b.checkLog(path))))
			if len(must.Get(Watching(form, log)).turns) < 2 {
				t.Errorf("neither keys nor clicks reached the game of seed %d in %d ticks", log.Seed, log.Last)
			}
		})
	}
}

// publish serves a Form's site as a plain host would, under a path.
func publish(t *testing.T, path string, options emit.Options) string {
	dir := t.TempDir()
	must.Do(outdir.Write(filepath.Join(dir, "my games", "one"), must.Get(web.Emit(formtest.File(t, path), options))))
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL + "/my%20games/one/"
}

func TestASitePlaysFromAnyPath(t *testing.T) {
	dir := t.TempDir()
	write(dir, "art/my fäce.png", picture(1))
	path := write(dir, "games/walker.form", walker("Camera()", `Camera(); Sprite(image: "../art/my fäce.png")`))
	url := publish(t, path, emit.Options{})
	b := openTab(t, url, chromium.Window{Width: 320, Height: 180})
	b.hold("ArrowRight", 4)
	b.expect("[player.timeline.simulation.vars.x, player.stage.backend, player.stage.notes.length]", "4,webgpu,0")
	b.expect(shown(".transport, .inspector"), "")
	b.click("Menu")
	b.click("Pause")
	b.hold("ArrowRight", 3)
	b.click("Play on")
	b.expect(game+".vars.x", "4")
	b.hold("ArrowRight", 1)
	b.expect(game+".vars.x", "5")
	for _, loaded := range strings.Fields(b.eval(`performance.getEntriesByType("resource").map((entry) => entry.name).join(" ")`)) {
		if !strings.HasPrefix(loaded, url) {
			t.Errorf("it loaded %s", loaded)
		}
	}

	b = openTab(t, publish(t, path, emit.Options{Panel: true})+"index.html?seed=12", desktop)
	b.hold("ArrowRight", 4)
	b.press("F8")
	b.expect(shown(".seed"), "12")
	b.checkLog(path)
}
