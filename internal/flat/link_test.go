package flat

import (
	"reflect"
	"slices"
	"testing"
)

func TestLinkKeepsOnlyWhatMatters(t *testing.T) {
	seen, unread := &Var{Name: "seen", Storage: I32}, &Var{Name: "unread", Storage: I32}
	feeds := &Var{Name: "read only to fill the unread one", Storage: I32}
	kept, idle, copied := &Local{T: Int}, &Local{T: Int}, &Local{T: Int}
	effect := &Func{Name: "effect", Result: Int, Body: []Stmt{&Store{Var: seen, Value: Number(1)}, &Return{Number(2)}}}
	unreached := &Func{Name: "unreached", Body: []Stmt{&Store{Var: seen, Value: Number(3)}}}
	root := &Func{Name: "root", Result: Int, Body: []Stmt{
		&Let{kept, &Load{Var: seen}},
		&Call{Result: idle, Func: effect},
		&Let{copied, Apply(Add, idle, &Load{Var: feeds})},
		&Set{copied, Apply(Add, copied, Number(1))},
		&Store{Var: unread, Value: copied},
		&Store{Var: feeds, Value: kept},
		&If{Cond: False, Then: []Stmt{&Call{Func: unreached}}, Else: []Stmt{&Return{kept}}},
		&Set{kept, Number(4)},
		&Return{kept},
	}}
	p := &Program{Bytes: &Var{Len: 1}, Fault: &Var{}, API: API{Tick: root}}
	p.Link()

	want := []Stmt{&Let{kept, &Load{Var: seen}}, &Call{Func: effect}, &Return{kept}}
	if !reflect.DeepEqual(root.Body, want) || kept.Mutable {
		t.Errorf("the body is %#v with a mutable local: %v", root.Body, kept.Mutable)
	}
	if !slices.Equal(p.Funcs, []*Func{effect, root}) || !slices.Equal(p.Vars, []*Var{p.Bytes, p.Fault, seen}) {
		t.Errorf("linked %d functions and %d variables, want 2 and 3", len(p.Funcs), len(p.Vars))
	}
}
