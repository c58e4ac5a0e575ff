package javascript

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/printer"
)

// Language is one of the ways to print the files under js, which so serve every target.
//
// They are JavaScript as they stand, with TypeScript in comments: /*: T */ and
// /*?: T */ annotate what they follow, and /*:: anything */ stands for itself.
// Those that [ES5] prints use nothing later than ES5.1 but const and let, and
// these only where var means the same.
type Language uint8

// The languages.
const (
	ES5        Language = iota // scripts in ES5.1 with typed arrays
	Modern                     // modules in ES2022
	TypeScript                 // the same, with types
)

//go:embed js
var sources embed.FS

// The patterns are compiled when first used, so that no command waits for them.
const (
	typeBlock   = `(?ms)^/\*::\s(.*?)\s\*/\n\n`
	annotation  = ` /\*(\??:) (.*?) \*/`
	insertion   = `( ?)/\*:: (.*?) \*/`
	declaration = `(?m)(^ *|for \()(?:const|let) `
)

var rewrites = sync.OnceValue(func() [3][]rewrite {
	compile := regexp.MustCompile
	untyped := []rewrite{{compile(typeBlock), ""}, {compile(annotation), ""}, {compile(insertion), ""}}
	return [...][]rewrite{
		ES5:        append(slices.Clip(untyped), rewrite{compile(declaration), "${1}var "}),
		Modern:     untyped,
		TypeScript: {{compile(typeBlock), "$1\n\n"}, {compile(annotation), "$1 $2"}, {compile(` /\*:: ([,<].*?) \*/`), "$1"}, {compile(insertion), "$1$2"}},
	}
})

type rewrite struct {
	pattern     *regexp.Regexp
	replacement string
}

// Read gives files under js, in the language, with a blank line between them.
func (l Language) Read(names ...string) string {
	text := strings.Join(printer.Each(names, source), "\n")
	for _, r := range rewrites()[l] {
		text = r.pattern.ReplaceAllString(text, r.replacement)
	}
	return text
}

func source(name string) string { return string(must.Get(sources.ReadFile("js/" + name))) }

// Module gives a generated module of the language, whose name has no extension.
func (l Language) Module(name string, parts ...string) emit.File {
	if l == TypeScript {
		return Source(name+".ts", parts...)
	}
	return Source(name+".js", parts...)
}
