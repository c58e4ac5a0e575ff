// Package generate writes the source of random Forms that the checker accepts,
// for comparing targets. The same seed always gives the same text.
//
// [Form] covers the rules, [Layered] adds scripts and views to them, [Strict]
// computes with floats, [Chart] goes into the corners of statecharts, [Crowd]
// has enough entities for the lowering to index them, and [Maths] calls the game maths.
// Each program turns only some features on, since bugs hide in programs that
// have a little of everything.
package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// writer makes random choices and collects lines.
type writer struct {
	*rand.Rand
	text   strings.Builder
	indent int
	count  int // of the names and marks given out
}

func newWriter(seed uint64) *writer { return &writer{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (w *writer) chance(percent int) bool { return w.IntN(100) < percent }

func (w *writer) between(least, most int) int { return least + w.IntN(most-least+1) }

// sometimes gives the text with that chance, and else nothing.
func (w *writer) sometimes(percent int, text string) string {
	if w.chance(percent) {
		return text
	}
	return ""
}

func (w *writer) word(words string) string { return pick(w, strings.Fields(words)...) }

func (w *writer) fresh(prefix string) string {
	w.count++
	return fmt.Sprint(prefix, w.count)
}

func (w *writer) line(format string, args ...any) {
	fmt.Fprintf(&w.text, "%s%s\n", strings.Repeat("  ", w.indent), fmt.Sprintf(format, args...))
}

func (w *writer) braces(head string, body func()) {
	w.line("%s {", head)
	w.indent++
	body()
	w.indent--
	w.line("}")
}

// pick gives one of the choices, or the zero value if there are none.
func pick[T any](w *writer, choices ...T) (choice T) {
	if len(choices) == 0 {
		return choice
	}
	return choices[w.IntN(len(choices))]
}

// option is a way to make something, which gives the zero value where it does not apply.
type option[T comparable] struct {
	weight int
	try    func() T
}

type (
	exprs = []option[string]
	stmts = []option[bool]
)

// choose tries options by weight until one applies. Some option always must.
func choose[T comparable](w *writer, options []option[T]) (result T) {
	total := 0
	for _, o := range options {
		total += o.weight
	}
	for nothing := result; result == nothing; {
		n := w.IntN(total)
		for _, o := range options {
			if n -= o.weight; n < 0 {
				result = o.try()
				break
			}
		}
	}
	return result
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func join[T any](items []T, spell func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return strings.Join(texts, ", ")
}

func shuffled[T any](w *writer, items []T) []T {
	result := make([]T, len(items))
	for i, from := range w.Perm(len(items)) {
		result[i] = items[from]
	}
	return result
}

func call(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }

func choice(cond, then, otherwise string) string {
	return "(" + cond + " ? " + then + " : " + otherwise + ")"
}
