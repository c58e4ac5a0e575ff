// Package library_test holds the game maths to oracles that share nothing with it.
package library_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/ir"
)

const step = 1.0 / ir.One

// point is a vec2 or an ivec2, which a float64 holds exactly.
type point struct{ x, y float64 }

func (p point) plus(q point) point     { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point    { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point  { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64    { return p.x*q.x + p.y*q.y }
func (p point) length() float64        { return math.Hypot(p.x, p.y) }
func (p point) halved() point          { return point{truncated(p.x / 2), truncated(p.y / 2)} }
func (p point) abs() point             { return point{math.Abs(p.x), math.Abs(p.y)} }
func truncated(x float64) float64      { return math.Trunc(x*ir.One) / ir.One }
func asFixed(v ir.Value) float64       { return float64(v.N) / ir.One }
func asPoint(v ir.Value) point         { return point{asFixed(v.Items[0]), asFixed(v.Items[1])} }
func asCell(v ir.Value) point          { return asPoint(v).times(ir.One) }
func within(a, b, margin float64) bool { return math.Abs(a-b) <= margin }

type contact struct {
	hit         bool
	pos, normal point
	time        float64
	cell        point
}

func asContact(v ir.Value) contact {
	return contact{v.Items[0].N != 0, asPoint(v.Items[1]), asPoint(v.Items[2]), asFixed(v.Items[3]), asCell(v.Items[4])}
}

// function runs one of a Form's on the reference interpreter. A fault fails the test.
type function func(t rapid.TB, args ...any) ir.Value

// compile gives the first function among some declarations.
func compile(t *testing.T, source string) function {
	t.Helper()
	f := formtest.Source(t, "form T\n"+source).Funcs[0]
	return func(t rapid.TB, args ...any) ir.Value {
		call, fuel := &ir.Call{Node: ir.Node{T: f.Result}, Func: f}, int64(math.MaxInt64)
		for slot, arg := range args {
			of := f.Params[slot].Type
			call.Args = append(call.Args, ir.Arg{Slot: slot, Value: &ir.Const{Node: ir.Node{T: of}, Value: valueOf(arg, of)}})
		}
		result, fault, err := interp.Constant(call, &fuel)
		if fault != nil || err != nil {
			t.Fatalf("%v: %v, %v", args, fault, err)
		}
		return result
	}
}

func valueOf(arg any, t *ir.Type) (v ir.Value) {
	switch arg := arg.(type) {
	case bool:
		if arg {
			v.N = 1
		}
	case int:
		v.N = int64(arg)
	case float64:
		if v.N = int64(arg); t.Class == ir.Fixed {
			v.N = int64(arg * ir.One)
		}
	case point:
		v.Items = []ir.Value{valueOf(arg.x, t.Item(0)), valueOf(arg.y, t.Item(1))}
	case []point:
		for _, p := range arg {
			v.Items = append(v.Items, valueOf(p, t.Elem))
		}
	case world:
		for _, cell := range arg {
			v.Items = append(v.Items, valueOf(cell, t.Elem))
		}
	}
	return v
}

// number draws from -most to most. Half are on a coarse lattice, where shapes touch and rays meet corners.
func number(t *rapid.T, most float64) float64 {
	x := float64(int64(rapid.Uint64().Draw(t, "dice")*0x9e3779b97f4a7c15)) / (1 << 63) * most // spread evenly
	switch rapid.IntRange(0, 5).Draw(t, "grain") {
	case 0, 1:
		return math.Trunc(x*2) / 2
	case 2:
		return math.Trunc(x*2)/2 + step*float64(rapid.IntRange(-2, 2).Draw(t, "nudge"))
	}
	return truncated(x)
}

func vector(t *rapid.T, most float64) point { return point{number(t, most), number(t, most)} }

// tries is how many cases each of rapid's own has, since one costs microseconds.
func tries() int {
	if testing.Short() {
		return 1
	}
	return 60
}

// span gives the times at which a point that moves from the origin is strictly inside a box.
func span(motion, middle, half point) (enters, leaves float64) {
	enters, leaves = math.Inf(-1), math.Inf(1)
	for _, axis := range [][3]float64{{motion.x, middle.x, half.x}, {motion.y, middle.y, half.y}} {
		speed, low, high := axis[0], axis[1]-axis[2], axis[1]+axis[2]
		if low >= high || speed == 0 && (low >= 0 || high <= 0) {
			return 1, 0
		} else if speed != 0 {
			enters, leaves = max(enters, min(low/speed, high/speed)), min(leaves, max(low/speed, high/speed))
		}
	}
	return enters, leaves
}

// pierces reports whether the segment from the origin meets the inside of a box.
func pierces(motion, middle, half point) bool {
	enters, leaves := span(motion, middle, half)
	return enters < leaves && enters < 1 && leaves > 0
}
