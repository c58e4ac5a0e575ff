package usd

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/export/model"
)

type printer struct {
	text  bytes.Buffer
	depth int
}

func (p *printer) line(format string, args ...any) {
	const deepest = 32 // or deep nodes would be mostly tabs
	p.text.WriteString(strings.Repeat("\t", min(p.depth, deepest)))
	fmt.Fprintf(&p.text, format+"\n", args...)
}

func (p *printer) within(open, end string, body func()) {
	p.line("%s", open)
	p.depth++
	body()
	p.depth--
	p.line("%s", end)
}

// prim takes a name that is an identifier.
func (p *printer) prim(kind, name string, metadata []string, body func()) {
	head := fmt.Sprintf("%s %q", kind, name)
	if metadata != nil {
		head += " (" + strings.Join(metadata, "; ") + ")"
	}
	p.within(head+" {", "}", body)
}

// attribute writes one that USD interpolates: so a value is said again in the tick before it changes.
func (p *printer) attribute(declaration string, values model.Track[string]) {
	held := model.Track[string]{values[0]}
	for _, key := range values[1:] {
		if last := held[len(held)-1]; last.Tick < key.Tick-1 {
			held = append(held, model.Key[string]{Tick: key.Tick - 1, Value: last.Value})
		}
		held = append(held, key)
	}
	p.steps(declaration, held)
}

// steps writes the first value as the default, for programs that ask for no time.
func (p *printer) steps(declaration string, values model.Track[string]) {
	p.line("%s = %s", declaration, values[0].Value)
	if len(values) > 1 {
		p.within(strings.TrimPrefix(declaration, "custom ")+".timeSamples = {", "}", func() {
			for _, key := range values {
				p.line("%d: %s,", key.Tick, key.Value)
			}
		})
	}
}

// quote keeps to the escapes that USD reads.
func quote(text string) string {
	var quoted strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			quoted.WriteString(`\` + string(rune(b)))
		case b < ' ' || b == 0x7f:
			fmt.Fprintf(&quoted, `\%03o`, b)
		default:
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}

func number(x float64) string { return strconv.FormatFloat(float64(model.Single(x)), 'g', -1, 32) }

// exact keeps all of a number that a Form can hold, and rounds any other.
func exact(x float64) string {
	if steps := x * (1 << 16); steps != math.Trunc(steps) || math.Abs(steps) > 1<<53 || x == 0 {
		return number(x)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func tuple(numbers ...float64) string      { return "(" + join(numbers, number) + ")" }
func vector(v model.Vec) string            { return tuple(v[:]...) }
func exactVector(v model.Vec) string       { return "(" + join(v[:], exact) + ")" }
func quaternion(q model.Quaternion) string { return tuple(q[3], q[0], q[1], q[2]) }

func array[T any](items []T, spell func(T) string) string { return "[" + join(items, spell) + "]" }

func join[T any](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return strings.Join(spelled, ", ")
}
