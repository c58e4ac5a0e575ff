package usd

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/export/model"
)

// Package gives a .usdz file: a zip of the layer and its images, in which
// nothing is compressed and each file starts at a multiple of 64 bytes.
func Package(movie *model.Movie) ([]byte, error) {
	const (
		alignment, header, extraHeader = 64, 30, 4
		paddingTag                     = 0x1986
		firstDay                       = 1<<5 | 1 // of 1980
	)
	layer, images := Layer(movie, "images")
	var out bytes.Buffer
	archive, offset := zip.NewWriter(&out), 0
	for _, file := range append([]emit.File{{Path: "scene.usda", Content: layer}}, images...) {
		offset += header + len(file.Path) + extraHeader
		padding := -offset & (alignment - 1)
		if offset += padding + len(file.Content); uint64(offset) >= math.MaxUint32 {
			return nil, errors.New("a .usdz file holds at most 4 GiB; export fewer ticks")
		}
		extra := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, paddingTag), uint16(padding))
		size := uint64(len(file.Content))
		w, err := archive.CreateRaw(&zip.FileHeader{
			Name: file.Path, Extra: append(extra, make([]byte, padding)...), ReaderVersion: 10,
			CRC32: crc32.ChecksumIEEE(file.Content), CompressedSize64: size, UncompressedSize64: size,
			ModifiedDate: firstDay, //nolint:staticcheck // CreateRaw ignores Modified
		})
		if err == nil {
			_, err = w.Write(file.Content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
