package shape

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/property"
)

// Points on a coarse grid make level, coincident and touching edges common.
var points = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) model.Vec {
	return model.Vec{float64(rapid.IntRange(0, 6).Draw(t, "x")), float64(rapid.IntRange(0, 6).Draw(t, "y"))}
}), 0, 12)

// probes lie on no line through two points of that grid.
func probes(yield func(model.Vec) bool) {
	for i := range 400 {
		if !yield(model.Vec{float64(i%20)*0.4 - math.Sqrt(0.7), float64(i/20)*0.4 - math.Sqrt(0.83)}) {
			return
		}
	}
}

func winding(c Contour, p model.Vec) int {
	angle := 0.0
	for i := range c {
		a, b := c[i].Minus(p), c[(i+1)%len(c)].Minus(p)
		angle += math.Atan2(a.Cross(b)[2], a.Dot(b))
	}
	return int(math.Round(angle / (2 * math.Pi)))
}

// layers counts the triangles over a point that face -z, less those that face away.
func layers(g *model.Geometry, p model.Vec) (n int) {
	for i := 0; g != nil && i < len(g.Indices); i += 3 {
		n -= winding(Contour{g.Points[g.Indices[i]], g.Points[g.Indices[i+1]], g.Points[g.Indices[i+2]]}, p)
	}
	return n
}

func TestFillCoversWhatIsWoundAroundOnce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		a, b := points.Draw(t, "a"), points.Draw(t, "b")
		g, err := Fill(a, b)
		for p := range probes {
			if turns := winding(a, p) + winding(b, p); err != nil || layers(g, p) != min(1, turns*turns) {
				t.Fatalf("%v has %d turns and %d layers (%v)", p, turns, layers(g, p), err)
			}
		}
	})
}

func TestAStrokeCoversItsLinesOnceAndNothingFarAway(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		const width = 0.5
		line := points.Draw(t, "line")
		g, err := Fill(Stroke(line, width, true)...)
		for p := range probes {
			beside, distance := false, math.Inf(1)
			for i, a := range line {
				along := line[(i+1)%len(line)].Minus(a)
				share := p.Minus(a).Dot(along) / along.Dot(along)
				beside = beside || share > 0 && share < 1 && a.Plus(along.Times(share)).Minus(p).Length() < width/2-1e-4
				distance = min(distance, a.Minus(p).Length())
				if share > 0 && share < 1 {
					distance = min(distance, a.Plus(along.Times(share)).Minus(p).Length())
				}
			}
			if n := layers(g, p); err != nil || n > 1 || beside && n != 1 || distance > 2*width && n != 0 {
				t.Fatalf("%v is %v away, and has %d layers (%v)", p, distance, n, err)
			}
		}
	})
}

func TestAScribbleIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	random, scribble := rand.New(rand.NewPCG(1, 2)), make(Contour, 20_000)
	for i := range scribble {
		scribble[i] = model.Vec{random.Float64(), random.Float64()}
	}
	if _, err := Fill(scribble); !errors.Is(err, errIntricate) {
		t.Errorf("the error is %v", err)
	}
}

func TestAnOHasAHole(t *testing.T) {
	g, _ := Fill(Glyph('O')...)
	crossed := ""
	for x := 0.0; x < 0.7; x += 0.01 {
		if now := []string{" ", "#"}[layers(g, model.Vec{x, 0.5001})]; crossed == "" || crossed[len(crossed)-1:] != now {
			crossed += now
		}
	}
	if crossed != " # # " {
		t.Errorf("across it is %q", crossed)
	}
}

func TestSolidsFillTheirBoxAndFaceOutward(t *testing.T) {
	for name, want := range map[string]float64{"box": 1, "sphere": math.Pi / 6, "cylinder": math.Pi / 4, "cone": math.Pi / 12, "plane": 0} {
		g, volume := Solid(name), 0.0
		for i := 0; i < len(g.Indices); i += 3 {
			a, b, c := g.Points[g.Indices[i]], g.Points[g.Indices[i+1]], g.Points[g.Indices[i+2]]
			volume += a.Cross(b).Dot(c) / 6
			if front := b.Minus(a).Cross(c.Minus(a)).Unit(model.Vec{}); front.Dot(g.Normals[g.Indices[i]]) < 0.98 {
				t.Fatalf("%s: a triangle faces %v, and its normal %v", name, front, g.Normals[g.Indices[i]])
			}
		}
		if math.Abs(volume-want) > 0.02*want {
			t.Errorf("%s has the volume %v", name, volume)
		}
	}
}
