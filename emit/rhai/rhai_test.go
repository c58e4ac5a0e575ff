package rhai_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/rhai"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/ir"
)

const asteroids = "../../examples/asteroids.form"

// folder holds emitted packages side by side.
type folder struct{ formtest.Folder }

func newFolder(t *testing.T) folder { return folder{formtest.NewFolder(t, "the rhai crate")} }

func (f folder) add(name string, form *ir.Form) {
	f.Add(name, must.Get(rhai.Emit(form, emit.Options{}))...)
}

// run compiles a Rust program, or finds it in the cache, and gives what it prints.
func (f folder) run(main string, args ...string) (string, error) {
	return f.Try(must.Get(runner.RhaiProgram(f.Context(), emit.File{Path: "main.rs", Content: []byte(main)})), args...)
}

// sandboxed runs a script that has a package's functions.
func (f folder) sandboxed(name, script string) error {
	f.Write("test.rhai", script+"\n"+must.Read("testdata/checks.rhai"))
	if output, err := f.run(must.Read("testdata/sandbox.rs"), name, "test.rhai"); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func TestHostsRun(t *testing.T) {
	f := newFolder(t)
	for _, name := range []string{"shop", "stage", "tank"} {
		f.add(name, formtest.Sample(t, name))
		if err := f.sandboxed(name, must.Read("testdata/"+name+".rhai")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestThePackagesHostReachesTheReferencesHash(t *testing.T) {
	f := newFolder(t)
	forms := []*ir.Form{formtest.Source(t, "form Empty"), formtest.Source(t, formtest.Deep(300, "for i in 0..<n + 1 { f%d(); return }", 300))}
	forms = append(forms, formtest.Samples(t, "hostile", "hostile_view", "nested")...)
	for i, form := range forms {
		f.add(fmt.Sprint(i), form)
		output, err := f.run(f.Read(fmt.Sprint(i, "/src/main.rs")), fmt.Sprint(i, "/rules.rhai"))
		if want := "hash: " + formtest.IdleHash(t, form, 7, form.Rate) + "\n"; err != nil || !strings.HasSuffix(output, want) {
			t.Errorf("%s: %v, and not %s at the end of\n%s", form.Name, err, want, output[max(0, len(output)-300):])
		}
	}
}

func TestSmallGamesRunOnAnUntouchedEngine(t *testing.T) {
	f := newFolder(t)
	raising := regexp.MustCompile(`engine\.set_max_.*`)
	for _, name := range []string{"pong", "asteroids", "tetris"} {
		f.add(name, formtest.File(t, "../../examples/"+name+".form"))
		if output, err := f.run(raising.ReplaceAllString(must.Read("project/src/main.rs"), ""), name+"/rules.rhai"); err != nil {
			t.Errorf("%s: %v: %s", name, err, output[max(0, len(output)-300):])
		}
	}
}

func TestScriptsAndPrimitivesAgreeWithTheReference(t *testing.T) {
	newFolder(t)
	forms := []*ir.Form{formtest.Sample(t, "scripted"), formtest.Sample(t, "sums")}
	suite := must.Get(conformance.Open(t.Context(), forms, conformance.Options{Targets: []string{"reference", "rhai"}, Timeout: 5 * time.Minute}))
	defer suite.Close()
	for i, ticks := range []int{200, 3000} {
		if report, err := suite.Play(t.Context(), i, conformance.Play{Ticks: ticks, Seed: 1}); err != nil || len(report.Findings) > 0 || report.Faults == 0 {
			t.Errorf("%s, after %d ticks and %d faults: %v %v", forms[i].Name, report.Ticks, report.Faults, report.Findings, err)
		}
	}
}

func TestAVastFormSteps(t *testing.T) {
	f := newFolder(t)
	f.add("vast", formtest.Sample(t, "vast"))
	if err := f.sandboxed("vast", "let game = new_game(0); game.step([]); let m = game.remember(); game.step([]); game.rewind(m); same(game.tick(), 1);"); err != nil {
		t.Error(err)
	}
}

func TestScriptsRunInASandboxAndCannotWriteTheState(t *testing.T) {
	f, form := newFolder(t), formtest.Sample(t, "scripted")
	f.add("game", form)
	const ticks, firstRule = 20, "fn Rewards_1(view, actions, times) {\n"
	play := fmt.Sprintf("let game = new_game(7); for i in 0..%d { game.step([]); } same(game.hash(), %q);", ticks, formtest.IdleHash(t, form, 7, ticks))
	scripts := f.Read("game/scripts.rhai")
	if !strings.Contains(scripts, firstRule) {
		t.Fatalf("no %s in\n%s", firstRule, scripts)
	}
	for added, complaint := range map[string]string{
		"":                                   "",
		"let hero = view.hero(); hero.x = 5": "", // a copy
		"view.score = 1":                     "No writable property 'score'",
		`view["score"] = 1`:                  "Indexer unavailable",
		"actions.score = 1":                  "No writable property 'score'",
		"view.award(1)":                      "award must be a member of the view",
		"this.score = 1":                     "'this' not bound",
		"game.score = 1":                     "Variable not found: game",
		"timestamp()":                        "Function not found: timestamp",
		"rand()":                             "Function not found: rand",
		`print("x")`:                         "print",
		`import "rules" as rules`:            "Module not found: rules",
		"actions.award(1)":                   "want", // another hash, which shows that this rule runs
	} {
		f.Write("game/scripts.rhai", strings.Replace(scripts, firstRule, firstRule+added+";\n", 1))
		if err := f.sandboxed("game", play); (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
			t.Errorf("with %q the error is %v, want %q", added, err, complaint)
		}
	}
}

func TestTheManualsExamplesRun(t *testing.T) {
	f, page := newFolder(t), must.Read("../../docs/targets/rhai.md")
	f.add("asteroids", formtest.File(t, asteroids))
	f.Write("host.rhai", formtest.Blocks(page, "rhai")[0])
	if output, err := f.run(formtest.Blocks(page, "rust")[0]); err != nil || !strings.Contains(output, "Wave") {
		t.Errorf("%v: %s", err, output)
	}
	files := must.Get(rhai.Emit(formtest.Source(t, formtest.Blocks(page, "form")[0]), emit.Options{}))
	scripts := formtest.Content(files, "scripts.rhai")
	if !strings.Contains(scripts, formtest.Blocks(page, "rhai")[1]) {
		t.Errorf("the manual's rule is not in\n%s", scripts)
	}
}
