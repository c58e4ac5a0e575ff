package shader_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/formc/formc/internal/shader"
)

// generator writes a valid shader with many resources, each spelled in a random way. It keeps no
// account of what they mean: the compilers' reflection says that.
type generator struct {
	*rand.Rand
	language     shader.Language
	declarations []string
	names        int
}

func generate(language shader.Language, seed uint64, resources int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), language: language}
	for _, slot := range g.Perm(4 * resources)[:resources] {
		if language == shader.WGSL {
			g.wgslResource(slot%4, slot/4)
		} else {
			g.slangResource(slot%4, slot/4)
		}
	}
	g.Shuffle(len(g.declarations), func(i, j int) { g.declarations[i], g.declarations[j] = g.declarations[j], g.declarations[i] })
	var text strings.Builder
	for word := range strings.SplitSeq(strings.Join(g.declarations, "\n"), " ") {
		text.WriteString(word + g.pick(" ", " ", " ", "\t", "\r\n", " /* ; } é */ ", " // var x; {\n"))
	}
	return text.String()
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// name ends in a letter, so that naga leaves it alone.
func (g *generator) name() string {
	g.names++
	return fmt.Sprintf("n%dx", g.names)
}

// declare adds a declaration of a new name in the generator's language, and gives the name.
func (g *generator) declare(wgsl, slang, definition string) string {
	name, format := g.name(), wgsl
	if g.language == shader.Slang {
		format = slang
	}
	g.declarations = append(g.declarations, fmt.Sprintf(format, name, definition))
	return name
}

func (g *generator) number(n int) string {
	switch k := 1 + g.IntN(5); g.IntN(12) {
	case 0, 1:
		return g.declare("const %s = %s ;", "static const int %s = %s ;", g.number(n))
	case 2:
		return fmt.Sprintf("( %s - %d )", g.number(n+k), k)
	case 3:
		return fmt.Sprintf("( %d + %d * %s )", n%k, k, g.number(n/k))
	case 4:
		return fmt.Sprintf("( %s / %d )", g.number(n*k+k-1), k)
	case 5:
		return fmt.Sprintf("( ( %d >> 1 ) ^ %d )", 2*(n^k), k)
	case 6:
		return fmt.Sprintf("0x%x", n)
	}
	return fmt.Sprint(n)
}

// aliased gives a type, or at times another name for it.
func (g *generator) aliased(t string) string {
	for g.IntN(4) == 0 {
		t = g.declare("alias %s = %s ;", g.pick("typealias %s = %s ;", "typedef %[2]s %[1]s ;"), t)
	}
	return t
}

// memberType gives a type that a Form has, and its number of lanes.
func (g *generator) memberType() (string, int) {
	number, lanes := g.IntN(2), 1+g.IntN(4)
	scalar := map[shader.Language][]string{shader.WGSL: {"f32", "i32"}, shader.Slang: {"float", "int"}}[g.language][number]
	switch long := g.IntN(2) == 0; {
	case lanes == 1:
		return g.aliased(scalar), lanes
	case g.language == shader.WGSL && long:
		return g.aliased(fmt.Sprintf("vec%d< %s >", lanes, g.aliased(scalar))), lanes
	case g.language == shader.WGSL:
		return g.aliased(fmt.Sprintf("vec%d%c", lanes, scalar[0])), lanes
	case long:
		return g.aliased(fmt.Sprintf("vector< %s , %d >", g.aliased(scalar), lanes)), lanes
	}
	return g.aliased(fmt.Sprint(scalar, lanes)), lanes
}

func (g *generator) members() (text string) {
	for range 1 + g.IntN(6) {
		t, lanes := g.memberType()
		switch array := lanes >= 3 && g.IntN(4) == 0; {
		case g.language == shader.WGSL && array:
			text += fmt.Sprintf("%s : array< %s , %s > , ", g.name(), t, g.number(1+g.IntN(3)))
		case g.language == shader.WGSL:
			text += fmt.Sprintf("%s : %s , ", g.name(), t)
		case array:
			text += fmt.Sprintf("%s %s [ %s ] ; ", t, g.name(), g.number(1+g.IntN(3)))
		default:
			text += fmt.Sprintf("%s %s%s ; ", t, g.name(), g.pick("", "", " , "+g.name()))
		}
	}
	return text
}

func (g *generator) structure() string {
	return g.aliased(g.declare("struct %s { %s}", "struct %s { %s} ;", g.members()))
}

func (g *generator) wgslResource(group, binding int) {
	place := fmt.Sprintf(g.pick("@group( %s ) @binding( %s )", "@binding( %[2]s , ) @ group( %[1]s )"), g.number(group), g.number(binding))
	if g.IntN(2) == 0 {
		g.declare(place+" var< uniform > %s : %s ;", "", g.structure())
	} else {
		g.declare(place+" var %s : %s ;", "", g.aliased(g.pick("sampler", "texture_2d< "+g.aliased("f32")+" >")))
	}
}

func (g *generator) slangResource(group, binding int) {
	kind, before, after := g.IntN(4), "", ""
	if g.IntN(2) == 0 {
		before = fmt.Sprintf(g.pick("[[ vk::binding( %s , %s ) ]] ", "[ vk :: binding( %s , %s ) ] "), g.number(binding), g.number(group))
	} else {
		after = fmt.Sprintf(" : register( %c%d , space%d )", "bbts"[kind], binding, group)
	}
	variable := before + g.pick("", "uniform ") + "%[2]s %[1]s" + after + " ;"
	switch kind {
	case 0:
		g.declare("", before+"cbuffer %s"+after+" { %s} ;", g.members())
	case 1:
		g.declare("", variable, g.aliased("ConstantBuffer< "+g.structure()+" >"))
	case 2:
		g.declare("", variable, g.aliased(g.pick("Texture2D", "Texture2D< float4 >", "Texture2D< float >")))
	default:
		g.declare("", variable, g.aliased("SamplerState"))
	}
}
