package csharp

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/dotnet"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/sidecar/sidecartest"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

var randomForms = flag.Int("forms", 1, "how many random Forms, and random charts, are compiled as whole packages")

const asteroids = "../../examples/asteroids.form"

var runtimes = map[string]dotnet.Runtime{"dotnet": dotnet.Core, "mono": dotnet.Mono}

func emitted(form *ir.Form) []emit.File { return must.Get(Emit(form, emit.Options{})) }

// packages gives each Form's package in a folder of its own, and its README's example as a test.
// Only the first so many keep their recorder and session, which are most of the work for the compiler.
func packages(whole int, forms []*ir.Form) (all []emit.File) {
	sidecars := regexp.MustCompile(`/(Recording|Netplay|Relay)/`)
	for i, form := range forms {
		for _, file := range emitted(form) {
			if file.Path == "README.md" {
				all = append(all, examples(fmt.Sprint("Readme", i), string(file.Content))...)
			} else if i < whole || !sidecars.MatchString(file.Path) {
				all = append(all, emit.File{Path: fmt.Sprint(i, "/", file.Path), Content: file.Content})
			}
		}
	}
	return all
}

// examples turns each block of C# in a page into a test.
func examples(name, page string) (files []emit.File) {
	for i, block := range regexp.MustCompile("(?s)```csharp\n((?:using [^\n]*\n)*)(.*?)```").FindAllStringSubmatch(page, -1) {
		class := fmt.Sprint(name, "_", i, "Tests")
		source := fmt.Appendf(nil, "%s\nstatic class %s { public static void Run() {\n%s} }", block[1], class, block[2])
		files = append(files, emit.File{Path: class + ".cs", Content: source})
	}
	return files
}

// build compiles files with those of testdata that are named, with every warning an error, and gives their command line.
func build(t *testing.T, runtime dotnet.Runtime, main string, files []emit.File, own ...string) []string {
	for _, name := range own {
		files = append(slices.Clip(files), emit.File{Path: name, Content: must.Get(os.ReadFile("testdata/" + name))})
	}
	command, err := runtime.Build(t.Context(), files, "-warnaserror", "-warn:9999", "-define:UNITY_2021_2_OR_NEWER", "-main:"+main)
	if err != nil {
		t.Fatal(err)
	}
	return command
}

func run(t *testing.T, command ...string) string {
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	var problems strings.Builder
	cmd.Env, cmd.Stderr = slices.Concat(cmd.Environ(), dotnet.Quiet, dotnet.Thrifty), &problems
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, &problems, output[max(0, len(output)-2000):])
	}
	return string(output)
}

func passes(t *testing.T, command []string, least int) {
	lines, passed := strings.Split(strings.TrimSpace(run(t, command...)), "\n"), 0
	if _, err := fmt.Sscanf(lines[len(lines)-1], "%d passed", &passed); err != nil || passed < least {
		t.Errorf("only %d tests ran (%v)", passed, err)
	}
}

func TestAHostAndTheExamplesRun(t *testing.T) {
	tooltest.Use(t)
	forms := append([]*ir.Form{sidecartest.Form(t), formtest.File(t, asteroids)}, formtest.Samples(t, "shop", "stage", "sums", "tank", "vast")...)
	files := append(packages(2, forms), examples("Manual", must.Read("../../docs/targets/csharp.md"))...)
	files = append(files, emit.File{Path: "Rules.cs", Content: []byte(formtest.Blocks(must.Read("../../docs/engines/unity.md"), "csharp")[0])})
	files = append(files, emit.File{Path: "Exchange.cs", Content: []byte(sidecartest.Driver("Exchange.cs"))})
	for name, runtime := range runtimes {
		t.Run(name, func(t *testing.T) {
			host := build(t, runtime, "Host", files, "Tests.cs", "GameTests.cs", "NumberTests.cs", "SceneTests.cs", "UnityTests.cs", "UnityEngine.cs",
				"UnityLoopTests.cs", "Match.cs")
			t.Run("the API", func(t *testing.T) { passes(t, host, 30) })
			t.Run("the recorded exchanges", func(t *testing.T) {
				sidecartest.Run(t, func(script string) string { return run(t, append(host, "exchange", script)...) })
			})
			t.Run("a match", func(t *testing.T) { playsTheGoPeer(t, host) })
		})
	}
}

