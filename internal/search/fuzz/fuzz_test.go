package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/planted"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// run fills in the options that are zero.
func run(t *testing.T, form *ir.Form, o Options) Result {
	t.Helper()
	o.Start, o.Memory, o.Shrinking = must.Get(Starts(form, nil, nil)), cmp.Or(o.Memory, 1<<28), cmp.Or(o.Shrinking, 200_000)
	return must.Get(must.Get(New(form)).Run(t.Context(), o))
}

// pasted runs a finding's test block on the reference, and gives its fault.
func pasted(t *testing.T, path, source string, found *search.Finding) *wire.Fault {
	t.Helper()
	test := must.Get(found.Test(func(string) bool { return true }))
	form, diagnostics := checker.Check(path, []byte(source+"\n"+test), os.ReadFile)
	if form == nil {
		t.Fatalf("%v in\n%s", diagnostics, test)
	}
	return must.Get(interp.New(form).Serve(wire.Test, wire.AppendInt(nil, len(form.Tests)-1))).Fault
}

func reproduces(t *testing.T, path, source string, found *search.Finding) {
	t.Helper()
	fault := pasted(t, path, source, found)
	if found.Kind == search.SoftLock && (fault == nil || fault.Kind != "expect") || found.Kind != search.SoftLock && !fault.Equal(&found.Fault) {
		t.Errorf("the test of %v gave %v", found, fault)
	}
}

const examples = "../../../examples"

// The other bugs take too long here, and are left to the campaign.
var sample = []string{
	"pong/win-by", "pong/ball", "asteroids/too-few-bullets", "asteroids/last-life", "asteroids/pause", "tetris/one-reset", "tetris/hard-drop",
	"tetris/kick", "sokoban/level", "sokoban/undo", "tower/creeps", "tower/bolt",
}

func TestPlantedBugsAreFoundAndReproduced(t *testing.T) {
	bugs := planted.Bugs()
	if len(bugs) != 20 {
		t.Errorf("there are %d bugs", len(bugs))
	}
	for i, bug := range bugs {
		form, source, err := bug.Plant(examples)
		if err != nil {
			t.Fatal(err)
		}
		if testing.Short() && i > 1 || !slices.ContainsFunc(sample, func(name string) bool { return strings.HasPrefix(bug.Name, name) }) {
			continue
		}
		if r := run(t, form, Options{Ticks: 2_000_000, First: true}); len(r.Findings) != 1 || !bug.Causes(r.Findings[0]) {
			t.Errorf("%s: found %v", bug.Name, r.Findings)
		} else {
			reproduces(t, form.Files[0], source, r.Findings[0])
		}
	}
}

func TestSixStepsThatRandomPlayMisses(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays millions of ticks")
	}
	bugs := planted.Bugs()
	form, _, err := bugs[slices.IndexFunc(bugs, func(b planted.Bug) bool { return strings.Contains(b.Name, "six-step") })].Plant(examples)
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, form, Options{Ticks: 3_000_000, First: true})
	if len(r.Findings) != 1 || strings.Count(must.Get(r.Findings[0].Test(nil)), "send Sell") != 6 {
		t.Fatalf("found %v", r.Findings)
	}
	if faulted, ticks, err := planted.PlayAtRandom(t.Context(), form, 0, min(10*r.Ticks, 3_000_000)); faulted || err != nil {
		t.Errorf("random play faulted after %d ticks: %v", ticks, err)
	}
}

