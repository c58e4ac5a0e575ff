package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// PatchFrom gives what leads from an older scene to this one.
func (s Scene) PatchFrom(old Scene) (p Patch) {
	places := make(map[string]int, len(old))
	for i, n := range old {
		places[n.Path] = i
	}
	reached := -1 // the last old place of a node that has not moved
	for _, n := range s {
		place, known := places[n.Path]
		delete(places, n.Path)
		switch {
		case !known:
			p.Added = append(p.Added, n)
			continue
		case place < reached || n.Key != old[place].Key || !slices.EqualFunc(n.Components, old[place].Components, Component.equal):
			p.Changed = append(p.Changed, n)
		}
		reached = max(reached, place)
	}
	for _, n := range old {
		if _, gone := places[n.Path]; gone {
			p.Removed = append(p.Removed, n.Path)
		}
	}
	return p
}

func (c Component) equal(d Component) bool {
	return c.SceneComponent == d.SceneComponent && slices.EqualFunc(c.Values, d.Values, Value.equal)
}

func (v Value) equal(w Value) bool { return v.Text == w.Text && v.Equal(w.Value) }

// FirstDifference gives nil for equal scenes.
func FirstDifference(form *ir.Form, a, b Scene) *state.Difference {
	for i := range max(len(a), len(b)) {
		if x, y := a.describe(i), b.describe(i); x != y {
			return &state.Difference{Place: fmt.Sprintf("node %d of the scene", i), A: x, B: y}
		}
		for j, c := range a[i].Components {
			for k, field := range c.Fields {
				if x, y := c.Values[k], b[i].Components[j].Values[k]; !x.equal(y) {
					return &state.Difference{
						Place: fmt.Sprintf("%s.%s of the node %q", c.Name, field.Name, a[i].Path),
						A:     string(x.appendJSON(nil, form, field.Type)),
						B:     string(y.appendJSON(nil, form, field.Type)),
					}
				}
			}
		}
	}
	return nil
}

// describe says all that there is to a node but its fields.
func (s Scene) describe(i int) string {
	if i >= len(s) {
		return "absent"
	}
	names := make([]string, len(s[i].Components))
	for j, c := range s[i].Components {
		names[j] = c.Name
	}
	text := fmt.Sprintf("%q { %s }", s[i].Key, strings.Join(names, "; "))
	if parent := s[i].Parent; parent >= 0 {
		text += fmt.Sprintf(" under %q", s[parent].Path)
	}
	return text
}
