package support

import (
	"math"
	"strconv"
)

// Fixed is an exact number, held as its count of 1/65536.
type Fixed int64

// One is 1 as a Fixed, so 3*One/2 is 1.5. MinFixed and MaxFixed bound what the rules accept.
const (
	One      Fixed = 1 << 16
	MinFixed Fixed = minFixed
	MaxFixed Fixed = maxFixed
)

// FixedFromInt converts exactly.
func FixedFromInt(n int32) Fixed { return Fixed(n) * One }

// FixedFromFloat rounds to nearest, half away from zero. NaN and numbers out of
// range give a value that a Game refuses.
func FixedFromFloat(x float64) Fixed {
	if n := math.Round(x * float64(One)); n >= minFixed && n <= maxFixed {
		return Fixed(n)
	}
	return MaxFixed + 1
}

// Int rounds toward zero.
func (x Fixed) Int() int32 { return int32(x / One) }

// Float64 converts exactly.
func (x Fixed) Float64() float64 { return float64(x) / float64(One) }

// String gives the shortest decimal that reads back as the same float64.
func (x Fixed) String() string { return strconv.FormatFloat(x.Float64(), 'f', -1, 64) }

// Vec2 is a vec2.
type Vec2 struct{ X, Y Fixed }

// Vec3 is a vec3.
type Vec3 struct{ X, Y, Z Fixed }

// IVec2 is an ivec2.
type IVec2 struct{ X, Y int32 }

// FVec2 is an fvec2.
type FVec2 struct{ X, Y float64 }

// FVec3 is an fvec3.
type FVec3 struct{ X, Y, Z float64 }

// Color is the number 0xRRGGBBAA.
type Color uint32

// Ref is an entity's id, or 0 for none. Ids are never reused.
type Ref int32

// Activity tells whether a state is active, and for how many ticks it has been.
type Activity struct {
	Active bool
	Age    int32 // 0 while it is inactive
}

func memberName(enum string, members []string, n int32) string {
	if n < 0 || int(n) >= len(members) {
		return enum + "(" + strconv.Itoa(int(n)) + ")"
	}
	return members[n]
}
