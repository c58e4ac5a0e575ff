package game

import (
	"maps"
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

// colours are the names that `color` takes.
var colours = map[string]string{
	"BLACK": "#202028", "DARKGRAY": "#484850", "GRAY": "#808088", "LIGHTGRAY": "#b8b8c0", "WHITE": "#f8f8f8",
	"RED": "#e03838", "LIGHTRED": "#ff8878", "PINK": "#f8a8c8", "ORANGE": "#f89020", "LIGHTORANGE": "#ffc078",
	"BROWN": "#8c6040", "GOLD": "#f0c020", "YELLOW": "#f8f040", "LIGHTYELLOW": "#fff8a8",
	"GREEN": "#38b848", "LIGHTGREEN": "#88f088", "DARKGREEN": "#206830",
	"BLUE": "#3868e0", "LIGHTBLUE": "#80c0f8", "DARKBLUE": "#203080",
}
