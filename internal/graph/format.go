package graph

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// Format writes a drawing.
type Format func(*Drawing) ([]byte, error)

// families gives the format's name for each extension of a file.
var families = map[string]string{".svg": "svg", ".mmd": "mermaid", ".mermaid": "mermaid", ".md": "mermaid"}

// FormatOf chooses by a format's name and a path's extension. Either may be missing.
func FormatOf(name, path string) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	name = cmp.Or(name, families[extension], "svg")
	switch {
	case name != "svg" && name != "mermaid":
		return nil, fmt.Errorf("there is no format %q: choose svg or mermaid", name)
	case extension != "" && families[extension] != name:
		return nil, fmt.Errorf("%s: the name must end in .svg for SVG, and in .mmd, .mermaid or .md for Mermaid", path)
	case name == "svg":
		return (*Drawing).svg, nil
	case extension == ".md":
		return func(d *Drawing) ([]byte, error) { return d.markdown(), nil }, nil
	}
	return func(d *Drawing) ([]byte, error) { return d.mermaid(), nil }, nil
}
