// Package library supplies the flat program's maths functions and hashes, by
// translating the Go source of package routines on demand. [NewObject] does the
// same for a struct and its methods.
package library

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/must"
)

//go:embed routines/wide.go routines/root.go routines/trig.go routines/power.go
//go:embed routines/sha256.go routines/xxh32.go routines/text.go routines/float.go
var sources embed.FS

var embedded = sync.OnceValue(func() declarations { return declarations{}.parse(sources, "routines/*.go") })

const inRoutines = "routines."

// declarations holds an *ast.FuncDecl or an *ast.ValueSpec for each package.name,
// and for each method as package.Type.name.
type declarations map[string]ast.Node

// qualifier gives the start of a key of [declarations], up to its first dot.
func qualifier(key string) string { return key[:strings.Index(key, ".")+1] }

func (found declarations) parse(files fs.FS, pattern string) declarations {
	for _, path := range must.Get(fs.Glob(files, pattern)) {
		file := must.Get(parser.ParseFile(token.NewFileSet(), path, must.Get(fs.ReadFile(files, path)), parser.SkipObjectResolution))
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				name := node.Name.Name
				if node.Recv != nil {
					name = node.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name + "." + name
				}
				found[file.Name.Name+"."+name] = node
				return false
			case *ast.ValueSpec:
				found[file.Name.Name+"."+node.Names[0].Name] = node
			}
			return true
		})
	}
	return found
}

// Library makes the functions of one program. Two share no nodes.
type Library struct {
	source func() declarations
	bytes  *flat.Var
	funcs  map[string]*flat.Func
	arrays map[string]*flat.Var // and the fields of objects
}

// New gives a library whose hashes work on the program's column of bytes.
func New(bytes *flat.Var) *Library {
	return &Library{source: embedded, bytes: bytes, funcs: map[string]*flat.Func{}, arrays: map[string]*flat.Var{}}
}

// Func gives the function of package routines with this name, in any case, and
// the same one each time. It panics if there is none.
func (l *Library) Func(name string) *flat.Func {
	key := inRoutines + name
	if l.source()[key] == nil {
		for declared, node := range l.source() {
			if _, isFunc := node.(*ast.FuncDecl); isFunc && strings.EqualFold(declared, key) {
				key = declared
			}
		}
	}
	return l.function(key, nil)
}

// function translates a function once for each list of objects that its
// receiver, pointers and slices stand for.
func (l *Library) function(name string, objects []object) *flat.Func {
	key := name
	for _, o := range objects {
		key += " " + o.path
	}
	if l.funcs[key] == nil {
		l.funcs[key] = l.translate(name, objects)
	}
	return l.funcs[key]
}

func (l *Library) translate(key string, objects []object) *flat.Func {
	decl := l.source()[key].(*ast.FuncDecl)
	f := &flat.Func{Name: decl.Name.Name}
	if results := decl.Type.Results; results != nil {
		f.Result = storageOf(results.List[0].Type).Type()
	}
	params := decl.Type.Params.List
	if decl.Recv != nil {
		f.Name = objects[0].member(f.Name)
		params = slices.Concat(decl.Recv.List, params)
	} else if decl.Name.IsExported() {
		f.Name = strings.ToLower(f.Name)
	}
	t := translator{Library: l, within: qualifier(key), result: f.Result, locals: map[string]flat.Expr{}, objects: map[string]object{}}
	for _, field := range params {
		for _, name := range field.Names {
			if _, scalar := field.Type.(*ast.Ident); scalar {
				f.Params = append(f.Params, t.declare(name, storageOf(field.Type).Type()))
			} else {
				t.objects[name.Name], objects = objects[0], objects[1:]
			}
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
	spec := l.source()[inRoutines+key].(*ast.ValueSpec)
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
	return (&translator{Library: l, within: inRoutines}).expr(e).(*flat.Const).N
}

var storages = map[string]flat.Storage{
	"bool": flat.Flag, "uint8": flat.U8, "int": flat.I64, "int64": flat.I64, "uint32": flat.U32, "float64": flat.F64,
}

func storageOf(t ast.Expr) flat.Storage { return storages[t.(*ast.Ident).Name] }

func outsideSubset(node ast.Node) error {
	return fmt.Errorf("library: a %T is outside the subset of Go that is translated", node)
}
