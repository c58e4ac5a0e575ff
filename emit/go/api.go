package golang

import (
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// ownNames are the exported names of every emitted package.
const ownNames = `Game New Event Effect Fault Setup DefaultSetup Input DefaultInput Vars Entities States Activity
	Fixed One MinFixed MaxFixed FixedFromInt FixedFromFloat Vec2 Vec3 IVec2 FVec2 FVec3 Color Ref Players Rate Harness
	ErrBadInput ErrNotSnapshot ErrOtherVersion ErrOtherLayout ErrDamaged ErrFaulted ErrNoViewer
	Scene SceneNode ScenePatch UTF8 Memento`

// api prints the Form's part of the typed API.
type api struct {
	form    *ir.Form
	scope   *names.Scope
	named   []*ir.Type // the Form's enums and structs
	types   map[*ir.Type]string
	members map[*ir.Type][]string // an enum's constants, or a struct's fields
	rows    map[*ir.Group]*ir.Type
	shapes  map[*ir.Type]shape
	vars    []string // the methods of Vars
	kinds   []string // the methods of Entities
	getters *names.Scope

	components []string // the methods of SceneNode
}

// newAPI names everything, the Form's own types before what is named after them.
func newAPI(form *ir.Form) *api {
	a := &api{
		form:    form,
		scope:   names.NewScope(ownNames),
		named:   facade.Types(form),
		types:   map[*ir.Type]string{form.Setup.Type: "Setup", facade.Input(form): "Input"},
		members: map[*ir.Type][]string{},
		rows:    map[*ir.Group]*ir.Type{},
		shapes:  map[*ir.Type]shape{},
		getters: names.NewScope(standardMethods),
	}
	a.nameFields(form.Setup.Type, "")
	a.nameFields(facade.Input(form), "")
	a.nameTypes()
	for _, t := range a.named {
		a.nameMembers(t)
	}
	a.vars = names.ClaimEach(a.getters, names.Pascal, form.Vars, facade.VarName)
	a.kinds = names.ClaimEach(names.NewScope(standardMethods), names.Pascal, form.Kinds, func(k *ir.Group) string { return k.Name })
	return a
}

// standardMethods are those whose signatures vet prescribes.
const standardMethods = "GobDecode GobEncode ReadByte ReadRune UnreadByte UnreadRune WriteByte"

func (a *api) nameTypes() {
	var types []*ir.Type
	var hints []string
	add := func(t *ir.Type, name, ownFields string) {
		types, hints = append(types, t), append(hints, name)
		a.nameFields(t, ownFields)
	}
	for _, t := range a.named {
		add(t, t.Name, "")
	}
	for _, kind := range a.form.Kinds {
		a.rows[kind] = &ir.Type{Class: ir.Struct, Fields: kind.Fields}
		add(a.rows[kind], kind.Name, "ID States")
	}
	for _, number := range facade.HostEvents(a.form) {
		add(a.form.Events[number].Args, a.form.Events[number].Name, "Sender")
	}
	for _, effect := range a.form.Effects {
		add(effect.Args, effect.Name, "")
	}
	for i, name := range a.scope.ClaimAll(names.Pascal, hints) {
		a.types[types[i]] = name
	}
}

func (a *api) nameMembers(t *ir.Type) {
	for _, member := range t.Members {
		a.members[t] = append(a.members[t], a.scope.Claim(names.Kept, a.types[t]+names.Pascal.Spell(member)))
	}
}

func (a *api) nameFields(t *ir.Type, own string) {
	if t.Class == ir.Struct {
		a.members[t] = names.ClaimEach(names.NewScope(own), names.Pascal, t.Fields, facade.FieldName)
	}
}

// shape is what decides how values of a type are handed over.
type shape struct {
	bytes    int // roughly, in Go, without the elements of lists
	lists    bool
	defaults bool // its initial value may be other than Go's zero
}

// large is the size past which a value goes by pointer, to stay off the stack.
const large = 1 << 16

func (s shape) isLarge() bool { return s.bytes > large }

func (a *api) shape(t *ir.Type) shape {
	s, known := a.shapes[t]
	if known {
		return s
	}
	switch t.Class {
	case ir.List:
		s = shape{bytes: 24, lists: true}
	case ir.Array, ir.Grid:
		s = a.shape(t.Elem)
		s.bytes *= t.Len
	case ir.Struct, ir.Vector:
		for _, field := range t.Fields {
			part := a.shape(field.Type)
			s = shape{s.bytes + part.bytes, s.lists || part.lists, s.defaults || part.defaults || field.Default != nil}
		}
	case ir.Bool:
		s.bytes = 1
	case ir.Fixed, ir.Float, ir.String:
		s.bytes = 8
	default:
		s.bytes = 4
	}
	a.shapes[t] = s
	return s
}
