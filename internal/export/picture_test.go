package export_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
)

// picture is what a file shows at one tick.
type picture struct {
	Places map[string]model.Vec // of the nodes, by key
	Faces  []face
	Clip   [4][4]float64 // takes a row of x, y, z and 1 through the camera
	Lights int           // that shine
	Data   map[string]string
}

type face struct {
	Points [3]model.Vec
	UVs    [3][2]float64
	Color  model.Vec
}

// look gives what is nearest to the camera at a point of a screen that is 32 by 18.
func (p picture) look(x, y float64) (color model.Vec, uv [2]float64) {
	color, nearest := model.Vec{-1, -1, -1}, 1.0
	for _, f := range p.Faces {
		var corners [3]model.Vec
		for i, point := range f.Points {
			var clip [4]float64
			for j := range clip {
				clip[j] = point.Dot(model.Vec{p.Clip[0][j], p.Clip[1][j], p.Clip[2][j]}) + p.Clip[3][j]
			}
			corners[i] = model.Vec{16*(clip[0]/clip[3]+1) - x, 9*(1-clip[1]/clip[3]) - y, clip[2] / clip[3]}
		}
		weights := model.Vec{corners[1].Cross(corners[2])[2], corners[2].Cross(corners[0])[2], corners[0].Cross(corners[1])[2]}
		weights = weights.Times(1 / weights.Dot(model.Ones))
		depth := weights.Dot(model.Vec{corners[0][2], corners[1][2], corners[2][2]})
		if min(weights[0], weights[1], weights[2]) >= 0 && -1 < depth && depth < nearest {
			color, nearest = f.Color, depth
			for i := range uv {
				uv[i] = weights.Dot(model.Vec{f.UVs[0][i], f.UVs[1][i], f.UVs[2][i]})
			}
		}
	}
	return color, uv
}

// inBothFormats writes a movie, and has each file read back at some ticks.
func inBothFormats(t *testing.T, movie *model.Movie, ticks []int, check func(t *testing.T, at map[int]picture)) {
	t.Run("gltf", func(t *testing.T) {
		file, at := readGLTF(t, write(t, movie, ".gltf")), map[int]picture{}
		for _, tick := range ticks {
			at[tick] = file.picture(float64(tick-movie.First) / float64(movie.Rate))
		}
		check(t, at)
	})
	t.Run("usd", func(t *testing.T) { check(t, readUSD(t, write(t, movie, ".usda"), ticks...)) })
}

func readUSD(t *testing.T, path string, ticks ...int) map[int]picture {
	tooltest.Use(t)
	args := []string{"testdata/read_usd.py", path}
	for _, tick := range ticks {
		args = append(args, strconv.Itoa(tick))
	}
	var pictures []picture
	must.Do(json.Unmarshal(output(t, toolchain.Python, nil, args...), &pictures))
	at := map[int]picture{}
	for i, tick := range ticks {
		at[tick] = pictures[i]
	}
	return at
}

func output(t *testing.T, tool *toolchain.Tool, env []string, args ...string) []byte {
	t.Helper()
	program, err := tool.Find()
	must.Do(err)
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program.Path, args...)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), env...), &complaints
	printed, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%.4000s", args[0], err, &complaints)
	}
	return printed
}

// gltfFile is a player of .gltf files that shares nothing with their writer.
type gltfFile struct {
	Scenes []struct{ Nodes []int }
	Nodes  []struct {
		Name                         string
		Children                     []int
		Translation, Rotation, Scale []float64
		Mesh, Camera                 *int
		Extras                       json.RawMessage
	}
	Meshes []struct {
		Primitives []struct {
			Attributes        map[string]int
			Indices, Material int
		}
	}
	Materials []struct {
		PBRMetallicRoughness struct{ BaseColorFactor []float64 }
	}
	Cameras    []struct{ Orthographic, Perspective map[string]float64 }
	Extensions map[string]struct{ Lights []struct{ Intensity float64 } }
	Animations []struct {
		Channels []struct {
			Sampler int
			Target  struct {
				Node       int
				Path       string
				Extensions map[string]struct{ Pointer string }
			}
		}
		Samplers []struct{ Input, Output int }
	}
	Accessors   []struct{ BufferView, ComponentType int }
	BufferViews []struct{ ByteOffset, ByteLength int }
	Buffers     []struct{ URI string }

	data     []byte
	animated map[string][]float64 // by JSON pointer
}

func readGLTF(t *testing.T, path string) *gltfFile {
	text, err := os.ReadFile(path)
	must.Do(err)
	f := &gltfFile{}
	must.Do(json.Unmarshal(text, f))
	_, encoded, _ := strings.Cut(f.Buffers[0].URI, ",")
	f.data, err = base64.StdEncoding.DecodeString(encoded)
	must.Do(err)
	return f
}

