package checker

import (
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Kind is the sort of thing that a name stands for, as a noun.
type Kind string

// The kinds. Those from KindMethod on are always built in.
const (
	KindForm           Kind = "form"
	KindFile           Kind = "file"
	KindConstant       Kind = "constant"
	KindVariable       Kind = "variable"
	KindLocal          Kind = "local"
	KindParameter      Kind = "parameter"
	KindField          Kind = "field"
	KindEnum           Kind = "enum"
	KindMember         Kind = "member"
	KindStruct         Kind = "struct"
	KindEntity         Kind = "kind"
	KindComponent      Kind = "component"
	KindState          Kind = "state"
	KindFunction       Kind = "function"
	KindEvent          Kind = "event"
	KindEffect         Kind = "effect"
	KindSystem         Kind = "system"
	KindScript         Kind = "script"
	KindPrefab         Kind = "prefab"
	KindSceneComponent Kind = "scene component"
	KindResource       Kind = "resource"

	KindMethod Kind = "method"
	KindValue  Kind = "value"
	KindType   Kind = "type"
	KindCue    Kind = "cue"
	KindWord   Kind = "word" // a button, a sound or a fault
)

// Symbol is something that has a name.
type Symbol struct {
	Name string // of a file, its path
	Kind Kind
	// Home is its name in its declaration. For a built-in it has no Source, unless the Form
	// says what it is, as with `input` and `rate`.
	Home    Place
	BuiltIn bool
	// Owner is the name of what a field or a member belongs to. It may be empty.
	Owner string

	a  *Analysis
	of any
}

func (a *Analysis) symbol(of any) Symbol {
	s := Symbol{a: a, of: of}
	var home syntax.Span
	at := func(pos ir.Pos) {
		if pos != (ir.Pos{}) {
			home = a.c.token(pos)
		}
	}
	switch of := of.(type) {
	case symbol:
		s.Name, s.Kind, home = identify(of)
	case *binding:
		s.Name, s.Kind, home = of.name.Text, roles[of.role], of.name.Span
	case fieldOf:
		if s.Name, s.Kind = of.Name, KindField; of.owner != nil {
			s.Owner = of.owner.String()
		}
		at(of.Pos)
	case memberOf:
		s.Name, s.Kind, s.Owner, home = of.enum.Members[of.number], KindMember, of.enum.Name, a.c.names.members[of]
	case *ir.Form:
		s.Name, s.Kind = of.Name, KindForm
		at(of.Pos)
	case *ir.Local:
		s.Name, s.Kind = of.Name, KindValue
	case *ir.System:
		s.Name, s.Kind = of.Name, KindSystem
		at(of.Pos)
	case *ir.Script:
		s.Name, s.Kind = of.Name, KindScript
		at(of.Pos)
	case *ir.Resource:
		s.Name, s.Kind = of.Name, KindResource
		at(of.Pos)
	case fileAt:
		s.Name, s.Kind = filepath.Clean(string(of)), KindFile
	case builtinName:
		return a.builtinSymbol(of)
	}
	if s.BuiltIn = home == (syntax.Span{}); !s.BuiltIn {
		s.Home = a.place(home)
	}
	return s
}

var roles = map[string]Kind{
	"let": KindLocal, "var": KindLocal, "loop variable": KindLocal, "const": KindConstant, "parameter": KindParameter, "argument": KindParameter,
}

// identify gives an empty span for what is built in.
func identify(s symbol) (name string, kind Kind, home syntax.Span) {
	name, home = s.named().name.Text, s.named().name.Span
	switch s := s.(type) {
	case *constant:
		kind = KindConstant
	case *variable:
		kind = KindVariable
	case *enum:
		if kind = KindEnum; isBuiltinEnum(s.typ) {
			name, home = s.typ.Name, syntax.Span{}
		}
	case *record:
		name, kind = s.typ.Name, KindStruct
	case *group:
		if kind = KindEntity; s.entity == nil {
			kind = KindComponent
		}
	case *state:
		kind = KindState
	case *function:
		kind = KindFunction
	case *message:
		if kind = KindEvent; s.effect != nil {
			kind = KindEffect
		}
	case *prefab:
		kind = KindPrefab
	case *sceneComponent:
		if kind = KindSceneComponent; name == "" {
			name = s.Name
		}
	}
	return name, kind, home
}

func (a *Analysis) builtinSymbol(b builtinName) Symbol {
	s := Symbol{Name: b.name, Kind: b.kind, BuiltIn: true, a: a, of: b}
	if r := a.c.records[b.name]; r != nil && b.kind == KindValue {
		s.Home = a.place(r.name.Span)
	} else if setting := a.c.settings[b.name]; setting != nil && b.kind == KindValue {
		s.Home = a.place(setting.name.Span)
	}
	return s
}

// InShader gives the counterpart of a material's resource or field.
func (s Symbol) InShader() (place Place, found bool) {
	span, found := s.a.c.names.inShader[s.Home.Start]
	if !found || s.BuiltIn {
		return place, false
	}
	return s.a.place(span), true
}

// Footprint gives what a function, a system or a script reads and writes, through all that it
// calls. Names of the Form's stand in backquotes.
func (s Symbol) Footprint() (reads, writes []string, found bool) {
	var code []any
	switch of := s.of.(type) {
	case *function:
		code = []any{&ir.Call{Func: of.Func}}
	case *ir.System:
		code = []any{of.While, of.Body}
	case *ir.Script:
		code = []any{of.While}
		for _, rule := range of.Rules {
			code = append(code, rule.Body)
		}
	default:
		return nil, nil, false
	}
	c := s.a.c
	for _, access := range c.footprintOf(nil, code...).accesses {
		name := access.name
		if last := "`" + c.form.LastInput.Name; strings.HasPrefix(name, last) && c.values[c.form.LastInput.Name] == nil {
			name = "`input" + name[len(last):] // as `pressed` reads it
		}
		if access.writes {
			writes = append(writes, name)
		} else {
			reads = append(reads, name)
		}
	}
	return distinct(reads), distinct(writes), true
}
