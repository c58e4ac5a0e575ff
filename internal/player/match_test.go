package player

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc"
	"github.com/formc/formc/emit"
	site "github.com/formc/formc/emit/web"
	"github.com/formc/formc/internal/bot"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/web"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const party = "testdata/party.form"

func rulesOf(form *ir.Form) *hub.Rules {
	return must.Get(hub.NewRules(form, must.Get(engine.Compile(form))))
}

// serveMatch serves until the test ends, and gives the page.
func serveMatch(t *testing.T, form *ir.Form, m *Match) string {
	listener := must.Get(Listen(new(uint16)))
	serve := must.Get(m.Prepare(t.Context(), form, listener))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- serve(ctx) }()
	t.Cleanup(func() {
		stop()
		must.Do(<-done)
	})
	page, _ := m.Addresses(listener)
	return page
}

// hosted has a referee that benches nobody, however slow the machine.
func hosted(t *testing.T, rules *hub.Rules, quorum int) *Match {
	return &Match{Name: "party", Online: web.Online{Quorum: quorum}, Options: relay.Options{Referee: rules, Timeout: patience, Logs: t.TempDir()}}
}

// guest is a page that runs in real time.
type guest struct{ *tab }

func openGuest(t *testing.T, url string) guest {
	t.Helper()
	g := guest{&tab{chromiumtest.Open(t, "about:blank", chromium.Window{Width: 320, Height: 200, NoWebGPU: true}), t, url}}
	t.Cleanup(func() {
		for _, problem := range g.Problems() {
			t.Error("on the page:", problem)
		}
	})
	g.check(g.Call(t.Context(), "Page.addScriptToEvaluateOnNewDocument", map[string]string{"source": string(must.Get(os.ReadFile("testdata/spy.js")))}, nil))
	g.enter()
	return g
}

func (g guest) enter() {
	g.t.Helper()
	g.check(g.Navigate(g.t.Context(), g.url))
	g.wait(`globalThis.player || document.querySelector(".failure")`)
	g.expect(`document.querySelector(".failure")?.textContent`, "undefined")
}

func (g guest) says(status string) {
	g.t.Helper()
	g.wait(fmt.Sprintf(`document.querySelector(".status")?.textContent.includes(%q)`, status))
}

func (g guest) choose(label string) {
	g.t.Helper()
	button := fmt.Sprintf(`[...document.querySelectorAll("button")].find((e) => !e.hidden && e.textContent === %q)`, label)
	g.wait(button)
	g.eval("%s.click()", button)
}

// walk holds a key until the confirmed game shows that it has moved the seat's guest.
func (g guest) walk(seat int) {
	g.t.Helper()
	x := fmt.Sprintf("[...player.client.confirmed.simulation.entities.Guest][%d].fields.x", seat)
	from := g.eval("%s", x)
	g.check(g.KeyDown(g.t.Context(), "ArrowRight"))
	g.wait(x + " > 2 + " + from)
	g.check(g.KeyUp(g.t.Context(), "ArrowRight"))
}

func (g guest) hashes() (hashes map[int]string) {
	g.check(g.Eval(g.t.Context(), "spy.hashes", &hashes))
	return hashes
}

// await gives the content of a file, once that is there. Chromium holds a name with an empty file,
// and then renames the whole one over it.
func await(t *testing.T, pattern string) []byte {
	t.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		if found := must.Get(filepath.Glob(pattern)); found != nil {
			if content := must.Get(os.ReadFile(found[0])); len(content) > 0 {
				return content
			}
		}
	}
	t.Fatalf("there is no %s", pattern)
	return nil
}

