package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/formc/formc/internal/must"
)

// Compiling for one more system takes minutes. Checking our own packages' types against that system's declarations takes seconds.
func TestTheProgramsTypesHoldOnOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the source of every dependency")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	ours := must.Get(filepath.Abs(root)) + string(filepath.Separator)
	parse := func(files *token.FileSet, path string, source []byte) (*ast.File, error) {
		file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && !strings.HasPrefix(path, ours) {
				function.Body = nil
			}
		}
		return file, err
	}
	for _, platform := range []string{"darwin/arm64", "windows/amd64"} {
		config := &packages.Config{
			Context: t.Context(), Dir: root, Env: environment(platform), ParseFile: parse,
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes,
		}
		for pkg := range packages.Postorder(must.Get(packages.Load(config, commands))) {
			for _, err := range pkg.Errors {
				if err.Kind != packages.TypeError || strings.HasPrefix(pkg.PkgPath, module) { // the others miss their bodies
					t.Errorf("%s: %v", platform, err)
				}
			}
		}
	}
}
