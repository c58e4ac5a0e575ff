package generate

import (
	"fmt"
	"strings"
)

// floats writes arithmetic on floats.
type floats struct {
	*writer
	wild bool // it takes no care to avoid faults
}

const strictHead = `form Generated
numeric strict
input { lean: float(-1..=2.5) }
effect Seen(x: float, v: fvec3, n: int)
var a: float = 0.1
var b: float = -7.25
var c: float = %s
var u: fvec3 = fvec3(0.3, -2, 1e-3)
var n: int = 3
var f: fixed = -0.75
var recent: list[4]float
entity Grain[5] order by size%s { size: float }
system sow {
  if full(Grain) { despawn Grain.%s(g, g.size * b) } else { spawn Grain(size: a) }
  if size(recent) == 4 { recent.sort_by(x, x); recent.remove_at(tick %% 4) }
  recent.push(b)
  for g in Grain { emit Seen(g.size, u, 0) }
}`

// Strict gives a random Form that computes with floats of every size. Its tests take the risks that its play does not.
func Strict(seed uint64) string {
	g := floats{writer: newWriter(seed)}
	g.line(strictHead, g.literal(), g.sometimes(50, " desc"), g.word("min_by max_by"))
	g.braces("system stir", func() {
		for range g.between(2, 5) {
			g.line("%s = clamp(%s, -1e6, 1e6)", g.word("a b"), g.number(3))
		}
		g.line("u = normalize(%s) * 3", g.vector(2))
		g.line("emit Seen(%s, %s, %s)", g.number(2), g.vector(1), g.whole(1))
	})
	g.wild = true
	for i := range 6 {
		g.braces(fmt.Sprintf(`test "edge %d"`, i), func() {
			g.line("a = %s; b = %s; c = %s", g.literal(), g.literal(), g.literal())
			g.line("u = fvec3(a, b, c)")
			g.line(`trace "{%s} {%s} {%s} {fixed(a)}"`, g.number(1), g.vector(1), g.whole(0))
			g.line("c = %s", g.number(1))
			g.line(`trace "{c}"`)
		})
	}
	return g.text.String()
}

func (g floats) literal() string {
	size := g.word("0 0.5 1 1.5 2 3 0.1 64 65 709.9 1e22 2147483647.5 2147483648.5 4.9e-324 2.2250738585072014e-308 1.7976931348623157e308")
	if g.chance(40) {
		size = fmt.Sprintf("%d.%de%d", g.between(1, 9), g.Uint64(), pick(g.writer, g.between(-3, 3), g.between(-320, 307)))
	}
	return g.sometimes(40, "-") + size
}

// careful puts an operand into a pattern that keeps it safe.
func (g floats) careful(pattern, x string) string {
	if g.wild {
		return x
	}
	return strings.ReplaceAll(pattern, "$", x)
}

func (g floats) number(depth int) string {
	if depth == 0 {
		if g.wild {
			return g.word("a b c")
		}
		return g.word("a b a b u.x u.z input.lean float(n) float(f) (a*dt) (b*0.1) recent.sum(x,x)")
	}
	x, y := g.number(depth-1), g.number(g.IntN(depth))
	positive, small := "(abs($) + 0.125)", "clamp($, -20, 20)"
	return pick(g.writer,
		"("+x+" "+g.word("+ - *")+" "+y+")",
		"("+x+" * "+y+" + "+g.number(0)+")",
		"("+x+" "+g.word("/ / %")+" "+g.careful(positive, y)+")",
		"(-"+x+")",
		call("mod", x, g.careful("-"+positive, y)),
		call(g.word("abs sign sin cos tan asin acos"), x),
		call(g.word("sqrt log"), g.careful(positive, x)),
		call("exp", g.careful(small, x)),
		call("pow", g.careful(positive, g.careful(small, x)), g.careful(small, y)),
		call(g.word("min max atan2"), x, y),
		call(g.word("lerp move_toward clamp"), x, y, g.number(0)),
		call(g.word("dot distance"), g.vector(depth-1), "u"),
		call("rotate", call("fvec2", x, y), g.number(0))+g.word(".x .y"),
		choice(x+" "+g.word("< <= == > !=")+" "+y, g.number(0), g.number(0)),
	)
}

func (g floats) vector(depth int) string {
	if depth == 0 {
		return pick(g.writer, "u", call("fvec3", g.number(0), g.number(0), g.number(0)))
	}
	v, w := g.vector(depth-1), g.vector(0)
	return pick(g.writer,
		"("+v+" "+g.word("+ -")+" "+w+")",
		"("+v+" * "+g.number(0)+")",
		call(g.word("normalize abs -"), v),
		call(g.word("cross min"), v, w),
		call(g.word("lerp move_toward"), v, w, g.number(0)),
	)
}

func (g floats) whole(depth int) string {
	return call(g.word("int floor ceil round"), g.careful("clamp($, -1e9, 1e9)", g.number(depth)))
}
