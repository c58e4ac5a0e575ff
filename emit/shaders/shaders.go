// Package shaders emits a Form's materials and passes in WGSL, SPIR-V, MSL, HLSL and GLSL, with a
// manifest of their bindings. Unlike the other emitters it needs outside programs: naga, and for
// Slang files slangc or a Python that has slangpy. docs/materials.md describes the files.
package shaders

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/shader/compiler"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// patience is how long the compilers may take over one shader.
const patience = 2 * time.Minute

// Emit gives the files, or an error that has a line for each thing that the compilers refuse.
// The same compilers always give the same bytes.
func Emit(form *ir.Form, _ emit.Options) ([]emit.File, error) {
	var materials []*ir.Material
	if form.View != nil {
		materials = form.View.Materials
	}
	programs, err := compile(form, materials)
	if err != nil {
		return nil, err
	}
	f := folder{taken: map[string]bool{}}
	m := manifest{Format: manifestFormat, Form: form.Name, Materials: []material{}}
	for _, each := range materials {
		m.Materials = append(m.Materials, f.describe(form, each, programs[each.File]))
	}
	text, err := json.MarshalIndent(m, "", "  ")
	return append(f.files, emit.File{Path: "shaders.json", Content: append(text, '\n')}), err
}

// compile translates each shader once, and gives the programs by their files' indexes.
func compile(form *ir.Form, materials []*ir.Material) (map[int]*compiler.Program, error) {
	programs := map[int]*compiler.Program{}
	var refusals compiler.Errors
	for _, m := range materials {
		if _, done := programs[m.File]; done {
			continue
		}
		ctx, cancel := context.WithTimeoutCause(context.Background(), patience, fmt.Errorf("it took over %v", patience))
		program, err := compiler.Compile(ctx, syntax.NewSource(form.Files[m.File], []byte(m.Source), 0))
		cancel()
		if refusal, ok := errors.AsType[compiler.Errors](err); ok {
			refusals = append(refusals, refusal...)
		} else if err != nil {
			return nil, fmt.Errorf("compiling %s: %w", form.Files[m.File], err)
		}
		programs[m.File] = program
	}
	if refusals != nil {
		return nil, refusals
	}
	return programs, nil
}

type folder struct {
	files []emit.File
	taken map[string]bool
}

// add gives the file's path, which differs from the others in more than its case.
func (f *folder) add(stem, extension string, content []byte) string {
	path := stem + "." + extension
	for n := 2; f.taken[strings.ToLower(path)]; n++ {
		path = fmt.Sprintf("%s-%d.%s", stem, n, extension)
	}
	f.taken[strings.ToLower(path)], f.files = true, append(f.files, emit.File{Path: path, Content: content})
	return path
}
