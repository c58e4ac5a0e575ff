package shader

import (
	"fmt"
	"strconv"
)

// Type is a type that a uniform's member can share with a Form.
type Type struct {
	Number Number
	Lanes  int // 1 for a scalar, and up to 4
	Count  int // of an array's elements, which have 3 or 4 lanes; 0 if it is no array
}

// Number is the type of a lane, as WGSL spells it.
type Number string

// The numbers.
const (
	F32 Number = "f32"
	I32 Number = "i32"
)

// maxUniform is the size of the largest uniform that all WebGPU implementations bind, in bytes.
const maxUniform = 1 << 16

// Known reports whether t is a type at all.
func (t Type) Known() bool { return t != Type{} }

// In spells the type in a language.
func (t Type) In(language Language) string {
	name := string(t.Number)
	if language == Slang {
		name = map[Number]string{F32: "float", I32: "int"}[t.Number]
		if t.Lanes > 1 {
			name += strconv.Itoa(t.Lanes)
		}
		if t.Count > 0 {
			name += fmt.Sprintf("[%d]", t.Count)
		}
		return name
	}
	if t.Lanes > 1 {
		name = fmt.Sprintf("vec%d<%s>", t.Lanes, name)
	}
	if t.Count > 0 {
		name = fmt.Sprintf("array<%s, %d>", name, t.Count)
	}
	return name
}

func vectorOf(lane Type, lanes int) Type {
	if lane.Lanes != 1 || lanes < 1 || lanes > 4 {
		return Type{}
	}
	return Type{Number: lane.Number, Lanes: lanes}
}

// ArrayOf gives the type of an array, or none. The languages pad smaller elements in different ways.
func ArrayOf(element Type, count int) Type {
	if element.Lanes < 3 || element.Count > 0 || count < 1 || count > maxUniform/16 {
		return Type{}
	}
	element.Count = count
	return element
}

// For these types WGSL's layout is std140's, which Slang and GLSL use.

func (t Type) size() int {
	if t.Count > 0 {
		return 16 * t.Count
	}
	return 4 * t.Lanes
}

func (t Type) alignment() int {
	if t.Lanes == 3 {
		return 16
	}
	return 4 * t.Lanes
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// layOut sets the offsets and the size of a uniform.
func (r *Resource) layOut() *Resource {
	end := 0
	for i := range r.Members {
		member := &r.Members[i]
		if !member.Type.Known() {
			return r
		}
		member.Offset = roundUp(end, member.Type.alignment())
		end = member.Offset + member.Type.size()
	}
	r.Size = roundUp(end, 16)
	return r
}
