package mutate

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

const materialBinding = "material-binding"

var (
	renamedUniform       = Operator{"rename a uniform or resource in the Form", materialBinding}
	retypedUniform       = Operator{"retype a uniform in the Form", materialBinding}
	swappedUniforms      = Operator{"swap two uniforms in the Form", materialBinding}
	movedBinding         = Operator{"move a binding in the Form", materialBinding}
	renamedShaderUniform = Operator{"rename a uniform or resource in the shader", materialBinding}
	retypedShaderUniform = Operator{"retype a uniform in the shader", materialBinding}
	movedShaderBinding   = Operator{"move a binding in the shader", materialBinding}
	movedRendererBinding = Operator{"move a binding within the renderer's group", "renderer-binding"}
)

func (s *subject) readShaders() (err error) {
	s.shaders = map[*syntax.Material]*syntax.Source{}
	for _, material := range find[syntax.Material](s.tree) {
		if s.shaders[material], err = read(filepath.Join(filepath.Dir(s.source.Path), material.Shader.Value)); err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) breakMaterials() {
	for _, material := range find[syntax.Material](g.tree) {
		shader := g.shaders[material]
		for _, resource := range material.Resources {
			g.renameOnEachSide(resource.Name, shader)
			g.add(movedBinding, after(resource.Group, " + 1"))
			g.add(movedBinding, after(resource.Binding, " + 8"))
			for i, member := range resource.Members {
				g.renameOnEachSide(member.Name, shader)
				g.retypeOnEachSide(member, shader)
				if i > 0 {
					previous := resource.Members[i-1]
					g.add(swappedUniforms, replace(previous, g.text(member)), replace(member, g.text(previous)))
				}
			}
		}
		g.moveInShader(shader)
	}
}

// Shaders are edited as text, so that the campaign shares no code with the reader that it tries.
var (
	wgslPlace  = regexp.MustCompile(`@group\((\d+)\)\s*@binding\((\d+)\)`)
	slangPlace = regexp.MustCompile(`vk::binding\((\d+),\s*(\d+)\)`)
)

// moveInShader moves each resource to a far group, and to a far binding.
func (g *generator) moveInShader(shader *syntax.Source) {
	move := func(group, binding syntax.Span) {
		g.addIn(shader, movedShaderBinding, before(group, "1"))
		if shader.Slice(group) == "0" {
			g.addIn(shader, movedRendererBinding, before(binding, "1"))
		} else {
			g.addIn(shader, movedShaderBinding, before(binding, "1"))
		}
	}
	for numbers := range slices.Chunk(captures(wgslPlace, shader), 2) {
		move(numbers[0], numbers[1])
	}
	for numbers := range slices.Chunk(captures(slangPlace, shader), 2) {
		move(numbers[1], numbers[0])
	}
}

func (g *generator) renameOnEachSide(name syntax.Name, shader *syntax.Source) {
	g.add(renamedUniform, renamed(name))
	var edits []edit
	for _, use := range captures(regexp.MustCompile(`\b(`+regexp.QuoteMeta(name.Text)+`)\b`), shader) {
		edits = append(edits, after(use, "_x"))
	}
	g.addIn(shader, renamedShaderUniform, edits...)
}

// retypeOnEachSide gives a member every other type that a uniform can have.
func (g *generator) retypeOnEachSide(member *syntax.Field, shader *syntax.Source) {
	name := regexp.QuoteMeta(member.Name.Text)
	declaration := regexp.MustCompile(`\b` + name + ` *: *([\w<>]+)|\b(\w+) +` + name + ` *;`)
	declared := captures(declaration, shader)
	for _, other := range uniformTypes {
		if other.form == g.text(member.Type) {
			continue
		}
		g.add(retypedUniform, redeclared(member, other.form))
		spelling := other.wgsl
		if strings.HasSuffix(shader.Path, ".slang") {
			spelling = other.slang
		}
		if declared != nil {
			g.addIn(shader, retypedShaderUniform, replace(declared[0], spelling))
		}
	}
}

var uniformTypes = []struct{ form, wgsl, slang string }{
	{"int", "i32", "int"},
	{"fixed", "f32", "float"},
	{"vec2", "vec2f", "float2"},
	{"vec3", "vec3f", "float3"},
	{"color", "vec4f", "float4"},
}

// captures lists the spans of all the groups of all the matches.
func captures(pattern *regexp.Regexp, file *syntax.Source) (spans []syntax.Span) {
	for _, match := range pattern.FindAllStringSubmatchIndex(file.Text, -1) {
		for i := 2; i < len(match); i += 2 {
			if match[i] >= 0 {
				spans = append(spans, syntax.Span{Start: match[i], End: match[i+1]})
			}
		}
	}
	return spans
}
