package gymnasium_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/gymnasium"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/task"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/ir"
)

var randomForms = flag.Int("forms", 0, "how many random Forms, and random charts, are surveyed; so are any files after the flags")

// tasks are those of the Forms that have one. The manual has Pong's as a command.
var tasks = map[string]task.Task{
	"race.form": {
		Observe: []string{"lead = at[viewer] - at[1 - viewer]", "Flag.pos", "at[0] * 0.25"},
		Reward:  "at[viewer] - at[1 - viewer]", TickReward: "-0.25", Done: "changes == 20",
	},
	"shop.form": {Reward: "100 / gold"},
	"pong.form": {Observe: []string{"ball", "velocity", "own=paddle[viewer]"}, Reward: "score[viewer] - score[1 - viewer]"},
}

func checked(t *testing.T, path string) (*ir.Form, emit.Options) {
	t.Helper()
	form, diagnostics := vgdl.CheckFile(path)
	if form == nil {
		t.Fatal(diagnostics)
	}
	asked := tasks[filepath.Base(path)]
	asked.Check = func(conditions ...checker.Condition) (*ir.Form, error) {
		if form, diagnostics = vgdl.CheckFile(path, conditions...); form == nil {
			t.Fatal(diagnostics)
		}
		return form, nil
	}
	var options emit.Options
	hidden.Of(&options).Task = asked
	return form, options
}

// folder holds emitted packages side by side.
type folder struct {
	formtest.Folder
	forms map[string]*ir.Form // by module
}

func newFolder(t *testing.T, paths ...string) folder {
	f := folder{formtest.NewFolder(t, "Python and a C compiler"), map[string]*ir.Form{}}
	f.Env = []string{strict, "PYTHONPATH=" + f.Dir, "FORMC_CACHE=" + cache, "OPENBLAS_NUM_THREADS=1", "PYTHONPYCACHEPREFIX=" + cache}
	t.Parallel()
	for _, path := range paths {
		f.add(checked(t, path))
	}
	return f
}

// add replaces the last package's README and pyproject.toml, and gives the module's name.
func (f folder) add(form *ir.Form, options emit.Options) string {
	files := must.Get(gymnasium.Emit(form, options))
	f.Add("", files...)
	module := filepath.Dir(files[len(files)-1].Path)
	f.forms[module] = form
	return module
}

// strict builds quickly, and fails on a warning or on undefined behaviour.
const strict = "CFLAGS=-O0 -std=c99 -Wall -Wextra -Werror -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all"

// python runs with the folder's packages, which it builds in a cache that the tests share.
func (f folder) python(args ...string) {
	f.Helper()
	f.Use(toolchain.Python, append([]string{"-W", "error"}, args...)...)
}

var cache string

func TestMain(m *testing.M) {
	cache = must.Get(os.MkdirTemp("", "gymnasium"))
	m.Run()
	_ = os.RemoveAll(cache) // it is temporary anyway
}

func script(name string) string { return must.Get(filepath.Abs("testdata/" + name)) }

// replay plays a log on the reference, and gives each tick's hash and the finished run.
func (f folder) replay(module, name string) (hashes string, run *play.Run, last play.Frame) {
	f.Helper()
	form, log := f.forms[module], must.Get(gamelog.ReadFile(f.Path(name)))
	if log.Flaw != nil {
		f.Errorf("%s: %v", name, log.Flaw)
	}
	run = must.Get(play.Replay(form, log))
	run.Target, run.Hashes = must.Get(must.Get(target.Reference.Build(f.Context(), []*ir.Form{form}))(f.Context())), true
	f.Cleanup(run.Target.Close)
	last = must.Get(run.Play(f.Context(), func(frame play.Frame) { hashes += fmt.Sprintf("%x\n", frame.Hash) }))
	return hashes, run, last
}

