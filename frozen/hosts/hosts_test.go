// Package hosts_test builds a host for each emitted API with the target's usual tools, against a package that has
// just been emitted. Nothing under testdata is ever edited: if a host fails, the release would break a user's.
//
// Most hosts play the same story, and print story.txt. The files under exchange drive the recorder and
// the session, and are run by their emitters' tests: see internal/sidecar/sidecartest.
package hosts_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/dotnet"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/toolchain"
)

// A host is a folder of testdata, and the way to run it.
type host struct {
	target, folder string
	into           string // where the package lies within that folder, "package" unless given
	files          string // some of the package's, which the host does not name but its user may
	run            func(formtest.Folder) (output string)
	prints         string // a file of testdata, story.txt unless given
}

var hosts = []host{
	{target: "go", folder: "go", run: script(`go mod init host 2>/dev/null &&
		go mod edit -require=form/nightmarket@v0.0.0 -replace=form/nightmarket=./package && go run .`)},
	{target: "rust", folder: "rust", run: script("cargo run --quiet --offline")},
	{target: "python", folder: "python", files: "pyproject.toml night_market/py.typed", run: python("host.py")},
	{target: "c", folder: "c", run: script("cc -std=c99 -Wall -Werror -Ipackage host.c package/night_market.c -lm -o host && ./host")},
	{target: "csharp", folder: "csharp", files: "Formc.NightMarket.csproj package.json Runtime/Formc.NightMarket.asmdef", run: csharp},
	{target: "godot", folder: "godot", into: ".", files: "scenes/Stage.tscn scripts/main.gd", run: godot},
	{target: "lua", folder: "lua", into: ".", files: "main.lua night_market/scripts.lua", run: lua},
	{target: "luau", folder: "lua", into: ".", files: "night_market/init.luau night_market/scripts.luau", run: luau},
	{target: "rhai", folder: "rhai", files: "scripts.rhai", run: rhai},
	{target: "typescript", folder: "js", files: "src/index.ts src/recorder.ts src/session.ts", run: typeScript("host", "modules")},
	{target: "wasm", folder: "js", files: "index.js", run: typeScript("host")},
	{target: "wasm", folder: "wasm", run: script("node raw.mjs")},
	{target: "xstate", folder: "js", files: "index.js", run: typeScript("host", "machines"), prints: "js/xstate.txt"},
	{target: "scxml", folder: "scxml", files: "form.js entities/guard.scxml", run: script(`
		c++ -std=c++17 -fPIC host.cpp -o host $(pkg-config --cflags --libs Qt6Scxml) && LC_ALL=C.UTF-8 QT_LOGGING_RULES='*=false' ./host`)},
	{target: "gymnasium", folder: "gymnasium", files: "pyproject.toml", run: python("host.py"), prints: "gymnasium/output.txt"},
	{target: "shaders", folder: "shaders", run: python("host.py"), prints: "shaders/output.txt"},
}

func TestEachHostStillBuildsAndPrintsTheSame(t *testing.T) {
	for _, h := range hosts {
		t.Run(h.target+" in "+h.folder, func(t *testing.T) {
			f := formtest.NewFolder(t, "the target's tools", "CARGO_PROFILE_DEV_DEBUG=false", "CARGO_INCREMENTAL=0")
			f.Add(cmp.Or(h.into, "package"), emitted(t, h.target, h.files)...)
			for _, path := range must.Get(filepath.Glob("testdata/" + h.folder + "/*")) {
				f.Write(filepath.Base(path), must.Read(path))
			}
			if got, want := h.run(f), must.Read("testdata/"+cmp.Or(h.prints, "story.txt")); got != want {
				t.Errorf("it printed\n%s\nin place of\n%s", got, want)
			}
		})
	}
}

// A site has no host but a web server. The player's tests play one.
func TestASiteKeepsItsFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a site")
	}
	emitted(t, "web", "index.html game.js form.wasm")
}

