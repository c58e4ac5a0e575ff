// Package facade tells the emitters what a Form shows to its host, so that
// every target's typed API has the same parts in the same order.
package facade

import (
	"slices"
	"strconv"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// Shelves names the lists, one for each storage, in which a memento keeps flat.API.State.
var Shelves = [...]string{flat.Flag: "flags", flat.I32: "ints", flat.I64: "fixeds", flat.U32: "words", flat.F64: "floats"}

// Reasons names the refusals, for the languages that tell them apart by a string.
var Reasons = [...]string{
	flat.BadInput: "bad-input", flat.NotSnapshot: "not-snapshot", flat.OtherVersion: "other-version", flat.OtherLayout: "other-layout", flat.Damaged: "damaged",
}

// Input gives the struct that holds one player's input.
func Input(form *ir.Form) *ir.Type { return form.Input.Type.Elem }

// HostEvents gives the indexes into Form.Events of the events that a host may send.
func HostEvents(form *ir.Form) (numbers []int) {
	for i, event := range form.Events {
		if event.Host {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// States gives the states whose ages flat.API reads, the root first, or none for a nil chart.
func States(chart *ir.Chart) []*ir.State {
	if chart == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(chart.States), (*ir.State).IsHistory)
}

// VectorName gives the name of a vector's type: Vec2, IVec2, FVec3 and so on.
func VectorName(t *ir.Type) string {
	prefix := map[ir.Class]string{ir.Int: "I", ir.Float: "F"}[t.Fields[0].Type.Class]
	return prefix + "Vec" + strconv.Itoa(len(t.Fields))
}

// IsNamed reports whether a type is an enum or a struct.
func IsNamed(t *ir.Type) bool { return t.Class == ir.Enum || t.Class == ir.Struct }

// Types gives the enums and structs that a host can meet outside a scene, each after
// those that it holds. The structs of the setup, the input, events and effects are not among them.
func Types(form *ir.Form) []*ir.Type {
	var named []*ir.Type
	Walk(form, func(t *ir.Type) {
		if IsNamed(t) {
			named = append(named, t)
		}
	})
	return named
}

// Walk visits the type of each var, and of each field of the setup, the input,
// the kinds, the host events and the effects, and all types within these: each
// pointer once, after its parts.
func Walk(form *ir.Form, visit func(*ir.Type)) {
	walker{visit: visit, seen: map[*ir.Type]bool{}}.form(form)
}

type walker struct {
	visit func(*ir.Type)
	seen  map[*ir.Type]bool
}

func (w walker) form(form *ir.Form) {
	w.fields(form.Setup.Type.Fields)
	w.fields(Input(form).Fields)
	for _, v := range form.Vars {
		w.walk(v.Type)
	}
	for _, kind := range form.Kinds {
		w.fields(kind.Fields)
	}
	for _, number := range HostEvents(form) {
		w.fields(form.Events[number].Args.Fields)
	}
	for _, effect := range form.Effects {
		w.fields(effect.Args.Fields)
	}
}

func (w walker) fields(fields []*ir.Field) {
	for _, field := range fields {
		w.walk(field.Type)
	}
}

func (w walker) walk(t *ir.Type) {
	if t == nil || w.seen[t] {
		return
	}
	w.seen[t] = true
	w.walk(t.Index)
	w.walk(t.Elem)
	w.fields(t.Fields)
	w.visit(t)
}
