package formtest

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed long.txt
var longShapes []byte

// LongForm is a Form that is made by repeating a part.
type LongForm struct {
	Name, Text string
	files      map[string]string // by their endings
}

// Overlay gives the text of any file that the Form names, and its own for any other path.
func (l LongForm) Overlay(path string) (string, bool) {
	if text, ok := l.files[filepath.Ext(path)]; ok {
		return text, true
	}
	return l.Text, true
}

// Long gives Forms of several shapes with about so many lines. long.txt says how.
func Long(lines int) (all []LongForm) {
	files := map[string]string{}
	for _, section := range txtar.Parse(longShapes).Files {
		if strings.HasPrefix(section.Name, ".") {
			files[section.Name] = string(section.Data)
			continue
		}
		parts := strings.Split(string(section.Data), "...\n")
		text := []string{"form Large\n", parts[0]}
		for i := range lines / strings.Count(parts[1], "\n") {
			text = append(text, strings.ReplaceAll(parts[1], "@", fmt.Sprint(i)))
		}
		all = append(all, LongForm{section.Name, strings.Join(text, "") + parts[2], files})
	}
	return all
}
