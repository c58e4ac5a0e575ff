// Package wasm emits a Form as a WebAssembly module with no imports, and a
// loader for browsers and Node. docs/targets/wasm.md describes both.
package wasm

import (
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/ir"
)

// Emit gives the files of the package. It fails if the Form needs more than the
// 4 GiB that a module can have.
func Emit(form *ir.Form, options emit.Options) ([]emit.File, error) {
	program := lower.Lower(form, lower.Options{Harness: options.Harness})
	module, err := webassembly.Compile(program)
	if err != nil {
		return nil, err
	}
	return []emit.File{{Path: webassembly.File, Content: module}}, nil
}