// namesake gives a Form that has a type, a field and a var for each capitalised word in the code of some package.
func namesake(t *testing.T) *ir.Form {
	words := map[string]bool{}
	for _, file := range emitted(formtest.Sample(t, "shop")) {
		if path.Ext(file.Path) == ".cs" && !strings.HasSuffix(file.Path, "Rules.cs") && !strings.HasSuffix(file.Path, "Program.cs") || strings.HasPrefix(file.Path, "Samples~") {
			code := regexp.MustCompile(`//.*`).ReplaceAllString(string(file.Content), "")
			for _, word := range regexp.MustCompile(`\b[A-Z][a-z]\w*`).FindAllString(code, -1) {
				words[word] = true
			}
		}
	}
	delete(words, "Console") // the README imports it, as a host would
	var types, fields strings.Builder
	for _, word := range slices.Sorted(maps.Keys(words)) {
		fmt.Fprintf(&types, "enum %s { a, b }\nvar _%[1]s: %[1]s\n", word)
		fmt.Fprintf(&fields, "%s_: %[1]s = %[1]s.b\n", word)
	}
	return formtest.Source(t, "form Namesake\n"+types.String()+"input {\n"+fields.String()+"}\n")
}

func TestAnyNamesCompileWithoutAWarning(t *testing.T) {
	tooltest.Use(t)
	forms := []*ir.Form{namesake(t), formtest.Source(t, "form System\nplayers 9"), formtest.Source(t, "form Math")}
	forms = append(forms, formtest.Samples(t, "hostile", "hostile_view", "nested")...)
	forms = append(forms, formtest.Source(t, `form Game
		entity Snake[1] { snake: int }
		entity Id[1] {}
		entity States[1] order by spawn { state A }
		host event Sender
		effect ToString
		var a: int
		fn both(p: bool, q: bool, n: int): int { for i in 0..<n { if p != q { a += both_ways(i) } }; return a }
		fn both_ways(n: int): int { return n % 7 }
		system angles { let b = tick % 5; let c = tick % 3; let d = both(c < b, b > a, 2) + both(b < c, c > a, 3) }`))
	for seed := range uint64(*randomForms) {
		for i, source := range []string{generate.Form(seed), generate.Chart(seed)} {
			form := formtest.Source(t, source)
			form.Name = fmt.Sprintf("random %d of %d", seed, i)
			forms = append(forms, form)
		}
	}
	passes(t, build(t, dotnet.Core, "Check", packages(2, forms), "Tests.cs", "Nested.cs", "UnityEngine.cs"), len(forms)+1)
}

func TestTheProjectBuildsAndItsSamplePlays(t *testing.T) {
	tooltest.Use(t)
	dir := filepath.Join(t.TempDir(), "a folder é")
	offline := emit.File{Path: "nuget.config", Content: []byte("<configuration><packageSources><clear /></packageSources></configuration>")}
	if err := toolchain.WriteFiles(dir, append(emitted(formtest.File(t, asteroids)), offline)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DOTNET_CLI_HOME", t.TempDir())
	t.Setenv("MSBUILDDISABLENODEREUSE", "1")
	output := run(t, "dotnet", "run", "--disable-build-servers", "--project", filepath.Join(dir, "Samples~", "Console"))

	form, err := formc.Load(asteroids)
	if err != nil {
		t.Fatal(err)
	}
	game, err := form.New(0, nil)
	for err == nil && game.Tick() < 600 && !game.Finished() {
		_, err = game.Step(nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	if hash, err := game.Hash(); err != nil || !strings.HasSuffix(output, fmt.Sprintf("\n%d %x\n", game.Tick(), hash)) {
		t.Errorf("want the hash %x (%v), and got\n%s", hash, err, output)
	}
	for _, seen := range []string{"bin", "obj", "Samples~/Console/bin", "Samples~/Console/obj"} {
		if _, err := os.Stat(filepath.Join(dir, seen)); err == nil {
			t.Errorf("the build has left %s, where Unity or Godot would take it in", seen)
		}
	}
}

func TestUnityFindsALastingGUIDForAllThatItSees(t *testing.T) {
	guids := func(source string) map[string]string {
		contents, found := map[string][]byte{}, map[string]string{}
		for _, file := range emitted(formtest.Source(t, source)) {
			contents[file.Path] = file.Content
		}
		for name, content := range contents {
			if ext := path.Ext(name); (ext == ".json" || ext == ".asmdef") && !json.Valid(content) {
				t.Errorf("%s is not JSON", name)
			}
			for ; name != "." && !strings.HasPrefix(name, "Samples~") && path.Ext(name) != ".meta"; name = path.Dir(name) {
				if found[name] = regexp.MustCompile(`(?m)^guid: [0-9a-f]{32}$`).FindString(string(contents[name+".meta"])); found[name] == "" {
					t.Errorf("%s has no GUID", name)
				}
			}
		}
		return found
	}
	first, edited, other := guids("form Zoë"), guids("form Zoë\nvar n: int"), guids("form Other")
	if !maps.Equal(first, edited) {
		t.Error("an edit has changed the GUIDs")
	}
	all := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Values(first)), maps.Values(other))))
	if len(slices.Compact(all)) != len(first)+len(other) {
		t.Error("two files have one GUID")
	}
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	source, err := fs.ReadFile(sources, "src/Runtime/Refusal.cs")
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(string(source), quote(message)) {
			t.Errorf("Refusal.cs lacks %q (%v)", message, err)
		}
	}
}
