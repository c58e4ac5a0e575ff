package checker

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// MaxSource bounds a Form's files together, level files included.
const MaxSource = 16 << 20

var (
	errTooLarge = errors.New("a Form's files may hold at most 16 MiB in all")
	errNotPlain = errors.New("it is not a plain file")
)

type files struct {
	open     func(path string) ([]byte, error)
	probe    func(path string) error // finds an asset without reading it; may be nil
	cache    *Cache                  // may be nil
	sources  []*syntax.Source        // in the order of their offsets, as in ir.Form.Files
	loaded   int                     // bytes
	imported map[string]progress     // by identity
	shaders  map[string]*shaderFile  // by identity; nil for one with an error
	chain    []string                // the files whose imports are being followed
	skipped  map[string]bool         // names that may be declared in what could not be parsed
	flawed   []syntax.Span           // the clauses that were parsed in part, in order
	garbled  bool                    // too much is missing for the other rules to make sense
}

func (f *files) fileOf(offset int) int {
	return sort.Search(len(f.sources), func(i int) bool { return f.sources[i].Base > offset }) - 1
}

// probeFile says why a file cannot be read, if it can tell without opening it.
func probeFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errNotPlain
	case info.Size() > MaxSource:
		return errTooLarge
	}
	return nil
}

func readFile(path string) ([]byte, error) {
	if err := probeFile(path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxSource+1))
	return content, errors.Join(err, file.Close())
}

// whyUnreadable words the failure to read a file.
func whyUnreadable(path string, err error) (code, string) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	switch {
	case errors.Is(err, errTooLarge):
		return overLimit, fmt.Sprintf("%q is too large: %v", path, err)
	case errors.Is(err, fs.ErrNotExist):
		return badImport, fmt.Sprintf("cannot read %q: there is no such file", path)
	}
	return badImport, fmt.Sprintf("cannot read %q: %v", path, err)
}

func unreadable(path string, err error) Diagnostic {
	code, message := whyUnreadable(path, err)
	d := Diagnostic{Location: Location{File: path, Line: 1, Column: 1}, Severity: Error, Code: string(code), Message: message}
	for _, meant := range []string{filepath.Join(path, filepath.Base(identity(path))+".form"), path + ".form"} {
		if probeFile(meant) == nil {
			d.Hint = fmt.Sprintf("did you mean %s?", meant)
		}
	}
	return d
}

// load parses the main file and its imports, and returns their declarations in document order.
func (c *checker) load(path string, content []byte) []syntax.Decl {
	if c.loaded = len(content); c.loaded > MaxSource {
		c.sources = append(c.sources, syntax.NewSource(path, nil, 0))
		code, message := whyUnreadable(path, errTooLarge)
		c.errorAt(syntax.Span{}, code, "%s", message)
		c.garbled = true
		return nil
	}
	return c.parse(path, content, nil)
}

// parse appends a file's declarations to decls, with those of each import in its place.
func (c *checker) parse(path string, content []byte, decls []syntax.Decl) []syntax.Decl {
	file, errs := c.cache.parse(c.addSource(path, content))
	for _, err := range errs {
		c.syntaxError(err)
	}
	maps.Copy(c.skipped, file.Skipped)
	c.flawed, c.garbled = append(c.flawed, file.Flawed...), c.garbled || file.Garbled

	c.imported[identity(path)], c.chain = started, append(c.chain, path)
	for _, decl := range file.Decls {
		if imp, ok := decl.(*syntax.Import); ok {
			decls = c.follow(imp, decls)
		} else {
			decls = append(decls, decl)
		}
	}
	c.imported[identity(path)], c.chain = finished, c.chain[:len(c.chain)-1]
	return decls
}

// addSource gives a file the offsets after those of the last, so that diagnostics can point into it.
func (c *checker) addSource(path string, content []byte) *syntax.Source {
	base := 0
	if n := len(c.sources); n > 0 {
		base = c.sources[n-1].Base + len(c.sources[n-1].Text) + 1
	}
	source := syntax.NewSource(path, content, base)
	c.sources, c.form.Files = append(c.sources, source), append(c.form.Files, path)
	return source
}

func (c *checker) syntaxError(err *syntax.Error) {
	p := c.errorAt(err.Span, code(err.Code), "%s", err.Message).hint("%s", err.Hint)
	p.parsers = true
	for _, text := range err.Instead {
		p.fix(err.Span, "%s", text)
	}
}

// echoesParser reports whether a problem is in a clause that has an error of syntax.
func (f *files) echoesParser(p *problem) bool {
	i := sort.Search(len(f.flawed), func(i int) bool { return f.flawed[i].End >= p.span.Start })
	return !p.parsers && i < len(f.flawed) && f.flawed[i].Start <= p.span.Start
}

// identity is the same for "a.form" and "../here/a.form".
func identity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return filepath.Clean(path)
}

func (c *checker) follow(imp *syntax.Import, decls []syntax.Decl) []syntax.Decl {
	path := c.beside(imp, imp.Path.Value)
	c.names.file(imp.Path, path)
	switch state := c.imported[identity(path)]; {
	case state == finished:
	case state == started:
		c.errorAt(imp.Path, badImport, "this import makes a cycle: %q is still being read", path).
			hint("remove it: every file of a Form sees the names of all the others")
	case len(c.chain) > syntax.MaxNesting:
		c.errorAt(imp.Path, overLimit, "imports are nested more than %d deep", syntax.MaxNesting)
		c.garbled = true
	default:
		if content, ok := c.fetch(path, imp.Path); ok {
			return c.parse(path, content, decls)
		}
		c.garbled = true
	}
	return decls
}

// beside resolves a path written at a node against the folder of the node's file.
// A backslash separates on every system, so that a Form that loads on Windows loads anywhere.
func (c *checker) beside(at syntax.Node, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(c.sources[c.fileOf(at.Extent().Start)].Path), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}

// fetch reads a file that the Form names at a node.
func (c *checker) fetch(path string, at syntax.Node) (content []byte, ok bool) {
	err := fs.ErrNotExist
	if c.loaded > MaxSource {
		return nil, false
	} else if c.open != nil {
		content, err = c.open(path)
	}
	if c.loaded += len(content); c.loaded > MaxSource {
		err = errTooLarge
	}
	if err != nil {
		code, message := whyUnreadable(path, err)
		if p := c.errorAt(at, code, "%s", message); errors.Is(err, fs.ErrNotExist) {
			if p.hint("a path is relative to the file that it stands in"); filepath.Ext(path) == "" {
				p.hint("a path has the file's extension, and is relative to the file that it stands in")
			}
		}
	}
	return content, err == nil
}
