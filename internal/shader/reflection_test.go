package shader_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
)

var generated = flag.Int("generated", 2, "how many shaders of 100 resources to generate in each language")

// accepted gives the examples that have no error, and generated shaders.
func accepted(t *testing.T, language shader.Language) (texts []string) {
	for _, example := range examples(t, language) {
		if !refusedPattern.Match(example.Data) {
			texts = append(texts, string(example.Data))
		}
	}
	for seed := range uint64(*generated) {
		texts = append(texts, generate(language, seed, 100))
	}
	return texts
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, tool *toolchain.Tool, args ...string) {
	t.Helper()
	if err := tool.Run(t.Context(), "", nil, args...); err != nil {
		t.Fatal(err)
	}
}

// naga works out aliases and constants, and writes plain WGSL, which wgsl_reflect then lays out.
func TestWGSLIsReadAsNagaAndWgslReflectDo(t *testing.T) {
	tooltest.Use(t)
	packages, err := toolchain.NodePackages(t.Context(), map[string]string{"wgsl_reflect": "1.6.0"})
	if err != nil {
		t.Fatal(err)
	}
	dir, texts := t.TempDir(), accepted(t, shader.WGSL)
	var plain []string
	for i, text := range texts {
		original := filepath.Join(dir, "original.wgsl")
		plain = append(plain, filepath.Join(dir, fmt.Sprint(i, ".wgsl")))
		write(t, original, text)
		run(t, toolchain.Naga, original, plain[i])
	}
	library := filepath.Join(packages, "node_modules", "wgsl_reflect", "wgsl_reflect.module.js")
	run(t, toolchain.Node, append([]string{"testdata/reflect.mjs", library}, plain...)...)
	for i, text := range texts {
		compare(t, shader.WGSL, text, plain[i]+".json")
	}
}

func TestSlangIsReadAsItsCompilerDoes(t *testing.T) {
	tooltest.Use(t)
	path := filepath.Join(t.TempDir(), "shader.slang")
	for _, text := range accepted(t, shader.Slang) {
		write(t, path, text)
		run(t, toolchain.Slang, path, "-target", "wgsl", "-no-codegen", "-reflection-json", path+".json")
		compare(t, shader.Slang, text, path+".json")
	}
}

// reflected is a parameter, or a field of one, in Slang's reflection.
type reflected struct {
	Name    string
	Binding struct {
		Kind                       string
		Space, Index, Offset, Size int
	}
	Type reflectedType
}

type reflectedType struct {
	Kind, ScalarType string
	ElementCount     int
	ElementType      *reflectedType
	Fields           []reflected
}

func (r reflectedType) known() (t shader.Type) {
	switch number := map[string]shader.Number{"float32": shader.F32, "int32": shader.I32}[r.ScalarType]; {
	case number != "":
		return shader.Type{Number: number, Lanes: 1}
	case r.Kind == "vector" && r.ElementType.known().Known():
		return shader.Type{Number: r.ElementType.known().Number, Lanes: r.ElementCount}
	case r.Kind == "array":
		return shader.ArrayOf(r.ElementType.known(), r.ElementCount)
	}
	return t
}

func (r reflected) resource() *shader.Resource {
	kinds := map[string]shader.Kind{"constantBuffer": shader.Uniform, "resource": shader.Texture, "samplerState": shader.Sampler}
	resource := &shader.Resource{Name: r.Name, Kind: kinds[r.Type.Kind], Group: r.Binding.Space, Binding: r.Binding.Index}
	if resource.Kind != shader.Uniform {
		return resource
	}
	for _, field := range r.Type.ElementType.Fields {
		resource.Members = append(resource.Members, shader.Member{Name: field.Name, Type: field.Type.known(), Offset: field.Binding.Offset})
		resource.Size = (field.Binding.Offset + field.Binding.Size + 15) / 16 * 16
	}
	if slices.ContainsFunc(resource.Members, func(m shader.Member) bool { return !m.Type.Known() }) {
		resource.Size = 0
	}
	return resource
}

// nagaNames undoes what naga does to the names in the examples.
var nagaNames = strings.NewReplacer("u00e9_", "é")

func compare(t *testing.T, language shader.Language, text, reflection string) {
	t.Helper()
	var program struct{ Parameters []reflected }
	content, err := os.ReadFile(reflection)
	if err := errors.Join(err, json.Unmarshal(content, &program)); err != nil {
		t.Fatal(err)
	}
	module, errs := read(language, text)
	if errs != nil {
		t.Fatalf("%s, in\n%s", errs[0].Message, text)
	}
	var ours, theirs []string
	for _, r := range module.Resources {
		ours = append(ours, describe(r))
	}
	for _, r := range program.Parameters {
		if r.Binding.Kind != "specializationConstant" {
			theirs = append(theirs, nagaNames.Replace(describe(r.resource())))
		}
	}
	if slices.Sort(ours); !slices.Equal(ours, slices.Sorted(slices.Values(theirs))) {
		t.Errorf("we read\n%s\nand they\n%s", strings.Join(ours, "\n"), strings.Join(slices.Sorted(slices.Values(theirs)), "\n"))
	}
}

var (
	tokenPattern     = regexp.MustCompile(`[\w.]+|\S`)
	nagaErrorPattern = regexp.MustCompile(`(?m)^error: (.*)\n +┌─ .*?(\d+)\.wgsl:`)
)

// Each token of the grammar's example is left out in turn. Ours must refuse what naga cannot
// parse, and nothing that naga accepts.
func TestWGSLSyntaxErrorsAreNagas(t *testing.T) {
	tooltest.Use(t)
	all := examples(t, shader.WGSL)
	grammar, _, _ := strings.Cut(string(all[slices.IndexFunc(all, func(f txtar.File) bool { return f.Name == "grammar.wgsl" })].Data), "// =")
	dir, args := t.TempDir(), []string{"--bulk-validate"}
	var mutants []string
	for i, at := range tokenPattern.FindAllStringIndex(grammar, -1) {
		mutants, args = append(mutants, grammar[:at[0]]+" "+grammar[at[1]:]), append(args, fmt.Sprint(i, ".wgsl"))
		write(t, filepath.Join(dir, args[i+1]), mutants[i])
	}
	failure, failed := errors.AsType[*toolchain.Failure](toolchain.Naga.Run(t.Context(), dir, []string{"NO_COLOR=1"}, args...))
	if !failed {
		t.Fatal("naga refused nothing")
	}
	complaints := map[string]string{}
	for _, m := range nagaErrorPattern.FindAllStringSubmatch(failure.Output, -1) {
		complaints[m[2]] = m[1]
	}
	for i, mutant := range mutants {
		_, errs := read(shader.WGSL, mutant)
		complaint := complaints[fmt.Sprint(i)]
		if errs != nil && complaint == "" {
			t.Errorf("only we say %s, of\n%s", errs[0].Message, mutant[max(errs[0].Start-40, 0):errs[0].End])
		} else if errs == nil && strings.HasPrefix(complaint, "expected ") && !strings.HasPrefix(complaint, "expected function name") {
			t.Errorf("only naga says %s, of mutant %d", complaint, i)
		}
	}
}