// Each of these has a chance below 10⁻¹⁰ in a tick of random play.
func TestGuidance(t *testing.T) {
	const keys = "form F\nhost event Key(k: int(0..=63))\nconst CODE = [41, 7, 23, 58, 12, 35]\n"
	for name, rules := range map[string]string{
		"a counter": "var n: int(0..=5)\non Key(k) { n = k == CODE[n] ? n + 1 : 0 }",
		"states": `state A { on Key(k) if k == 41 -> B }; state B { on Key(k) if k == 7 -> C }; state C { on Key(k) if k == 23 -> D }
			state D { on Key(k) if k == 58 -> E }; state E { on Key(k) if k == 12 -> G }; state G { on Key(k) { assert k != 35 } }
			on Key -> A`,
		"a buffer": `var typed: list[6]int
			on Key(k) { typed.push(k); if size(typed) == 6 { assert !(0..<6).all(i, typed[i] == CODE[i]); typed.clear() } }`,
		"a window": `var w: [6]int
			on Key(k) {
			  for i in 0..<5 { w[i] = w[i + 1] }
			  w[5] = k
			  assert !(w[0] == 41 && w[1] == 7 && w[2] == 23 && w[3] == 58 && w[4] == 12 && w[5] == 35)
			}`,
		"a comparison of lists": `var w: list[6]int
			const WANTED: list[6]int = CODE
			on Key(k) { if size(w) == 6 { w.remove_at(0) }; w.push(k); assert w != WANTED }`,
		"a distance": "var at: int\non Key(k) { at = k < 40 ? 0 : at + k - 40; assert at != 1000 }",
	} {
		if testing.Short() && name != "states" {
			continue
		}
		r := run(t, formtest.Source(t, keys+rules), Options{Ticks: 100_000_000, First: true})
		if t.Logf("%s: %d ticks", name, r.Ticks); len(r.Findings) != 1 || r.Findings[0].Kind == search.SoftLock {
			t.Errorf("%s: found %v", name, r.Findings)
		}
	}
}

func TestSoftLocks(t *testing.T) {
	const head = "form F\ninput { go: bool, stick: vec2(-1..=1) }\nvar n: int\nvar at: vec2\n" +
		"state Free { during { at = input.stick; n = tick }; when input.go -> Pit }\nfinal Out\n"
	for rules, want := range map[string]bool{
		"state Pit {}": true,
		"state Pit { when pressed(input.go) && n < 0 -> Out }":                                                                                      true,
		"state Pit { after 100 if n < 0 -> Out; on tick if input.go -> Pit }":                                                                       true,
		"state Pit { when tick - n > 50 && n < 0 -> Out }":                                                                                          true,
		"effect Blink; state Pit { every 30 { emit Blink } }":                                                                                       true,
		"entity E[1] order by spawn { hp: int = 3 }; state Pit { enter { spawn E() } }":                                                             true,
		"state Pit { after 600s -> Out }":                                                                                                           false,
		"state Pit { after 2_000_000_000 -> Out }":                                                                                                  false,
		"state Pit { when tick == n + 40_000 -> Out }":                                                                                              false,
		"state Pit { when tick % 50_000 == 49_999 -> Out }":                                                                                         false,
		"state Pit { when age == 5000 && pressed(input.go) -> Out; after 5001 -> Pit }":                                                             false,
		"state Pit { when noise(tick, 1) == 0.5 -> Out }":                                                                                           false,
		"state Pit { when input.stick == vec2(0.3, 0.7) * 0.9 -> Out }":                                                                             false,
		"host event Say(a: int(0..=299)); state Pit { on Say(a) if a * 7 == 1001 -> Out }":                                                          false,
		"entity E[1] order by spawn { state Wait { after 9000 -> Gone }; final Gone }; state Pit { enter { spawn E() }; when size(E) == 0 -> Out }": false,
	} {
		if testing.Short() && len(rules) > 35 {
			continue
		}
		r := run(t, formtest.Source(t, head+rules), Options{Ticks: 100_000})
		if len(r.Findings) > 1 || (len(r.Findings) == 1) != want {
			t.Errorf("%s: found %v", rules, r.Findings)
		} else if want {
			if reproduces(t, "test.form", head+rules, r.Findings[0]); r.Findings[0].Tick != 1 {
				t.Errorf("%s: it was shrunk to %v", rules, r.Findings[0])
			}
			fixed := strings.Replace(head+rules, "state Pit {", "state Pit { after 7 if input.stick.x > 0 -> Out;", 1)
			if fault := pasted(t, "test.form", fixed, r.Findings[0]); fault != nil {
				t.Errorf("%s: with a way out the test gave %v", rules, fault)
			}
		}
	}
}

func TestFindingsOfRandomFormsReproduce(t *testing.T) {
	forms, findings := uint64(25), 0
	if testing.Short() {
		forms = 1
	}
	for seed := range forms {
		source := generate.Form(seed)
		for _, found := range run(t, formtest.Source(t, source), Options{Ticks: 2000, Shrinking: 2000}).Findings {
			findings++
			reproduces(t, "test.form", source, found)
		}
	}
	if findings < int(forms/4) {
		t.Errorf("only %d findings", findings)
	}
}

