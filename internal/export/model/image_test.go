package model

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"
)

func sampleGIF(t *testing.T) []byte {
	pixels := image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{color.Transparent, color.White})
	pixels.Pix[1] = 1
	var file bytes.Buffer
	if err := gif.Encode(&file, pixels, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAnImageBecomesAPNGAndIsEnlargedSharply(t *testing.T) {
	m, err := ReadImage(sampleGIF(t))
	if err != nil || m.Format != "png" || m.Opaque || m.Translucent {
		t.Fatalf("%+v, %v", m, err)
	}
	large, err := png.Decode(bytes.NewReader(m.Enlarged(4).File))
	if err != nil || large.Bounds().Dx() != 8 || large.At(3, 3) != (color.NRGBA{}) || large.At(4, 0) != (color.NRGBA{255, 255, 255, 255}) {
		t.Errorf("%v, %v", large, err)
	}
}

func TestABadImageIsRefused(t *testing.T) {
	whole, huge := sampleGIF(t), sampleGIF(t)
	binary.LittleEndian.PutUint32(huge[6:], 0xffffffff)
	for want, file := range map[string][]byte{"it is not a PNG": nil, "damaged": whole[:len(whole)-5], "is 65535 by 65535": huge} {
		if _, err := ReadImage(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("expected %s, found %v", want, err)
		}
	}
}
