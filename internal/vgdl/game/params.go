package game

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Direction is an orientation as the file gives it.
type Direction string

// The directions. A RandomMissile is Undecided until its first update.
const (
	None      Direction = "NONE"
	Up        Direction = "UP"
	Left      Direction = "LEFT"
	Down      Direction = "DOWN"
	Right     Direction = "RIGHT"
	Undecided Direction = "UNDECIDED"
)

// Params are the values of a class's, an effect's or a termination's parameters. One that it
// lacks, or that has no default and was not given, reads as zero.
type Params map[string]any

func get[T any](p Params, name string) T {
	value, _ := p[name].(T)
	return value
}

// Has reports whether a parameter was given, or has a default.
func (p Params) Has(name string) bool { return p[name] != nil }

// Int gives a whole number.
func (p Params) Int(name string) int { return get[int](p, name) }

// Ints gives a list of whole numbers.
func (p Params) Ints(name string) []int { return get[[]int](p, name) }

// Real gives a number.
func (p Params) Real(name string) float64 { return get[float64](p, name) }

// Bool gives a flag.
func (p Params) Bool(name string) bool { return get[bool](p, name) }

// Bools gives a list of flags.
func (p Params) Bools(name string) []bool { return get[[]bool](p, name) }

// Text gives a word.
func (p Params) Text(name string) string { return get[string](p, name) }

// Direction gives a direction.
func (p Params) Direction(name string) Direction {
	if !p.Has(name) {
		return None
	}
	return get[Direction](p, name)
}

// Types gives the sprite types that a parameter names.
func (p Params) Types(name string) []*Type { return get[[]*Type](p, name) }

// Type gives the one sprite type that a parameter names.
func (p Params) Type(name string) *Type {
	if types := p.Types(name); len(types) > 0 {
		return types[0]
	}
	return nil
}

type kind string

// The kinds of value, as messages call them.
const (
	integer     kind = "a whole number"
	integerList kind = "a list of whole numbers"
	number      kind = "a number"
	flag        kind = "True or False"
	flagList    kind = "a list of True and False"
	direction   kind = "UP, DOWN, LEFT or RIGHT"
	physics     kind = "GRID or CONT"
	colour      kind = "the name of a colour"
	text        kind = "a word"
	sprite      kind = "the name of a sprite"
	spriteList  kind = "a list of sprites"
)

// spec describes a parameter.
type spec struct {
	kind     kind
	preset   any
	required bool
	created  bool    // its sprites are created, so they need a class
	lo, hi   float64 // of a number, if they differ
}

type specs map[string]spec

// Sums of such numbers over a game stay within an int.
const mostNumber = 1_000_000

func whole(preset int) spec        { return spec{kind: integer, preset: preset} }
func real(preset float64) spec     { return spec{kind: number, preset: preset, lo: -1000, hi: 1000} }
func boolean(preset bool) spec     { return spec{kind: flag, preset: preset} }
func facing(preset Direction) spec { return spec{kind: direction, preset: preset} }
func between(lo, hi, preset int) spec {
	return spec{kind: integer, preset: preset, lo: float64(lo), hi: float64(hi)}
}
func within(lo, hi, preset float64) spec {
	return spec{kind: number, preset: preset, lo: lo, hi: hi}
}

var (
	aSprite      = spec{kind: sprite, required: true}
	aNewSprite   = spec{kind: sprite, required: true, created: true}
	someSprite   = spec{kind: sprite}
	someNew      = spec{kind: sprite, created: true}
	newSprites   = spec{kind: spriteList, required: true, created: true}
	someSprites  = spec{kind: spriteList}
	wholeNumbers = spec{kind: integerList}
)

func (s specs) with(more specs) specs {
	all := maps.Clone(s)
	maps.Copy(all, more)
	return all
}

// settings are the words of parameters by their keys. The last for a key counts.
type settings map[string]word

func (l *line) settings() settings {
	found := settings{}
	for _, w := range l.words {
		if key, _, ok := strings.Cut(w.text, "="); ok {
			found[key] = w
		}
	}
	return found
}

func (s settings) value(key string) string { return strings.TrimPrefix(s[key].text, key+"=") }

// params reads the parameters on a line, which belong to its owner.
func (r *reader) params(l *line, owner string, known specs) Params {
	given := l.settings()
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, ok := known[key]; !ok {
			r.unknownParam(given[key], key, owner, known)
		}
	}
	params := r.values(given, known)
	for _, key := range missing(params, given, known) {
		r.errorAt(l.words[0], badValue, "%s needs the parameter `%s`", owner, key)
	}
	return params
}

func (r *reader) unknownParam(at word, key, owner string, known specs) {
	r.warnAt(at, "%s has no parameter `%s`, so this is ignored", owner, key).Hint =
		hint(key, slices.Collect(maps.Keys(known)), "")
}

