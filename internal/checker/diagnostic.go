package checker

import "fmt"

// Severity is "error" or "warning".
type Severity string

// The severities. Only an Error keeps a Form from being built.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Location is a marked piece of a line of source.
type Location struct {
	File   string
	Line   int    // from 1
	Column int    // from 1, in characters
	Width  int    // how many characters are marked
	Source string // the whole line; empty if the file could not be read
}

// Diagnostic is a broken rule or a warning.
type Diagnostic struct {
	Location
	Severity Severity
	Code     string // the rule's name, as docs/errors.md lists it
	Message  string
	Hint     string // what to do about it; may be empty
	Related  []Note
}

// Note is another place that bears on a diagnostic.
type Note struct {
	Location
	Message string
}

// String gives the diagnostic's first line: file:line:col: error[code]: message.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s[%s]: %s", d.File, d.Line, d.Column, d.Severity, d.Code, d.Message)
}
