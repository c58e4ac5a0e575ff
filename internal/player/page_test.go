package player

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

// walker gives the source of a small game, with some texts replaced by the ones after them.
func walker(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(string(must.Get(os.ReadFile("testdata/walker.form"))))
}

func openWalker(t *testing.T, replacements ...string) (b *tab, path string) {
	path = write(t.TempDir(), "walker.form", walker(replacements...))
	return openTab(t, serve(t, path), desktop), path
}

func TestPlayRewindAndPlayOn(t *testing.T) {
	b, path := openWalker(t)
	b.hold("ArrowRight", 100)
	b.press("KeyB")
	b.hold("Space", 9)
	b.click("Pause")
	b.frames(10)
	b.expect(shown(".tick"), "110")
	b.expect(row("x"), "100")
	b.expect(row("score"), "3")
	b.checkLog(path)
	end := b.hash()

	b.click("Charts")
	b.expect(shown(".charts .active .title"), "Playing|Air")
	b.click("Events")
	b.expect(shown(".entries li"), "101effectJumped(at: 100)|100eventBonus(points: 3)")
	b.click("State")

	b.press("F9")
	b.expect(shown(".tick"), "109 / 110")
	b.press("F10")
	b.expect(shown(".hash"), end)

	middle := b.drag(0.5)
	if middle < 45 || middle > 65 {
		t.Fatalf("half of the timeline is tick %d", middle)
	}
	b.expect(row("x"), strconv.Itoa(middle))
	b.checkLog(path)
	b.click("Replay")
	b.hold("ArrowLeft", 100)
	b.expect(shown(".hash"), end)

	middle = b.drag(0.5)
	b.click("Play on")
	b.hold("ArrowLeft", 20)
	b.press("F8")
	b.expect(shown(".tick"), strconv.Itoa(middle+21))
	b.expect(row("x"), strconv.Itoa(middle-20))
	b.expect(row("score"), "0")
	b.checkLog(path)
	block := string(b.download("Test", ".form"))
	if failure := failureOf(t, path, block); failure != "" || !strings.Contains(block, fmt.Sprint("expect x == ", middle-20)) {
		t.Errorf("%s\n%s", failure, block)
	}
}

func TestTheHashIsTheSameAtAnyFrameRate(t *testing.T) {
	b, _ := openWalker(t)
	var hashes []string
	for _, hertz := range []int{30, 60, 144} {
		b.load()
		for _, key := range []string{"ArrowRight", "Space", "KeyB", "ArrowLeft", "ArrowRight", "Space"} {
			b.check(b.KeyDown(t.Context(), key))
			b.eval("clock.frames(%d, %d)", hertz/3, hertz)
			b.check(b.KeyUp(t.Context(), key))
		}
		b.press("F8")
		b.expect(shown(".tick"), "120")
		b.expect(row("x"), "20")
		hashes = append(hashes, b.hash())
	}
	if hashes[0] != hashes[1] || hashes[1] != hashes[2] {
		t.Errorf("the hashes are %q", hashes)
	}
}

func TestSpeedAndALongStall(t *testing.T) {
	b, _ := openWalker(t)
	b.eval("clock.frames(1, 1 / 3600)")
	b.expect(shown(".tick"), "15")
	b.eval(`document.querySelector("[aria-label=Speed]").focus()`)
	b.check(b.Press(t.Context(), "ArrowDown"))
	b.frames(10)
	b.expect(shown(".tick"), "35")
	b.expect("player.timeline.simulation.inputs[0].move", "0")
}

