package model

import "math"

// Mesh is what an object looks like. It has at least one surface.
type Mesh struct {
	Name     string
	Surfaces []Surface
}

// Surface is triangles of one material. Equal ones share their Geometry.
type Surface struct {
	*Geometry
	Material Material
}

// Geometry is at least one triangle.
type Geometry struct {
	Points   []Vec
	Normals  []Vec        // of length 1; none for flat shading
	Tangents [][4]float64 // as glTF has them, with Normals; or none
	UVs      [][2]float64 // from an image's top left; none without a texture
	Colors   []Vec        // linear, and multiplying the material's; or none
	Indices  []uint32     // three for a triangle, anticlockwise as seen from its front
}

// Material is glTF's model of a surface.
type Material struct {
	Color               Color
	Metallic, Roughness float64
	Emissive            Vec
	Unlit, DoubleSided  bool
	Tinted              bool    // its geometry has Colors
	Blend               bool    // alpha is opacity
	Cutoff              float64 // without Blend, what has less alpha is left out

	ColorMap, MetallicRoughnessMap, NormalMap, EmissiveMap, OcclusionMap Texture
}

// Texture is an image and the way to read it. Without an Image it is absent.
type Texture struct {
	*Image
	Sharp bool // its pixels are not blended
	Wrap  [2]Wrap
}

// Wrap says what lies beyond an image's edge.
type Wrap uint8

// The ways to wrap.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Color is red, green and blue in linear light, and alpha.
type Color [4]float64

// White multiplies a colour to no effect.
var White = Color{1, 1, 1, 1}

// ColorOf converts a Form's 0xRRGGBBAA, which is sRGB.
func ColorOf(rgba uint32) Color {
	return Color{linear[rgba>>24], linear[rgba>>16&0xff], linear[rgba>>8&0xff], float64(rgba&0xff) / 255}
}

// RGB leaves out the alpha.
func (c Color) RGB() Vec { return Vec(c[:3]) }

var linear = func() (table [256]float64) {
	for i := range table {
		if v := float64(i) / 255; v <= 0.04045 {
			table[i] = v / 12.92
		} else {
			table[i] = min(1, math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()
