package main

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"formc": main}) }

// scripts gives the settings of scripts that use this user's tools and cache.
func scripts(t *testing.T, dir string) testscript.Params {
	t.Helper()
	cache, err := toolchain.CacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("FORMC_CACHE", cache)
			env.Setenv("FORMC_ONLY", filepath.SplitList(env.Getenv("PATH"))[0])
			env.Setenv("PATH", tooltest.Path(env.Getenv("PATH")))
			for _, variable := range os.Environ() {
				if name, value, _ := strings.Cut(variable, "="); name == "HOME" || env.Getenv(name) == "" {
					env.Setenv(name, value)
				}
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "windows": windows, "classic": classic, "cut": cut, "flip": flip},
	}
}

// exits STATUS ARGS... runs formc, and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("formc", args[1:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d", got)
	}
}

// windows FILE gives a file a byte order mark and CRLF, and takes its last newline away.
func windows(ts *testscript.TestScript, _ bool, args []string) {
	text := "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(ts.ReadFile(args[0])), "\n", "\r\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// classic FILE ends a file's lines with CR alone.
func classic(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r")), 0o666))
}

func TestCommands(t *testing.T) {
	params := scripts(t, "testdata")
	if testing.Short() { // each command is a process, and the scripts have hundreds
		params.Dir, params.Files = "", []string{"testdata/check.txtar", "testdata/test.txtar", "testdata/conform.txtar"}
	}
	testscript.Run(t, params)
}

// So a command's start costs no more for the flags of the others.
func TestACommandIsParsedWithoutTheOthers(t *testing.T) {
	for _, command := range newParser(io.Discard, io.Discard).Model.Children {
		if alone := parserOf(grammar(command.Name), io.Discard, io.Discard).Model.Children; len(alone) != 1 || alone[0].Summary() != command.Summary() {
			t.Errorf("%s is parsed with %d commands", command.Name, len(alone))
		}
	}
}

// BenchmarkRunStart measures formc run up to the first tick: checking, lowering and compiling.
func BenchmarkRunStart(b *testing.B) {
	for b.Loop() {
		if status := execute(b.Context(), []string{"run", "../../examples/asteroids.form", "--ticks", "1"}, io.Discard, os.Stderr); status != fine {
			b.Fatalf("the exit status is %d", status)
		}
	}
}
