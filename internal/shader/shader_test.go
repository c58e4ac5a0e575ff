package shader_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
)

// examples gives the shaders of testdata in a language. wgsl.txtar explains their comments.
func examples(tb testing.TB, language shader.Language) []txtar.File {
	archive, err := txtar.ParseFile("testdata/" + string(language[1:]) + ".txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return archive.Files
}

var languages = []shader.Language{shader.WGSL, shader.Slang}

func read(language shader.Language, text string) (*shader.Module, []*shader.Error) {
	return shader.Read(language, syntax.NewSource("", []byte(text), 0))
}

func describe(r *shader.Resource) string {
	text := fmt.Sprintf("%s %s %d %d", r.Name, r.Kind, r.Group, r.Binding)
	if r.Kind != shader.Uniform {
		return text
	}
	var members []string
	for _, m := range r.Members {
		if m.Type.Known() {
			members = append(members, fmt.Sprintf("%s %s %d", m.Name, m.Type.In(shader.WGSL), m.Offset))
		} else {
			members = append(members, m.Name+" ?")
		}
	}
	return fmt.Sprintf("%s size %d: %s", text, r.Size, strings.Join(members, ", "))
}

var (
	bindsPattern   = regexp.MustCompile(`(?m)^// = (.*)`)
	refusedPattern = regexp.MustCompile(`// (malformed|unclear|too large): (.*)`)
	causes         = map[string]shader.Cause{"malformed": shader.Malformed, "unclear": shader.Unclear, "too large": shader.TooLarge}
)

func TestExamples(t *testing.T) {
	for _, language := range languages {
		for _, example := range examples(t, language) {
			tidy := string(example.Data)
			windows := "\ufeff" + strings.ReplaceAll(strings.TrimSpace(tidy), "\n", "\r\n")
			t.Run(example.Name, func(t *testing.T) {
				verify(t, language, tidy, tidy)
				verify(t, language, windows, tidy)
			})
		}
	}
}

func verify(t *testing.T, language shader.Language, text, annotated string) {
	source := syntax.NewSource("", []byte(text), 1000)
	module, errs := shader.Read(language, source)
	lines := strings.Split(annotated, "\n")
	for _, err := range errs {
		line, _ := source.Position(err.Start)
		if m := refusedPattern.FindStringSubmatch(lines[line-1]); m == nil || causes[m[1]] != err.Cause || !strings.Contains(err.Message, m[2]) {
			t.Errorf("line %d: unexpected error of cause %d: %s", line, err.Cause, err.Message)
		}
	}
	if want := len(refusedPattern.FindAllString(annotated, -1)); len(errs) != want || (module == nil) != (want > 0) {
		t.Fatalf("%d errors, want %d", len(errs), want)
	} else if module == nil {
		return
	}
	var got, want []string
	for _, r := range module.Resources {
		got = append(got, describe(r))
	}
	for _, e := range module.Entries {
		got = append(got, e.Name+" "+string(e.Stage))
	}
	for _, m := range bindsPattern.FindAllStringSubmatch(annotated, -1) {
		want = append(want, m[1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("it binds\n%s", strings.Join(got, "\n"))
	}
}

func TestTextThatIsNotUTF8(t *testing.T) {
	for _, language := range languages {
		if _, errs := read(language, "// caf\xe9\n"); errs != nil {
			t.Errorf("%s: Latin-1 in a comment: %s", language, errs[0].Message)
		}
		if _, errs := read(language, "\xff\xfef\x00n\x00"); len(errs) != 1 || !strings.Contains(errs[0].Message, "not UTF-8") {
			t.Errorf("%s: UTF-16 gives %v", language, errs)
		}
	}
}

// chain repeats a line for each i below n, with i and i+1 in its verbs.
func chain(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestDeepOrExplosiveInputIsRefused(t *testing.T) {
	const n = 2_000
	many := strings.Repeat
	for language, texts := range map[shader.Language][]string{
		shader.WGSL: {
			"const a = " + many("(", n), "const a = " + many("!", n), "fn f() " + many("{", n), "alias a = " + many("a<", n) + "a" + many(">", n),
			"@group(1" + many("+1", n) + ") @binding(0) var s: sampler;",
			chain(n, "alias t%d = t%d;") + "@group(1) @binding(0) var s: t0;",
		},
		shader.Slang: {
			"static int a = " + many("(", n), "static int a = " + many("1 ? 1 : ", n), "void f() {" + many("if (a) ", n), many("struct a {", n),
			many("typedef ", n), many("const ", n), "int a" + many(", a", n), many(" ", 1<<20+1), many("a<", n) + "a" + many(">", n) + " a;", "static int a = " + many("() => ", n),
			chain(40, "#define m%d m%d m%[2]d") + "m0", "#define f(a) a\n" + many("f(", n) + many(")", n),
			"#define twice(a) a##a\n#define f(a) twice(a)\n" + many("f(", 40) + "a" + many(")", 40),
		},
	} {
		for _, text := range texts {
			if _, errs := read(language, text); len(errs) != 1 || errs[0].Cause != shader.TooLarge {
				t.Errorf("%.40q gives %+v", text, errs)
			}
		}
	}
}

func TestLongInputIsRead(t *testing.T) {
	const n = 5_000
	for language, text := range map[shader.Language]string{
		shader.WGSL: chain(100, "const c%d = c%d * c%[2]d;") + "const c100 = 1; @group(c0) @binding(0) var s: sampler;" +
			"fn f() { a = 1" + strings.Repeat(" + a.b[1]", n) + ";" + strings.Repeat("if a {} else ", n) + "{} }",
		shader.Slang: chain(100, "static const int c%d = c%d * c%[2]d;") + "static const int c100 = 1; [[vk::binding(0, c0)]] SamplerState s;" +
			"void f() { a = 1" + strings.Repeat(" < a.b[1]", n) + ";" + strings.Repeat("if (a) {} else ", n) + "{} }",
	} {
		if module, errs := read(language, text); errs != nil {
			t.Errorf("%s: %s", language, errs[0].Message)
		} else if got := describe(module.Resources[0]); got != "s sampler 1 0" {
			t.Errorf("%s: got %s", language, got)
		}
	}
}

func FuzzWGSL(f *testing.F)  { fuzz(f, shader.WGSL) }
func FuzzSlang(f *testing.F) { fuzz(f, shader.Slang) }

// fuzz wants a module or errors, each span within the file, and WGSL that is still sound once it is wrapped.
func fuzz(f *testing.F, language shader.Language) {
	for _, example := range examples(f, language) {
		f.Add(example.Data)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		source := syntax.NewSource("", content, 1000)
		module, errs := shader.Read(language, source)
		if (module == nil) == (errs == nil) {
			t.Fatalf("got %v and %v", module, errs)
		}
		if module != nil && language == shader.WGSL {
			if wrapped, err := shader.Wrap(source); err == nil {
				if _, errs := shader.Read(language, syntax.NewSource("", []byte(wrapped), 0)); errs != nil && !strings.Contains(source.Text, "formc_") {
					t.Errorf("%v in\n%s", errs[0], wrapped)
				}
			}
		}
		var spans []syntax.Span
		for _, err := range errs {
			spans = append(spans, err.Span)
		}
		for _, r := range cmp.Or(module, &shader.Module{}).Resources {
			spans = append(spans, r.Span)
			for _, m := range r.Members {
				spans = append(spans, m.Span)
			}
		}
		for _, span := range spans {
			if span.Start < source.Base || span.End < span.Start || span.End > source.Base+len(source.Text) {
				t.Errorf("the span %v is not in the file", span)
			}
		}
	})
}

func TestOnlyTheRenderersGroupHoldsWhatAFormCannotBind(t *testing.T) {
	for language, texts := range map[shader.Language]map[string]shader.Kind{
		shader.WGSL: {
			"@group(%d) @binding(0) var<uniform> a: mat4x4<f32>;": shader.Uniform,
			"@group(%d) @binding(0) var a: texture_depth_2d;":     shader.Texture,
			"@group(%d) @binding(0) var<uniform> a: Unknown;":     "",
			"@group(%d) @binding(0) var<storage> a: f32;":         "",
		},
		shader.Slang: {
			"[[vk::binding(0, %d)]] ConstantBuffer<float4x4> a;": shader.Uniform,
			"TextureCube a : register(t0, space%d);":             shader.Texture,
			"[[vk::binding(0, %d)]] ConstantBuffer<Unknown> a;":  "",
			"[[vk::binding(0, %d)]] RWTexture2D<float4> a;":      "",
		},
	} {
		for text, kind := range texts {
			module, errs := read(language, fmt.Sprintf(text, shader.RendererGroup))
			if (module == nil) != (kind == "") || module != nil && (module.Resources[0].Kind != kind || !module.Resources[0].Foreign) {
				t.Errorf("%s gives %+v and %+v in group 0", text, module, errs)
			}
			if _, errs := read(language, fmt.Sprintf(text, 1)); len(errs) != 1 || errs[0].Cause != shader.Unclear {
				t.Errorf("%s gives %+v in group 1", text, errs)
			}
		}
	}
}
