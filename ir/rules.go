package ir

import (
	"io"
	"reflect"
)

// RulesFingerprint digests all that decides a run: what a log must share with
// the Form that replays it. It ignores comments, spacing, file names, traces,
// tests, views, controls, watches and what only they use, and the names of locals, functions and constants.
func (f *Form) RulesFingerprint() [32]byte {
	return digest(func(w io.Writer) {
		r := rules{form: f, numbers: map[any]int{}, digests: map[any][32]byte{}}
		r.putFields(w, reflect.ValueOf(*f))
		for i := 0; i < len(r.declared); i++ {
			r.putFields(w, r.declared[i])
		}
	})
}

// immaterial lists the fields that decide nothing. Types, functions and strings
// count where the rules use them.
var immaterial = map[string]bool{
	"Form.Files": true, "Form.Strings": true, "Form.Types": true, "Form.Funcs": true, "Form.Tests": true,
	"Form.NextInput": true, "Func.Name": true, "Local.Name": true, "Const.Name": true, "Assert.Text": true,
	"Form.View": true, "Form.Controls": true, "Form.Watches": true, "Func.Action": true, "Script.Name": true, "Rule.Text": true,
	"Transition.GuardText": true, "System.WhileText": true, "StepKind.WhileText": true, "Script.WhileText": true,
}

// rules walks a Form by reflection, so that no part of a node can be forgotten.
// It skips zero fields, so that a new one leaves the old fingerprints alone.
type rules struct {
	form     *Form
	numbers  map[any]int      // of declarations, in the order of their first mention
	declared []reflect.Value  // by number
	digests  map[any][32]byte // of types and large values, which are shared
}

func (r *rules) put(w io.Writer, v reflect.Value) {
	switch node := v.Interface().(type) {
	case nil:
		put(w, "nil")
	case *Trace:
	case *Type:
		put(w, r.shared(node, func(w io.Writer) { r.putType(w, node) }))
	case *Func:
		if node != nil && node.BuiltIn != "" { // its meaning is fixed, and its code is not
			put(w, "built in", node.BuiltIn)
			node = node.Callback
		}
		put(w, "declared", r.number(node))
	case *Var, *Group, *Field, *Local, *State, *Event, *Effect:
		put(w, "declared", r.number(node))
	default:
		r.putParts(w, reflect.ValueOf(node))
	}
}

func (r *rules) putParts(w io.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		r.putFields(w, v.Elem())
	case reflect.Struct:
		r.putFields(w, v)
	case reflect.Slice:
		put(w, "[")
		for _, item := range v.Seq2() {
			r.put(w, item)
		}
		put(w, "]")
	default:
		put(w, v.Interface())
	}
}

func (r *rules) putFields(w io.Writer, v reflect.Value) {
	owner := v.Type().Name()
	put(w, owner)
	for field, part := range v.Fields() {
		if !field.IsExported() || part.IsZero() || immaterial[owner+"."+field.Name] || isBlank(part.Interface()) {
			continue
		}
		put(w, field.Name)
		switch value := part.Interface().(type) {
		case Value:
			r.putValue(w, v.Interface().(Const).T, value)
		case *Value:
			r.putValue(w, v.FieldByName("Type").Interface().(*Type), *value)
		default:
			r.put(w, part)
		}
	}
	put(w, "end")
}

// isBlank reports whether a part is a position, or a block with only traces.
func isBlank(part any) bool {
	block, isBlock := part.(Block)
	for _, stmt := range block {
		if _, isTrace := stmt.(*Trace); !isTrace {
			return false
		}
	}
	_, isPos := part.(Pos)
	return isBlock || isPos
}

func (r *rules) number(declaration any) int {
	v := reflect.ValueOf(declaration)
	if v.IsNil() {
		return -1
	}
	if _, ok := r.numbers[declaration]; !ok {
		r.numbers[declaration] = len(r.declared)
		r.declared = append(r.declared, v.Elem())
	}
	return r.numbers[declaration]
}

// putType writes fields in place, since equal vector types need not share theirs.
func (r *rules) putType(w io.Writer, t *Type) {
	bare := *t
	bare.Fields = nil
	r.putFields(w, reflect.ValueOf(bare))
	for _, field := range t.Fields {
		r.putFields(w, reflect.ValueOf(*field))
	}
}

func (r *rules) putValue(w io.Writer, t *Type, v Value) {
	switch {
	case t.Class == String:
		put(w, r.form.Strings[v.N])
	case len(v.Items) == 0:
		put(w, v.N)
	default:
		put(w, r.shared([2]*Value{&v.Items[0], &v.Items[len(v.Items)-1]}, func(w io.Writer) {
			for i, item := range v.Items {
				r.putValue(w, t.Item(i), item)
			}
		}))
	}
}

func (r *rules) shared(key any, write func(io.Writer)) [32]byte {
	sum, ok := r.digests[key]
	if !ok {
		sum = digest(write)
		r.digests[key] = sum
	}
	return sum
}
