package typescript_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/runner"
)

const (
	browserSeed  = 11
	browserTicks = 400
)

// The page has no big integers while it plays.
const playInPage = `(async () => {
	const { Game } = await import("./%s/src/index.js");
	for (const name of ["BigInt", "BigInt64Array", "BigUint64Array"]) delete globalThis[name];
	const game = new Game(%d);
	while (game.tick < %d && !game.finished) if (game.step()) return game.fault.message;
	return game.hash();
})()`

func TestChromiumAgreesWithTheReferenceAndRunsTheManual(t *testing.T) {
	p := newProject(t)
	games := map[string]string{"asteroids": asteroids, "tumbler": "../../examples/physics/tumbler.form"}
	for name, path := range games {
		p.addFile(name, path)
	}
	p.addFile("pong", "../../examples/pong.form")
	examples := formtest.Blocks(must.Read("../../docs/engines/browser.md")+must.Read("../../docs/targets/typescript.md"), "ts")
	for i, example := range examples {
		p.Write(fmt.Sprintf("example%d.ts", i), example)
	}
	p.compile(runner.TypeScriptVersion)
	p.Write("dist/index.html", `<!doctype html><link rel="icon" href="data:,"><body>`)
	matches, site := relay.New(relay.Options{Timeout: time.Hour}), http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(p.Path("dist"))))
	site.Handle("/match/", matches)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	page := chromiumtest.Open(t, server.URL, chromium.Window{Width: 320, Height: 200, Scale: 1})

	for name, path := range games {
		var got string
		if err := page.Eval(t.Context(), fmt.Sprintf(playInPage, name, browserSeed, browserTicks), &got); err != nil {
			t.Fatal(err)
		}
		if want := formtest.IdleHash(t, formtest.File(t, path), browserSeed, browserTicks); got != want {
			t.Errorf("%s reaches %s, want %s", name, got, want)
		}
	}
	for i := range examples {
		if err := page.Eval(t.Context(), fmt.Sprintf(`import("./example%d.js").then((m) => { Object.assign(globalThis, m) })`, i), nil); err != nil {
			t.Fatal(err)
		}
	}
	const drawn = `game.tick > 0 && document.querySelector("canvas").getContext("2d").getImageData(0, 0, 300, 150).data.some((byte) => byte)`
	if err := page.Wait(t.Context(), drawn); err != nil || len(page.Problems()) > 0 {
		t.Error(err, page.Problems())
	}

	var log []byte
	if err := page.Eval(t.Context(), `log.arrayBuffer().then((all) => btoa(String.fromCharCode(...new Uint8Array(all))))`, &log); err != nil {
		t.Fatal(err)
	}
	if read, err := gamelog.Read(bytes.NewReader(log)); err != nil || read.Flaw != nil || read.Last != 600 {
		t.Errorf("the log is not one of 600 whole ticks: %v", err)
	}

	const match = `void (globalThis.sides = [1, -1].map((move) => join("ws://" + location.host + "/match/test", () => ({ move }), () => {})))`
	const playing = `sides.every((side) => side.confirmed.inputs[0].move * side.confirmed.inputs[1].move === -1)`
	if err := errors.Join(page.Eval(t.Context(), match, nil), page.Wait(t.Context(), playing)); err != nil {
		t.Error(err)
	}
}
