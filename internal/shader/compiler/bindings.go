package compiler

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/shader"
)

// naga's command line has no options for bindings, and what it writes without them only suits
// wgpu. The functions here give its MSL and HLSL the bindings that any engine can use.

func bindings(module *shader.Module) (all []Binding) {
	next := map[shader.Kind]int{}
	for _, r := range slices.SortedStableFunc(slices.Values(module.Resources), func(a, b *shader.Resource) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Binding, b.Binding))
	}) {
		all = append(all, Binding{r, next[r.Kind]})
		next[r.Kind]++
	}
	return all
}

var (
	metalPlaceholder = regexp.MustCompile(`(\w+) \[\[user\(fake0\)\]\]`)
	metalAttributes  = map[shader.Kind]string{shader.Uniform: "buffer", shader.Texture: "texture", shader.Sampler: "sampler"}
)

// bindMetal replaces each placeholder, which Metal would refuse, with an index. The module is that of the WGSL.
func bindMetal(msl []byte, module *shader.Module, bindings []Binding) (_ []byte, err error) {
	attributes := map[string]string{}
	for _, r := range module.Resources {
		if attributes[stem(r.Name)] != "" {
			return nil, fmt.Errorf("`%s` has the same name in MSL as another resource", r.Name)
		}
		i := slices.IndexFunc(bindings, func(b Binding) bool { return samePlace(b.Resource, r) && b.Kind == r.Kind })
		attributes[stem(r.Name)] = fmt.Sprintf("%s(%d)", metalAttributes[r.Kind], bindings[i].MetalIndex)
	}
	msl = metalPlaceholder.ReplaceAllFunc(msl, func(parameter []byte) []byte {
		name := string(metalPlaceholder.FindSubmatch(parameter)[1])
		attribute, ok := attributes[stemOfOutput(name)]
		if !ok {
			err = fmt.Errorf("formc cannot tell which resource is `%s` in MSL", name)
		}
		return fmt.Appendf(nil, "%s [[%s]]", name, attribute)
	})
	return msl, err
}

var (
	samplerHeap     = regexp.MustCompile(`(?m)^\S+ naga(?:(?:Comparison)?SamplerHeap\[|Group\d+SamplerIndexArray :).*\n`)
	samplerFromHeap = regexp.MustCompile(`static const SamplerState (\w+) = nagaSamplerHeap\[nagaGroup(\d+)SamplerIndexArray\[(\d+)\]\];`)
)

// bindSamplers gives each sampler a register, in place of an index into a heap.
func bindSamplers(hlsl []byte) []byte {
	return samplerFromHeap.ReplaceAll(samplerHeap.ReplaceAll(hlsl, nil), []byte("SamplerState $1 : register(s$3, space$2);"))
}

var functionHead = regexp.MustCompile(`(?m)^(?:\S+ )+?(\w+)\(`)

// functionName finds what naga has called an entry point. It writes those last.
func functionName(output []byte, name string) string {
	for _, head := range slices.Backward(functionHead.FindAllSubmatch(output, -1)) {
		if stemOfOutput(string(head[1])) == stem(name) {
			return string(head[1])
		}
	}
	return name
}

// stem gives the ASCII name that naga starts from: no two underscores touch, and none is last.
func stem(name string) string {
	var ascii strings.Builder
	for _, r := range name {
		if r < utf8.RuneSelf {
			ascii.WriteRune(r)
		} else {
			fmt.Fprintf(&ascii, "_u%04x_", r)
		}
	}
	return strings.Join(strings.FieldsFunc(ascii.String(), func(r rune) bool { return r == '_' }), "_")
}

var counter = regexp.MustCompile(`_\d+$`)

// stemOfOutput undoes what naga adds to a stem: "_" after a keyword or a digit, "_1" to one that is taken.
func stemOfOutput(name string) string { return stem(counter.ReplaceAllString(name, "")) }
