package pixels

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/render"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

func TestMain(m *testing.M) { chromiumtest.Main(m) }

func choose(t *testing.T, form *ir.Form, ticks int) []render.Shot {
	run := &play.Run{Form: form, Ticks: ticks, Player: play.Idle(form)}
	run.Setup, run.Target = must.Get(play.Setup(form, nil)), must.Get(must.Get(target.Reference.Build(t.Context(), []*ir.Form{form}))(t.Context()))
	defer run.Target.Close()
	shots, fault, err := Choose(t.Context(), run, func(play.Frame) {})
	if fault != nil || err != nil {
		t.Fatal(fault, err)
	}
	return shots
}

func openLab(t *testing.T) *Lab {
	tooltest.Use(t)
	lab := must.Get(Find(t.Context(), chromiumtest.Browser(t)))
	t.Cleanup(lab.Close)
	// A GPU, where there is one, has its own right to differ.
	lab.Implementations = slices.DeleteFunc(lab.Implementations, func(i Implementation) bool { return i.Hardware })
	if len(lab.Implementations) != 2 || !strings.HasSuffix(lab.Implementations[0].Name, "SwiftShader") || !strings.HasSuffix(lab.Implementations[1].Name, "lavapipe") {
		t.Fatalf("needs SwiftShader and lavapipe, and found %v", lab.Implementations)
	}
	return lab
}

// spoiled is an implementation that is given other WGSL than the rest.
func spoiled(t *testing.T, on Implementation, name, sound, spoilt string) Implementation {
	return Implementation{Name: name, Replay: func(ctx context.Context, calls []Call) (Replayed, error) {
		calls = slices.Clone(calls)
		i := slices.IndexFunc(calls, func(c Call) bool { return c.Method == "createShaderModule" && bytes.Contains(c.Args[0], []byte(sound)) })
		if i < 0 {
			t.Fatalf("no shader has %q", sound)
		}
		calls[i].Args = append(calls[i].Args[:0:0], bytes.Replace(calls[i].Args[0], []byte(sound), []byte(spoilt), 1))
		return on.Replay(ctx, calls)
	}}
}

// failures names each subject that is beyond its tolerance, and on which implementation.
func failures(t *testing.T, report *Report) (names []string) {
	for _, s := range report.Subjects {
		if s.Differences == nil {
			t.Errorf("%q was not compared", s.Name)
		}
		for _, d := range s.Differences {
			if _, within := (&Subject{Tolerance: s.Tolerance, Differences: []*Difference{d}}).Worst(); !within {
				names = append(names, s.Name+" on "+d.Implementation)
			}
		}
	}
	return names
}

func TestOnlyASpoiledShaderFails(t *testing.T) {
	lab, form := openLab(t), formtest.File(t, "../../examples/materials/forge.form")
	wgpu := lab.Implementations[1]
	lab.Implementations = append(lab.Implementations,
		spoiled(t, wgpu, "brighter iron", "0.9 + 0.1 * cos", "0.97 + 0.1 * cos"),
		spoiled(t, wgpu, "moved air", "vec2f(pixels / frame.resolution.x, 0)", "vec2f((pixels + 1) / frame.resolution.x, 0)"),
		spoiled(t, wgpu, "a fussy compiler", "let dent", "let let dent"),
	)
	report := must.Get(lab.Compare(t.Context(), form, must.Get(render.Bundle(t.Context(), form)), choose(t, form, 0)))
	if got, want := failures(t, report), []string{"Iron on brighter iron", "Shimmer on moved air"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(report.Refusals) != 1 || !strings.HasPrefix(report.Refusals[0], "a fussy compiler refuses to draw: ") {
		t.Errorf("the refusals are %q", report.Refusals)
	}
	worst, _ := report.Subjects[2].Worst()
	sheet := must.Get(png.Decode(bytes.NewReader(worst.PNG(3))))
	if iron, coals := sheet.At(2*640+320, 190), sheet.At(2*640+320, 260); iron != (color.RGBA{255, 32, 32, 255}) || coals != (color.RGBA{A: 255}) {
		t.Errorf("the picture of the differences has %v on the iron and %v on the coals", iron, coals)
	}
}

func TestMeshesAndEveryKindOfShapeAgree(t *testing.T) {
	lab := openLab(t)
	for _, name := range []string{"yard", "dressed"} {
		form := formtest.File(t, "../render/testdata/"+name+".form")
		report := must.Get(lab.Compare(t.Context(), form, must.Get(render.Bundle(t.Context(), form)), choose(t, form, 0)))
		if failed := failures(t, report); failed != nil || report.Refusals != nil {
			t.Errorf("%s: %q %q", name, failed, report.Refusals)
		}
	}
}

func TestShotsAreSpreadAndCatchEachMaterial(t *testing.T) {
	var ticks []int
	for _, shot := range choose(t, formtest.File(t, "testdata/flash.form"), 100) {
		ticks = append(ticks, shot.Tick)
	}
	if want := []int{0, 34, 41, 68, 90}; !slices.Equal(ticks, want) {
		t.Errorf("got %v, want %v", ticks, want)
	}
}

func TestAProposedToleranceIsKeptAndStillTight(t *testing.T) {
	want, got := image.NewRGBA(image.Rect(0, 0, 100, 20)), image.NewRGBA(image.Rect(0, 0, 100, 20))
	for i := range 1000 { // the lower half stays clear, and does not count
		want.Pix[4*i+3], got.Pix[4*i+3], got.Pix[4*i] = 255, 255, uint8(i%6)
	}
	got.Pix[1], got.Pix[5], got.Pix[9] = 200, 200, 200
	d := &Difference{want: want, got: got}
	d.count()
	s := &Subject{Tolerance: ir.Tolerance{Error: 2, Share: 0.001}, Differences: []*Difference{d}}
	if _, within := s.Worst(); within || d.Pixels != 1000 || d.Most != 200 {
		t.Errorf("within: %v; %d pixels, off by up to %d", within, d.Pixels, d.Most)
	}
	s.Tolerance = s.Propose()
	if _, within := s.Worst(); !within || s.Tolerance != (ir.Tolerance{Error: 6, Share: 0.006}) {
		t.Errorf("proposed %v; within: %v", s.Tolerance, within)
	}
}
