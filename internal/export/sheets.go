package export

import (
	"encoding/binary"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/export/shape"
)

// sheet is an image cut into frames, or with no image a plain white.
type sheet struct {
	model.Texture
	columns, rows int
}

func (r *recorder) sheet(f model.Fields) (s sheet, err error) {
	if name := f.Field("image").Text; name != "" {
		s = sheet{model.Texture{Sharp: !f.Holds("smooth")}, f.Whole("columns"), f.Whole("rows")}
		s.Image, err = r.props.image(name)
	}
	return s, err
}

// frame gives the top left and the bottom right of one, or nil with no image.
func (s sheet) frame(n int) *[2][2]float64 {
	if s.Image == nil {
		return nil
	}
	count := s.columns * s.rows
	n = (n%count + count) % count
	inset := 0.5 // pixels, or the neighbouring frame would bleed in
	if s.Sharp {
		inset = 1.0 / 32
	}
	span := func(i, frames, pixels int) (from, to float64) {
		margin := min(inset/float64(pixels), 0.5/float64(frames))
		return float64(i)/float64(frames) + margin, float64(i+1)/float64(frames) - margin
	}
	left, right := span(n%s.columns, s.columns, s.Width)
	top, bottom := span(n/s.columns, s.rows, s.Height)
	return &[2][2]float64{{left, top}, {right, bottom}}
}

func (s sheet) paint(color model.Color) model.Material {
	m := paint(color)
	if m.ColorMap = s.Texture; s.Image != nil && !s.Opaque {
		if m.Blend = m.Blend || s.Translucent || !s.Sharp; !m.Blend {
			m.Cutoff = 0.5
		}
	}
	return m
}

// card is the unit square with a frame on it.
type card struct {
	sheet
	number int
}

func (c card) geometry() (*model.Geometry, error) {
	g := &model.Geometry{}
	shape.AddQuad(g, model.Vec{-0.5, -0.5}, model.Vec{0.5, 0.5}, c.frame(c.number))
	return g, nil
}

func (r *recorder) sprite(p place, f model.Fields) error {
	s, err := r.sheet(f)
	if err != nil {
		return err
	}
	c := card{sheet: s}
	if s.Image != nil {
		c.number = f.Whole("frame") % (s.columns * s.rows)
	}
	pose := anchored(f.Vector("size"), f.Vector("anchor"))
	for axis, name := range []string{"flip_x", "flip_y"} {
		if f.Holds(name) {
			pose.Scale[axis] *= -1
		}
	}
	return r.draw(p, f, c, s.paint(f.Color("color")), pose)
}

// blockSize is the width and height of the blocks of cells that share a mesh.
// A change of one cell costs one block.
const blockSize = 8

// block is a part of a tile layer.
type block struct {
	sheet
	cells string // of each that shows: x and y in a byte each, then the frame and the colour in 4
}

const cellSize = 10

func (r *recorder) tiles(p place, f model.Fields) error {
	s, err := r.sheet(f)
	if err != nil {
		return err
	}
	cells, colors, width := f.Field("cells").Items, f.Field("colors").Items, f.Whole("width")
	if width <= 0 || width > len(cells) {
		width = max(1, len(cells))
	}
	across, height := (width+blockSize-1)/blockSize, (len(cells)+width-1)/width
	blocks := make([][]byte, across*((height+blockSize-1)/blockSize))
	for i, cell := range cells {
		color := uint32(0xffffffff)
		switch {
		case cell.N < 0, s.Image == nil && cell.N >= int64(len(colors)):
			continue
		case cell.N < int64(len(colors)):
			color = uint32(colors[cell.N].N)
		}
		if x, y := i%width, i/width; color&0xff != 0 {
			b := &blocks[y/blockSize*across+x/blockSize]
			*b = binary.BigEndian.AppendUint64(append(*b, byte(x%blockSize), byte(y%blockSize)), uint64(cell.N)<<32|uint64(color))
		}
	}
	group := r.lay(p, f, nil, anchored(f.Vector("size"), model.Vec{0.5, 0.5}))
	for i, cells := range blocks {
		b := block{s, string(cells)}
		l, err := r.props.looks.get(b, b.look)
		if err != nil {
			return err
		}
		corner := model.Vec{float64(i % across), float64(i / across)}.Times(blockSize)
		r.piece(group, l, i, model.Pose{At: corner, Turn: model.Unturned, Scale: model.Ones})
	}
	return nil
}

// look has a surface for each colour.
func (b block) look() (look, error) {
	var surfaces []model.Surface
	geometries := map[uint32]*model.Geometry{}
	for cell := []byte(b.cells); len(cell) > 0; cell = cell[cellSize:] {
		x, y, number, color := float64(cell[0]), float64(cell[1]), binary.BigEndian.Uint32(cell[2:]), binary.BigEndian.Uint32(cell[6:])
		if geometries[color] == nil {
			geometries[color] = &model.Geometry{}
			surfaces = append(surfaces, model.Surface{Geometry: geometries[color], Material: b.paint(model.ColorOf(color))})
		}
		shape.AddQuad(geometries[color], model.Vec{x - 0.5, y - 0.5}, model.Vec{x + 0.5, y + 0.5}, b.frame(int(number)))
	}
	return lookOf("Cells", surfaces...), nil
}
