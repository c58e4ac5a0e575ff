package facade

import (
	"strings"

	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// FirstEvent gives the host event that a README shows how to send, or nil.
func FirstEvent(form *ir.Form) *ir.Event {
	if numbers := HostEvents(form); numbers != nil {
		return form.Events[numbers[0]]
	}
	return nil
}

// Blanks spells arguments for a reader to fill in, such as "slot: ..., item: ...", within a comment.
func Blanks(fields []string, equals string) string {
	blanks := make([]string, len(fields))
	for i, field := range fields {
		blanks[i] = names.Comment(field) + equals + "..."
	}
	return strings.Join(blanks, ", ")
}
