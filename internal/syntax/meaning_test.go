package syntax_test

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// meaning spells the tree and the comments of a text, without their places.
func meaning(text string) string {
	source := syntax.NewSource("test.form", []byte(text), 0)
	file, _ := syntax.Parse(source)
	var out strings.Builder
	spell(&out, reflect.ValueOf(file.Decls))
	for _, comment := range file.Comments {
		fmt.Fprintln(&out, strings.TrimRight(source.Slice(comment), " \t"))
	}
	return out.String()
}

func spell(out *strings.Builder, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		spell(out, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			spell(out, v.Index(i))
		}
	case reflect.Struct:
		fmt.Fprint(out, v.Type().Name())
		for field, value := range v.Fields() {
			if ruleText := v.Type() == reflect.TypeFor[syntax.Rule]() && field.Name == "Text"; !ruleText && v.Type() != reflect.TypeFor[syntax.Span]() {
				spell(out, value)
			}
		}
	default:
		fmt.Fprint(out, v)
	}
	out.WriteByte(' ')
}
