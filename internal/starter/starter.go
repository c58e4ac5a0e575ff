// Package starter makes a new game from a template.
package starter

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/outdir"
)

//go:embed templates/*.form
var templates embed.FS

// Make writes a game at a path that ends in .form, or else into a folder, and gives the Form's path.
// It makes the folders that it needs, and replaces no file.
func Make(path, template string) (string, error) {
	source, err := templates.ReadFile("templates/" + template + ".form")
	if err != nil {
		return "", fmt.Errorf("there is no template %q", template)
	}
	if filepath.Ext(path) != ".form" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return "", err
		}
		path = filepath.Join(path, filepath.Base(absolute)+".form")
	}
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("%s is there already", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, outdir.WriteFile(path, renamed(source, strings.TrimSuffix(filepath.Base(path), ".form")))
}

// renamed keeps the template's name if the file's gives none that the checker takes.
func renamed(source []byte, file string) []byte {
	words := strings.FieldsFunc(file, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	for i, word := range words {
		letters := []rune(word)
		words[i] = string(unicode.ToTitle(letters[0])) + string(letters[1:])
	}
	candidate := regexp.MustCompile(`(?m)^form \w+`).ReplaceAllLiteral(source, []byte("form "+strings.Join(words, "")))
	if form, _ := checker.Check(file, candidate, nil); form == nil {
		return source
	}
	return candidate
}
