package scxml

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/ir"
)

//go:embed readme.md.in
var readmeTemplate string

func readme(form *ir.Form) []byte {
	return []byte(strings.NewReplacer(
		"$NAME", form.Name,
		"$RATE", strconv.Itoa(form.Rate),
		"$INPUT", sampleInput(facade.Input(form)),
	).Replace(readmeTemplate))
}

// sampleInput sets, in JSON, the first input that has a value which is easy to name.
func sampleInput(input *ir.Type) string {
	for _, field := range input.Fields {
		switch field.Type.Class {
		case ir.Bool:
			return javascript.Quote(field.Name) + ": true"
		case ir.Int:
			return javascript.Quote(field.Name) + ": " + strconv.FormatInt(field.Type.Bounds().Max, 10)
		}
	}
	return ""
}
