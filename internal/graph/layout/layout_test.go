package layout

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

func (b *Box) holds(other *Box) bool { return around(b, other) == b }

// inside reports whether a point lies within the box grown by a margin.
func (b *Box) inside(p Point, margin float64) bool {
	return math.Abs(p.X-b.X-b.Width/2) < b.Width/2+margin && math.Abs(p.Y-b.Y-b.Height/2) < b.Height/2+margin
}

func TestBoxesNestAndLinksKeepClearOfThem(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		size := rapid.Float64Range(20, 150)
		boxes, texts := []*Box{{Width: 60, Height: 20}}, []Box{{Width: 60, Height: 20}}
		for range rapid.IntRange(1, 14).Draw(t, "boxes") {
			b := &Box{Width: size.Draw(t, "width"), Height: size.Draw(t, "height"), Label: rapid.Bool().Draw(t, "label")}
			rapid.SampledFrom(boxes).Draw(t, "parent").Add(b)
			boxes, texts = append(boxes, b), append(texts, *b)
		}
		var links []*Link
		for range rapid.IntRange(0, 20).Draw(t, "links") {
			if from, to := rapid.SampledFrom(boxes).Draw(t, "from"), rapid.SampledFrom(boxes).Draw(t, "to"); from != to {
				links = append(links, &Link{From: from, To: to})
			}
		}
		if err := Arrange(boxes[0], links); err != nil {
			t.Fatal(err)
		}
		for i, a := range boxes {
			texts[i].X, texts[i].Y = a.X, a.Y
			for j, b := range boxes {
				apart := a.X+a.Width <= b.X || b.X+b.Width <= a.X || a.Y+a.Height <= b.Y || b.Y+b.Height <= a.Y
				within := a.inside(Point{b.X, b.Y - texts[i].Height}, 0) && a.inside(Point{b.X + b.Width, b.Y + b.Height}, 0)
				if b.parent == a && !within || !a.holds(b) && !b.holds(a) && !apart {
					t.Fatalf("box %d is misplaced against box %d", j, i)
				}
			}
		}
		for i, l := range links {
			for box, end := range map[*Box]Point{l.From: l.Path[0], l.To: l.Path[len(l.Path)-1]} {
				if !box.inside(end, 0.01) || box.inside(end, -0.01) {
					t.Fatalf("link %d ends at %v, off the border of %+v", i, end, box)
				}
			}
			for p := range along(l.Path) {
				for j, b := range boxes {
					if texts[j].inside(p, -0.01) || !b.holds(l.From) && !b.holds(l.To) && b.inside(p, 0) {
						t.Fatalf("link %d runs through box %d at %v", i, j, p)
					}
				}
			}
		}
	})
}

func along(path []Point) func(func(Point) bool) {
	return func(yield func(Point) bool) {
		for i, to := range path[1:] {
			for share := 0.1; share < 1; share += 0.2 {
				if !yield(Point{path[i].X + share*(to.X-path[i].X), path[i].Y + share*(to.Y-path[i].Y)}) {
					return
				}
			}
		}
	}
}

func row(root *Box, n int) (boxes []*Box) {
	for i := range n {
		boxes = append(boxes, &Box{Width: 40, Height: 20})
		root.Add(boxes[i])
	}
	return boxes
}

func TestLinksAreUncrossedAndStraight(t *testing.T) {
	root := &Box{}
	b := row(root, 6)
	links := []*Link{{From: b[0], To: b[5]}, {From: b[1], To: b[3]}, {From: b[2], To: b[4]}}
	if err := Arrange(root, links); err != nil {
		t.Fatal(err)
	}
	for _, l := range links {
		if math.Abs(l.From.X-l.To.X) > 0.5 || l.From.Y >= l.To.Y {
			t.Errorf("%+v leads to %+v", l.From, l.To)
		}
	}
}

func TestTooManyLongLinksAreRefused(t *testing.T) {
	root := &Box{}
	b := row(root, 1000)
	var links []*Link
	for i := 1; i < len(b); i++ {
		links = append(links, &Link{From: b[i-1], To: b[i]}, &Link{From: b[i], To: b[0]})
	}
	if err := Arrange(root, links); !errors.Is(err, errTooLarge) {
		t.Errorf("the error is %v", err)
	}
}
