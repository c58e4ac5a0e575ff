package checker

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
)

// rendererBinding is a warning, since a shader may be meant for a renderer of the user's own.
const rendererBinding code = "renderer-binding"

// shaderFile is a shader that has been read and understood.
type shaderFile struct {
	name      string // relative to the main file's folder
	index     int    // in the Form's files
	source    *syntax.Source
	language  shader.Language
	resources []*shader.Resource // those outside the renderer's group
	renderers []*shader.Resource // those in it
}

// line spells a place in the shader, for messages that must stand without their notes.
func (f *shaderFile) line(at syntax.Node) string {
	line, _ := f.source.Position(at.Extent().Start)
	return fmt.Sprintf("%s:%d", f.name, line)
}

// shaderOf gives a material's shader, or nil. What is wrong with a file is reported for its first material.
func (c *checker) shaderOf(decl *syntax.Material) *shaderFile {
	path := c.beside(decl, decl.Shader.Value)
	c.names.file(decl.Shader, path)
	language, known := shader.LanguageOf(path)
	if !known {
		c.errorAt(decl.Shader, materialBinding, "a shader's name ends in `.wgsl` or `.slang`")
		return nil
	} else if file, read := c.shaders[identity(path)]; read {
		return file
	}
	content, ok := c.fetch(path, decl.Shader)
	if !ok {
		return nil
	}
	file := &shaderFile{name: filepath.ToSlash(path), index: len(c.sources), source: c.addSource(path, content), language: language}
	if relative, err := filepath.Rel(filepath.Dir(identity(c.sources[0].Path)), identity(path)); err == nil {
		file.name = filepath.ToSlash(relative)
	}
	if !c.readShader(decl, file) {
		file = nil
	}
	c.shaders[identity(path)] = file
	return file
}

func (c *checker) readShader(decl *syntax.Material, file *shaderFile) (ok bool) {
	module, errs := c.cache.readShader(file.language, file.source)
	for _, err := range errs {
		var p *problem
		switch err.Cause {
		case shader.Unclear:
			p = c.errorAt(decl.Shader, materialBinding, "%s (%s)", err.Message, file.line(err)).note(err, "here")
		case shader.TooLarge:
			p = c.errorAt(err, overLimit, "%s", err.Message).note(decl.Shader, "the shader of `%s`", decl.Name.Text)
		case shader.Malformed:
			p = c.errorAt(err, badSyntax, "%s", err.Message).note(decl.Shader, "the shader of `%s`", decl.Name.Text)
		}
		p.hint("%s", err.Hint)
	}
	if errs != nil {
		return false
	}
	for _, r := range module.Resources {
		if r.Group != shader.RendererGroup {
			file.resources = append(file.resources, r)
			continue
		}
		file.renderers = append(file.renderers, r)
		if at, wanted := differenceFromRenderer(r, file.language); at != nil {
			c.warnAt(decl.Shader, rendererBinding, "the renderer does not give `%s` as the shader declares it (%s)", r.Name, file.line(at)).
				note(at, "here").hint("%s", wanted)
		}
	}
	return true
}

// differenceFromRenderer finds what is wrong with a resource of group 0, if anything, and says what is there.
func differenceFromRenderer(r *shader.Resource, language shader.Language) (at syntax.Node, wanted string) {
	if r.Binding >= len(shader.Renderer) {
		return r, fmt.Sprintf("group 0 is the renderer's, and ends at binding %d; a material's own resources start at group 1", len(shader.Renderer)-1)
	}
	given := shader.Renderer[r.Binding]
	switch {
	case r.Kind != given.Kind:
		return r, fmt.Sprintf("group 0 is the renderer's, and its binding %d is a %s", r.Binding, given.Kind)
	case r.Foreign && r.Kind == shader.Texture:
		return r, "the renderer's texture has two dimensions, and channels of floats"
	case r.Foreign:
		return r, describeFrame(given, language)
	}
	for i, member := range r.Members {
		if i >= len(given.Members) || member.Name != given.Members[i].Name || member.Type != given.Members[i].Type {
			return member, describeFrame(given, language)
		}
	}
	return nil, ""
}

func describeFrame(frame *shader.Resource, language shader.Language) string {
	var members []string
	for _, m := range frame.Members {
		members = append(members, m.Name+": "+m.Type.In(language))
	}
	return fmt.Sprintf("the frame's members are `%s`, of which the last may be left out", strings.Join(members, ", "))
}
