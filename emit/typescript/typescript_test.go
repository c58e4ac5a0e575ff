package typescript_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/typescript"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/sidecar/sidecartest"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

const usualForms = 2

var randomForms = flag.Int("forms", usualForms, "how many random programs of each sort tsc checks; with more, it checks all the corpus too")

const (
	asteroids = "../../examples/asteroids.form"
	// The XState target has the same API, and its tests serve here too.
	shopFolder = "../xstate/testdata/"
)

func TestMain(m *testing.M) { chromiumtest.Main(m) }

// project holds packages side by side, under the settings that each has for itself.
type project struct{ formtest.Folder }

func newProject(t *testing.T) project {
	p := project{formtest.NewFolder(t, "Node")}
	p.Write("package.json", `{"type": "module"}`)
	p.Write("tsconfig.json", regexp.MustCompile(`"include": .*`).ReplaceAllString(must.Read("project/tsconfig.json"), `"exclude": ["dist"]`))
	return p
}

func (p project) add(folder string, form *ir.Form, options emit.Options) {
	p.Add(folder, must.Get(typescript.Emit(form, options))...)
}

func (p project) addFile(folder, path string) {
	p.add(folder, formtest.File(p.T, path), emit.Options{})
}

func (p project) compile(version string, args ...string) {
	p.Helper()
	if err := runner.TSC(p.Context(), version, p.Dir, args...); err != nil {
		p.Fatal(err)
	}
}

func (p project) node(args ...string) {
	p.Helper()
	if err := toolchain.Node.Run(p.Context(), p.Path("dist"), nil, args...); err != nil {
		p.Error(err)
	}
}

func TestPackagesPassStrictTypeScriptAndTheirExamplesRun(t *testing.T) {
	p := newProject(t)
	forms := []*ir.Form{formtest.Source(t, "form Empty"), formtest.Source(t, "form Crowd\nplayers 9"), formtest.File(t, "testdata/awkward.form"), formtest.File(t, shopFolder+"clashes.form")}
	forms = append(forms, formtest.Sample(t, "hostile"))
	shipped := len(forms) // the others have the harness, and so no session to check again
	forms = append(forms, formtest.Samples(t, "hostile_view", "nested", "vast")...)
	for i, path := range formtest.Corpus(t) {
		if i%3 == 0 || *randomForms > usualForms {
			forms = append(forms, formtest.File(t, path))
		}
	}
	forms = append(forms, formtest.Random(t, *randomForms, generate.Form, generate.Chart, generate.Layered, generate.Strict)...)
	var imports string
	for i, form := range forms {
		p.add(fmt.Sprint(i), form, harness.Options(i >= shipped))
		imports += fmt.Sprintf("import \"./%d/example.js\";\n", i)
	}
	p.compile(runner.TypeScriptVersion)
	p.Write("dist/all.js", imports)
	p.node("all.js")
}

func TestTheSourceNeedsOnlyES2022AndAnOlderTypeScript(t *testing.T) {
	p := newProject(t)
	p.addFile("", "testdata/awkward.form")
	if err := os.Remove(p.Path("example.ts")); err != nil { // it prints
		t.Fatal(err)
	}
	p.compile("5.9.3", "--noEmit", "--lib", "es2022")
}

func TestHostsRun(t *testing.T) {
	p := newProject(t)
	p.addFile("shop", shopFolder+"shop.form")
	p.addFile("stage", "../testdata/stage.form")
	p.addFile("tank", "../testdata/tank.form")
	for _, name := range []string{"shop", "stage"} {
		p.Write(name+"/src/types.ts", must.Read(shopFolder+name+".ts"))
	}
	p.compile(runner.TypeScriptVersion)
	var imports string
	for name, script := range map[string]string{"shop": shopFolder + "shop.test.js", "stage": "../testdata/stage.js", "tank": "../testdata/tank.js"} {
		p.Write("dist/"+name+"/src/host.js", must.Read(script))
		imports += fmt.Sprintf("import \"./%s/src/host.js\";\n", name)
	}
	p.Write("dist/all.js", imports)
	p.node("all.js")
}

func TestTheRecorderAndTheSessionPassTheExchanges(t *testing.T) {
	p := newProject(t)
	p.add("game", sidecartest.Form(t), emit.Options{})
	p.Write("game/exchange.ts", sidecartest.Driver("exchange.ts"))
	p.compile(runner.TypeScriptVersion)
	p.Write("dist/main.js", `import { readFileSync, writeFileSync } from "node:fs";
		import { play } from "./game/exchange.js";
		writeFileSync("output.txt", play(readFileSync(process.argv[2], "utf8")));`)
	sidecartest.Run(t, func(script string) string {
		p.node("main.js", script)
		return p.Read("dist/output.txt")
	})
}

// A big integer comes from a literal, from a name with BigInt or BigUint in it, or from the host, which may give one as a seed.
func TestNoCodeMakesABigInteger(t *testing.T) {
	maker := regexp.MustCompile(`Big(Int|Uint)|\b(\d[\d_]*|0[xob][\da-fA-F_]+)n\b`)
	if testing.Short() {
		t.Skip("emits three games")
	}
	for _, path := range []string{asteroids, "../../examples/physics/tumbler.form", "../testdata/tank.form"} {
		for _, file := range must.Get(typescript.Emit(formtest.File(t, path), emit.Options{})) {
			if found := maker.Find(file.Content); found != nil {
				t.Errorf("%s of %s has %s", file.Path, path, found)
			}
		}
	}
}

func TestPackagesAskForTheCompilerThatIsTested(t *testing.T) {
	if want := `"typescript": "` + runner.TypeScriptVersion + `"`; !strings.Contains(must.Read("project/package.json"), want) {
		t.Errorf("package.json lacks %s", want)
	}
}
