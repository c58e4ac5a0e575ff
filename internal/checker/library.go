package checker

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// The game maths is written in Form, so every target has it as it has a Form's own functions. A
// file of the library is checked only when a Form calls into it, by a checker of its own that
// sees none of the Form's names, and once for each set of types that it is called with.

//go:embed library/*.form
var libraryFiles embed.FS

// libraryFunctions gives the file of each function that a Form can call.
var libraryFunctions = sync.OnceValue(func() map[string]*libraryFile {
	const shared = "library/common.form"
	functions, public := map[string]*libraryFile{}, regexp.MustCompile(`\nfn ([a-z]\w*)\(`)
	for _, path := range must.Get(fs.Glob(libraryFiles, "library/*.form")) {
		text := slices.Concat(must.Get(libraryFiles.ReadFile(path)), must.Get(libraryFiles.ReadFile(shared)))
		file := &libraryFile{sync.OnceValues(func() (*syntax.Source, []syntax.Decl) {
			source := syntax.NewSource(strings.TrimPrefix(path, "library/"), text, 0)
			tree, _ := syntax.Parse(source) // a test shows that there is no error
			return source, tree.Decls
		})}
		for _, match := range public.FindAllSubmatch(text, -1) {
			functions[string(match[1])] = file
		}
	}
	return functions
})

type libraryFile struct {
	parse func() (*syntax.Source, []syntax.Decl)
}

func (f *libraryFile) declaration(name string) *syntax.Function {
	_, decls := f.parse()
	return decls[slices.IndexFunc(decls, func(decl syntax.Decl) bool { return nameOf(decl).Text == name })].(*syntax.Function)
}

// libraryTypes are those that a Form shares with the library.
var libraryTypes = map[string]symbol{
	"Contact": alias(&ir.Type{Class: ir.Struct, Name: "Contact", Fields: []*ir.Field{
		{Name: "hit", Type: ir.BoolType},
		{Name: "pos", Type: ir.Vec2Type},
		{Name: "normal", Type: ir.Vec2Type},
		{Name: "time", Type: ir.FixedType},
		{Name: "cell", Type: ir.IVec2Type},
	}}),
	"Easing": &enum{declared{what: "an enum"}, &ir.Type{Class: ir.Enum, Name: "Easing", Members: []string{
		"linear", "quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce",
	}}},
}

// alias gives a symbol that stands for a type.
func alias(t *ir.Type) symbol {
	return &record{declared: declared{what: "a struct", progress: finished}, typ: t, valid: true}
}

// variant is what a call decides about a file of the library.
type variant struct {
	file  *libraryFile
	types map[string]*ir.Type // for the names Grid, Walls, Goals and Path
	walls *function           // that tells the walls, or nil if they are listed
}

func (v variant) equals(other variant) bool {
	for name, t := range v.types {
		if u := other.types[name]; u == nil || fitOf(t, u) != same || fitOf(u, t) != same {
			return false
		}
	}
	return v.file == other.file && v.walls == other.walls && len(v.types) == len(other.types)
}

// instance is a file of the library, checked as a variant as far as it has been called.
type instance struct {
	variant
	*checker
}

// instanceOf gives the checker of a variant. cost makes the function that stands in for `_cost`.
func (c *checker) instanceOf(v variant, cost func(*ir.Func) ir.Block) *checker {
	if i := slices.IndexFunc(c.instances, func(i instance) bool { return v.equals(i.variant) }); i >= 0 {
		return c.instances[i].checker
	}
	source, decls := v.file.parse()
	lib := newChecker(nil)
	lib.sources, lib.isLibrary = []*syntax.Source{source}, true
	for _, decl := range decls {
		lib.declareOne(decl)
	}
	define := func(name string, t *ir.Type, n int) {
		lib.values[name] = &constant{declared: declared{progress: finished}, value: lib.scalar(t, int64(n), syntax.Span{})}
	}
	for name, t := range v.types {
		lib.values[name] = alias(t)
	}
	if grid := v.types["Grid"]; grid != nil {
		lib.values["Cell"] = alias(grid.Elem)
		define("WIDTH", ir.IntType, grid.Width)
		define("HEIGHT", ir.IntType, grid.Height())
	}
	if path := v.types["Path"]; path != nil {
		define("ROOM", ir.IntType, path.Len)
	}
	if define("HAS_TOLLS", ir.BoolType, 0); v.walls != nil && v.walls.Result.Class == ir.Int {
		define("HAS_TOLLS", ir.BoolType, 1)
	}
	if f := lib.functions["_cost"]; v.walls != nil && lib.signature(f, f.name) {
		f.Body, f.body.progress = cost(f.Func), finished
	}
	c.instances = append(c.instances, instance{v, lib})
	return lib
}

// export checks a function of the library and all that it calls, for a call at a node. It gives
// nil if the Form's types put it past a limit.
func (c *checker) export(lib *checker, name string, at syntax.Node) *function {
	f, known := lib.functions[name], len(lib.locals)
	lib.signature(f, f.name)
	for pending := true; pending; {
		pending = false
		for _, fn := range lib.form.Funcs {
			if callee := lib.bodies[fn]; callee.progress == finished && callee.body.progress == waiting {
				pending = lib.functionBody(callee, callee.name)
			}
		}
	}
	for _, p := range lib.found {
		if p.severity == Error {
			c.errorAt(at, p.code, "`%s` cannot work on this: %s", name, p.message)
			return nil
		}
	}
	for _, local := range lib.locals[known:] { // they count toward the working memory
		c.locals = append(c.locals, &ir.Local{Pos: c.pos(at), Type: local.Type})
	}
	return f
}