// offline replays a log, and gives each tick's hash and every effect.
func offline(t *testing.T, log []byte) (hashes map[int]string, effects []string) {
	t.Helper()
	replay := must.Get(must.Get(formc.Load(party)).Replay(bytes.NewReader(log)))
	defer func() { must.Do(replay.Close()) }()
	hashes = map[int]string{}
	for game := replay.Game(); game.Tick() < replay.Last(); {
		must.Do(replay.Step())
		hash := must.Get(game.Hash())
		hashes[game.Tick()] = hex.EncodeToString(hash[:])
		for _, effect := range game.Effects() {
			var step struct{ At, Who int }
			must.Do(effect.Args.Decode(&step))
			effects = append(effects, fmt.Sprint(step.At, " ", step.Who))
		}
	}
	return hashes, effects
}

// playAtRandom is a Go peer that draws a move at every tick, so that most guesses of it are wrong.
// It gives its confirmed hashes when the match has ended.
func playAtRandom(t *testing.T, rules *hub.Rules, link string, seat int) func() map[int]string {
	options := netplay.Options{Seat: seat, Secret: "go", Start: wire.Start{Setup: must.Get(play.Setup(rules.Form, nil))}}
	session := must.Get(netplay.Join(t.Context(), rules, must.Get(netplay.ParseAddress(link)), options))
	session.Tune(0, session.Window())
	hashes, done := map[int]string{}, make(chan struct{})
	go func() {
		defer close(done)
		random, dice := play.Random(rules.Form, 1), rand.New(rand.NewPCG(1, 1))
		input := session.Follow(func() wire.Turn {
			turn := random()
			turn.Input.Items[seat].Items[0].N = dice.Int64N(3) - 1
			return turn
		})
		for tick := 1; session.Reason == 0 && session.Wait(t.Context()) == nil; {
			for session.Update(input); tick <= session.Confirmed(); tick++ {
				hashes[tick] = fmt.Sprintf("%x", sha256.Sum256(session.SnapshotOf(tick)[wire.HeaderSize:]))
			}
		}
		_ = session.Close() // it has no files
	}()
	t.Cleanup(func() { <-done })
	return func() map[int]string {
		<-done
		return hashes
	}
}

func TestTwoPagesAndAGoPeerPlayAMatchThatAFourthJoinsLate(t *testing.T) {
	form := formtest.File(t, party)
	rules := rulesOf(form)
	match := hosted(t, rules, 3)
	link := serveMatch(t, form, match)

	first := openGuest(t, link+"?delay=0")
	first.says("Waiting for players")
	first.expect(`document.querySelector(".invitation input").value`, link)
	// The second has the Form itself, as with --join.
	joined := &Match{}
	must.Do(joined.Follow(link))
	second := openGuest(t, serveMatch(t, form, joined)+"?seat=3")
	first.wait(shown(".seats span") + ` === "you|free|free|here"`)
	second.choose("Sit here")
	first.wait(shown(".seats span") + ` === "you|here|free|free"`)
	native := playAtRandom(t, rules, link, 2)

	first.says("The match is on")
	first.walk(0)
	second.says("The match is on")
	second.walk(1)
	second.check(second.Press(t.Context(), "Space"))
	first.wait(`[...player.timeline.simulation.entities.Guest][1].fields.drops === 1`)
	// On loopback a page may never have to guess, and so never be wrong about the Go peer's steps.
	first.eval("spy.starving = true")
	first.wait(`player.client.peer.Confirmed() > 40 && player.client.peer.Rollbacks() > 0 && spy.heard.some((e) => e.cancelled.aborted)`)
	first.eval("spy.starving = false")

	late := openGuest(t, link+"?window=0")
	late.says("The match is on")
	late.expect("[player.client.peer.Seat(), player.client.confirmed.first > 0]", "3,true")
	late.walk(3)

	late.eval("sessionStorage.clear()") // as in a new tab
	late.enter()
	late.says("You are watching")
	late.choose("Take back")
	late.says("The match is on")
	late.eval("player.socket.close(), player.client.peer.Disconnected()")
	late.wait(fmt.Sprint("player.client.peer.Phase() === ", peer.Playing))
	late.walk(3)

	beforeReload := second.hashes()
	second.enter()
	second.says("The match is on")
	second.walk(1)

	// With no frames, as in a hidden tab, it is still run, and by more than the packets that come.
	second.eval("requestAnimationFrame = () => {}, spy.runs = spy.packets = 0")
	second.wait("spy.runs > spy.packets + 10")

	first.check(first.Press(t.Context(), "KeyQ"))
	for _, g := range []guest{first, second, late} {
		g.wait(fmt.Sprint("player.client.ending?.reason === ", peer.Finished))
	}
	downloads := t.TempDir()
	first.check(first.SaveDownloads(t.Context(), downloads))
	first.choose("Log")
	want, effects := offline(t, await(t, filepath.Join(downloads, "party.player0.log")))

	for name, side := range map[string]struct {
		hashes     map[int]string
		start, end bool
	}{
		"the first page": {first.hashes(), true, true}, "the Go peer": {native(), true, true}, "the late page": {late.hashes(), false, true},
		"the second page": {beforeReload, true, false}, "that page after its reload": {second.hashes(), false, true},
	} {
		if side.start && side.hashes[1] == "" || side.end && side.hashes[len(want)] == "" || side.start && side.end && len(side.hashes) != len(want) {
			t.Errorf("%s has %d hashes of %d", name, len(side.hashes), len(want))
		}
		for tick, hash := range side.hashes {
			if hash != want[tick] {
				t.Fatalf("at tick %d %s has the hash %s, and the replay %s", tick, name, hash, want[tick])
			}
		}
	}
	heard := strings.Split(first.eval(`spy.heard.filter((e) => !e.cancelled.aborted).map((e) => e.at + " " + e.who)`), ",")
	if !slices.Equal(slices.Sorted(slices.Values(heard)), slices.Sorted(slices.Values(effects))) {
		t.Errorf("the first page has played the effects\n%v, and the match has\n%v", heard, effects)
	}
}

