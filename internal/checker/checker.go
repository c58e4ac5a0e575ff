// Package checker turns the source of a Form into an [ir.Form], or says all that is wrong with it.
//
// It first declares every name, then checks each declaration. A name may be used before it is
// declared, so the types and values of globals are worked out when they are first needed. Rules
// about the whole Form (purity, recursion, parallel schedules, charts that never settle, sizes)
// run last, on the typed tree. What has an error becomes invalid, and whatever uses something
// invalid is invalid in silence, so one mistake gives one diagnostic. Start reading at [Check].
package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Check checks source, the main file of a Form at path, and returns the Form and its warnings,
// or nil and its errors. They are in the order of the source. Imports, levels, shaders and assets
// are read through read, with paths joined to the folder of the file that names them; if read is
// nil there are no other files. The conditions become the Form's Watches.
func Check(path string, source []byte, read func(path string) ([]byte, error), conditions ...Condition) (*ir.Form, []Diagnostic) {
	return newChecker(read).check(path, source, conditions)
}

func (c *checker) check(path string, source []byte, conditions []Condition) (*ir.Form, []Diagnostic) {
	if decls := c.load(path, source); c.names != nil && (c.garbled || c.hasCursor()) {
		// An editor wants to know the names, though nothing that is found can be trusted.
		found := len(c.found)
		c.declare(decls)
		c.define(decls)
		c.found = c.found[:found]
	} else if !c.garbled {
		c.declare(decls)
		c.define(decls)
		for _, condition := range conditions {
			c.watch(condition)
		}
		c.checkCalls()
		c.checkSchedules()
		c.checkMemory()
		c.checkCharts()
		c.checkCoverage()
		c.checkUse()
	}
	if c.errors > 0 {
		return nil, c.diagnostics()
	}
	return c.form, c.diagnostics()
}

// CheckFile is [Check] on a file on disk. It opens only plain files within the size limit.
func CheckFile(path string, conditions ...Condition) (*ir.Form, []Diagnostic) {
	source, err := readFile(path)
	if err != nil {
		return nil, []Diagnostic{unreadable(path, err)}
	}
	c := newChecker(readFile)
	c.probe = probeFile
	return c.check(path, source, conditions)
}

// Diagnose gives the errors of a file's syntax as [Check] would.
func Diagnose(source *syntax.Source, errs []*syntax.Error) []Diagnostic {
	c := newChecker(nil)
	c.sources = []*syntax.Source{source}
	for _, err := range errs {
		c.syntaxError(err)
	}
	return c.diagnostics()
}

type checker struct {
	files
	globals
	problems
	scenes
	controls
	floats

	form    *ir.Form
	scope   *scope
	strings map[string]int64 // indexes into form.Strings
	shapes  map[*ir.Type]*shape
	indexes map[*ir.Type]map[string]int // of the fields or members of large types
	fuel    int64                       // what all constants together may still spend
	stack   int                         // how deep the checker has recursed

	bottomless bool   // a chain of structs was too long to follow
	names      *index // nil unless an editor asks

	instances []instance // of the library's files
	isLibrary bool       // this checks one of those, so nothing has a place

	// Work for the rules that run last.
	mustBePure    []obligation
	schedules     [][]*ir.System
	parallelLoops []*ir.For
	locals        []*ir.Local
	used          map[ir.Pos]bool // where the names that something reads are declared
	temporaries   []binding       // the lets and vars
	resources     map[resourceKey]*resource
}

func newChecker(read func(string) ([]byte, error)) *checker {
	return &checker{
		files:     files{open: read, imported: map[string]progress{}, skipped: map[string]bool{}, shaders: map[string]*shaderFile{}},
		globals:   newGlobals(),
		scenes:    newScenes(),
		form:      &ir.Form{Strings: []string{""}},
		scope:     &scope{},
		strings:   map[string]int64{"": 0},
		shapes:    map[*ir.Type]*shape{},
		indexes:   map[*ir.Type]map[string]int{},
		fuel:      constantFuel,
		used:      map[ir.Pos]bool{},
		resources: map[resourceKey]*resource{},
	}
}

// define checks each declaration of the top level, in document order.
func (c *checker) define(decls []syntax.Decl) {
	c.defineHeader()
	for _, decl := range decls {
		if define, ok := c.definitions[decl]; ok {
			define()
		}
	}
	c.defineChart(c.chart)
	c.form.Queue = c.queueSize()
	c.defineScenes()
	c.defineControls()
}
