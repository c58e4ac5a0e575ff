// Package compiler translates a shader with the real compilers: Slang's for Slang to WGSL, and
// naga from WGSL to all else. What they refuse comes back as diagnostics in the user's file.
package compiler

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/toolchain"
)

// Program is a shader in every language.
type Program struct {
	WGSL, SPIRV, MSL, HLSL []byte
	Entries                []Entry
	Bindings               []Binding // in the order of their groups and bindings
}

// Entry is an entry point, with its name in each language that may change it.
type Entry struct {
	Stage     shader.Stage
	Name      string // in WGSL and SPIR-V
	MSL, HLSL string
	GLSL      []byte // has one entry point a file
}

// Binding is a resource as the source declares it.
type Binding struct {
	*shader.Resource
	MetalIndex int // among the buffers, the textures or the samplers
}

// The files of a job's folder. The compilers never see the user's paths, so those cannot change their output.
const (
	slangFile = "shader.slang"
	wgslFile  = "shader.wgsl"
)

type job struct {
	ctx      context.Context
	dir      string
	language shader.Language
	source   *syntax.Source
	module   *shader.Module
}

func newJob(ctx context.Context, source *syntax.Source) (*job, error) {
	j := &job{ctx: ctx, source: source}
	j.language, _ = shader.LanguageOf(source.Path)
	var errs []*shader.Error
	if j.module, errs = shader.Read(j.language, source); errs != nil {
		return nil, j.refusal(errs[0].Span, errs[0].Message, errs[0].Hint)
	} else if !slices.ContainsFunc(j.module.Entries, func(e shader.Entry) bool { return e.Stage == shader.Fragment }) {
		mark := map[shader.Language]string{shader.WGSL: "@fragment", shader.Slang: `[shader("fragment")]`}[j.language]
		return nil, j.refusal(syntax.Span{}, "this shader has no fragment entry point", "put `"+mark+"` before the function that gives a pixel's colour")
	}
	return j, nil
}

// Compile translates a shader that [shader.Read] accepts. Its error is an [Errors] if the shader
// is at fault, and a *toolchain.MissingError if a compiler is not there.
func Compile(ctx context.Context, source *syntax.Source) (_ *Program, err error) {
	j, err := newJob(ctx, source)
	if err != nil {
		return nil, err
	}
	if j.dir, err = os.MkdirTemp("", "formc-shader-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(j.dir)) }()
	wgsl, module, err := j.toWGSL()
	if err != nil {
		return nil, err
	}
	return j.fromWGSL(wgsl, module)
}

func (j *job) read(name string) ([]byte, error) { return os.ReadFile(filepath.Join(j.dir, name)) }

// toWGSL leaves the shader in the wgslFile.
func (j *job) toWGSL() (wgsl []byte, module *shader.Module, err error) {
	text := []byte(strings.ToValidUTF8(strings.TrimRight(j.source.Text, "\n"), "?") + "\n") // only a comment can be invalid
	if j.language == shader.WGSL {
		return text, j.module, os.WriteFile(filepath.Join(j.dir, wgslFile), text, 0o600)
	} else if err := os.WriteFile(filepath.Join(j.dir, slangFile), text, 0o600); err != nil {
		return nil, nil, err
	}
	args := []string{slangFile, "-target", "wgsl", "-whole-program", "-o", wgslFile}
	for _, entry := range j.module.Entries {
		args = append(args, "-entry", entry.Name, "-stage", string(entry.Stage))
	}
	if err := j.run(toolchain.Slang, args...); err != nil {
		return nil, nil, err
	} else if wgsl, err = j.read(wgslFile); err != nil {
		return nil, nil, err
	}
	module, err = j.confirm(syntax.NewSource(wgslFile, wgsl, 0))
	return wgsl, module, err
}

// confirm reads what Slang wrote, and makes sure that it binds only what the checker knew of.
// Slang leaves out what no entry point uses.
func (j *job) confirm(written *syntax.Source) (*shader.Module, error) {
	module, errs := shader.Read(shader.WGSL, written)
	if errs != nil {
		return nil, j.refusal(j.module.Entries[0].Span, "in the WGSL that Slang makes of this shader, "+errs[0].Message, "")
	}
	for _, r := range module.Resources {
		if !slices.ContainsFunc(j.module.Resources, func(known *shader.Resource) bool { return samePlace(known, r) && known.Kind == r.Kind }) {
			message := fmt.Sprintf("Slang binds a %s `%s` at group %d, binding %d, which the Form does not know of", r.Kind, r.Name, r.Group, r.Binding)
			return nil, j.refusal(j.module.Entries[0].Span, message, "")
		}
	}
	return module, nil
}

func samePlace(a, b *shader.Resource) bool { return a.Group == b.Group && a.Binding == b.Binding }

var glslExtensions = map[shader.Stage]string{shader.Vertex: "vert", shader.Fragment: "frag", shader.Compute: "comp"}

// Extension gives the ending by which GLSL's tools know the entry point's stage.
func (e Entry) Extension() string { return glslExtensions[e.Stage] }

// fromWGSL runs naga on the wgslFile, which holds the module.
func (j *job) fromWGSL(wgsl []byte, module *shader.Module) (*Program, error) {
	if err := j.run(toolchain.Naga, "--metal-version", "2.1", "--shader-model", "51", wgslFile, "out.spv", "out.metal", "out.hlsl"); err != nil {
		return nil, err
	}
	spirv, spirvErr := j.read("out.spv")
	msl, mslErr := j.read("out.metal")
	hlsl, hlslErr := j.read("out.hlsl")
	if err := errors.Join(spirvErr, mslErr, hlslErr); err != nil {
		return nil, err
	}
	p := &Program{WGSL: wgsl, SPIRV: spirv, HLSL: bindSamplers(hlsl), Bindings: bindings(j.module)}
	var err error
	if p.MSL, err = bindMetal(msl, module, p.Bindings); err != nil {
		return nil, j.refusal(j.module.Entries[0].Span, err.Error(), "rename it")
	}
	for _, e := range module.Entries {
		entry := Entry{Stage: e.Stage, Name: e.Name, MSL: functionName(msl, e.Name), HLSL: functionName(hlsl, e.Name)}
		out := "out." + entry.Extension()
		if err := j.run(toolchain.Naga, "--profile", "es310", "--entry-point", e.Name, wgslFile, out); err != nil {
			return nil, err
		} else if entry.GLSL, err = j.read(out); err != nil {
			return nil, err
		}
		p.Entries = append(p.Entries, entry)
	}
	return p, nil
}

func (j *job) run(tool *toolchain.Tool, args ...string) error {
	err := tool.Run(j.ctx, j.dir, []string{"NO_COLOR=1", "RUST_LOG=off", "RUST_BACKTRACE=0"}, args...)
	if failure, ok := errors.AsType[*toolchain.Failure](err); ok {
		return j.diagnose(failure)
	}
	return err
}
