// Package typescript emits a Form as an npm package of TypeScript source with no
// dependencies, for browsers and anything else that runs JavaScript.
//
// The rules and the typed API come from internal/javascript. This package adds
// the recorder and the session, under src, and the files of a project.
// docs/targets/typescript.md describes the result.
package typescript

import (
	"embed"
	"path"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/harness"
	js "github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/sidecar"
	"github.com/formc/formc/ir"
)

//go:embed project src
var sources embed.FS

// Emit gives the files of the package.
func Emit(form *ir.Form, options emit.Options) ([]emit.File, error) {
	program := lower.Lower(form, lower.Options{Harness: harness.Wanted(options)})
	var sidecars sidecar.Programs
	if !harness.Wanted(options) {
		sidecars = sidecar.Attach(program)
	}
	files := append(js.Facade(program, js.TypeScript, js.Extra{}), core("core", program), js.Primitives())
	if sidecars.Recorder != nil {
		files = append(files, core("recorder-core", sidecars.Recorder), written("recorder"), written("sidecar"))
	}
	if sidecars.Session != nil {
		files = append(files, core("session-core", sidecars.Session), written("session"), written("news"))
	}
	for i := range files {
		files[i].Path = path.Join("src", files[i].Path)
	}

	example, lacks := js.Example(form, "./src/index.js"), sidecars.Note()
	files = append(files, emit.File{Path: "example.ts", Content: []byte(example)})
	fill := strings.NewReplacer("$NAME", names.Comment(form.Name), "$PACKAGE", js.PackageName(form), "$EXAMPLE\n", example, "$LACKS\n", lacks)
	for _, name := range []string{"README.md", "package.json", "tsconfig.json"} {
		files = append(files, emit.File{Path: name, Content: []byte(fill.Replace(source("project/" + name)))})
	}
	return files, nil
}

func core(name string, program *flat.Program) emit.File {
	return js.TypeScript.Module(name, js.Typed(program))
}

func written(name string) emit.File { return js.TypeScript.Module(name, source("src/"+name+".ts")) }

func source(path string) string { return string(must.Get(sources.ReadFile(path))) }