func TestAnEditReplaysTheInputs(t *testing.T) {
	b, path := openWalker(t)
	b.hold("ArrowRight", 50)
	b.press("KeyB")
	b.press("F8")
	original := b.hash()

	for _, c := range []struct {
		what     string
		edit     []string
		x, score string
	}{
		{"a rule", []string{"x += input.move", "x += 2 * input.move"}, "100", "3"},
		{"a default of the setup", []string{"9) = 1", "9) = 3"}, "150", "3"},
		{"inputs and events added and reordered", []string{
			"{ move: int(-1..=1), jump: bool }", "{ jump: bool, aim: vec2(0..=1), move: int(-5..=5) }",
			"host event Bonus(points", "event Inner\nhost event Rest\nhost event Bonus(loud: bool, points",
			"on Bonus(points)", "on Bonus(_, points)", "Bonus(3)", "Bonus(true, 3)",
		}, "50", "3"},
		{"an input and an event removed", []string{"move", "walk", "Bonus", "Prize", "system walk", "system go"}, "0", "0"},
		{"ranges narrowed", []string{"int(-1..=1)", "int(-1..=0)", "points: int(1..=9)", "points: int(1..=2)", "Bonus(3)", "Bonus(2)"}, "0", "2"},
		{"all as it was", nil, "50", "3"},
	} {
		t.Log(c.what)
		b.edit(path, walker(c.edit...))
		b.frames(1)
		b.expect(shown(".tick"), "51")
		b.expect(row("x"), c.x)
		b.expect(row("score"), c.score)
		b.checkLog(path)
	}
	b.expect(shown(".hash"), original)
}

func TestErrorsShowOverTheLastGoodGame(t *testing.T) {
	b, path := openWalker(t)
	const markup = "<img src=x onerror=alert(1)>"
	b.check(os.WriteFile(path, []byte(walker("score += points }", "score += pionts } // "+markup)), 0o666))
	b.wait(shown(".problem") + `.includes("walker.form:14:29: error[")`)
	b.expect(shown(".problem")+".includes("+strconv.Quote(markup)+`) && document.querySelector("img") === null`, "true")
	b.hold("ArrowRight", 10)
	b.edit(path, walker("x += input.move", "x -= input.move"))
	b.frames(1)
	b.expect(shown(".problem"), "")
	b.expect(row("x"), "-10")
	b.frames(5)
	b.expect(shown(".tick"), "15")
}

func TestALongReplayShowsItsProgress(t *testing.T) {
	b, path := openWalker(t)
	b.eval("clock.frames(200, 4)")
	b.edit(path, walker("luck = random", "luck = 1 + random"))
	b.eval("clock.cost = 0.1")
	b.frames(2)
	b.expect(`/^Replaying tick [1-9]\d\d of 3000$/.test(`+shown(".progress")+")", "true")
	b.eval("clock.cost = 0")
	b.frames(1)
	b.expect(shown(".progress"), "")
	b.expect(row("tick"), "3000")
}

func TestAFaultStopsOnItsLine(t *testing.T) {
	b, path := openWalker(t, "-999..=999", "-9..=9")
	b.hold("ArrowRight", 30)
	b.expect(shown(".fault .headline")+`.startsWith("walker.form:23: fault[range] at tick 9: ")`, "true")
	b.expect(shown(".fault mark"), "  23 | system walk { x += input.move * setup.stride }\n")
	b.expect(row("x"), "9")
	if log := must.Get(gamelog.Read(bytes.NewReader(b.checkLog(path)))); log.Fault != "range" || log.Last != 10 {
		t.Errorf("the log ends at tick %d with the fault %q", log.Last, log.Fault)
	}
	if block := string(b.download("Test", ".form")); failureOf(t, path, block) != "" || !strings.Contains(block, "faults range") {
		t.Errorf("the test is\n%s", block)
	}

	for _, c := range []struct{ old, new, x, headline string }{
		{"-999..=999", "-3..=3", "3", "walker.form:23: fault[range] at tick 3"},
		{"luck = random(0..=999_999)", "luck = 1 / x", "0", "walker.form:13: fault[divide-by-zero] at tick 0"},
		{"x / 10.0", "1.0 / (x - 10)", "10", "walker.form:34: fault[divide-by-zero] in the view"},
		{"form", "form", "10", ""},
	} {
		b.edit(path, walker(c.old, c.new))
		b.frames(1)
		b.expect(shown(".fault .headline")+`.split(": ").slice(0, 2).join(": ")`, c.headline)
		b.expect(row("x"), c.x)
	}
}