// emitted gives a package, which must have some files.
func emitted(t *testing.T, name, promised string) []emit.File {
	all := slices.Concat(target.All, target.EmitOnly)
	on := all[slices.Index(target.Names(all), name)]
	files := must.Get(on.Emit(formtest.File(t, "testdata/night_market.form"), emit.Options{Godot3: true}))
	for _, path := range strings.Fields(promised) {
		formtest.Content(files, path)
	}
	return files
}

func script(commands string) func(formtest.Folder) string {
	return func(f formtest.Folder) string { return f.Exec("sh", "-c", commands) }
}

func python(file string) func(formtest.Folder) string {
	return func(f formtest.Folder) string {
		f.Env = append(f.Env, "PYTHONPATH=package", "FORMC_CACHE="+f.Dir, "CFLAGS=-O0", "OPENBLAS_NUM_THREADS=1")
		return f.Exec(must.Get(toolchain.Python.Find()).Path, "-W", "error", file)
	}
}

func csharp(f formtest.Folder) string {
	files := []emit.File{{Path: "Host.cs", Content: []byte(f.Read("Host.cs"))}}
	for _, pattern := range []string{"package/Runtime/*.cs", "package/Runtime/*/*.cs"} {
		for _, path := range must.Get(filepath.Glob(f.Path(pattern))) {
			files = append(files, emit.File{Path: strings.TrimPrefix(path, f.Dir+"/"), Content: []byte(must.Read(path))})
		}
	}
	command := must.Get(dotnet.Core.Build(f.Context(), files))
	f.Env = slices.Concat(f.Env, dotnet.Quiet, dotnet.Thrifty)
	return f.Exec(command[0], command[1:]...)
}

func godot(f formtest.Folder) string {
	f.Env = append(f.Env, "LC_ALL=", "LANG=en_US.UTF-8", "XDG_DATA_HOME="+f.Dir, "XDG_CONFIG_HOME="+f.Dir, "XDG_CACHE_HOME="+f.Dir)
	_, output, _ := strings.Cut(f.Exec("godot3-server", "--path", ".", "--script", "host.gd"), "\n \n") // after the engine's greeting
	return output
}

func lua(f formtest.Folder) string {
	output := f.Exec(must.Get(toolchain.Lua.Find()).Path, "host.lua")
	if other := f.Exec(must.Get(toolchain.LuaJIT.Find()).Path, "host.lua"); other != output {
		f.Errorf("LuaJIT printed\n%s", other)
	}
	return output
}

func luau(f formtest.Folder) string {
	f.Write("host.luau", f.Read("host.lua"))
	must.Do(os.Remove(f.Path("host.lua"))) // Luau takes the two for one module
	return f.Exec(must.Get(runner.LuauAnalyzer.Find(f.Context())), "typed.luau") + f.Exec(must.Get(runner.LuauRunner.Find(f.Context())), "host.luau")
}

func rhai(f formtest.Folder) string {
	return f.Exec(must.Get(runner.RhaiProgram(f.Context(), emit.File{Path: "main.rs", Content: []byte(f.Read("main.rs"))})))
}

// typeScript installs the package as npm would a folder, and compiles and runs some modules.
func typeScript(modules ...string) func(formtest.Folder) string {
	return func(f formtest.Folder) (output string) {
		installed := must.Get(toolchain.NodePackages(f.Context(), map[string]string{"xstate": "5.33.4", "typescript": "5.9.3"}))
		must.Do(os.Mkdir(f.Path("node_modules"), 0o777))
		must.Do(os.Symlink(filepath.Join(installed, "node_modules", "xstate"), f.Path("node_modules/xstate")))
		must.Do(os.Symlink(f.Path("package"), f.Path("node_modules/night-market")))
		if strings.Contains(f.Read("package/package.json"), `"prepare": "tsc"`) {
			must.Do(runner.TSC(f.Context(), runner.TypeScriptVersion, f.Path("package")))
		}
		for _, module := range modules {
			must.Do(runner.TSC(f.Context(), runner.TypeScriptVersion, f.Dir, "--strict", "--target", "es2022", "--module", "nodenext", module+".ts"))
			output += f.Exec("node", module+".js")
		}
		return output
	}
}
