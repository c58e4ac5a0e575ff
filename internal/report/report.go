// Package report renders the checker's diagnostics, for people as text and for tools as JSON.
package report

import (
	"encoding/json"
	"io"

	"github.com/formc/formc/internal/checker"
)

type record struct {
	Code     string           `json:"code"`
	Severity checker.Severity `json:"severity"`
	File     string           `json:"file"`
	Line     int              `json:"line"`
	Column   int              `json:"column"`
	Message  string           `json:"message"`
	Hint     string           `json:"hint,omitempty"`
}

// JSON writes the diagnostics as one list on one line.
func JSON(w io.Writer, diagnostics []checker.Diagnostic) error {
	records := make([]record, len(diagnostics))
	for i, d := range diagnostics {
		records[i] = record{d.Code, d.Severity, d.File, d.Line, d.Column, d.Message, d.Hint}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(records)
}
