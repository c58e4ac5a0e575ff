// Package checker turns the source of a Form into an [ir.Form], or says all that is wrong with it.
//
// An emitter takes what it gives. To run a Form, use package formc, which checks it too.
package checker

import (
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/ir"
)

// Check checks source, the main file of a Form at path, and returns the Form and its warnings,
// or nil and its errors. They are in the order of the source. Imports, levels, shaders and assets
// are read through read, with paths joined to the folder of the file that names them; if read is
// nil there are no other files.
func Check(path string, source []byte, read func(path string) ([]byte, error)) (*ir.Form, []Diagnostic) {
	return checker.Check(path, source, read)
}

// CheckFile is [Check] on a file on disk. A file that cannot be read is one more error.
func CheckFile(path string) (*ir.Form, []Diagnostic) {
	return checker.CheckFile(path)
}

// Diagnostic is a broken rule or a warning. Its String method gives
// file:line:col: error[code]: message, and its fields are:
//
//	Location
//	Severity Severity
//	Code     string // the rule's name, as docs/errors.md lists it
//	Message  string
//	Hint     string // what to do about it; may be empty
//	Related  []Note
type Diagnostic = checker.Diagnostic

// Location is a marked piece of a line of source. Its fields are:
//
//	File   string
//	Line   int    // from 1
//	Column int    // from 1, in characters
//	Width  int    // how many characters are marked
//	Source string // the whole line; empty if the file could not be read
type Location = checker.Location

// Note is another place that bears on a diagnostic: a [Location] and a Message.
type Note = checker.Note

// Severity is "error" or "warning".
type Severity = checker.Severity

// The severities. Only an Error keeps a Form from being built.
const (
	Error   = checker.Error
	Warning = checker.Warning
)
