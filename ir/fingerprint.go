package ir

import (
	"crypto/sha256"
	"fmt"
	"io"
)

// LayoutFingerprint digests the shape of the state: what a snapshot must share
// with the Form that restores it. It ignores ranges, initial values, the kinds'
// capacities and all code.
func (f *Form) LayoutFingerprint() [32]byte {
	l := layout{}
	return digest(func(w io.Writer) {
		put(w, "setup", l.shape(f.Setup.Type), "input", l.shape(f.Input.Type))
		putChart(w, f.Chart)
		for _, v := range f.Vars {
			put(w, "var", v.Name, l.shape(v.Type))
		}
		for _, kind := range f.Kinds {
			put(w, "kind", kind.Name)
			l.putFields(w, kind.Fields)
			if kind.Chart != nil {
				putChart(w, kind.Chart)
			}
		}
	})
}

// layout remembers each type's digest, since a struct may be nested in others
// exponentially many times.
type layout map[*Type][32]byte

func (l layout) shape(t *Type) [32]byte {
	sum, ok := l[t]
	if ok {
		return sum
	}
	sum = digest(func(w io.Writer) {
		put(w, int(t.Class), t.Name, t.Len, t.Width)
		for _, member := range t.Members {
			put(w, "member", member)
		}
		l.putFields(w, t.Fields)
		if t.Group != nil {
			put(w, "ref", t.Group.Name)
		}
		if t.Elem != nil {
			put(w, "of", l.shape(t.Elem))
		}
		if t.Index != nil {
			put(w, "by", l.shape(t.Index))
		}
	})
	l[t] = sum
	return sum
}

func (l layout) putFields(w io.Writer, fields []*Field) {
	for _, field := range fields {
		put(w, "field", field.Name, l.shape(field.Type))
	}
}

func putChart(w io.Writer, chart *Chart) {
	put(w, "chart")
	for _, s := range chart.States[1:] {
		put(w, "state", s.Name, int(s.Kind), s.Parent.Number)
	}
}

func digest(write func(io.Writer)) [32]byte {
	h := sha256.New()
	write(h)
	return [32]byte(h.Sum(nil))
}

// put writes words to a hash, which takes everything. No two lists of words
// give the same bytes.
func put(w io.Writer, words ...any) {
	for _, word := range words {
		switch word := word.(type) {
		case string:
			_, _ = fmt.Fprintf(w, "%d:%s ", len(word), word)
		case [32]byte:
			_, _ = fmt.Fprintf(w, "#%x ", word[:])
		default:
			_, _ = fmt.Fprintf(w, "%v ", word)
		}
	}
}