func TestALoopThatRunsAwayIsStopped(t *testing.T) {
	const spin = `fn spin(): int {
  var n = 0
  for i in 0..<2_000_000_000 { for j in 0..<2_000_000_000 { n = (n + i % 7 + j % 5) % 9 } }
  return n
}
system walk`
	b, path := openWalker(t)
	b.hold("ArrowRight", 70)
	b.press("F8")
	for _, c := range []struct{ old, new, x, headline string }{
		{"controls {", "system stall while x == 65 { score = spin() }\ncontrols {", "64", "The Form runs too long at tick 64"},
		{"x / 10.0", "spin()", "70", "The Form runs too long in the view"},
		{"form", "form", "70", ""},
	} {
		b.edit(path, walker("system walk", spin, c.old, c.new))
		b.eval("clock.cost = 10")
		b.wait("(clock.frames(1, 60), player.session.target === null)")
		b.eval("clock.cost = 0")
		b.frames(60)
		b.expect(shown(".fault .headline")+`.split(": ")[0]`, c.headline)
		b.expect(row("x"), c.x)
		b.checkLog(path)
	}

	b.eval("clock.cost = 10")
	write(filepath.Dir(path), "walker.form", walker("system walk", spin, "random(0..=999_999)", "spin()", "Circle(", "Rect(); Circle("))
	b.wait(shown(".problem") + `.includes("stopped after")`)
	b.eval("clock.cost = 0")
	b.press("F9")
	b.expect(row("x"), "69")
}

func TestAnEditThatEndsTheGameSoonerLosesNoTurn(t *testing.T) {
	b, path := openWalker(t)
	b.hold("ArrowRight", 30)
	b.edit(path, walker("on Quit", "when x == 5", "controls {", "controls {\nrestart after 1s"))
	b.eval("clock.frames(12, 4)")
	b.expect(row("states"), "Over")
	b.edit(path, walker())
	b.frames(1)
	b.expect(row("x"), "30")
}

func TestWatchingALog(t *testing.T) {
	path := write(t.TempDir(), "walker.form", walker("on Quit -> Over", ""))
	form := formtest.File(t, path)
	log := must.Get(gamelog.Read(bytes.NewReader(randomLog(form, 9, 80))))
	b := openTab(t, serve(t, path, must.Get(Watching(form, log))), desktop)
	b.hold("ArrowLeft", 100)
	b.expect(shown(".tick"), "80")
	b.expect(shown(".hash"), fmt.Sprintf("%x", log.Hash(80)))
	b.expect(shown(".toast"), "")
	b.press("F8")
	b.expect(shown(".tick"), "81")

	log.Keyframes[0].Bytes[len(log.Keyframes[0].Bytes)-1]++
	log.Hashes = nil
	b = openTab(t, serve(t, path, must.Get(Watching(form, log))), desktop)
	b.frames(80)
	b.expect(shown(".toast")+`.split(",")[0]`, fmt.Sprintf("At tick %d the hash is not the log's", log.Keyframes[0].Tick))
}

func TestWatchingALogWithTurnsOfNoBytes(t *testing.T) {
	path := write(t.TempDir(), "cards.form", "form Cards\nhost event Draw\nvar drawn: int\non Draw { drawn += 1 }")
	form := formtest.File(t, path)
	log := must.Get(gamelog.Read(bytes.NewReader(randomLog(form, 9, 20))))
	b := openTab(t, serve(t, path, must.Get(Watching(form, log))), desktop)
	b.frames(30)
	b.expect(shown(".hash"), fmt.Sprintf("%x", log.Hash(20)))
}

func TestAChosenSeedAndSetupAndARestart(t *testing.T) {
	path := write(t.TempDir(), "walker.form", walker())
	start := wire.Start{Seed: 1<<64 - 1, Setup: must.Get(play.Setup(formtest.File(t, path), []string{"stride=4"}))}
	b := openTab(t, serve(t, path, Start{Origin: gamelog.Origin{Start: start}, Chosen: []string{"stride"}}), desktop)
	b.hold("ArrowRight", 5)
	b.press("KeyQ")
	b.frames(120)
	b.expect(row("x"), "20")
	b.expect(shown(".seed"), "18446744073709551615")
	log := b.checkLog(path)

	b.press("Enter")
	b.expect(shown(".seed"), "0")
	b.expect(row("setup"), "(stride: 4)")
	b.expect(row("states"), "Playing, Ground")
	if !bytes.Equal(b.download("Last run", ".log"), log) {
		t.Error("the last run has another log than it had")
	}
}

