package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"time"
)

// modified is the time of every file.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// tarball packs files into one folder of a .tar.gz.
func tarball(folder string, files tree) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f := files[name]
		if err := archive.WriteHeader(&tar.Header{Name: folder + "/" + name, Size: int64(len(f.content)), Mode: int64(f.mode), ModTime: modified}); err != nil {
			return nil, err
		} else if _, err := archive.Write(f.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

// zipped packs files into one folder of a .zip.
func zipped(folder string, files tree) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: modified}
		header.SetMode(files[name].mode)
		if member, err := archive.CreateHeader(header); err != nil {
			return nil, err
		} else if _, err := member.Write(files[name].content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
