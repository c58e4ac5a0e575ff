package diverge

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Amounts are spread evenly on a logarithmic scale. Both ends have one sign.
type Amounts struct {
	From, To float64 // a From of 0 stands for the least that suits the field's type
	Count    int
}

// UnmarshalText reads one amount, or a range such as 1e-12..=1e-3.
func (a *Amounts) UnmarshalText(text []byte) error {
	from, to, isRange := strings.Cut(string(text), "..")
	if to = strings.TrimPrefix(to, "="); !isRange {
		to = from
	}
	x, fromErr := strconv.ParseFloat(from, 64)
	y, toErr := strconv.ParseFloat(to, 64)
	if fromErr != nil || toErr != nil || !(x > 0 && y > 0 || x < 0 && y < 0) || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return fmt.Errorf("expected a number other than 0, or a range such as 1e-12..=1e-3, found %q", text)
	}
	a.From, a.To = x, y
	return nil
}

// smallest are the least amounts worth trying. A float's leaves room for its own rounding.
var smallest = map[ir.Class]float64{ir.Int: 1, ir.Fixed: 1.0 / ir.One, ir.Float: 1e-12}

func (a Amounts) each(class ir.Class) []float64 {
	if a.From == 0 {
		a.From, a.To = smallest[class], max(a.To, smallest[class])
	}
	amounts := []float64{a.From}
	low, high := math.Log(math.Abs(a.From)), math.Log(math.Abs(a.To))
	for i := 1; i < a.Count && a.From != a.To; i++ {
		exact := math.Copysign(math.Exp(low+(high-low)*float64(i)/float64(a.Count-1)), a.From)
		// Few digits read well, and hide how Go's own exp and log differ between processors.
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', 3, 64), 64)
		amounts = append(amounts, short)
	}
	return amounts
}

type nudged struct {
	amount   float64
	snapshot []byte
}

// nudge leaves out the amounts that the field's type rounds to nothing, or to another of them.
func nudge(form *ir.Form, snapshot []byte, field string, amounts Amounts) (nudges []nudged, err error) {
	s, err := state.FromSnapshot(form, snapshot)
	if err != nil {
		return nil, err
	}
	n, err := locate(parts(form, s), field)
	if err != nil {
		return nil, &Misuse{fmt.Errorf("at tick %d: %w", s.Tick, err)}
	}
	codec, layout, old := state.NewCodec(form), form.LayoutFingerprint(), n.value.N
	for _, amount := range amounts.each(n.Class) {
		if n.value.N = added(n.Class, old, amount); !n.Bounds().Contains(n.value.N) {
			return nil, &Misuse{fmt.Errorf("%s is %g, and adding %g takes it outside %s", n.place, number(n.Class, old), amount, n.Type)}
		}
		change := number(n.Class, n.value.N) - number(n.Class, old)
		if change != 0 && !slices.ContainsFunc(nudges, func(other nudged) bool { return other.amount == change }) {
			nudges = append(nudges, nudged{change, interp.Seal(layout, codec.Append(nil, s))})
		}
	}
	if nudges == nil {
		return nil, &Misuse{fmt.Errorf("%s is the %s %g, which so small a nudge does not change", n.place, n.Type, number(n.Class, old))}
	}
	return nudges, nil
}

func isNumber(t *ir.Type) bool { return smallest[t.Class] != 0 }

func number(class ir.Class, n int64) float64 {
	if class == ir.Float {
		return ir.FloatOf(n)
	}
	return float64(n) * smallest[class]
}

func added(class ir.Class, n int64, amount float64) int64 {
	if class == ir.Float {
		return ir.FloatN(ir.FloatOf(n) + amount)
	}
	const beyond = 1 << 50 // any range, and still within an int64
	return n + int64(max(min(math.Round(amount/smallest[class]), beyond), -beyond))
}

// part is a value within a state.
type part struct {
	place string
	*ir.Type
	value *ir.Value
}

func (p part) item(i int) part {
	return part{state.ItemPlace(p.place, p.Type, i), p.Item(i), &p.value.Items[i]}
}

// parts lists the variables, and the entities as structs.
func parts(form *ir.Form, s *state.State) (all []part) {
	for i, v := range form.Vars {
		all = append(all, part{v.Name, v.Type, &s.Vars[i]})
	}
	for k, kind := range form.Kinds {
		t := &ir.Type{Class: ir.Struct, Name: kind.Name, Fields: kind.Fields}
		for _, e := range s.Kinds[k] {
			all = append(all, part{state.EntityPlace(kind, e.ID), t, &ir.Value{Items: e.Fields}})
		}
	}
	return all
}

// locate goes down to the number at a place.
func locate(among []part, place string) (part, error) {
	squeeze := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	var places []string
	for _, p := range among {
		places = append(places, p.place)
		rest, within := strings.CutPrefix(squeeze(place), squeeze(p.place))
		switch {
		case !within:
		case rest == "" && isNumber(p.Type):
			return p, nil
		case rest == "" && len(p.value.Items) > 0:
			return p, fmt.Errorf("%s is no single number; name a part of it, such as %s", p.place, p.item(0).place)
		case rest == "":
			return p, fmt.Errorf("%s is a %s, and holds no number", p.place, p.Type)
		case rest[0] == '.' || rest[0] == '[':
			items := make([]part, len(p.value.Items))
			for i := range items {
				items[i] = p.item(i)
			}
			return locate(items, place)
		}
	}
	_, err := state.Lookup("field", place, places)
	return part{}, err
}
