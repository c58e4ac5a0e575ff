package docs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/must"
)

// declaredIn gives the names that a Go file declares, and its methods as Type.method.
func declaredIn(file string) map[string]bool {
	names := map[string]bool{}
	ast.Inspect(must.Get(parser.ParseFile(token.NewFileSet(), file, nil, 0)), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := ""
			if node.Recv != nil {
				receiver = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "."
			}
			names[receiver+node.Name.Name] = true
			return false
		case *ast.TypeSpec:
			names[node.Name.Name] = true
		case *ast.ValueSpec:
			names[node.Names[0].Name] = true
		}
		return true
	})
	return names
}

func TestALinkToGoSourceNamesWhatThatDeclares(t *testing.T) {
	toSource, seen := regexp.MustCompile(`\[([^]]*)\]\(([^)]*\.go)\)`), 0
	for _, page := range pages {
		for _, match := range toSource.FindAllStringSubmatch(page.Prose, -1) {
			declared := declaredIn(path.Join("..", path.Dir(page.Path), match[2]))
			for _, name := range code.FindAllString(match[1], -1) {
				if seen++; !declared[strings.Trim(name, "`")] && !strings.HasSuffix(name, ".go`") {
					t.Errorf("%s: %s does not declare %s", page.Path, match[2], name)
				}
			}
		}
	}
	if seen == 0 {
		t.Error("no page names anything in the source")
	}
}

func TestTheDesignMapsEveryPackageAndNoOther(t *testing.T) {
	design, folder := must.Read("design.md"), regexp.MustCompile("`((?:internal|cmd|emit)/[a-z/-]+)`")
	for _, match := range folder.FindAllStringSubmatch(design+must.Read("../CONTRIBUTING.md"), -1) {
		if _, err := os.Stat("../" + match[1]); err != nil {
			t.Error(err)
		}
	}
	for _, entry := range must.Get(os.ReadDir("../internal")) {
		if !strings.Contains(design, "`internal/"+entry.Name()+"`") {
			t.Errorf("design.md does not say what internal/%s is for", entry.Name())
		}
	}
}
