package formtest

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
)

// Folder is a temporary folder in which outside tools work on emitted packages.
type Folder struct {
	*testing.T
	Dir string
	Env []string // added to the environment of all that runs there
}

// NewFolder skips the test under -short, and then says which tools it needs.
func NewFolder(t *testing.T, needs string, env ...string) Folder {
	t.Helper()
	if testing.Short() {
		t.Skip("needs " + needs)
	}
	return Folder{t, t.TempDir(), env}
}

// Path gives the whole path of a file in the folder.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Add writes files into a folder within, or with "" into the folder itself.
func (f Folder) Add(folder string, files ...emit.File) {
	must.Do(toolchain.WriteFiles(f.Path(folder), files))
}

// Write writes one file.
func (f Folder) Write(name, text string) { f.Add("", emit.File{Path: name, Content: []byte(text)}) }

// Read gives the text of one file.
func (f Folder) Read(name string) string { return must.Read(f.Path(name)) }

// Use runs a tool in the folder, and ends the test if it fails.
func (f Folder) Use(tool *toolchain.Tool, args ...string) {
	f.Helper()
	if err := tool.Run(f.Context(), f.Dir, f.Env, args...); err != nil {
		f.Fatal(err)
	}
}

// Try runs a program in the folder, and gives all that it prints.
func (f Folder) Try(program string, args ...string) (string, error) {
	cmd := exec.CommandContext(f.Context(), program, args...)
	cmd.Dir = f.Dir
	cmd.Env = append(cmd.Environ(), f.Env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// Exec is like Try, but ends the test if the program fails.
func (f Folder) Exec(program string, args ...string) string {
	f.Helper()
	output, err := f.Try(program, args...)
	if err != nil {
		f.Fatalf("%s: %v\n%s", program, err, output)
	}
	return output
}

// Content gives the text of one of a package's files. It panics if there is no such file.
func Content(files []emit.File, path string) string {
	i := slices.IndexFunc(files, func(file emit.File) bool { return file.Path == path })
	if i < 0 {
		panic("the package has no " + path)
	}
	return string(files[i].Content)
}

// Blocks gives a page's blocks of code in a language. It panics if there are none.
func Blocks(markdown, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(markdown, -1) {
		blocks = append(blocks, match[1])
	}
	if blocks == nil {
		panic("there is no block of " + language + " in:\n" + markdown)
	}
	return blocks
}
