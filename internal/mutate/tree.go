package mutate

import (
	"reflect"

	"github.com/formc/formc/internal/syntax"
)

// find lists the nodes of one type in a part of a syntax tree, outermost first.
// It walks by reflection, so that no new kind of node can be forgotten.
func find[T any](root any) (found []*T) {
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Interface:
			walk(v.Elem())
		case reflect.Pointer:
			if node, ok := v.Interface().(*T); ok && node != nil {
				found = append(found, node)
			}
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			for i := range v.NumField() {
				if v.Type().Field(i).IsExported() {
					walk(v.Field(i))
				}
			}
		}
	}
	walk(reflect.ValueOf(root))
	return found
}

// invoked takes `Hit` or `Hit(3)` apart. The name is empty for any other expression.
func invoked(e syntax.Expr) (name syntax.Name, args []syntax.Argument) {
	if call, ok := e.(*syntax.Call); ok {
		e, args = call.Callee, call.Args
	}
	if word, ok := e.(*syntax.Name); ok {
		name = *word
	}
	return name, args
}

func is[T any](node syntax.Node) bool {
	_, ok := any(node).(*T)
	return ok
}
