// Package scxml emits a Form as an SCXML document with the ECMAScript data
// model, for any processor that follows Appendix D of the Recommendation.
//
// The document holds the Form's own chart, whose transitions the processor
// picks and whose exits and entries it orders. All data and code are in a
// script, which guards and executable content call. A host drives it by events.
package scxml

import (
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat/resume"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

const (
	documentFile = "form.scxml"
	scriptFile   = "form.js"
)

// Emit gives the document, its script, a README, and a document for the chart
// of each entity kind that has one.
func Emit(form *ir.Form, options emit.Options) ([]emit.File, error) {
	program := lower.Lower(form, lower.Options{Harness: harness.Wanted(options), FormEngine: true})
	// The processor tries guards in Appendix D's own order, so the first fault is the right one.
	program.Hooks.Charts[0].Probe = nil
	resume.Program(program)
	files := []emit.File{
		{Path: documentFile, Content: formDocument(form).Document()},
		{Path: scriptFile, Content: formScript(program)},
		{Path: "README.md", Content: readme(form)},
	}
	taken := names.NewScope(names.Devices)
	for _, kind := range form.Kinds {
		if kind.Chart != nil {
			path := "entities/" + taken.Claim(names.Snake, kind.Name) + ".scxml"
			files = append(files, emit.File{Path: path, Content: entityDocument(form, kind).Document()})
		}
	}
	return files, nil
}
