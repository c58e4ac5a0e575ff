// Package hidden lets an exported struct carry settings that only this module can reach,
// since whatever an importer can reach is promised for ever.
package hidden

// Fields is embedded under an unexported alias.
type Fields[T any] struct{ value T }

func (f *Fields[T]) pointer() *T { return &f.value }

// Of gives the hidden fields of a struct.
func Of[T any](holder interface{ pointer() *T }) *T { return holder.pointer() }
