package c

import (
	"debug/elf"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

var (
	randomForms = flag.Int("forms", 1, "how many random programs of each sort must compile without a warning; from 2 on, so must the whole corpus")
	warnFlags   = flag.String("warn", "-fsyntax-only", "more flags for that test, such as -O2 -c")
)

var (
	strict    = []string{"-pedantic", "-Wall", "-Wextra", "-Werror", "-I."}
	sanitized = []string{"-fsanitize=address,undefined", "-fno-sanitize-recover=all"}
)

// folder holds the files of several packages.
type folder struct{ formtest.Folder }

func newFolder(t *testing.T) folder {
	return folder{formtest.NewFolder(t, "a C compiler", "ASAN_OPTIONS=detect_leaks=0")} // that needs ptrace, and nothing here allocates
}

// add gives the package's prefix.
func (f folder) add(form *ir.Form) string {
	f.Add("", must.Get(Emit(form, emit.Options{}))...)
	return prefixOf(form)
}

func (f folder) cc(args ...string) {
	f.Helper()
	f.Use(toolchain.CC, slices.Concat([]string{"-std=c99", "-Wconversion", "-Wshadow"}, strict, args)...)
}

func (f folder) cxx(args ...string) {
	f.Helper()
	f.Use(toolchain.CXX, slices.Concat([]string{"-std=c++11"}, strict, args)...)
}

func testdata(name string) string { return must.Get(filepath.Abs("testdata/" + name)) }

func TestNothingIsWarnedOf(t *testing.T) {
	f := newFolder(t)
	forms := append(formtest.Samples(t, "hostile", "hostile_view", "nested", "swarm"),
		formtest.Source(t, "form string"), formtest.Source(t, "form "+strings.Repeat("Long", 99)),
		formtest.Source(t, `form Texts; effect Say(text: string); during { emit Say("??/ %s `+strings.Repeat("é", 3000)+`") }`))
	for i, path := range formtest.Corpus(t) {
		if i%3 == 0 || *randomForms > 1 {
			forms = append(forms, formtest.File(t, path))
			forms[len(forms)-1].Name += fmt.Sprint("_", i) // two may have one name
		}
	}
	forms = append(forms, formtest.Random(t, *randomForms, generate.Form, generate.Chart, generate.Layered, generate.Strict)...)
	headers := ""
	for _, form := range forms {
		name := f.add(form)
		f.cc(append(strings.Fields(*warnFlags), name+".c", "example.c")...)
		headers += "#include \"" + name + ".h\"\n"
	}
	f.Write("all.cpp", headers+headers)
	f.cxx("-fsyntax-only", "-Wshadow", "all.cpp")
}

// Unreal's unity builds, and others, compile many sources as one, and as C++.
func TestSourcesCanShareAFileOfCPlusPlus(t *testing.T) {
	f := newFolder(t)
	whole := fmt.Sprintf("#include \"%s.c\"\n#include \"%s.c\"\n", f.add(formtest.Sample(t, "hostile")), f.add(formtest.Sample(t, "stage")))
	f.Write("whole.cpp", whole)
	f.cxx("-fsyntax-only", "whole.cpp")
}

// Some of windows.h and Qt stand beside all that the C library defines here.
const macros = `#define _GNU_SOURCE
#include <assert.h>
#include <complex.h>
#include <dirent.h>
#include <errno.h>
#include <iso646.h>
#include <netdb.h>
#include <signal.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdnoreturn.h>
#include <sys/stat.h>
#include <tgmath.h>
#define near
#define far
#define small char
#define interface struct
#define rad1 0x0420
#define slots
#define min(a, b) ((a) < (b) ? (a) : (b))
#define DrawText DrawTextW
#define DRAW_TEXT_LEFT 0
`

func TestNoNameIsAMacro(t *testing.T) {
	f := newFolder(t)
	f.Write("macros.h", macros)
	compiler := must.Get(toolchain.CC.Find())
	var fields, vars, uses string
	defined := regexp.MustCompile(`(?m)^#define ([a-z]\w*)\s`).FindAllStringSubmatch(f.Exec(compiler.Path, "-E", "-dM", "macros.h"), -1)
	for _, match := range append(defined, []string{"", "min"}, []string{"", "class"}, []string{"", "int32_t"}) {
		if name := match[1]; name != "true" && name != "false" && name != "int" && name != "bool" {
			fields += name + ": int(0..=1)\n"
			vars += "var " + name + ": int\n"
			uses += name + " += input." + name + "\n"
		}
	}
	name := f.add(formtest.Source(t, "form Draw\nenum Text { left }\nvar text: Text\ninput {\n"+fields+"}\n"+vars+"during {\n"+uses+"}"))
	f.cc("-std=gnu11", "-include", "macros.h", "-fsyntax-only", name+".c")
}

func TestAHostInCPlusPlusUsesSeveralForms(t *testing.T) {
	f := newFolder(t)
	var objects []string
	portable := formtest.Sample(t, "sums")
	portable.Name = "Portable"
	for _, form := range append(formtest.Samples(t, "shop", "stage", "sums", "tank", "vast"), portable) {
		name := f.add(form)
		args := append([]string{"-c", name + ".c", "-DFORMC_NO_RECORDER", "-DFORMC_NO_SESSION"}, sanitized...)
		if form == portable {
			args = append(args, "-DFORMC_PORTABLE")
		}
		f.cc(args...)
		objects = append(objects, name+".o")
	}
	f.cxx("-c", testdata("host.cpp"))
	f.cxx(slices.Concat(sanitized, objects, []string{"host.o", "-o", "host"})...)
	f.Exec("./host")
}

func TestTheExamplesRun(t *testing.T) {
	f := newFolder(t)
	form := formtest.File(t, "../../examples/asteroids.form")
	f.add(form)
	f.cc("-O2", "-c", "asteroids.c") // some warnings need the optimizer
	checkSymbols(t, f.Path("asteroids.o"), "asteroids_")
	for _, block := range formtest.Blocks(must.Read("../../docs/targets/c.md"), "c") {
		f.Write("manual.c", block)
		f.cc("manual.c", "asteroids.o", "-lm", "-o", "manual")
		f.Exec("./manual")
	}

	command := regexp.MustCompile("```sh\n(.*)").FindStringSubmatch(f.Read("README.md"))[1]
	got := f.Exec("sh", "-c", strings.Replace(command, "asteroids.c", "asteroids.o", 1))
	if want := fmt.Sprintf("\n%d %s\n", form.Rate, formtest.IdleHash(t, form, 7, form.Rate)); !strings.HasSuffix(got, want) {
		t.Errorf("the example printed\n%s\nand should end with %s", got, want)
	}
}

// checkSymbols shows that an object has no variable, calls no allocator, and exports only names with its prefix.
func checkSymbols(t *testing.T, path, prefix string) {
	object, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = object.Close() }() // it was only read
	symbols, err := object.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	allowed := regexp.MustCompile(`^(__)?(mem(cpy|move|set|cmp)|strcmp|sqrt|stack_chk_(fail|guard))(_chk)?$|^_GLOBAL_OFFSET_TABLE_$`)
	for _, s := range symbols {
		if imported := s.Section == elf.SHN_UNDEF; imported && !allowed.MatchString(s.Name) {
			t.Errorf("it calls %s", s.Name)
		} else if !imported && elf.ST_BIND(s.Info) != elf.STB_LOCAL && !strings.HasPrefix(s.Name, prefix) {
			t.Errorf("it exports %s", s.Name)
		}
	}
	for _, s := range object.Sections {
		if s.Flags&elf.SHF_WRITE != 0 && s.Size > 0 && !strings.HasPrefix(s.Name, ".data.rel.ro") {
			t.Errorf("it has %d bytes of variables in %s", s.Size, s.Name)
		}
	}
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(must.Read("src/common.h"), `"`+message+`"`) {
			t.Errorf("src/common.h lacks %q", message)
		}
	}
}
