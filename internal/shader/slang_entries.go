package shader

import (
	"regexp"
	"slices"
	"strings"
)

// slangStage reads `[shader("fragment")]`, and takes `[numthreads(…)]` for a compute shader, as Slang does.
func slangStage(d *declaration) (stage Stage, marked bool) {
	for _, a := range d.attributes {
		if strings.EqualFold(a.name, "shader") && len(a.args) == 1 {
			return Stage(strings.Replace(strings.Trim(a.args[0].text, `"`), "pixel", string(Fragment), 1)), true
		}
		marked = marked || strings.EqualFold(a.name, "numthreads")
	}
	return Compute, marked
}

// findUnmarkedFragment takes the function that gives an SV_Target for the fragment shader, if none is marked as one.
func (r *reader) findUnmarkedFragment(declarations []*declaration) {
	if slices.ContainsFunc(r.module.Entries, func(e Entry) bool { return e.Stage == Fragment }) {
		return
	}
	targets := func(d *declaration) bool {
		return slices.ContainsFunc(d.semantics, func(a attribute) bool { return strings.HasPrefix(strings.ToLower(a.name), "sv_target") })
	}
	outputs := map[string]bool{}
	for _, d := range declarations {
		if d.role == structure && slices.ContainsFunc(d.members, targets) {
			outputs[d.name.text] = true
		}
	}
	for _, d := range slices.Backward(declarations) { // helpers come before what calls them
		if _, marked := slangStage(d); d.role == function && !marked && (targets(d) || d.typ != nil && outputs[d.typ.text]) {
			r.interpret([]*declaration{d}, func(d *declaration) { r.slangEntry(d, Fragment) })
			return
		}
	}
}

// slangEntry notes an entry point, whose parameters Slang would bind too.
func (r *reader) slangEntry(d *declaration, stage Stage) {
	for _, param := range d.members {
		if param.has("uniform") || r.holdsResource(param.typ) {
			panic(refuse(Unclear, param.name, "%s is bound as a parameter of an entry point, which a Form cannot do", param.name).
				hint("declare it at the top level, with its place"))
		}
	}
	r.module.Entries = append(r.module.Entries, Entry{d.name.Span, d.name.text, stage})
}

var slangResourceType = regexp.MustCompile(`Texture|Sampler|Buffer|ParameterBlock|AccelerationStructure|SubpassInput`)

// holdsResource reports whether any part of a type is a resource.
func (r *reader) holdsResource(t *expr) bool {
	if t == nil {
		return false
	}
	defer r.descend(t)()
	d := r.globals[t.text]
	if slices.ContainsFunc(t.args, r.holdsResource) || d == nil && slangResourceType.MatchString(t.text) {
		return true
	} else if d == nil || r.varying[d] {
		return false
	}
	r.varying[d] = true
	holds := r.holdsResource(d.typ) || slices.ContainsFunc(d.bases, r.holdsResource) || slices.ContainsFunc(d.members, func(m *declaration) bool {
		return m.role == variable && !m.has("static") && r.holdsResource(m.typ)
	})
	r.varying[d] = !holds
	return holds
}