func (f *gltfFile) numbers(accessor int) (all []float64) {
	a := f.Accessors[accessor]
	view := f.BufferViews[a.BufferView]
	for b := f.data[view.ByteOffset:][:view.ByteLength]; len(b) > 0; {
		if a.ComponentType == 5123 {
			all, b = append(all, float64(binary.LittleEndian.Uint16(b))), b[2:]
		} else {
			all, b = append(all, float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))), b[4:]
		}
	}
	return all
}

func (f *gltfFile) picture(seconds float64) picture {
	f.animated = map[string][]float64{}
	for _, animation := range f.Animations {
		for _, c := range animation.Channels {
			pointer := fmt.Sprintf("/nodes/%d/%s", c.Target.Node, c.Target.Path)
			if c.Target.Path == "pointer" {
				pointer = c.Target.Extensions["KHR_animation_pointer"].Pointer
			}
			times, values := f.numbers(animation.Samplers[c.Sampler].Input), f.numbers(animation.Samplers[c.Sampler].Output)
			for i, width := 0, len(values)/len(times); i == 0 || i < len(times) && times[i] <= seconds; i++ {
				f.animated[pointer] = values[i*width:][:width]
			}
		}
	}
	p := picture{Places: map[string]model.Vec{}}
	for _, root := range f.Scenes[0].Nodes {
		f.draw(&p, root, model.Rest.Matrix())
	}
	for i, light := range f.Extensions["KHR_lights_punctual"].Lights {
		if f.value([]float64{light.Intensity}, "/extensions/KHR_lights_punctual/lights/%d/intensity", i)[0] > 0 {
			p.Lights++
		}
	}
	return p
}

func (f *gltfFile) value(still []float64, pointer string, args ...any) []float64 {
	if value := f.animated[fmt.Sprintf(pointer, args...)]; value != nil {
		return value
	}
	return still
}

func (f *gltfFile) draw(p *picture, number int, within model.Matrix) {
	n, pose := f.Nodes[number], model.Rest
	copy(pose.At[:], f.value(n.Translation, "/nodes/%d/translation", number))
	copy(pose.Turn[:], f.value(n.Rotation, "/nodes/%d/rotation", number))
	copy(pose.Scale[:], f.value(n.Scale, "/nodes/%d/scale", number))
	if pose.Scale == (model.Vec{}) {
		return
	}
	world := within.After(pose.Matrix())
	switch {
	case n.Camera != nil:
		p.Clip = f.clip(*n.Camera, world)
		return
	case n.Mesh != nil:
		f.drawMesh(p, *n.Mesh, world)
	default:
		p.Places[n.Name] = world.At
	}
	for _, child := range n.Children {
		f.draw(p, child, world)
	}
}

func (f *gltfFile) drawMesh(p *picture, mesh int, world model.Matrix) {
	for _, primitive := range f.Meshes[mesh].Primitives {
		points := f.numbers(primitive.Attributes["POSITION"])
		uvs := make([]float64, len(points))
		if accessor, textured := primitive.Attributes["TEXCOORD_0"]; textured {
			uvs = f.numbers(accessor)
		}
		next := face{Color: model.Vec(f.Materials[primitive.Material].PBRMetallicRoughness.BaseColorFactor)}
		for i, index := range f.numbers(primitive.Indices) {
			next.Points[i%3], next.UVs[i%3] = world.Point(model.Vec(points[3*int(index):])), [2]float64(uvs[2*int(index):])
			if i%3 == 2 {
				p.Faces = append(p.Faces, next)
			}
		}
	}
}

// clip has the projections that the glTF specification gives.
func (f *gltfFile) clip(camera int, world model.Matrix) (clip [4][4]float64) {
	kind, settings := "perspective", f.Cameras[camera].Perspective
	if settings == nil {
		kind, settings = "orthographic", f.Cameras[camera].Orthographic
	}
	get := func(name string) float64 {
		return f.value([]float64{settings[name]}, "/cameras/%d/%s/%s", camera, kind, name)[0]
	}
	near, far, slope := get("znear"), get("zfar"), math.Tan(get("yfov")/2)
	for i, row := range []model.Vec{model.X, model.Y, model.Z, world.At.Times(-1)} {
		v, w := world.Preimage(row), float64(i/3)
		clip[i] = [4]float64{v[0] / get("xmag"), v[1] / get("ymag"), (2*v[2] + w*(far+near)) / (near - far), w}
		if kind == "perspective" {
			clip[i] = [4]float64{v[0] / slope / get("aspectRatio"), v[1] / slope, (v[2]*(far+near) + w*2*far*near) / (near - far), -v[2]}
		}
	}
	return clip
}
