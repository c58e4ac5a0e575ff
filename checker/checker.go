// Package checker turns the source of a Form into an ir.Form, or says what is wrong with it.
package checker

import "github.com/formc/formc/ir"

// Check checks a Form.
func Check(path string, source []byte, read func(path string) ([]byte, error)) (*ir.Form, []Diagnostic) {
	return CheckFile(path)
}

// CheckFile checks a Form on disk.
func CheckFile(path string) (*ir.Form, []Diagnostic) {
	return nil, []Diagnostic{{Location: Location{File: path}, Severity: Error, Message: "the checker has no rules yet"}}
}
