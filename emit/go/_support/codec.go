package support

import (
	"encoding/binary"
	"math"
)

// reader takes values from the front of what the core left in its bytes.
type reader struct{ rest []byte }

func (r *reader) take(n int) []byte {
	b := r.rest
	r.rest = b[n:]
	return b
}

func (r *reader) bool() bool     { return r.take(1)[0] != 0 }
func (r *reader) int() int32     { return int32(peekU32(r.take(4))) }
func (r *reader) fixed() Fixed   { return Fixed(peekI64(r.take(8))) }
func (r *reader) string() string { return texts[r.int()] }
func (r *reader) vec2() Vec2     { return Vec2{r.fixed(), r.fixed()} }
func (r *reader) vec3() Vec3     { return Vec3{r.fixed(), r.fixed(), r.fixed()} }
func (r *reader) ivec2() IVec2   { return IVec2{r.int(), r.int()} }
func (r *reader) float() float64 { return peekF64(r.take(8)) }
func (r *reader) fvec2() FVec2   { return FVec2{r.float(), r.float()} }
func (r *reader) fvec3() FVec3   { return FVec3{r.float(), r.float(), r.float()} }

func (r *reader) activity() Activity {
	age := r.int()
	return Activity{Active: age >= 0, Age: max(age, 0)}
}

// The put functions append to the core's bytes. What does not fit moves
// elsewhere, and is refused for its length.

func putBool(b []byte, x bool) []byte   { return append(b, byte(fromBool(x))) }
func putInt(b []byte, x int32) []byte   { return binary.LittleEndian.AppendUint32(b, uint32(x)) }
func putFixed(b []byte, x Fixed) []byte { return binary.LittleEndian.AppendUint64(b, uint64(x)) }
func putVec2(b []byte, v Vec2) []byte   { return putFixed(putFixed(b, v.X), v.Y) }
func putVec3(b []byte, v Vec3) []byte   { return putFixed(putVec2(b, Vec2{v.X, v.Y}), v.Z) }
func putIVec2(b []byte, v IVec2) []byte { return putInt(putInt(b, v.X), v.Y) }
func putFVec2(b []byte, v FVec2) []byte { return putFloat(putFloat(b, v.X), v.Y) }
func putFVec3(b []byte, v FVec3) []byte { return putFloat(putFVec2(b, FVec2{v.X, v.Y}), v.Z) }

func putFloat(b []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
}

// resize keeps the elements past the length too, so that their own lists are used again.
func resize[T any](list []T, n int32) []T {
	if more := int(n) - cap(list); more > 0 {
		list = append(list[:cap(list)], make([]T, more)...)
	}
	return list[:n]
}

// extend lengthens a list by one, and gives its last element.
func extend[T any](list *[]T) *T {
	*list = resize(*list, int32(len(*list)+1))
	return &(*list)[len(*list)-1]
}