func TestASavedGameOutlastsThePage(t *testing.T) {
	saving := []string{"controls {", "controls {\nsave"}
	b, path := openWalker(t, saving...)
	b.hold("ArrowRight", 25)
	b.load()
	b.hold("ArrowRight", 5)
	b.press("F8")
	b.expect(row("x"), "30")
	b.checkLog(path)

	write(filepath.Dir(path), "walker.form", walker(append(saving, "var luck", "var more: int\nvar luck")...))
	b.wait(shown(".toast") + `.includes("does not fit the new rules")`)
	b.hold("ArrowRight", 7)
	b.load()
	b.expect(row("x"), "7")

	b.press("KeyQ")
	b.load()
	b.expect(row("x"), "0")
}

func TestASavedGameOfVersion1(t *testing.T) {
	const key = `"formc:/:Walker"`
	sample := strconv.Quote(strings.TrimSpace(string(must.Get(os.ReadFile("../../frozen/formats/browser.v1.json")))))
	b, path := openWalker(t, "controls {", "controls {\non Jumped(_) { save }")
	b.eval("localStorage.setItem(%s, %s)", key, sample)
	b.load()
	b.expect(row("x"), "12")
	b.expect(shown(".seed"), "7, from a saved game")

	b.press("Space")
	b.hold("ArrowRight", 5)
	b.load()
	b.expect(row("tick"), "13")

	b.edit(path, walker("controls {", "controls {\non Jumped(_) { save }", "var luck", "var more: int\nvar luck"))
	b.eval("localStorage.setItem(%s, %s)", key, sample)
	b.load()
	b.expect(shown(".toast")+`.includes("cannot be used")`, "true")
	b.expect("localStorage.getItem("+key+` + ":unusable") === `+sample, "true")
}

func TestAFormWithNoViewShowsItsState(t *testing.T) {
	const counter = "form Counter\ninput { up: bool }\nhost event Set(to: int(0..=99))\nvar n: int\non Set(to) { n = to }\nsystem count while input.up { n += 1 }\n"
	b := openTab(t, serve(t, write(t.TempDir(), "counter.form", counter)), desktop)
	b.hold("ArrowUp", 12)
	b.expect(shown(".viewless section:nth-child(2) summary"), "n12")

	b.click("Events")
	b.eval(`document.querySelector(".sender input").value = '{"to": 100}'`)
	b.click("Send")
	b.expect(shown(".refusal"), "to must be an integer from 0 to 99")
	b.eval(`document.querySelector(".sender input").value = '{"to": 70}'`)
	b.click("Send")
	b.expect(shown(".viewless section:nth-child(2) summary"), "n70")
}

func TestEveryControlFitsAPhone(t *testing.T) {
	path := write(t.TempDir(), "walker.form", walker())
	b := openTab(t, serve(t, path), chromium.Window{Width: 360, Height: 640, Touch: true, NoWebGPU: true})
	b.expect(shown(".transport"), "")
	b.click("Menu")
	b.click("Show or hide the panel")
	b.frames(30)
	b.press("F9")
	const misfits = `[...document.querySelectorAll("[data-panel] :is(button, select, input)")].filter((e) => {
		const box = e.getBoundingClientRect();
		const reached = e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
		return e.checkVisibility() && !(reached && box.right <= innerWidth && box.bottom <= innerHeight && box.height >= 32);
	}).map((e) => e.ariaLabel ?? e.textContent)`
	b.expect(misfits, "")
	b.check(b.Resize(t.Context(), chromium.Window{Width: 740, Height: 360, Touch: true}))
	b.expect(misfits, "")
}