func TestAPageThatStraysSaysWhereAndJoinsAgain(t *testing.T) {
	form := formtest.File(t, party)
	rules := rulesOf(form)
	link := serveMatch(t, form, hosted(t, rules, 2))
	g, downloads := openGuest(t, link), t.TempDir()
	g.check(g.SaveDownloads(t.Context(), downloads))
	g.says("Waiting for players")
	playAtRandom(t, rules, link, 1)
	// In one step its confirmed game sees player 3 move.
	g.wait("player.client.peer.Confirmed() > 0")
	tick := g.eval(`(() => {
		const { simulation } = player.client.confirmed;
		simulation.stepBytes = (turn) => delete simulation.stepBytes && simulation.stepBytes(turn.with(12, 1));
		return simulation.tick + 1;
	})()`)
	g.says("out of sync")
	want := "desync at tick " + tick + ": player 0 has strayed from the referee\n  Guest#4.x:\n    player 0     1\n    the referee  0\n"
	stem := filepath.Join(downloads, "party.player0.tick"+tick)
	for _, report := range []string{g.eval("%s", shown(".report")), string(await(t, stem+".txt"))} {
		if !strings.HasPrefix(report, want) {
			t.Errorf("the report is\n%s\nwant\n%s", report, want)
		}
	}
	for side, x := range map[string]string{"player0": "1", "referee": "0"} {
		s := must.Get(state.FromSnapshot(form, await(t, stem+"."+side+".snap")))
		if !strings.Contains(string(s.JSON(form)), `"seat":3,"x":`+x) {
			t.Errorf("the snapshot of %s is %s", side, s.JSON(form))
		}
	}
	if log := must.Get(gamelog.Read(bytes.NewReader(await(t, filepath.Join(downloads, "party.player0.log"))))); log.Flaw != nil {
		t.Error(log.Flaw)
	}
	g.choose("Join again")
	g.says("The match is on")
	g.walk(0)
}

