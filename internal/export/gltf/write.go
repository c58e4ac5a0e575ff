package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// JSON gives a .gltf file that needs no other.
func JSON(movie *model.Movie) ([]byte, error) {
	w := write(movie)
	if len(w.data) > 0 {
		w.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.data)
	}
	text, err := json.Marshal(w.document)
	return append(text, '\n'), err
}

// Binary gives a .glb file.
func Binary(movie *model.Movie) ([]byte, error) {
	w := write(movie)
	text, err := json.Marshal(w.document)
	if err != nil {
		return nil, err
	}
	file := appendChunk([]byte(binaryMagic+"\x02\x00\x00\x00size"), jsonChunk, text, ' ')
	if len(w.data) > 0 {
		file = appendChunk(file, dataChunk, w.data, 0)
	}
	if uint64(len(file)) > math.MaxUint32 {
		return nil, errors.New("a .glb file holds at most 4 GiB; export fewer ticks")
	}
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return file, nil
}

func appendChunk(file []byte, tag string, content []byte, filler byte) []byte {
	padding := bytes.Repeat([]byte{filler}, -len(content)&3)
	return slices.Concat(binary.LittleEndian.AppendUint32(file, uint32(len(content)+len(padding))), []byte(tag), content, padding)
}

type writer struct {
	document
	movie      *model.Movie
	animation  animation
	lights     []object
	primitives []primitive // of each geometry, without a material
	data       []byte
	numbers    map[any]int // of what has been written once and for all
}

func write(movie *model.Movie) *writer {
	w := &writer{movie: movie, numbers: map[any]int{}, animation: animation{Name: movie.Name}}
	w.Asset = asset{Version: "2.0", Generator: "formc"}
	top := scene{Name: movie.Name, Extras: object{"firstTick": movie.First, "lastTick": movie.Last, "rate": movie.Rate}}
	for _, o := range movie.Objects {
		top.Nodes = append(top.Nodes, w.object(o))
	}
	w.Scenes = []scene{top}
	if movie.Last > movie.First {
		w.runToTheEnd()
		w.Animations = []animation{w.animation}
	}
	if w.lights != nil {
		w.Extensions.Lights = &lights{Lights: w.lights}
	}
	if len(w.data) > 0 {
		w.Buffers = []buffer{{ByteLength: len(w.data)}}
	}
	return w
}

func (w *writer) object(o *model.Object) int {
	n := &node{Name: o.Name, Extras: extras(o.Data)}
	number := add(&w.Nodes, n)
	n.Translation = property(w, target{Node: &number, Path: "translation"}, o.At, model.Vec{}, vector)
	n.Rotation = property(w, target{Node: &number, Path: "rotation"}, o.Turn, model.Unturned, quaternion)
	n.Scale = property(w, target{Node: &number, Path: "scale"}, o.VisibleScale(), model.Ones, vector)
	switch {
	case o.Mesh != nil:
		n.Mesh = new(w.mesh(o.Mesh))
	case o.Lens != nil:
		w.cameras(n, o.Lens)
	case o.Light != nil:
		w.light(n, o.Light)
	}
	for _, child := range o.Children {
		n.Children = append(n.Children, w.object(child))
	}
	return number
}

// extras has the first values of a node's data, and their changes.
func extras(data []*model.Datum) any {
	if data == nil {
		return nil
	}
	type change struct {
		Tick  int             `json:"tick"`
		Value json.RawMessage `json:"value,omitempty"`
	}
	all := struct {
		Components map[string]object   `json:"components,omitempty"`
		Changes    map[string][]change `json:"changes,omitempty"`
	}{map[string]object{}, map[string][]change{}}
	for _, d := range data {
		name, first := d.Component.Name, d.JSON[0].Value
		switch {
		case d.Field == nil && first != "":
			all.Components[name] = object{}
		case first != "":
			all.Components[name][d.Field.Name] = json.RawMessage(first)
		}
		if d.Field != nil {
			name += "." + d.Field.Name
		}
		for _, key := range d.JSON[1:] {
			all.Changes[name] = append(all.Changes[name], change{key.Tick, json.RawMessage(key.Value)})
		}
	}
	return all
}

func (w *writer) use(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		w.ExtensionsUsed = append(w.ExtensionsUsed, extension)
	}
}

// once gives the number of the thing with a key, and has it written the first time.
func (w *writer) once(key any, write func() int) int {
	number, known := w.numbers[key]
	if !known {
		number = write()
		w.numbers[key] = number
	}
	return number
}

func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func singles(numbers ...float64) []float32 {
	rounded := make([]float32, len(numbers))
	for i, x := range numbers {
		rounded[i] = model.Single(x)
	}
	return rounded
}

func scalar(x float64) []float32              { return singles(x) }
func vector(v model.Vec) []float32            { return singles(v[:]...) }
func quaternion(q model.Quaternion) []float32 { return singles(q[:]...) }
