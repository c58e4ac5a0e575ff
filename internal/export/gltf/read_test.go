package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/export/model"
)

func beside(name string) ([]byte, error) {
	switch name {
	case "sheet.png":
		return os.ReadFile("../testdata/sheet.png")
	case "my data.bin":
		return binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})
	}
	return nil, fs.ErrNotExist
}

// tent gives the sample model, with replacements.
func tent(tb testing.TB, replacements ...string) []byte {
	file, err := os.ReadFile("../testdata/tent.gltf")
	if err != nil {
		tb.Fatal(err)
	}
	return []byte(strings.NewReplacer(replacements...).Replace(string(file)))
}

func read(tb testing.TB, file []byte) []model.Surface {
	tb.Helper()
	surfaces, err := Read(file, beside)
	if err != nil {
		tb.Fatal(err)
	}
	return surfaces
}

func holding(surfaces []model.Surface) *model.Movie {
	o := &model.Object{}
	o.At.Set(0, model.Vec{})
	o.Turn.Set(0, model.Unturned)
	o.Scale.Set(0, model.Ones)
	o.Shown.Set(0, true)
	if len(surfaces) > 0 {
		o.Mesh = &model.Mesh{Surfaces: surfaces}
	}
	return &model.Movie{Rate: 60, Objects: []*model.Object{o}}
}

func TestAModelIsReadInItsScenesCoordinates(t *testing.T) {
	surfaces := read(t, tent(t, `{"bufferView": 2,`, "\r\n\t{\"bufferView\": 2,", "{\n  \"asset\"", "\uFEFF{\"asset\""))
	front, back := surfaces[0], surfaces[1]
	if front.Points[3] != (model.Vec{0.5, 0.25, 0.5}) || front.UVs[1] != [2]float64{0, 1} ||
		front.Material.ColorMap.Width != 16 || front.Material.Cutoff != 0.5 {
		t.Errorf("the front is %+v in %+v", front.Geometry, front.Material)
	}
	// A mirrored strip.
	if back.Points[3] != (model.Vec{0.5, 0.25, -0.5}) || back.Colors[1] != model.Y || !slices.Equal(back.Indices, []uint32{0, 2, 1, 1, 2, 3}) {
		t.Errorf("the back is %+v", back.Geometry)
	}
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	surfaces := read(t, tent(t))
	for _, encode := range []func(*model.Movie) ([]byte, error){JSON, Binary} {
		if file, err := encode(holding(surfaces)); err != nil || !reflect.DeepEqual(read(t, file), surfaces) {
			t.Errorf("%.20q differs (%v)", file, err)
		}
	}
}

func TestAMirroredMeshKeepsItsTangentSpace(t *testing.T) {
	// The colours stand in for tangents, and the points for normals.
	back := read(t, tent(t, `"COLOR_0": 2`, `"NORMAL": 0, "TANGENT": 2, "TEXCOORD_0": 1`,
		`{"metallicFactor": 0}`, `{}, "normalTexture": {"index": 0}`))[1]
	if back.Tangents[2] != [4]float64{0, 0, -1, -1} || back.Normals[3].Minus(model.Vec{1, 0, -1}.Unit(model.X)).Length() > 1e-9 {
		t.Errorf("the back is %+v", back.Geometry)
	}
}

func TestSparseSkinnedAndQuantizedMeshes(t *testing.T) {
	data, _ := binary.Append([]byte{1, 0, 0, 0, 5, 0, 0xfb, 0xff, 5, 0, 0, 0}, binary.LittleEndian,
		[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1})
	surfaces := read(t, []byte(`{
"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_mesh_quantization"], "scene": 1, "scenes": [{}, {"nodes": [0, 1, 2]}],
"nodes": [{"mesh": 0}, {"mesh": 1, "skin": 0, "translation": [9, 9, 9]}, {"scale": [2, 2, 2]}],
"skins": [{"joints": [2], "inverseBindMatrices": 2}],
"meshes": [
  {"primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}, "mode": 1}]},
  {"primitives": [{"attributes": {"POSITION": 1}, "mode": 6}]}],
"accessors": [
  {"componentType": 5122, "type": "VEC3", "count": 3,
   "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 4}}},
  {"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 4},
  {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "type": "MAT4", "count": 1}],
"bufferViews": [{"buffer": 0, "byteLength": 76}, {"buffer": 1, "byteLength": 48}],
"buffers": [{"uri": "data:;base64,`+base64.StdEncoding.EncodeToString(data)+`"}, {"uri": "my%20data.bin"}]}`))
	if len(surfaces) != 2 || !slices.Equal(surfaces[0].Points, []model.Vec{{}, {5, -5, 5}, {}}) {
		t.Fatalf("%d surfaces, the first with %v", len(surfaces), surfaces[0].Points)
	}
	if fan := surfaces[1]; fan.Points[2] != (model.Vec{-2, 2, 0}) || !slices.Equal(fan.Indices, []uint32{0, 1, 2, 0, 2, 3}) {
		t.Errorf("the fan is %+v", fan.Geometry)
	}
}

func TestABrokenModelSaysWhatIsWrong(t *testing.T) {
	whole, _ := Binary(holding(read(t, tent(t))))
	for want, file := range map[string][]byte{
		"it is not glTF: unexpected end of JSON input":   nil,
		"the file is cut short":                          whole[:len(whole)-1],
		`it is not glTF: it has string for "nodes.mesh"`: tent(t, `"mesh": 0`, `"mesh": "a"`),
		`its version is "1.0"`:                           tent(t, `"2.0"`, `"1.0"`),
		`requires the extension "KHR_draco`:              tent(t, `"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`),
		"node 0 has two parents, or is within itself":    tent(t, `[1, 2]`, `[0]`),
		"there is no node 1":                             tent(t, `{"mesh": 0}`, `null`),
		"node 1: there is no mesh -1":                    tent(t, `"mesh": 0`, `"mesh": -1`),
		"accessor 3: it runs past the end":               tent(t, `"count": 6`, `"count": 7`),
		"the model is too large":                         tent(t, `"count": 6`, `"count": 9000000000000000000`),
		"an index beyond its mesh's 3 vertices":          tent(t, `"count": 4`, `"count": 3`),
		"its TEXCOORD_0 has 3 elements, for 4 vertices":  tent(t, `4, "type": "VEC2"`, `3, "type": "VEC2"`),
		"has a texture, and no TEXCOORD_0":               tent(t, "TEXCOORD_0", "TEXCOORD_1"),
		"buffer view 2 does not fit":                     tent(t, `"byteOffset": 96`, `"byteOffset": 97`),
		`image 0: "gone.png": file does not exist`:       tent(t, "sheet.png", "gone.png"),
		"image 0: it is not a PNG":                       tent(t, "sheet.png", "my data.bin"),
		`"file:sheet.png" is not a relative path`:        tent(t, "sheet.png", "file:sheet.png"),
		`"/sheet.png" is not a relative path`:            tent(t, "sheet.png", "/sheet.png"),
	} {
		if _, err := Read(file, beside); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("expected %s, found %v", want, err)
		}
	}
}

// FuzzRead wants an error, or else meshes that can be written and read again.
func FuzzRead(f *testing.F) {
	whole, _ := Binary(holding(read(f, tent(f))))
	f.Add(tent(f))
	f.Add(whole)
	f.Fuzz(func(t *testing.T, file []byte) {
		if surfaces, err := Read(file, beside); err == nil {
			if file, err = Binary(holding(surfaces)); err != nil || len(read(t, file)) != len(surfaces) {
				t.Errorf("%d surfaces do not come back: %v", len(surfaces), err)
			}
		}
	})
}