func TestAPublishedSitePlaysThroughARelayWithoutAReferee(t *testing.T) {
	server := relay.New(relay.Options{Timeout: patience})
	matches := httptest.NewServer(server)
	defer matches.Close()
	t.Cleanup(func() { server.Stop(t.Context()) })
	const reward = "NoughtsWin ? 1 : CrossesWin ? -1 : Playing && mover == 1 ? -2 : 0"
	form, _ := checker.CheckFile("../../examples/tictactoe.form", checker.Condition{Name: "reward", Text: reward, Number: true})
	dir := t.TempDir()
	must.Do(outdir.Write(filepath.Join(dir, "game"), must.Get(site.Emit(form, emit.Options{Relay: matches.URL}))))
	files := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(files.Close)

	g := openGuest(t, files.URL+"/game/")
	g.expect(`performance.getEntriesByType("resource").filter((r) => /js\/net\/|peer\.wasm/.test(r.name)).length`, "0")
	g.url = g.eval(`document.querySelector(".offer").href`)
	g.enter()
	g.says("Waiting for players")
	g.expect(`document.querySelector(".invitation input").value`, g.url)

	_, name, _ := strings.Cut(g.url, "?match=")
	options := netplay.Options{Seat: 1, Secret: "bot", Start: wire.Start{Setup: must.Get(play.Setup(form, nil))}}
	done := make(chan error)
	go func() {
		done <- bot.Attend(t.Context(), rulesOf(form), must.Get(netplay.ParseAddress(matches.URL+"/match/"+name)), options, 0, func() {})
	}()
	t.Cleanup(func() { t.Log("the bot has ended with:", <-done) })
	g.says("The match is on")
	watcher := openGuest(t, g.url)
	watcher.says("You are watching, since all seats are taken")

	// It marks the first empty cell whenever it may, and the bot must answer for the game to end.
	g.eval(`player.stage.take = () => ({
		inputs: [{}, {}],
		events: [{ type: "Mark", sender: 0, args: { cell: Math.max(player.timeline.simulation.vars.board.indexOf("empty"), 0) } }],
	})`)
	g.says("The game is over")
	watcher.says("The game is over")
	watcher.expect("player.timeline.simulation.hash()", g.eval("player.timeline.simulation.hash()"))

	g.eval("delete player.stage.take")
	g.wait(`(player.client.ending && player.restart(), player.client.peer.Confirmed() > 0 && !player.timeline.simulation.finished)`)
	g.expect(`player.timeline.simulation.vars.mover`, "0")
}

func TestTheComputerPlaysASeatOfALocalGame(t *testing.T) {
	p := must.Get(Open(t.Context(), party, checker.Condition{Name: "reward", Text: "Guest.filter(g, g.seat == 0).sum(g, 20 * g.drops - g.x)", Number: true}))
	start := Start{Bots: []int{0}}
	start.Setup = must.Get(play.Setup(p.Form(), nil))
	listener, done := must.Get(Listen(new(uint16))), make(chan error)
	go func() { done <- p.Serve(t.Context(), listener, start, func(error) {}) }()
	t.Cleanup(func() { must.Do(<-done) })

	g := openGuest(t, "http://"+listener.Addr().String())
	const guests = "[...player.timeline.simulation.entities.Guest].map((g) => g.fields)"
	g.check(g.KeyDown(t.Context(), "ArrowRight"))
	g.wait(fmt.Sprintf("(([bot, own]) => bot.x < -5 && bot.drops > 1 && own.x > 5)(%s)", guests))
}

