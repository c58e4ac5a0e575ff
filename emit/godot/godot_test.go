//go:build unix

package godot_test

import (
	"fmt"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/godot"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/sidecar/sidecartest"
	"pgregory.net/rapid"
)

// addRules copies a Form's rules into a folder of their own.
func (f *folder) addRules(path, to string) (readme string) {
	for _, file := range must.Get(godot.Emit(formtest.File(f.T, path), emit.Options{Godot3: true})) {
		if name, ok := strings.CutPrefix(file.Path, "scripts/rules/"); ok {
			f.Add("", emit.File{Path: to + "/" + name, Content: file.Content})
		} else if file.Path == "README.md" {
			readme = string(file.Content)
		}
	}
	return readme
}

func TestAHostRuns(t *testing.T) {
	f := newFolder(t, formtest.Source(t, "form Bare"))
	for _, name := range []string{"shop", "stage", "tank"} {
		f.addRules("../testdata/"+name+".form", name)
	}
	if output := f.script(must.Read("testdata/host.gd"), nil); strings.Count(output, "passed") != 7 {
		t.Error(output)
	}
}

// runExamples calls the function example of each block.
func (f *folder) runExamples(markdown string) {
	for _, code := range formtest.Blocks(markdown, "gdscript") {
		f.script("extends SceneTree\n"+code+"\nfunc _initialize():\n\tload(\"res://scripts/main.gd\")\n\texample()\n\tquit()\n", nil)
	}
}

func TestTheExamplesRun(t *testing.T) {
	for _, path := range []string{"../testdata/hostile.form", "../testdata/hostile_view.form", "../testdata/nested.form"} {
		f := newFolder(t, formtest.File(t, path))
		f.runExamples(f.Read("README.md"))
	}
	newFolder(t, formtest.File(t, "../../examples/asteroids.form")).runExamples(must.Read("../../docs/targets/godot.md"))
}

func TestTheRecorderAndTheSession(t *testing.T) {
	f := newFolder(t, sidecartest.Form(t))
	sidecartest.Run(t, func(script string) string {
		f.Write("commands.gd", "const TEXT = "+godot.Quote(must.Read(script))+"\n")
		return f.script(sidecartest.Driver("exchange.gd"), nil)
	})
}

func TestAFormWithNinePlayersHasNoSessionAndSaysSo(t *testing.T) {
	form := formtest.Source(t, "form Crowd\nplayers 9\ninput { go: bool }")
	f := newFolder(t, form)
	if readme := f.Read("README.md"); !strings.Contains(readme, "9 players") {
		t.Error(readme)
	}
	f.Write("trace.json", `{"events": [{"frame": 1, "type": "key_press", "keycode": "SPACE"}]}`)
	if !f.playTrace(form, f.Dir+"/trace.json", 5) {
		t.Error("the key did nothing")
	}
}

func TestDeepCodeStaysWithinGodotsLimits(t *testing.T) {
	source := formtest.Deep(300, "f%d()", 1000) + "system far { for i in 16777217..<16777218 + n - 2 { assert i == 16777217 } }"
	const host = "extends SceneTree\nfunc _initialize():\n\tvar game = load(\"res://scripts/rules/game.gd\").new()\n\tprint(game.step([{}]), game.vars.n())\n\tquit()\n"
	if output := newFolder(t, formtest.Source(t, source)).script(host, nil); output != "02\n" {
		t.Errorf("the status and n are %q", output)
	}
}

func TestGodotReadsEveryFloatAndTextBackExactly(t *testing.T) {
	floats := []float64{0.1, 1.0 / 3, 5e-324, math.MaxFloat64, -math.SmallestNonzeroFloat64 * 3, 1 << 53, 0.000001234567891, 99999999999999.9}
	texts := []string{"", `"\$1 # %d`, "\t\r\n\u202e\u2028", "é€🐦"}
	for seed := range 300 {
		floats = append(floats, rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Example(seed), float64(seed*seed*7919)/math.Pow10(seed%16))
	}
	floats = slices.DeleteFunc(floats, func(x float64) bool { return x == 0 })
	host, wanted := "extends SceneTree\nfunc _initialize():\n\tvar b = StreamPeerBuffer.new()\n\tb.big_endian = true\n", ""
	for _, x := range floats {
		host, wanted = host+"\tb.put_double("+godot.Exactly(x).Text+")\n", wanted+fmt.Sprintf("%016x", math.Float64bits(x))
	}
	for _, text := range texts {
		host, wanted = host+"\tb.put_utf8_string("+godot.Quote(text)+")\n", wanted+fmt.Sprintf("%08x%x", len(text), text)
	}
	output := newFolder(t, formtest.Source(t, "form Bare")).script(host+"\tprint(b.data_array.hex_encode())\n\tquit()\n", nil)
	if output != wanted+"\n" {
		t.Errorf("got\n%swanted\n%s", output, wanted)
	}
}

func TestBothVersionsHaveTheSameRulesAndEachTheSameBytesEveryTime(t *testing.T) {
	form := func() []emit.File {
		return must.Get(godot.Emit(formtest.File(t, "testdata/gallery.form"), emit.Options{}))
	}
	if testing.Short() {
		t.Skip("translates the session three times")
	}
	four, three := form(), must.Get(godot.Emit(formtest.File(t, "testdata/gallery.form"), emit.Options{Godot3: true}))
	if !reflect.DeepEqual(four, form()) {
		t.Error("the same Form gave two different projects")
	}
	shared := 0
	for i, file := range four {
		if name := path.Base(file.Path); name == "rules.gd" || name == "primitives.gd" || strings.HasSuffix(name, "_program.gd") {
			if shared++; !reflect.DeepEqual(file, three[i]) {
				t.Errorf("%s differs between the versions", file.Path)
			}
		}
	}
	if shared != 4 {
		t.Errorf("compared %d files", shared)
	}
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	code := must.Read("src/rules/game.gd") + must.Read("src/rules/calls.gd")
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(code, godot.Quote(message)) {
			t.Errorf("src/rules lacks %q", message)
		}
	}
}
