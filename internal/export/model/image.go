package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode, like the other formats
	_ "image/jpeg"
	"image/png"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"
)

// maxPixels bounds the memory that a small file can ask for.
const maxPixels = 8192 * 8192

// Image is a sound PNG or JPEG file.
type Image struct {
	File          []byte
	Format        string // "png" or "jpeg"
	Width, Height int
	Opaque        bool
	Translucent   bool // some pixel is neither opaque nor clear
}

// ReadImage checks an image file, and converts it unless it is a PNG or a JPEG.
func ReadImage(file []byte) (*Image, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, GIF, WebP or BMP image")
	case err != nil:
		return nil, fmt.Errorf("the image is damaged: %w", err)
	case size.Width < 1 || size.Height < 1 || size.Width > maxPixels/size.Height:
		return nil, fmt.Errorf("the image is %d by %d, and must have from 1 to %d pixels", size.Width, size.Height, maxPixels)
	}
	pixels, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	m := &Image{File: file, Format: format, Width: size.Width, Height: size.Height, Opaque: pixels.Opaque()}
	for i := 3; i < len(pixels.Pix) && !m.Translucent; i += 4 {
		m.Translucent = pixels.Pix[i] != 0 && pixels.Pix[i] != 0xff
	}
	if format != "png" && format != "jpeg" {
		m.File, m.Format = encode(pixels), "png"
	}
	return m, nil
}

// Enlarged gives a PNG in which each pixel has become a square of pixels.
func (m *Image) Enlarged(factor int) *Image {
	pixels, _ := decode(m.File) // ReadImage has done it before
	large := image.NewNRGBA(image.Rect(0, 0, pixels.Rect.Dx()*factor, pixels.Rect.Dy()*factor))
	draw.NearestNeighbor.Scale(large, large.Rect, pixels, pixels.Rect, draw.Src, nil)
	enlarged := *m
	enlarged.File, enlarged.Format, enlarged.Width, enlarged.Height = encode(large), "png", large.Rect.Dx(), large.Rect.Dy()
	return &enlarged
}

func decode(file []byte) (*image.NRGBA, error) {
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	return pixels, nil
}

func encode(pixels image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // it has pixels, and a Buffer takes everything
	return file.Bytes()
}