func TestAGuestGetsOnlyTheGame(t *testing.T) {
	form := formtest.File(t, party)
	page := serveMatch(t, form, &Match{Name: "party", Host: "den.example"})
	root := strings.TrimSuffix(page, "match/party/")
	upgrade := []string{"Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="}
	for _, c := range []struct {
		path, host string
		header     []string
		want       int
	}{
		{"match/party/", "", nil, http.StatusOK},
		{"match/party", "", nil, http.StatusOK},
		{"match/party/peer.wasm", "den.example:80", nil, http.StatusOK},
		{"match/party/", "other.example", nil, http.StatusForbidden},
		{"match/party/", "192.0.2.1", nil, http.StatusForbidden},
		{"match/party", "", upgrade, http.StatusSwitchingProtocols},
		{"match/party", "", append(upgrade, "Origin", "http://other.example"), http.StatusForbidden},
		{"match/party2", "", upgrade, http.StatusNotFound},
		{"", "", nil, http.StatusNotFound},
		{"metrics", "", nil, http.StatusNotFound},
		{"match/party/changes", "", nil, http.StatusNotFound},
		{"match/party/party.form", "", nil, http.StatusNotFound},
		{"match/party/js/panel/panel.js", "", nil, http.StatusNotFound},
		{"match/party/../../metrics", "", nil, http.StatusNotFound},
		{"match/party%2F..%2F..%2Fmetrics", "", upgrade, http.StatusBadRequest},
	} {
		request := must.Get(http.NewRequestWithContext(t.Context(), http.MethodGet, root+c.path, nil))
		request.Host = c.host
		for pair := range slices.Chunk(c.header, 2) {
			request.Header.Set(pair[0], pair[1])
		}
		response := must.Get(http.DefaultClient.Do(request))
		if must.Do(response.Body.Close()); response.StatusCode != c.want {
			t.Errorf("%+v gives %s", c, response.Status)
		}
	}
	response := must.Get(http.Get(page + web.ManifestFile))
	defer func() { must.Do(response.Body.Close()) }()
	if bytes.Contains(must.Get(io.ReadAll(response.Body)), []byte("form Party")) {
		t.Error("the source is published")
	}
}

func TestASharedServerAnswersToAddressesAndToNoOtherName(t *testing.T) {
	guard := (&Match{Name: "a"}).guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), true)
	for host, want := range map[string]int{"192.0.2.1:7650": http.StatusOK, "[2001:db8::1]:7650": http.StatusOK, "other.example:7650": http.StatusForbidden} {
		response := httptest.NewRecorder()
		if guard.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://"+host+"/match/a/", nil)); response.Code != want {
			t.Errorf("%s gives %d", host, response.Code)
		}
	}
}

func TestAFaultEndsAMatchOnTheStateBeforeIt(t *testing.T) {
	path := write(t.TempDir(), "fuse.form", "form Fuse\nvar left: int(0..=9) = 9\nsystem burn { left -= 1 }\n")
	g := openGuest(t, serveMatch(t, formtest.File(t, path), &Match{Name: "fuse", Options: relay.Options{Timeout: patience}}))
	g.says("The game has faulted")
	g.wait(shown(".fault") + `.startsWith("fuse.form:3: fault[range] at tick 9")`)
	g.expect("[player.timeline.tick, player.timeline.simulation.vars.left]", "9,0")
}

// boundTo is a listener that only has an address.
type boundTo struct {
	net.Listener
	ip string
}

func (b boundTo) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(b.ip), Port: 7650} }

func TestTheLinkNamesWhereGuestsConnect(t *testing.T) {
	for _, c := range []struct{ ip, host, relay, page, link string }{
		{"127.0.0.1", "", "", "http://127.0.0.1:7650", "http://127.0.0.1:7650"},
		{"192.0.2.1", "192.0.2.1", "", "http://192.0.2.1:7650", "http://192.0.2.1:7650"},
		{"192.0.2.1", "den.example", "", "http://192.0.2.1:7650", "http://den.example:7650"},
		{"127.0.0.1", "", "wss://relay.example/games", "http://127.0.0.1:7650", "https://relay.example/games"},
	} {
		m := Match{Name: "a", Host: c.host, Online: web.Online{Relay: web.Relay(c.relay)}}
		if page, link := m.Addresses(boundTo{ip: c.ip}); page != c.page+"/match/a/" || link != c.link+"/match/a/" {
			t.Errorf("%+v gives %s and %s", c, page, link)
		}
	}
}
