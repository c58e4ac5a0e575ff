package facade

import "github.com/formc/formc/ir"

// Fields gives the parts of a type that a host of a dynamic language reads by name:
// a struct, a vector, or an array by enum. It reports whether the type is one of these.
func Fields(t *ir.Type) (fields []*ir.Field, named bool) {
	if t.Index == nil {
		return t.Fields, t.Class == ir.Struct || t.Class == ir.Vector
	}
	for _, member := range t.Index.Members {
		fields = append(fields, &ir.Field{Name: member, Type: t.Elem})
	}
	return fields, true
}

// StateNames names the [States] but for the root.
func StateNames(chart *ir.Chart) (names []string) {
	for i, state := range States(chart) {
		if i > 0 {
			names = append(names, state.Name)
		}
	}
	return names
}

// HasOwnDefault reports whether a field starts as another value than its type does.
func HasOwnDefault(f *ir.Field) bool {
	return f.Default != nil && !f.Default.Equal(f.Type.Initial(nil))
}
