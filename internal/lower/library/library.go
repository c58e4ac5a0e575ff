// Package library supplies the flat program's maths functions and hashes, by
// translating the Go source of package routines on demand.
package library

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"strings"
	"sync"

	"github.com/formc/formc/internal/flat"
)

//go:embed routines/wide.go routines/root.go routines/trig.go routines/power.go
//go:embed routines/sha256.go routines/xxh32.go routines/text.go routines/float.go
var sources embed.FS

// declarations holds an *ast.FuncDecl or an *ast.ValueSpec for each name of
// package routines, in lower case.
var declarations = sync.OnceValue(func() map[string]ast.Node {
	found := map[string]ast.Node{}
	for _, path := range must(fs.Glob(sources, "routines/*.go")) {
		file := must(parser.ParseFile(token.NewFileSet(), path, must(sources.ReadFile(path)), parser.SkipObjectResolution))
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				found[strings.ToLower(node.Name.Name)] = node
				return false
			case *ast.ValueSpec:
				found[strings.ToLower(node.Names[0].Name)] = node
			}
			return true
		})
	}
	return found
})

// Library makes the functions of one program. Two share no nodes.
type Library struct {
	bytes  *flat.Var
	funcs  map[string]*flat.Func
	arrays map[string]*flat.Var
}

// New gives a library whose hashes work on the program's column of bytes.
func New(bytes *flat.Var) *Library {
	return &Library{bytes: bytes, funcs: map[string]*flat.Func{}, arrays: map[string]*flat.Var{}}
}

// Func gives the function of package routines with this name, in any case, and
// the same one each time. It panics if there is none.
func (l *Library) Func(name string) *flat.Func {
	key := strings.ToLower(name)
	if l.funcs[key] == nil {
		l.funcs[key] = l.translate(declarations()[key].(*ast.FuncDecl))
	}
	return l.funcs[key]
}

func (l *Library) translate(decl *ast.FuncDecl) *flat.Func {
	f := &flat.Func{Name: decl.Name.Name}
	if decl.Name.IsExported() {
		f.Name = strings.ToLower(f.Name)
	}
	if results := decl.Type.Results; results != nil {
		f.Result = storageOf(results.List[0].Type).Type()
	}
	t := translator{Library: l, result: f.Result, locals: map[string]*flat.Local{}}
	for _, field := range decl.Type.Params.List {
		for _, name := range field.Names {
			f.Params = append(f.Params, t.declare(name, storageOf(field.Type).Type()))
		}
	}
	f.Body = t.block(decl.Body)
	return f
}

func (l *Library) array(name ast.Expr) *flat.Var {
	key := name.(*ast.Ident).Name
	if l.arrays[key] != nil {
		return l.arrays[key]
	}
	spec := declarations()[strings.ToLower(key)].(*ast.ValueSpec)
	v := &flat.Var{Name: key}
	arrayType := spec.Type
	if arrayType == nil {
		table := spec.Values[0].(*ast.CompositeLit)
		arrayType = table.Type
		for _, element := range table.Elts {
			v.Table = append(v.Table, l.constant(element))
		}
	}
	v.Storage = storageOf(arrayType.(*ast.ArrayType).Elt)
	v.Len = int(l.constant(arrayType.(*ast.ArrayType).Len))
	l.arrays[key] = v
	return v
}

func (l *Library) constant(e ast.Expr) int64 {
	return (&translator{Library: l}).expr(e).(*flat.Const).N
}

var storages = map[string]flat.Storage{"bool": flat.Flag, "int64": flat.I64, "uint32": flat.U32, "float64": flat.F64}

func storageOf(t ast.Expr) flat.Storage { return storages[t.(*ast.Ident).Name] }

// must is for errors that only a mistake in the embedded source could cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func outsideSubset(node ast.Node) error {
	return fmt.Errorf("library: a %T is outside the subset of Go that is translated", node)
}
