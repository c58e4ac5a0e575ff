package facade

import (
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// Declared holds the names of all that becomes a type of the host API outside scenes.
type Declared struct {
	Types, Kinds    []string // of [Types], and of Form.Kinds
	Events, Effects []string // of [HostEvents], and of Form.Effects
}

// Declare claims the names of the Form's types, kinds, host events and effects together, in Pascal case.
func Declare(form *ir.Form, scope *names.Scope) Declared {
	hints := typeHints(form)
	firstEvent := len(hints)
	for _, number := range HostEvents(form) {
		hints = append(hints, form.Events[number].Name)
	}
	firstEffect := len(hints)
	for _, effect := range form.Effects {
		hints = append(hints, effect.Name)
	}
	all, firstKind := scope.ClaimAll(names.Pascal, hints), firstEvent-len(form.Kinds)
	return Declared{all[:firstKind], all[firstKind:firstEvent], all[firstEvent:firstEffect], all[firstEffect:]}
}

// DeclareTypes is [Declare] for a language in which events and effects are members of a union, and no types.
func DeclareTypes(form *ir.Form, scope *names.Scope) Declared {
	all := scope.ClaimAll(names.Pascal, typeHints(form))
	firstKind := len(all) - len(form.Kinds)
	return Declared{Types: all[:firstKind], Kinds: all[firstKind:]}
}

func typeHints(form *ir.Form) (hints []string) {
	for _, t := range Types(form) {
		hints = append(hints, t.Name)
	}
	for _, kind := range form.Kinds {
		hints = append(hints, kind.Name)
	}
	return hints
}

// TypeName is a hint for names.ClaimEach.
func TypeName(t *ir.Type) string { return t.Name }

// FieldName is a hint for names.ClaimEach.
func FieldName(f *ir.Field) string { return f.Name }

// VarName is a hint for names.ClaimEach.
func VarName(v *ir.Var) string { return v.Name }
