package checker

import "slices"

// Vocabulary gives the names of all that is built in, by their sort: "function", "method",
// "operator", "value", "type", "component" and "cue".
func Vocabulary() map[string][]string {
	var components []string
	for _, component := range builtinSchema().form.View.Components {
		components = append(components, component.Name)
	}
	floats := keysOf(floatTypes)()
	return map[string][]string{
		"function":  slices.Concat(keysOf(formulas)(), specialFunctions, floats, keysOf(libraryFunctions())()),
		"method":    slices.Concat(keysOf(queries)(), keysOf(methods)(), narrowings),
		"operator":  append(keysOf(binaryOps)(), "!", "~", "?"),
		"value":     slices.Clone(builtinValues),
		"type":      slices.Concat(keysOf(builtinTypes)(), floats, keysOf(libraryTypes)(), keysOf(builtinSchema().values)()),
		"component": components,
		"cue":       slices.Clone(cueNames),
	}
}
