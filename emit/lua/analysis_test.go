package lua_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/runner"
)

var randomForms = flag.Int("forms", 0, "how many random Forms the analysers check too, and with any, all the repository's")

// addSamples fills a folder with the packages that the analysers check.
func (f folder) addSamples() {
	f.addShared("hostile", "scripted")
	if *randomForms == 0 {
		return
	}
	f.addShared("hostile_view", "tank")
	for i, path := range formtest.Corpus(f.T) {
		form := formtest.File(f.T, path)
		form.Name += fmt.Sprint("_", i) // two may have one name
		f.add(form, harness.Options(i%4 == 0))
	}
	for seed := range uint64(*randomForms) {
		form := formtest.Source(f.T, generate.Layered(seed))
		form.Name = fmt.Sprint("random_", seed)
		f.add(form, emit.Options{})
	}
}

func TestLuauAnalyserAcceptsThePackagesAndRefusesAWrongHost(t *testing.T) {
	f := newFolder(t, "luau")
	f.addSamples()
	f.addShared("shop", "stage")
	host := must.Read("testdata/typed.luau")
	f.write("typed", host)
	analyser, err := runner.LuauAnalyzer.Find(t.Context())
	must.Do(err)
	modules, err := filepath.Glob(filepath.Join(f.Dir, "*", "*.luau"))
	must.Do(err)
	output, _ := f.Try(analyser, append(modules, "host.luau", "typed.luau")...) // it is to fail

	problems := strings.Split(strings.TrimSpace(strings.ReplaceAll(output, "\n"+f.Dir, "\x00")), "\x00")
	for i, line := range strings.Split(host, "\n") {
		for _, solver := range []string{"new", "old"} {
			place, before := fmt.Sprintf("/typed.luau:%d: (%s solver)", i+1, solver), len(problems)
			if !strings.HasSuffix(line, "-- wrong") {
				continue
			}
			if problems = slices.DeleteFunc(problems, func(p string) bool { return strings.Contains(p, place) }); len(problems) == before {
				t.Errorf("the %s solver accepts %s", solver, line)
			}
		}
	}
	for _, problem := range problems[:min(len(problems), 40)] {
		t.Errorf("%.400s", problem)
	}
}

func TestLuacheckAcceptsTheSourcesAndThePackages(t *testing.T) {
	f := newFolder(t, "lua")
	f.addSamples()
	sources, err := filepath.Abs("src")
	must.Do(err)
	for _, args := range [][]string{
		{sources, "--std=max+love"},
		{filepath.Join(sources, "../testdata"), "--std=max+love", "--read-globals=buffer"},
		{filepath.Join(sources, "../../../internal/runner/drivers/driver.lua"), "--std=min", "--read-globals=harness_of"},
		// Only globals (1) are judged in what a Form's author wrote, and its scripts may name none.
		{".", "--std=max+love", "--only", "0", "1"},
		{"scripted/scripts.lua", "--std=none", "--only", "0", "1"},
	} {
		if output, err := f.Try("luacheck", append(args, "--no-config", "--no-max-line-length", "--quiet", "--no-color")...); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
	}
}
