package frozen

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// surface is all that importers can rely on, a line for each fact, as in the api folder of Go itself.
// So a change is compatible if it keeps every line.
type surface struct {
	lines, leaks []string
	names        map[types.Type]string // of the exported types, and of those that an exported alias stands for
	interfaces   []*types.Named        // the exported ones
}

func describe(public []*types.Package) (lines, leaks []string) {
	s := surface{names: map[types.Type]string{}}
	var objects []types.Object
	for _, p := range public {
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			objects = append(objects, object)
			if _, isType := object.(*types.TypeName); isType {
				t := types.Unalias(object.Type())
				s.names[t] = qualified(object)
				if named, ok := t.(*types.Named); ok && types.IsInterface(t) {
					s.interfaces = append(s.interfaces, named)
				}
			}
		}
	}
	for _, object := range objects {
		s.object(object)
	}
	return s.lines, s.leaks
}

func qualified(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	} else if path := object.Pkg().Path(); path != module {
		return strings.TrimPrefix(path, module+"/") + "." + object.Name()
	}
	return "formc." + object.Name()
}

func (s *surface) add(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

func (s *surface) object(object types.Object) {
	switch name := qualified(object); object := object.(type) {
	case *types.Const:
		s.add("%s: const %s = %s", name, s.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		s.add("%s: var %s", name, s.spell(object.Type()))
	case *types.Func:
		s.add("%s: %s", name, s.spell(object.Type()))
	case *types.TypeName:
		t := types.Unalias(object.Type())
		s.definition(name, t)
		s.methods(name, t)
	}
}

func (s *surface) definition(name string, t types.Type) {
	switch inner := t.Underlying().(type) {
	case *types.Struct:
		s.add("%s: struct", name)
		if types.Comparable(t) && hasExportedField(t) {
			s.add("%s: comparable", name)
		}
		for field := range inner.Fields() {
			if field.Exported() && field.Embedded() {
				s.add("%s.%s: embedded %s", name, field.Name(), s.spell(field.Type()))
			} else if field.Exported() {
				s.add("%s.%s: %s", name, field.Name(), s.spell(field.Type()))
			} else if field.Embedded() && hasExportedField(field.Type()) {
				s.leaks = append(s.leaks, field.Type().String())
			}
		}
	case *types.Interface:
		var methods []string
		for method := range inner.Methods() {
			if !method.Exported() {
				s.add("%s: sealed interface", name)
				return
			}
			methods = append(methods, method.Name())
		}
		s.add("%s: interface of just %s", name, strings.Join(methods, ", "))
	default:
		s.add("%s: type %s", name, s.spell(inner))
	}
}

func hasExportedField(t types.Type) bool {
	inner, isStruct := t.Underlying().(*types.Struct)
	return isStruct && slices.ContainsFunc(slices.Collect(inner.Fields()), (*types.Var).Exported)
}

// methods adds those that a type or a pointer to it has, and the interfaces that they satisfy.
func (s *surface) methods(name string, t types.Type) {
	ofValue, pointer := types.NewMethodSet(t), types.NewPointer(t)
	for method := range ofValue.Methods() {
		if method.Obj().Exported() {
			s.add("%s.%s: method %s", name, method.Obj().Name(), s.spell(method.Type()))
		}
	}
	for method := range types.NewMethodSet(pointer).Methods() {
		if f := method.Obj(); f.Exported() && ofValue.Lookup(nil, f.Name()) == nil {
			s.add("%s.%s: pointer's method %s", name, f.Name(), s.spell(method.Type()))
		}
	}
	for _, other := range s.interfaces {
		if types.Implements(pointer, other.Underlying().(*types.Interface)) {
			s.add("%s: its pointer implements %s", name, s.names[other])
		}
	}
}

// spell leaves out the names of parameters, which no caller depends on.
func (s *surface) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if name, ok := s.names[t]; ok {
			return name
		} else if p := t.Obj().Pkg(); p != nil && (isInternal(p.Path()) || !t.Obj().Exported()) {
			s.leaks = append(s.leaks, t.String())
		}
		return qualified(t.Obj())
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(t.Key()), s.spell(t.Elem()))
	case *types.Signature:
		params, results := s.spellAll(t.Params()), strings.Join(s.spellAll(t.Results()), ", ")
		if t.Results().Len() > 1 {
			results = "(" + results + ")"
		}
		if last := len(params) - 1; t.Variadic() {
			params[last] = "..." + strings.TrimPrefix(params[last], "[]")
		}
		return strings.TrimSpace(fmt.Sprintf("func(%s) %s", strings.Join(params, ", "), results))
	default:
		return t.String()
	}
}

func (s *surface) spellAll(tuple *types.Tuple) (spelled []string) {
	for v := range tuple.Variables() {
		spelled = append(spelled, s.spell(v.Type()))
	}
	return spelled
}
