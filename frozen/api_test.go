// Package frozen holds formc to what it has released. README.md says what lies here.
package frozen

import (
	"bytes"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/ledger"
	"github.com/formc/formc/internal/must"
)

const module = "github.com/formc/formc"

func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	t.Parallel()
}

// goTool runs the go command, and gives its standard output.
func goTool(t *testing.T, dir string, env []string, args ...string) []byte {
	t.Helper()
	dependOnSource()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
	}
	return out
}

func TestFrozenGoAPI(t *testing.T) {
	slow(t)
	lines, leaks := describe(publicPackages(t))
	for _, leak := range leaks {
		t.Errorf("the API shows %s, which no importer can name", leak)
	}
	ledger.Hold(t, "go-api.txt", lines)
}

// publicPackages gives all that another module can import, as the compiler sees it.
func publicPackages(t *testing.T) (public []*types.Package) {
	const importable = `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`
	paths := slices.DeleteFunc(strings.Fields(string(goTool(t, "..", nil, "list", "-f", importable, "./..."))), isInternal)
	compiled := map[string]string{}
	for line := range strings.Lines(string(goTool(t, "..", nil, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range paths {
		public = append(public, must.Get(loader.Import(path)))
	}
	return public
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// dependOnSource lists every folder, since go test keeps its verdict until something that the test itself has opened changes.
func dependOnSource() {
	must.Do(filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".tools", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		return nil // what another test removes meanwhile is no source
	}))
}

func TestEachBreakOfAnAPILosesALine(t *testing.T) {
	const released = `package p
		const ( First Kind = iota; Second )
		type Kind int
		type Options struct { Size int }
		type Reader interface { Read() }
		func (Options) Check() bool { return true }
		func Open(size int) error { return nil }`
	linesOf := func(source string) []string {
		files := token.NewFileSet()
		file := must.Get(parser.ParseFile(files, "p.go", source, 0))
		lines, _ := describe([]*types.Package{must.Get(new(types.Config).Check("p", files, []*ast.File{file}, nil))})
		return lines
	}
	for change, breaks := range map[[2]string]bool{
		{"func Open", "func open"}:            true,
		{"size int", "size int64"}:            true,
		{"size int", "size int, more ...int"}: true,
		{"Second", "Between; Second"}:         true,
		{"Size int", "size int"}:              true,
		{"Size int", "Size int; Names []int"}: true, // it could be compared
		{"Read()", "Read(); Close()"}:         true,
		{"(Options)", "(*Options)"}:           true,
		{"Second", "Second; Third"}:           false,
		{"Size int", "Size, Depth int"}:       false,
		{"size int", "n int"}:                 false,
	} {
		now := linesOf(strings.Replace(released, change[0], change[1], 1))
		if lost := slices.ContainsFunc(linesOf(released), func(line string) bool { return !slices.Contains(now, line) }); lost != breaks {
			t.Errorf("%q in place of %q gives %q", change[1], change[0], now)
		}
	}
}
