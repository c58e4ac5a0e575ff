package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// What programmers bring from other languages and engines, and what a Form has in its place.

// foreignNames has the functions, methods and values, in lower case and without underscores.
var foreignNames = bySynonym(map[string]string{
	"none": "null nil undefined", "self": "this", "dt": "delta", "2 * PI": "tau",
	"0..<n": "range", "for i, x in xs": "enumerate ipairs pairs", "step 1": "step tick",
	"assert condition": "assert", "expect condition": "expect asserteq assertequal", `trace "text {value}"`: "trace print println printf",
	`"text {value}"`: "str tostring format", "emit Effect(…)": "emit", "raise Event(…)": "raise", "send Event(…) to entity": "send",
	"spawn Kind(…)": "spawn instantiate", "despawn entity": "despawn destroy kill queuefree", "alive(entity)": "alive isalive isvalid",
	"pressed(input.fire)": "pressed justpressed ispressed keydown getkey getkeydown getbuttondown", "released(input.fire)": "justreleased",
	"vec2(x, y)": "vec2 vector2 vector", "vec3(x, y, z)": "vec3 vector3", "ivec2(x, y)": "ivec2 vector2i", "rgb(r, g, b, a)": "color rgba",
	"length(v)": "length magnitude", "normalize(v)": "normalized", "rotate(v, angle)": "rotated", "distance(a, b)": "dist distanceto", "atan2(v.y, v.x)": "angle atan",
	"degrees * PI / 180": "radians deg2rad degtorad", "mod(x, width)": "wrap wrapf wrapi fmod",
	"find_path(grid, walls, from, to, path)": "astar", "slide(grid, walls, pos, size, motion)": "moveandslide",
	"overlap_circles(a, a_radius, b, b_radius)": "overlap overlaps collides intersects",
	"size(xs)": "len", "size(xs) == 0": "isempty empty", "xs.push(value)": "append add pushback", "xs.remove_at(index)": "remove",
	"xs.sort_by(x, key)": "sort", "xs.exists(x, x == value)": "contains includes has", "xs.exists(x, …)": "any some",
	"xs.filter(x, …).first()": "find", "xs.reversed().first()": "last", "xs.reversed()": "reverse",
	"xs[random(0..<size(xs))]": "choice pickrandom", "for i, x in xs { … }": "map foreach indexof",
})

// foreignEvents has what engines call, and what runs at that time.
var foreignEvents = bySynonym(map[string]string{
	"enter { … }": "enter entry start init ready spawn", "exit { … }": "exit leave", "during { … }": "update process frame step",
})

var foreignComponents = bySynonym(map[string]string{
	"Rect": "box square rectangle quad", "Text": "label", "Sprite": "image texture", "Transform": "position translate", "Tiles": "tilemap grid",
	"click Event(…)": "button click clickable onclick",
})

var foreignFields = bySynonym(map[string]string{
	"Transform(at: vec2(x, y))": "at x y pos position", "Transform(angle: radians)": "angle rotation",
})

var foreignColors = map[string]string{
	"white": "#ffffff", "black": "#000000", "red": "#ff0000", "green": "#00ff00", "blue": "#0000ff", "yellow": "#ffff00", "gray": "#808080",
}

func bySynonym(synonyms map[string]string) map[string]string {
	ours := map[string]string{}
	for meant, words := range synonyms {
		for word := range strings.FieldsSeq(words) {
			ours[word] = meant
		}
	}
	return ours
}

func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// translate hints at what a table has for a name, and reports whether it has anything.
func (p *problem) translate(table map[string]string, name string) bool {
	ours, found := table[folded(name)]
	if found {
		p.hint("write `%s`", ours)
	}
	return found
}

// hintAtUnknown gives a hint to an unknown name that has none, if that is the one problem since so many were found.
func (c *checker) hintAtUnknown(since int, format string, args ...any) {
	if found := c.found[since:]; len(found) == 1 && found[0].code == unknownName && found[0].advice == "" {
		found[0].hint(format, args...)
	}
}

// hintAtField improves the hint for a field that a type lacks, if it is one that other engines have.
func (c *checker) hintAtField(p *problem, t *ir.Type, field string) {
	switch component := c.sceneComponents[t.Name]; {
	case t.Class == ir.Vector || field == "alive":
		p.translate(foreignNames, field)
	case component != nil && component.record == t:
		p.translate(foreignFields, field)
	case t.Name == "Input" && len(t.Fields) == 0:
		p.hint("declare it: `input { %s: bool }`", field)
	}
}

// isTable reports whether a type is an array of arrays, which other languages have for a grid.
func isTable(t *ir.Type) bool { return t.Class == ir.Array && t.Elem.Class == ir.Array }

func (p *problem) hintAtGrid(t *ir.Type) {
	if isTable(t) {
		p.hint("a grid is declared `[%d, %d]%s`, and indexed `g[x, y]` or `g[at]`", t.Elem.Len, t.Len, t.Elem.Elem)
	}
}

// hostFieldNamed gives "input" or "setup" if that has a field of the name, and else "".
func (c *checker) hostFieldNamed(name string) string {
	for _, keyword := range []string{"input", "setup"} {
		if r := c.records[keyword]; r != nil && slices.ContainsFunc(r.decl.Fields, func(field *syntax.Field) bool { return field.Name.Text == name }) {
			return keyword
		}
	}
	return ""
}

// checkStart warns of a chart that is over as soon as it has begun.
func (c *checker) checkStart(chart *ir.Chart) {
	first, outcome := chart.States[0].Initial, "the game ends as it starts"
	if first == nil || first.Kind != ir.Final {
		return
	} else if chart.Kind != nil {
		outcome = "each `" + chart.Kind.Name + "` is despawned as it starts"
	}
	c.warnAt(c.token(first.Pos), badChart, "the final state `%s` is the initial one, so %s", first.Name, outcome).
		hint("a chart starts in its first state: put a `state` before this one, and the transitions to `%s` in it", first.Name)
}

// checkCopies warns of a function that does nothing but assign a parameter, as if that were a reference.
func (g *callGraph) checkCopies(f *ir.Func) {
	changed := slices.IndexFunc(f.Params, func(param *ir.Local) bool { return param.Mutable })
	if changed < 0 || f.Result != nil || g.routines[f].effect.verb != "" || slices.ContainsFunc(f.Params, func(param *ir.Local) bool { return param.InOut }) {
		return
	}
	param := f.Params[changed]
	g.warnAt(g.token(param.Pos), unusedValue, "`%s` changes only its own copy of `%s`", f.Name, param.Name).
		hint("to change the caller's, write `inout %s`", param.Name).fix(ahead(g.token(param.Pos)), "inout ")
}
