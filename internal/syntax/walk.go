package syntax

import "reflect"

// walk visits a pointer to each struct and string in a tree, parents first, and looks into those
// for which visit reports true. It goes by reflection, so that a new kind of node needs no case here.
func walk(part reflect.Value, visit func(any) bool) {
	switch part.Kind() {
	case reflect.Pointer, reflect.Interface:
		walk(part.Elem(), visit)
	case reflect.Slice:
		for i := range part.Len() {
			walk(part.Index(i), visit)
		}
	case reflect.String:
		visit(part.Addr().Interface())
	case reflect.Struct:
		if !part.CanAddr() || visit(part.Addr().Interface()) {
			for i := range part.NumField() {
				walk(part.Field(i), visit)
			}
		}
	}
}
