package wasm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/wasm"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

const pong = "../../examples/pong.form"

// node runs a script beside the Form's package and other files, and gives what it prints.
func node(t *testing.T, form *ir.Form, script string, others ...emit.File) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Node")
	}
	dir := filepath.Join(t.TempDir(), "jeu d'été #1")
	files := append(must.Get(wasm.Emit(form, emit.Options{})), emit.File{Path: "script.js", Content: []byte(script)})
	if err := toolchain.WriteFiles(dir, append(files, others...)); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), must.Get(toolchain.Node.Find()).Path, "script.js")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestTheModuleStandsAlone(t *testing.T) {
	form := formtest.File(t, pong)
	files := must.Get(wasm.Emit(form, emit.Options{}))
	module := must.Get(wazero.NewRuntime(t.Context()).CompileModule(t.Context(), files[0].Content))
	if module.Name() != "Pong" || len(module.ImportedFunctions())+len(module.ImportedMemories()) > 0 {
		t.Errorf("the module %q has imports, or the wrong name", module.Name())
	}
	manual := must.Read("../../docs/targets/wasm.md")
	for name := range module.ExportedFunctions() {
		if verb, _, _ := strings.Cut(name, "."); !regexp.MustCompile("`" + verb + "[.(]").MatchString(manual) {
			t.Errorf("the manual does not list the export %s", name)
		}
	}
}

var scripts = regexp.MustCompile("(?s)```js\n(.*?)```")

func TestTheReadmeRuns(t *testing.T) {
	form := formtest.File(t, "../../examples/asteroids.form")
	readme := must.Get(wasm.Emit(form, emit.Options{}))[1]
	if output := node(t, form, string(scripts.FindSubmatch(readme.Content)[1])); !regexp.MustCompile(`(?m)^60 .*\n[0-9a-f]{64}$`).MatchString(output) {
		t.Errorf("the example printed %q", output)
	}
}

// Each example of the manual ends with a comment that says what it prints.
func TestTheManualRuns(t *testing.T) {
	examples := scripts.FindAllStringSubmatch(must.Read("../../docs/targets/wasm.md"), -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no example")
	}
	for _, example := range examples {
		script := example[1]
		if got, want := node(t, formtest.File(t, pong), script), script[strings.LastIndex(script, "// ")+len("// "):]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAHostReadsScenesAndFloats(t *testing.T) {
	for _, path := range []string{"../testdata/stage", "../testdata/tank"} {
		node(t, formtest.File(t, path+".form"), string(must.Get(os.ReadFile(path+".js"))))
	}
}

func TestTheLoaderFetchesOutsideNode(t *testing.T) {
	const script = `import { readFileSync } from "node:fs";
let status = 404;
globalThis.fetch = async (url) => new Response(readFileSync(url), { status });
globalThis.process = undefined;
await import("./core.js?first").catch((error) => console.log(error.message.replace(/file:.*\//, "")));
status = 200;
const { Game } = await import("./index.js");
console.log(new Game().states[0]);`
	if got, want := node(t, formtest.File(t, pong), script), "cannot load form.wasm: status 404\nServe\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