func TestEveryTypeOfInputCanBePasted(t *testing.T) {
	const source = `form F
players 2
numeric strict
enum Side { left, right }
struct Aim { side: Side, power: fixed(-2147483648..=2147483647), tint: color, spin: fvec2(-1e300..=1e300), lean: float(-1..=1) }
setup { aim: Aim, size: int(3..=5) = 3 }
input { aim: Aim, cells: [2, 2]bool, by: [Side]int(-2147483648..=7), path: list[2]list[2]ivec2(1..=3) }
host event Tell(aim: Aim, path: list[3]vec3(-1..=1))
var told: int
var lean: float
system tilt { lean = input[0].aim.lean }
on Tell(aim, path) if sender == 1 && size(path) == 2 && path[1].z < 0 && aim.power < -5 { told += 1 }
invariant "quiet" !(told > 1 && lean > 0.4 && lean < 0.5 && input[1].cells[0, 1] && input[0].by[Side.right] < -9 && size(input[1].path) == 2 && size(input[1].path[1]) == 1)`
	r := run(t, formtest.Source(t, source), Options{Ticks: 1_000_000, First: true})
	if len(r.Findings) != 1 || r.Findings[0].Kind != "invariant" {
		t.Fatalf("found %v", r.Findings)
	}
	reproduces(t, "test.form", source, r.Findings[0])
}

const twoBugs = `form F
input { a: bool, b: bool, idle: int(0..=9) }
var presses: int(0..=3)
var held: int(0..=20)
system count {
  if pressed(input.a) { presses += 1 }
  held = input.b ? held + 1 : 0
}`

func TestFindingsAreMergedAndShrunk(t *testing.T) {
	var tests []string
	for _, found := range run(t, formtest.Source(t, twoBugs), Options{Ticks: 50_000, Jobs: 2}).Findings {
		tests = append(tests, must.Get(found.Test(nil)))
	}
	slices.Sort(tests)
	const want = `test "no range fault at test.form:6" {
  for _ in 0..<3 {
    input.a = true; step 1
    input.a = false; step 1
  }
  input.a = true; step 1
}
test "no range fault at test.form:7" {
  input.b = true; step 21
}
`
	if got := strings.Join(tests, ""); got != want {
		t.Error(got)
	}
}

func TestOneJobAlwaysGoesTheSameWay(t *testing.T) {
	form := formtest.File(t, examples+"/pong.form")
	summary := func(seed uint64) string {
		r := run(t, form, Options{Ticks: 50_000, Seed: seed})
		return fmt.Sprint(r.Ticks, r.Leads, r.Coverage)
	}
	if first := summary(1); first != summary(1) || first == summary(2) {
		t.Error("the seed does not decide the search")
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	form := formtest.Source(t, twoBugs)
	r := must.Get(must.Get(New(form)).Run(ctx, Options{Start: must.Get(Starts(form, nil, nil)), Memory: 1 << 20, Found: func(*search.Finding) error {
		interrupt()
		return nil
	}}))
	if len(r.Findings) == 0 || len(r.Coverage) == 0 {
		t.Errorf("%+v", r)
	}
}

func TestThePoolKeepsToItsRoom(t *testing.T) {
	const room = 50_000
	marks := must.Get(New(formtest.Source(t, twoBugs))).build.Marks
	p := newPool(marks, room)
	for i := range 5000 {
		var from *path
		if e, _ := p.choose(); e != nil {
			from = e.path
		}
		news := []search.Score{{Slot: p.below(marks.Slots), Value: int64(i + 1)}}[:i%2]
		p.offer(wire.Start{}, from, nil, lead{search.TapeOf(search.Run{Turn: make([]byte, 100), Ticks: 1}), make([]byte, 1000), news})
	}
	entries, paths, size := map[*entry]bool{}, map[*path]bool{}, 0
	held := p.recent[:]
	for _, c := range slices.Concat(p.fronts...) {
		held = append(held, c.entry)
	}
	for _, e := range held {
		if e != nil && !entries[e] {
			entries[e], size = true, size+overhead+cap(e.state)
			for link := e.path; link != nil && !paths[link]; link = link.parent {
				paths[link], size = true, size+overhead+cap(link.tape)
			}
		}
	}
	if int64(size) != p.size || size > room || size < room/2 {
		t.Errorf("the pool holds %d bytes, and counts %d", size, p.size)
	}
}
