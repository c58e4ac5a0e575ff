package export

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/export/gltf"
	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/export/usd"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/outdir"
)

// Format is a kind of file.
type Format struct {
	family    string
	extension string
	write     func(path string, movie *model.Movie) error
}

// formats has each family's usual member first.
var formats = []Format{
	{"gltf", ".gltf", whole(gltf.JSON)},
	{"gltf", ".glb", whole(gltf.Binary)},
	{"usd", ".usda", writeLayer},
	{"usd", ".usd", writeLayer},
	{"usd", ".usdz", whole(usd.Package)},
}

// FormatOf chooses by a family's name and a path's extension. Either may be missing.
func FormatOf(family, path string) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	var offers []string
	for _, f := range formats {
		if f.family == cmp.Or(family, f.family) {
			if f.extension == extension || extension == "" && family != "" {
				return f, nil
			}
			offers = append(offers, f.extension)
		}
	}
	if offers == nil {
		return Format{}, fmt.Errorf("there is no format %q: choose gltf or usd", family)
	}
	last := len(offers) - 1
	return Format{}, fmt.Errorf("%s: the name must end in %s or %s", path, strings.Join(offers[:last], ", "), offers[last])
}

// Write replaces the file at a path whole, or leaves it as it was.
func (f Format) Write(path string, movie *model.Movie) error { return f.write(path, movie) }

func whole(encode func(*model.Movie) ([]byte, error)) func(string, *model.Movie) error {
	return func(path string, movie *model.Movie) error {
		content, err := encode(movie)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return outdir.WriteFile(path, content)
	}
}

// writeLayer writes the images first. As their contents name them, they spoil no older layer.
func writeLayer(path string, movie *model.Movie) error {
	folder := names.Kept.Spell(movie.Name) + "-images"
	layer, images := usd.Layer(movie, folder)
	if len(images) > 0 {
		if err := os.Mkdir(filepath.Join(filepath.Dir(path), folder), 0o777); err != nil && !os.IsExist(err) {
			return err
		}
	}
	for _, image := range images {
		if err := outdir.WriteFile(filepath.Join(filepath.Dir(path), image.Path), image.Content); err != nil {
			return err
		}
	}
	return outdir.WriteFile(path, layer)
}
