package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/export/model"
)

// understood are the extensions that a model may require.
var understood = []string{unlitExtension, lightsExtension, "KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp"}

// Read gives the triangles of a .gltf or .glb file's scene, at rest and in its
// own coordinates. beside reads a file that it names.
func Read(file []byte, beside func(name string) ([]byte, error)) ([]model.Surface, error) {
	r := &reader{beside: beside, buffers: map[int][]byte{}, images: map[int]*model.Image{}, places: map[int]model.Matrix{}}
	if err := r.parse(file); err != nil {
		return nil, err
	}
	if len(r.Scenes) == 0 {
		return nil, errors.New("it has no scene")
	}
	shown, err := item("scene", r.Scenes, r.Scene)
	if err != nil {
		return nil, err
	}
	order, err := r.walk(shown.Nodes)
	if err != nil {
		return nil, err
	}
	var surfaces []model.Surface
	for _, number := range order {
		more, err := r.surfaces(number)
		if err != nil {
			return nil, fmt.Errorf("node %d: %w", number, err)
		}
		surfaces = append(surfaces, more...)
	}
	return surfaces, nil
}

type reader struct {
	document
	beside  func(string) ([]byte, error)
	chunk   []byte // a .glb file's own buffer
	buffers map[int][]byte
	images  map[int]*model.Image
	places  map[int]model.Matrix // of the scene's nodes
	spent   int                  // toward maxNumbers
}

func (r *reader) parse(file []byte) (err error) {
	if bytes.HasPrefix(file, []byte(binaryMagic)) {
		if file, r.chunk, err = chunks(file); err != nil {
			return err
		}
	}
	if err := json.Unmarshal(bytes.TrimPrefix(file, []byte("\uFEFF")), &r.document); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("it is not glTF: it has %s for %q", wrong.Value, wrong.Field)
		}
		return fmt.Errorf("it is not glTF: %w", err)
	}
	if !strings.HasPrefix(r.Asset.Version, "2.") {
		return fmt.Errorf("it is not glTF 2: its version is %q", r.Asset.Version)
	}
	for _, name := range r.ExtensionsRequired {
		if !slices.Contains(understood, name) {
			return fmt.Errorf("it requires the extension %q, which formc lacks; save it without", name)
		}
	}
	return nil
}

func chunks(file []byte) (text, data []byte, err error) {
	const header, chunkHeader = 12, 8
	cut := errors.New("the file is cut short")
	if len(file) < header || uint64(binary.LittleEndian.Uint32(file[8:])) > uint64(len(file)) {
		return nil, nil, cut
	}
	for rest := file[header:]; len(rest) >= chunkHeader; {
		size, tag := uint64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		if rest = rest[chunkHeader:]; size > uint64(len(rest)) {
			return nil, nil, cut
		}
		switch tag {
		case jsonChunk:
			text = rest[:size]
		case dataChunk:
			data = rest[:size]
		}
		rest = rest[size:]
	}
	return text, data, nil
}

func item[T any](what string, list []T, number int) (found T, err error) {
	if number < 0 || number >= len(list) {
		return found, fmt.Errorf("there is no %s %d", what, number)
	}
	return list[number], nil
}

// walk finds the places of some nodes and all under them, and lists those with a mesh.
func (r *reader) walk(roots []int) (order []int, err error) {
	type visit struct {
		number int
		within model.Matrix
	}
	var queue []visit
	for _, root := range roots {
		queue = append(queue, visit{root, model.Rest.Matrix()})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		number := queue[0].number
		n, err := item("node", r.Nodes, number)
		if _, again := r.places[number]; again {
			return nil, fmt.Errorf("node %d has two parents, or is within itself", number)
		} else if err != nil || n == nil {
			return nil, fmt.Errorf("there is no node %d", number)
		}
		r.places[number] = queue[0].within.After(n.place())
		for _, child := range n.Children {
			queue = append(queue, visit{child, r.places[number]})
		}
		if n.Mesh != nil {
			order = append(order, number)
		}
	}
	return order, nil
}

func (n *node) place() model.Matrix {
	if n.Matrix != nil {
		return matrixOf(n.Matrix[:])
	}
	pose := model.Rest
	widen(pose.At[:], n.Translation)
	widen(pose.Turn[:], n.Rotation)
	widen(pose.Scale[:], n.Scale)
	return pose.Matrix()
}

func matrixOf(m []float64) model.Matrix {
	return model.Matrix{X: model.Vec(m), Y: model.Vec(m[4:]), Z: model.Vec(m[8:]), At: model.Vec(m[12:])}
}

func widen(to []float64, from []float32) {
	for i := range min(len(to), len(from)) {
		to[i] = float64(from[i])
	}
}

// bound gives the place of a node's mesh. Skinned, it goes with its first joint,
// as all of it does when the joints rest as they were bound.
func (r *reader) bound(number int) (model.Matrix, error) {
	n := r.Nodes[number]
	if n.Skin == nil {
		return r.places[number], nil
	}
	s, err := item("skin", r.Skins, *n.Skin)
	if err != nil || len(s.Joints) == 0 {
		return model.Rest.Matrix(), err
	}
	joint, placed := r.places[s.Joints[0]]
	if !placed {
		return joint, fmt.Errorf("the joint %d is not in the scene", s.Joints[0])
	}
	if s.InverseBindMatrices == nil {
		return joint, nil
	}
	matrices, err := r.read(*s.InverseBindMatrices, "MAT4")
	if err != nil {
		return joint, err
	}
	return joint.After(matrixOf(matrices.row(0))), nil
}
