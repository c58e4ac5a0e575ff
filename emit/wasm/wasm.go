// Package wasm emits a Form as a WebAssembly module with no imports, and a
// loader for browsers and Node. docs/targets/wasm.md describes both.
package wasm

import (
	_ "embed"
	"fmt"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/ir"
)

var (
	//go:embed core.js
	core string
	//go:embed readme.md.tmpl
	readme string
)

// Emit gives the files of the package. It fails if the Form needs more than the
// 4 GiB that a module can have.
func Emit(form *ir.Form, options emit.Options) ([]emit.File, error) {
	program := lower.Lower(form, lower.Options{Harness: harness.Wanted(options)})
	module, err := webassembly.Compile(program)
	if err != nil {
		return nil, err
	}
	example := javascript.Example(form, "./index.js")
	return append([]emit.File{
		{Path: webassembly.File, Content: module},
		{Path: "README.md", Content: fmt.Appendf(nil, readme, names.Comment(form.Name), example, javascript.APIText)},
		javascript.Manifest(form, nil),
		javascript.Source("core.js", core),
	}, javascript.Facade(program, javascript.Modern, javascript.Extra{})...), nil
}
