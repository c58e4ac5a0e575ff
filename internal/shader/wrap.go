package shader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// Wrap makes the first fragment entry point of some WGSL a plain function, and calls it from a new
// one, `formc_main`. That takes a `FormcMask` too, and passes the colour and the mask through
// `formc_finish`. The renderer declares both, and so cuts any material to the shape that wears it.
// Every line stays where it was.
func Wrap(source *syntax.Source) (wrapped string, failure *Error) {
	failure = attempt(func() {
		r := newReader(WGSL, source)
		declarations := parseWGSL(lex(WGSL, source))
		r.read(declarations, func(*declaration) {})
		i := slices.IndexFunc(declarations, func(d *declaration) bool {
			_, fragment := find(d.attributes, string(Fragment))
			return fragment && d.role == function
		})
		if i < 0 {
			panic(refuse(Unclear, syntax.Span{Start: source.Base, End: source.Base}, "this shader has no fragment entry point"))
		}
		wrapped = r.demoted(declarations[i]) + r.caller(declarations[i])
	})
	return wrapped, failure
}

// demoted gives the source without the attributes that only an entry point may have.
func (r *reader) demoted(entry *declaration) string {
	attributes := slices.Concat(entry.attributes, entry.semantics)
	for _, parameter := range entry.members {
		attributes = append(attributes, parameter.attributes...)
	}
	text := []byte(r.source.Text)
	for _, a := range attributes {
		for i := a.Start - r.source.Base; i < a.End-r.source.Base && a.name != "diagnostic"; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	return string(text)
}

func (r *reader) caller(entry *declaration) string {
	parameters, arguments := []string{"formc_mask: FormcMask"}, []string{}
	for i, parameter := range entry.members {
		arguments = append(arguments, fmt.Sprint("formc_", i))
		parameters = append(parameters, r.written(parameter.attributes)+arguments[i]+": "+r.source.Slice(parameter.typ.Span))
	}
	color := "formc_result" + r.colorMember(entry)
	return fmt.Sprintf(
		"\n@fragment fn formc_main(%s) -> %s%s {\n  var formc_result = %s(%s);\n  %s = formc_finish(%[6]s, formc_mask);\n  return formc_result;\n}\n",
		strings.Join(parameters, ", "), r.written(entry.semantics), r.source.Slice(entry.typ.Span), entry.name.text, strings.Join(arguments, ", "), color,
	)
}

func (r *reader) written(attributes []attribute) (text string) {
	for _, a := range attributes {
		text += r.source.Slice(a.Span) + " "
	}
	return text
}

// colorMember leads from an entry point's result to its colour.
func (r *reader) colorMember(entry *declaration) string {
	isColor := func(attributes []attribute) bool {
		location, ok := find(attributes, "location")
		return ok && len(location.args) == 1 && r.count(location.args[0]) == 0
	}
	if isColor(entry.semantics) {
		return ""
	} else if entry.typ != nil {
		if _, result := r.resolve(entry.typ); result != nil {
			for _, member := range result.members {
				if isColor(member.attributes) {
					return "." + member.name.text
				}
			}
		}
	}
	panic(refuse(Unclear, entry.name, "%s gives no colour at location 0", entry.name))
}
