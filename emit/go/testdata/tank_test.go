package tank

import (
	"math"
	"reflect"
	"testing"
)

func TestFloatsCrossExactly(t *testing.T) {
	g, _ := New(0, nil)
	probe, aim := DefaultProbe(), FVec2{-1, 0.3}
	probe.Readings = []float64{-math.MaxFloat64}
	if err := g.Step([]Input{{0.1, aim}}, Drop{Probe: probe}); err != nil {
		t.Fatal(err)
	}
	scene, _ := g.Scene(0)
	gauge, _ := scene.All()[0].Gauge()
	got := []any{g.Setup().Depth, g.Vars().Level(), g.Vars().Last(), g.Entities().Bubble().At(0).Sizes, g.Effects()[0], gauge}
	want := []any{
		3.14159265358979, 0.1, Probe{FVec3{0.1, -2, 1e-300}, probe.Readings}, [2]float64{0.1, 5e-324},
		&Splash{math.Sqrt(0.1)}, SceneGauge{0.1, []FVec2{aim}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyFiniteFloatsInRangeAreTaken(t *testing.T) {
	g, _ := New(0, nil)
	for _, input := range []Input{{Flow: math.NaN()}, {Flow: math.Inf(-1)}, {Aim: FVec2{Y: math.Nextafter(1, 2)}}} {
		if err := g.Step([]Input{input}); err != ErrBadInput {
			t.Errorf("%v gives %v", input, err)
		}
	}
	if err := g.Step([]Input{{Flow: math.Copysign(0, -1)}}); err != nil || math.Signbit(g.Vars().Level()) {
		t.Errorf("-0 is kept (%v)", err)
	}
}
