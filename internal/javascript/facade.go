package javascript

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

var hostFiles = []string{"values.js", "bytes.js", "calls.js", "scene.js", "host.js"}

// Host gives an ES5.1 script that declares Refusal and createHost(schema, core),
// which passes typed values to and from a core. See [Schema].
func Host() string { return ES5.Read(append([]string{"refusal.es5.js"}, hostFiles...)...) }

// Runtime gives a module that exports Instance, the typed API over any core and schema.
func Runtime(l Language) string {
	files := slices.Concat([]string{"refusal.js"}, hostFiles, []string{"instance.js"})
	if l == TypeScript {
		files = slices.Insert(files, 0, "schema.ts")
	}
	return l.Read(files...)
}

// Harness gives an ES5.1 script that declares harnessReply(host, core, op, length),
// for a target's side of the harness protocol.
func Harness() string { return ES5.Read("harness.js") }

// Extra is what a target appends to the facade's code and to its declarations.
type Extra struct{ Code, Types string }

// Facade gives the modules index, schema and runtime, with their types, and for a program with
// API.Serve the module harness. They import createCore from the module core, which the target supplies.
func Facade(p *flat.Program, l Language, extra Extra) []emit.File {
	types := printTypes(p.Form) + "\n" + l.Read("scene.d.ts", "game.d.ts")
	files := []emit.File{l.Module("runtime", Runtime(l))}
	if l == TypeScript {
		files = append(files,
			l.Module("index", l.Read("index.js"), extra.Code, types, extra.Types),
			l.Module("schema", `import type { Schema } from "./runtime.js";`+"\n", "export const schema: Schema = "+Schema(p)+";\n"))
	} else {
		files = append(files,
			l.Module("index", l.Read("index.js"), extra.Code),
			l.Module("schema", "export const schema = "+Schema(p)+";\n"),
			Source("index.d.ts", types, source("index.d.ts"), extra.Types))
	}
	if p.API.Serve != nil {
		files = append(files, l.Module("harness", l.Read("server.js", "harness.js")))
	}
	return files
}

// Source gives a generated file, with a blank line before each part that is not empty.
func Source(path string, parts ...string) emit.File {
	parts = slices.DeleteFunc(append([]string{Banner}, parts...), func(part string) bool { return part == "" })
	return emit.File{Path: path, Content: []byte(strings.Join(parts, "\n"))}
}

// takenPackages are Node's own modules, which hide a package of their name, and
// XState, which a package of its name would hide from itself.
const takenPackages = `assert buffer cluster console constants crypto dgram dns domain events fs http http2 https inspector
module net os path process punycode querystring readline repl stream sys timers tls tty url util v8 vm wasi zlib xstate`

// PackageName gives the npm name of a Form's package.
func PackageName(form *ir.Form) string {
	return strings.ReplaceAll(names.Module(form.Name, takenPackages), "_", "-")
}

// Manifest gives package.json. The dependencies map names to versions.
func Manifest(form *ir.Form, dependencies map[string]string) emit.File {
	needs := printer.Each(slices.Sorted(maps.Keys(dependencies)), func(name string) string {
		return " " + Quote(name) + ": " + Quote(dependencies[name]) + " "
	})
	const manifest = `{
  "name": %s,
  "version": "0.1.0",
  "private": true,
  "type": "module",
  "main": "./index.js",
  "types": "./index.d.ts",
  "exports": { ".": { "types": "./index.d.ts", "default": "./index.js" } },
  "dependencies": {%s}
}
`
	return emit.File{Path: "package.json", Content: fmt.Appendf(nil, manifest, Quote(PackageName(form)), strings.Join(needs, ","))}
}
