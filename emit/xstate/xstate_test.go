package xstate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/xstate"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

func emitted(form *ir.Form) []emit.File { return must.Get(xstate.Emit(form, emit.Options{})) }

func fixture(name string) emit.File {
	return emit.File{Path: name, Content: must.Get(os.ReadFile("testdata/" + name))}
}

// newFolder gives a folder in which packages find XState and TypeScript.
func newFolder(t *testing.T) formtest.Folder {
	f := formtest.NewFolder(t, "Node")
	installed := must.Get(toolchain.NodePackages(t.Context(), map[string]string{"xstate": "5.33.4", "typescript": "5.9.3"}))
	must.Do(os.Symlink(filepath.Join(installed, "node_modules"), f.Path("node_modules")))
	return f
}

func TestHostScripts(t *testing.T) {
	for name, form := range map[string]string{"shop": "shop", "machines": "shop", "clashes": "clashes", "churn": "churn"} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.Add("", append(emitted(formtest.File(t, "testdata/"+form+".form")), fixture(name+".test.js"))...)
			f.Use(toolchain.Node, "--expose-gc", name+".test.js")
		})
	}
}

func TestAHostReadsScenesAndFloats(t *testing.T) {
	for _, name := range []string{"stage", "tank"} {
		f := newFolder(t)
		f.Add("", emitted(formtest.Sample(t, name))...)
		f.Write("host.js", must.Read("../testdata/"+name+".js"))
		f.Use(toolchain.Node, "host.js")
	}
}

func TestReadmeExamplesRunAndPassStrictTypeScript(t *testing.T) {
	f := newFolder(t)
	var imports bytes.Buffer
	checked := []string{"0/shop.ts", "0/machines.ts", "1/stage.ts"}
	own := []string{"testdata/shop.form", "../testdata/stage.form", "testdata/clashes.form", "../testdata/hostile_view.form", "../testdata/tank.form"}
	for i, path := range append(own, formtest.Corpus(t)...) {
		files := emitted(formtest.File(t, path))
		code := formtest.Blocks(formtest.Content(files, "README.md"), "js")[0] + "if (game.tick === 0 && !game.finished && !game.fault) throw new Error();\n"
		f.Add(fmt.Sprint(i), append(files, emit.File{Path: "example.js", Content: []byte(code)})...)
		fmt.Fprintf(&imports, "import \"./%d/example.js\";\n", i)
		checked = append(checked, fmt.Sprint(i, "/example.js"))
	}
	f.Add("0", fixture("shop.ts"), fixture("machines.ts"))
	f.Add("1", fixture("stage.ts"))
	f.Add("", emit.File{Path: "all.mjs", Content: imports.Bytes()})
	f.Use(toolchain.Node, "all.mjs")
	f.Use(toolchain.Node, append(strings.Fields("node_modules/typescript/bin/tsc --strict --noEmit --checkJs --module nodenext --target es2022"), checked...)...)
}

func TestManualExamplesRun(t *testing.T) {
	f := newFolder(t)
	f.Add("asteroids", emitted(formtest.File(t, "../../examples/asteroids.form"))...)
	for _, code := range formtest.Blocks(must.Read("../../docs/targets/xstate.md"), "js") {
		f.Write("example.mjs", code)
		f.Use(toolchain.Node, "example.mjs")
	}
}

func TestGamesGetTheIdiomaticMapping(t *testing.T) {
	for _, game := range []string{"pong", "asteroids", "tetris"} {
		machines := formtest.Content(emitted(formtest.File(t, "../../examples/"+game+".form")), "machines.js")
		if strings.Contains(machines, "engine.awaiting") || !strings.Contains(machines, "on: {") {
			t.Errorf("%s does not take its events under on:\n%s", game, machines)
		}
	}
}

func TestOnlyContestedEventsLeaveOn(t *testing.T) {
	for _, c := range []struct {
		inner, outer string
		contested    bool
	}{
		{"on E -> A", "on E -> Out", false},
		{"on E { n = 1 }", "on tick -> Out", false},
		{"on E { n = 1 }", "on E -> Out", true},
		{"on E -> A", "on E { n = 1 }", true},
		{"on E -> Out", "on E -> internal P", true},
	} {
		form := formtest.Source(t, fmt.Sprintf(
			"form F\nhost event E\nvar n: int\nstate Top { parallel P { state L { state A { %s } }; state R {} }; %s }\nstate Out {}", c.inner, c.outer))
		if got := strings.Contains(formtest.Content(emitted(form), "machines.js"), `engine.awaiting("E"`); got != c.contested {
			t.Errorf("%q within %q: contested is %v", c.inner, c.outer, got)
		}
	}
}