func missing(params Params, given settings, known specs) (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(known)) {
		_, written := given[key] // and wrong, which has been said
		if known[key].required && !params.Has(key) && !written {
			keys = append(keys, key)
		}
	}
	return keys
}

func (r *reader) values(given settings, known specs) Params {
	params := Params{}
	for _, key := range slices.Sorted(maps.Keys(known)) {
		s := known[key]
		params[key] = s.preset
		at, ok := given[key]
		if !ok {
			continue
		}
		if value, ok := r.value(at, given.value(key), s); ok {
			params[key] = value
		} else if s.required {
			r.errorAt(at, badValue, "`%s` must be %s", key, s.kind)
		} else {
			r.warnAt(at, "`%s` takes %s, so this is ignored", key, s.kind)
		}
	}
	return params
}

var (
	integerSyntax = regexp.MustCompile(`^[-+]?\d+$`)
	numberSyntax  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func (r *reader) value(at word, written string, s spec) (value any, ok bool) {
	switch s.kind {
	case integer:
		n, ok := r.number(at, written, integerSyntax, s)
		return int(n), ok
	case number:
		return r.number(at, written, numberSyntax, s)
	case flag:
		return isTrue(written), isFlag(written)
	case direction:
		d := Direction(written)
		if d != Down {
			d = Direction(strings.TrimPrefix(written, "D"))
		}
		return d, slices.Contains([]Direction{None, Up, Left, Down, Right}, d)
	case physics:
		return written, written == "GRID" || written == "CONT"
	case colour:
		return colours[written], colours[written] != ""
	case sprite:
		types, ok := r.sprites(at, written, s)
		return types, ok && len(types) == 1
	case spriteList:
		return r.sprites(at, written, s)
	case integerList:
		return list(written, func(item string) (int, bool) {
			n, ok := r.number(at, item, integerSyntax, s)
			return int(n), ok
		})
	case flagList:
		return list(written, func(item string) (bool, bool) {
			if !isFlag(item) {
				r.warnAt(at, "`%s` is neither True nor False, and counts as False", item)
			}
			return isTrue(item), true
		})
	}
	return written, written != ""
}

func isTrue(text string) bool { return strings.EqualFold(text, "true") }
func isFlag(text string) bool { return isTrue(text) || strings.EqualFold(text, "false") }

func list[T any](written string, read func(string) (T, bool)) (items []T, ok bool) {
	for item := range strings.SplitSeq(strings.TrimRight(written, ","), ",") {
		value, ok := read(item)
		if !ok {
			return nil, false
		}
		items = append(items, value)
	}
	return items, true
}

func (r *reader) number(at word, written string, syntax *regexp.Regexp, s spec) (float64, bool) {
	if !syntax.MatchString(written) {
		return 0, false
	}
	lo, hi := s.lo, s.hi
	if lo == hi {
		lo, hi = -mostNumber, mostNumber
	}
	n, _ := strconv.ParseFloat(written, 64) // which is infinite if it is too large
	if n < lo || n > hi {
		r.errorAt(at, pastLimit, "this must be from %s to %s", plain(lo), plain(hi))
	}
	return math.Min(math.Max(n, lo), hi), true
}

func plain(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func (r *reader) sprites(at word, written string, s spec) ([]*Type, bool) {
	return list(written, func(name string) (*Type, bool) {
		t := r.types[name]
		if t == nil && name != "" {
			r.errorAt(at, unknownName, "there is no sprite `%s`", name).Hint = r.spriteHint(name)
			return &Type{}, true
		} else if t != nil && s.created {
			r.mustBeCreatable(at, t)
		}
		return t, t != nil
	})
}

func (r *reader) spriteHint(name string) string {
	return hint(name, slices.Collect(maps.Keys(r.types)), "declare it in the SpriteSet")
}

// colours are the names that `color` takes.
var colours = map[string]string{
	"BLACK": "#202028", "DARKGRAY": "#484850", "GRAY": "#808088", "LIGHTGRAY": "#b8b8c0", "WHITE": "#f8f8f8",
	"RED": "#e03838", "LIGHTRED": "#ff8878", "PINK": "#f8a8c8", "ORANGE": "#f89020", "LIGHTORANGE": "#ffc078",
	"BROWN": "#8c6040", "GOLD": "#f0c020", "YELLOW": "#f8f040", "LIGHTYELLOW": "#fff8a8",
	"GREEN": "#38b848", "LIGHTGREEN": "#88f088", "DARKGREEN": "#206830",
	"BLUE": "#3868e0", "LIGHTBLUE": "#80c0f8", "DARKBLUE": "#203080",
}
