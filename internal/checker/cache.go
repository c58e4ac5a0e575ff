package checker

import (
	"maps"
	"slices"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
)

// Cache keeps what one [Analyze] of a Form has parsed for the next. It changes no result. The zero
// value is ready for use, and nil keeps nothing.
type Cache struct {
	forms    map[string]*syntax.Memory // by path, as are the shaders
	shaders  map[string]*cachedShader
	mentions []mention // only for their room
}

type cachedShader struct {
	source *syntax.Source
	module *shader.Module
}

func (k *Cache) parse(source *syntax.Source) (*syntax.File, []*syntax.Error) {
	if k == nil {
		return syntax.Parse(source)
	} else if k.forms == nil {
		k.forms = map[string]*syntax.Memory{}
	}
	if k.forms[source.Path] == nil {
		k.forms[source.Path] = &syntax.Memory{}
	}
	return k.forms[source.Path].Parse(source)
}

func (k *Cache) readShader(language shader.Language, source *syntax.Source) (*shader.Module, []*shader.Error) {
	if k == nil {
		return shader.Read(language, source)
	} else if k.shaders == nil {
		k.shaders = map[string]*cachedShader{}
	}
	if old := k.shaders[source.Path]; old != nil && old.source.Text == source.Text {
		old.module.Move(source.Base - old.source.Base)
		old.source = source
		return old.module, nil
	}
	module, errs := shader.Read(language, source)
	if errs == nil {
		k.shaders[source.Path] = &cachedShader{source, module}
	}
	return module, errs
}

// keep forgets all files but these.
func (k *Cache) keep(paths []string) {
	if k != nil {
		paths = slices.Sorted(slices.Values(paths))
		isGone := func(path string) bool { _, found := slices.BinarySearch(paths, path); return !found }
		maps.DeleteFunc(k.forms, func(path string, _ *syntax.Memory) bool { return isGone(path) })
		maps.DeleteFunc(k.shaders, func(path string, _ *cachedShader) bool { return isGone(path) })
	}
}
