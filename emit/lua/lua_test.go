package lua_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/lua"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

// folder holds emitted packages side by side, for one runtime.
type folder struct {
	formtest.Folder
	runtime string
}

func newFolder(t *testing.T, runtime string) folder {
	tooltest.Use(t)
	f := formtest.NewFolder(t, runtime)
	f.Env = []string{"SDL_VIDEODRIVER=offscreen", "ALSOFT_DRIVERS=null", "XDG_DATA_HOME=" + f.Dir}
	return folder{f, runtime}
}

func onEachRuntime(t *testing.T, test func(f folder)) {
	for _, runtime := range []string{"lua", "luajit", "luau"} {
		t.Run(runtime, func(t *testing.T) { test(newFolder(t, runtime)) })
	}
}

func (f folder) extension() string {
	if f.runtime == "luau" {
		return ".luau"
	}
	return ".lua"
}

// add replaces the last package's README and hosts.
func (f folder) add(form *ir.Form, options emit.Options) {
	emitter := lua.Emit
	if f.runtime == "luau" {
		emitter = lua.EmitLuau
	}
	f.Add("", must.Get(emitter(form, options))...)
}

func (f folder) addShared(names ...string) {
	for _, name := range names {
		f.add(formtest.Sample(f.T, name), emit.Options{})
	}
}

var required = regexp.MustCompile(`require\("([\w.]+)"\)`)

// write saves Lua code, for Luau with its way to name modules.
func (f folder) write(name, code string) {
	if f.runtime == "luau" {
		code = required.ReplaceAllStringFunc(code, func(call string) string {
			return strings.Replace(strings.ReplaceAll(call, ".", "/"), `"`, `"./`, 1)
		})
	}
	f.Write(name+f.extension(), code)
}

func (f folder) run(name string) string {
	var program toolchain.Program
	var err error
	switch f.runtime {
	case "lua":
		program, err = toolchain.Lua.Find()
	case "luajit":
		program, err = toolchain.LuaJIT.Find()
	default:
		program.Path, err = runner.LuauRunner.Find(f.Context())
	}
	must.Do(err)
	output, err := f.Try(program.Path, name+f.extension())
	if err != nil {
		f.Errorf("%s: %v\n%.3000s", name, err, output)
	}
	return output
}

func (f folder) runCode(code string) string {
	f.write("example", code)
	return f.run("example")
}

func (f folder) runHost(name string) {
	f.write("check", must.Read("testdata/check.lua"))
	f.write(name, must.Read("testdata/"+name+".lua"))
	f.run(name)
}

var example = regexp.MustCompile("(?s)```(luau?)\n(local .*?)```")

// runExamples runs the blocks that are whole programs. Those in Luau are for that runtime alone.
func (f folder) runExamples(path string) {
	matches := example.FindAllStringSubmatch(must.Read(path), -1)
	if matches == nil {
		f.Fatalf("no example in %s", path)
	}
	for _, match := range matches {
		if match[1] == "lua" || f.runtime == "luau" {
			f.runCode(match[2])
		}
	}
}

func TestAHostRuns(t *testing.T) {
	onEachRuntime(t, func(f folder) {
		for _, name := range []string{"shop", "stage", "tank"} {
			f.addShared(name)
			f.runHost(name + "_host")
		}
	})
}

func TestScriptsRunInASandboxAndCannotWriteTheState(t *testing.T) {
	onEachRuntime(t, func(f folder) {
		f.addShared("scripted")
		f.write("scripts_source", "return [==["+f.Read("scripted/scripts"+f.extension())+"]==]")
		f.runHost("sandbox_host")
	})
}

func TestTheExamplesRun(t *testing.T) {
	onEachRuntime(t, func(f folder) {
		for _, path := range []string{"../testdata/hostile.form", "../testdata/hostile_view.form", "../testdata/nested.form", "../../examples/asteroids.form"} {
			f.add(formtest.File(t, path), emit.Options{})
			f.runExamples(f.Path("README.md"))
		}
		if output := f.run("host"); !regexp.MustCompile(`Asteroids at tick 600 has \d+ nodes, and the hash [0-9a-f]{64}\n$`).MatchString(output) {
			f.Errorf("the host printed %s", output)
		}
		f.runExamples("../../docs/targets/lua.md")
	})
}

func TestTheManualShowsTheScriptsAsTheyAreEmitted(t *testing.T) {
	f := newFolder(t, "lua")
	page := must.Read("../../docs/targets/lua.md")
	block := func(pattern string) string {
		return regexp.MustCompile("(?s)```" + pattern + "```").FindStringSubmatch(page)[1]
	}
	f.add(formtest.Source(t, block("form\n(.*?)")), emit.Options{})
	if module := f.Read("bonuses/scripts.lua"); !strings.Contains(module, block("lua\n(-- script.*?)")) {
		t.Errorf("the module is:\n%s", module)
	}
}

func TestLOVEPlaysAGame(t *testing.T) {
	f := newFolder(t, "luajit")
	f.add(formtest.File(t, "../../examples/breakout.form"), emit.Options{})
	f.write("main", f.Read("main.lua")+must.Read("testdata/love_probe.lua"))
	if output, err := f.Try("love", "."); err != nil || !strings.Contains(output, "played") {
		t.Errorf("%v\n%s", err, output)
	}
}

// largeForm goes past each of Lua's limits on one function: locals, parameters, nesting, functions, and the length of a jump.
func largeForm() string {
	var source strings.Builder
	repeat := func(count int, pattern string) {
		for i := range count {
			source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(pattern))
		}
	}
	source.WriteString("form Large\nvar n: int\nvar wide: [400]int\nfn f0() { n += 1 }\n")
	repeat(8100, "fn f@() { f#() }\n")
	source.WriteString("action many(")
	repeat(250, "p#: int, ")
	source.WriteString("last: int) { wide[1] = p249 + last }\nscript Wide { do many(")
	repeat(250, "n + #, ")
	source.WriteString("5) }\nenter { f8100() }\nsystem count {\n")
	repeat(400, "let v# = wide[#] + #\n")
	repeat(60, "for i# in 0..<2 { if i# == 1 { continue }; if n < 0 { break }; if n > 0 {\n")
	source.WriteString("n = n" + strings.Repeat(" % 7 / 1 ^ 0 | n", 200) + "\nif n == 0 { n = 0 }")
	repeat(3000, " else if n == 3000 - # { n += 1 }")
	source.WriteString(strings.Repeat("\n} }", 60) + "\n")
	repeat(400, "wide[0] += v#\n")
	return source.String() + "}\n"
}

func TestLargeFormsStayWithinTheLimits(t *testing.T) {
	tooltest.Use(t)
	large := formtest.Source(t, largeForm())
	onEachRuntime(t, func(f folder) {
		f.add(large, emit.Options{})
		f.addShared("vast")
		f.runCode(`local large, vast = require("large").new(), require("vast").new()
			assert(not large:step() and large.vars.n == 2 and large.vars.wide[1] == 79800 + 255 and large.vars.wide[2] == 255)
			assert(not vast:step() and vast:tick() == 1)`)
	})
}
