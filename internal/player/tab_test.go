package player

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/formc/formc"
	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/must"
)

const patience = 2 * time.Minute

var desktop = chromium.Window{Width: 800, Height: 400, NoWebGPU: true}

// tab is a page whose frames come only when the test says so. Any error on its console fails the test.
type tab struct {
	*chromium.Page
	t   *testing.T
	url string
}

func openTab(t *testing.T, url string, w chromium.Window) *tab {
	t.Helper()
	b := &tab{chromiumtest.Open(t, "about:blank", w), t, url}
	t.Cleanup(func() {
		for _, problem := range b.Problems() {
			t.Error("on the page:", problem)
		}
	})
	b.check(b.Call(t.Context(), "Page.addScriptToEvaluateOnNewDocument", map[string]string{"source": string(must.Get(os.ReadFile("testdata/clock.js")))}, nil))
	b.load()
	return b
}

// load ends with the first frame, which takes no time.
func (b *tab) load() {
	b.t.Helper()
	b.check(b.Navigate(b.t.Context(), b.url))
	b.wait(`globalThis.player || document.querySelector(".failure")`)
	b.expect(`document.querySelector(".failure")?.textContent`, "undefined")
	b.frames(1)
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// eval gives an expression's value as text.
func (b *tab) eval(format string, args ...any) (text string) {
	b.t.Helper()
	b.check(b.Eval(b.t.Context(), "(async () => String(await ("+fmt.Sprintf(format, args...)+")))()", &text))
	return text
}

func (b *tab) expect(expression, want string) {
	b.t.Helper()
	if got := b.eval("%s", expression); got != want {
		b.t.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

// shown gives an expression for the text of the visible elements that a selector finds, with bars between them.
func shown(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent).join("|")`, selector)
}

// row gives an expression for a value in the tree of the state.
func row(name string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(".tree .name")].find((e) => e.textContent === %q)?.nextSibling.textContent`, name)
}

func (b *tab) wait(condition string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	if err := b.Wait(ctx, condition); err != nil {
		b.t.Fatalf("waiting for %s: %v", condition, err)
	}
}

func (b *tab) frames(count int) {
	b.t.Helper()
	b.eval("clock.frames(%d, 60)", count)
}

// hold keeps a key down for some frames.
func (b *tab) hold(key string, frames int) {
	b.t.Helper()
	b.check(b.KeyDown(b.t.Context(), key))
	b.frames(frames)
	b.check(b.KeyUp(b.t.Context(), key))
}

// press ends with a frame.
func (b *tab) press(key string) {
	b.t.Helper()
	b.check(b.Press(b.t.Context(), key))
	b.frames(1)
}

// place finds a point in a visible element, at a share of its width.
func (b *tab) place(element string, share float64) (x, y float64) {
	b.t.Helper()
	var at [2]float64
	b.check(b.Eval(b.t.Context(), fmt.Sprintf(`((box) => [box.x + %v * box.width, box.y + box.height / 2])((%s).getBoundingClientRect())`, share, element), &at))
	return at[0], at[1]
}

// click presses the button whose text or label starts so, and ends with a frame.
func (b *tab) click(label string) {
	b.t.Helper()
	x, y := b.place(fmt.Sprintf(`[...document.querySelectorAll("button")].find((e) => e.checkVisibility() && (e.ariaLabel ?? e.textContent).startsWith(%q))`, label), 0.5)
	b.check(b.Click(b.t.Context(), x, y))
	b.frames(1)
}

// drag takes the timeline from its end to a share of its length, and gives the tick there.
func (b *tab) drag(share float64) int {
	b.t.Helper()
	const timeline = `document.querySelector(".timeline")`
	from, y := b.place(timeline, 0.99)
	to, _ := b.place(timeline, share)
	b.check(b.MouseMove(b.t.Context(), from, y))
	b.check(b.MouseDown(b.t.Context(), from, y))
	b.check(b.Call(b.t.Context(), "Input.dispatchMouseEvent", map[string]any{"type": "mouseMoved", "x": to, "y": y, "button": "left", "buttons": 1}, nil))
	b.check(b.MouseUp(b.t.Context(), to, y))
	b.wait(`document.activeElement === document.body`)
	b.frames(1)
	return b.tick()
}

func (b *tab) tick() int { return must.Get(strconv.Atoi(b.eval("player.timeline.tick"))) }

func (b *tab) hash() string { return b.eval("%s", shown(".hash")) }

func (b *tab) download(label, extension string) []byte {
	b.t.Helper()
	folder := b.t.TempDir()
	b.check(b.SaveDownloads(b.t.Context(), folder))
	b.click(label)
	return await(b.t, filepath.Join(folder, "*"+extension)) // Chromium gives the file another extension until it is whole
}

// edit saves a file, and waits until the page has the new version. No frame passes.
func (b *tab) edit(path, content string) {
	b.t.Helper()
	b.eval("globalThis.before = player.timeline")
	write(filepath.Dir(path), filepath.Base(path), content)
	b.wait("player.timeline !== before")
}

// checkLog downloads the log, and replays it outside the browser to the tick and the hash on the page.
func (b *tab) checkLog(path string) []byte {
	b.t.Helper()
	log := b.download("Log", ".log")
	replay, err := must.Get(formc.Load(path)).Replay(bytes.NewReader(log))
	b.check(err)
	defer func() { must.Do(replay.Close()) }()
	b.check(replay.SeekTo(b.tick()))
	if hash := must.Get(replay.Game().Hash()); hex.EncodeToString(hash[:]) != b.hash() || replay.Cut() {
		b.t.Fatalf("the log gives the hash %x at tick %d, and the page shows %s", hash, b.tick(), b.hash())
	}
	return log
}