func TestAnyFormPassesTheCheckersAndAgreesWithTheReference(t *testing.T) {
	f := newFolder(t, "../../examples/pong.form", "../../examples/sokoban.form", "../../examples/vgdl/snowfight.txt",
		"../testdata/shop.form", "../testdata/hostile.form", "../testdata/nested.form", "../testdata/tank.form")
	f.add(formtest.Source(t, "form import"), emit.Options{})
	for _, form := range formtest.Random(t, *randomForms, generate.Form, generate.Chart) {
		f.add(form, emit.Options{})
	}
	for i, path := range flag.Args() {
		form, options := checked(t, path)
		form.Name += fmt.Sprint("_", i) // two may have one name
		f.add(form, options)
	}
	modules, sound := slices.Sorted(maps.Keys(f.forms)), []string{}
	for module, form := range f.forms {
		f.Write(module+".setup", string(state.AppendJSON(nil, form, form.Setup.Type, play.RandomSetup(form, 1))))
	}
	f.python(append([]string{script("survey.py"), "play"}, modules...)...)
	for _, module := range modules {
		hashes, run, last := f.replay(module, module+".log")
		if got := f.Read(module + ".hashes"); got != hashes {
			t.Errorf("%s has the hashes\n%s\nand the reference\n%s", module, got, hashes)
		}
		if t.Logf("%s: %d ticks", module, last.Tick); last.Fault == nil {
			f.Write(module+".json", string(must.Get(run.State(t.Context())).JSON(run.Form)))
			sound = append(sound, module)
		}
	}
	f.python(append([]string{script("survey.py"), "compare"}, sound...)...)
}

func TestEnvironmentsBehaveAsTheManualSays(t *testing.T) {
	f := newFolder(t, "testdata/race.form", "../testdata/shop.form")
	f.python(script("behaviour.py"))
	if _, _, last := f.replay("race_gym", "tripped.log"); last.Fault == nil || last.Fault.Tick != 1 {
		t.Errorf("the log of a fault ends with %+v", last)
	}
	for log, first := range map[string]int{"resumed.log": 1, "searched.log": 0} {
		_, run, _ := f.replay("race_gym", log)
		if state := string(must.Get(run.State(t.Context())).JSON(run.Form)); run.Tick() != first || !strings.Contains(state, `"at":[3,0]`) {
			t.Errorf("%s goes from tick %d to %s", log, run.Tick(), state)
		}
	}
}

func examples(markdown string) string { return strings.Join(formtest.Blocks(markdown, "python"), "") }

func TestPipInstallsAPackageThatNeedsNoCompilerAndRunsTheExamples(t *testing.T) {
	f := newFolder(t, "../../examples/pong.form")
	code := examples(f.Read("README.md")) + examples(must.Read("../../docs/targets/gymnasium.md"))
	site := t.TempDir()
	install := strings.Fields("-m pip install --quiet --no-index --no-deps --no-build-isolation --no-cache-dir --no-compile . --target")
	if err := toolchain.Python.Run(t.Context(), f.Dir, []string{"CFLAGS=-O1 -g0"}, append(install, site)...); err != nil {
		t.Fatal(err)
	}
	env := []string{"CC=no-such-compiler", "FORMC_CACHE=" + t.TempDir()}
	if err := toolchain.Python.Run(t.Context(), site, env, "-W", "error", "-c", code); err != nil || !strings.Contains(code, "save_log") {
		t.Fatal(err)
	}
	err := toolchain.Python.Run(t.Context(), f.Dir, env, "-c", "import pong_gym")
	if err == nil || !strings.Contains(err.Error(), "cannot run no-such-compiler: install a C compiler") {
		t.Errorf("with no build and no compiler: %v", err)
	}
}

func TestLintersAcceptThePackageAndWhatUsesIt(t *testing.T) {
	f := newFolder(t, "testdata/race.form", "../testdata/shop.form")
	f.Env = nil
	f.Exec("ruff", "check", "--output-format=concise", ".")
	f.Exec("mypy", "--strict", ".", script("."), script("../../../bench/gymnasium"))
}

func TestWhatCannotBeEmittedIsRefused(t *testing.T) {
	form := formtest.Source(t, "form F\ninput { keys: [100, 100]bool }")
	if _, err := gymnasium.Emit(form, emit.Options{}); err == nil || !strings.Contains(err.Error(), "at most 4096 numbers") {
		t.Errorf("got %v", err)
	}
}
