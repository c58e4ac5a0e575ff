// Package shader reads what a WGSL or Slang file binds, without either language's compiler.
//
// [Read] parses the whole file, function bodies included, but works out only the types and
// constants that resources depend on. It errs in one direction: what it cannot tell for sure about
// a resource is an [Error], and what is merely wrong with types or names in a function is left to
// the compilers. The languages share the lexer, the expression parser and the constants; wgsl.go
// and slang.go turn each one's declarations into a [Module].
package shader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// Language is a shading language, as its files' names end.
type Language string

// The languages.
const (
	WGSL  Language = ".wgsl"
	Slang Language = ".slang"
)

// LanguageOf tells a file's language by its name.
func LanguageOf(path string) (language Language, known bool) {
	language = Language(strings.ToLower(filepath.Ext(path)))
	return language, language == WGSL || language == Slang
}

// Module is what a shader shows to a renderer, in the order of its source.
type Module struct {
	Resources []*Resource
	Entries   []Entry
}

// Move shifts the spans, for a source with the same text and another base.
func (m *Module) Move(by int) {
	for _, r := range m.Resources {
		r.Shift(by)
		r.Members = slices.Clone(r.Members) // which resources of one type share
		for i := range r.Members {
			r.Members[i].Shift(by)
		}
	}
	for i := range m.Entries {
		m.Entries[i].Shift(by)
	}
}

// Kind is what a resource holds, as a Form says it.
type Kind string

// The kinds. A Texture has two dimensions and floating-point channels, and a Sampler does not compare.
const (
	Uniform Kind = "uniform"
	Texture Kind = "texture"
	Sampler Kind = "sampler"
)

// Resource is a binding. Its span is its name's.
type Resource struct {
	syntax.Span
	Name           string
	Kind           Kind
	Group, Binding int
	Members        []Member // of a Uniform
	Size           int      // of a Uniform whose members all have a known Type: its bytes, a multiple of 16
	Foreign        bool     // it is of its Kind, but of a type that a Form could not bind: only in the RendererGroup
}

// Member is a part of a uniform. Its span is its name's.
type Member struct {
	syntax.Span
	Name    string
	Type    Type   // zero if a Form has no such type
	Written string // the type as the shader spells it
	Offset  int    // in bytes, if this Type and those before it are known
}

// Stage is a step of a pipeline.
type Stage string

// The stages that WebGPU has.
const (
	Vertex   Stage = "vertex"
	Fragment Stage = "fragment"
	Compute  Stage = "compute"
)

// Entry is an entry point. Its span is its name's.
type Entry struct {
	syntax.Span
	Name  string
	Stage Stage
}

// Cause is why a shader is refused.
type Cause uint8

// The causes.
const (
	Malformed Cause = iota // its language does not allow it
	Unclear                // it may be valid, but what it binds is unknown, or nothing that a Form can give
	TooLarge
)

// Error is a reason to refuse a shader.
type Error struct {
	syntax.Span
	Cause   Cause
	Message string
	Hint    string // may be empty
}

func refuse(cause Cause, at syntax.Node, format string, args ...any) *Error {
	return &Error{Span: at.Extent(), Cause: cause, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) hint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

const maxSource = 1 << 20 // bytes

// Read gives a shader's module, or else its first syntax error, or else an error for each
// declaration that it does not understand.
func Read(language Language, source *syntax.Source) (*Module, []*Error) {
	if len(source.Text) > maxSource {
		return nil, []*Error{refuse(TooLarge, syntax.Span{Start: source.Base, End: source.Base}, "a shader may hold at most 1 MiB")}
	}
	r := newReader(language, source)
	read := r.readWGSL
	if language == Slang {
		read = r.readSlang
	}
	if err := attempt(read); err != nil {
		return nil, []*Error{err}
	} else if r.errors != nil {
		return nil, r.errors
	}
	return &r.module, nil
}

// attempt runs work that gives up by panicking with an *Error.
func attempt(work func()) (err *Error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case *Error:
			err = reason
		default:
			panic(reason)
		}
	}()
	work()
	return nil
}
