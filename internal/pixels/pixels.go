// Package pixels draws the same scenes on several implementations of WebGPU, and holds each
// material to its tolerance.
//
// The renderer runs once, against a device that only records. Each implementation then replays
// that trace, so all get the same calls, shaders and texels. Start at [Find], and then [Lab.Compare].
package pixels

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/formc/formc/internal/render"
	"github.com/formc/formc/internal/web"
	"github.com/formc/formc/ir"
)

// size bounds the pictures.
var size = render.Size{Width: 640, Height: 360}

// builtInTolerance is that of the renderer's own shaders. WebGPU leaves it to an implementation
// where it cuts a triangle that leaves the picture, which shows along the edges of meshes and shadows.
var builtInTolerance = ir.Tolerance{Error: 4, Share: 0.03}

// Report is what the implementations made of a Form's shots.
type Report struct {
	Subjects []*Subject // the built-in components, and then the materials and passes in their order
	Refusals []string   // from the implementations that would not draw
}

// Subject is a material, a pass, or the built-in components.
type Subject struct {
	Name        string // "" for the built-in components
	Tolerance   ir.Tolerance
	Differences []*Difference // none if it was never in view
}

// plate is a picture that a trace reads. internal/web/js/still/plates.js says what it shows.
type plate struct {
	Shows, Name         string
	Tick, Width, Height int
	Flat                bool // its camera is
}

type recording struct {
	Calls    []Call
	Plates   []plate
	Failures []string
}

// Compare draws shots on every implementation.
func (lab *Lab) Compare(ctx context.Context, form *ir.Form, bundle *web.Bundle, shots []render.Shot) (*Report, error) {
	r, err := lab.record(ctx, bundle, shots)
	if err != nil {
		return nil, err
	}
	report := newReport(form)
	var baseline [][]byte
	for i, on := range lab.Implementations {
		got, err := on.Replay(ctx, r.pinned(baseline))
		switch {
		case err != nil:
			return nil, fmt.Errorf("drawing with %s: %w", on.Name, err)
		case got.Refusal != "":
			if report.Refusals = append(report.Refusals, on.Name+" refuses to draw: "+strings.TrimSpace(got.Refusal)); i == 0 {
				return report, nil
			}
		case !slices.EqualFunc(got.Pictures, r.Plates, func(pixels []byte, p plate) bool { return len(pixels) == 4*p.Width*p.Height }):
			return nil, fmt.Errorf("%s gave other pictures than were asked for", on.Name)
		case i == 0:
			baseline = got.Pictures
		default:
			report.add(on.Name, r.Plates, baseline, got.Pictures)
		}
	}
	return report, nil
}

func (lab *Lab) record(ctx context.Context, bundle *web.Bundle, shots []render.Shot) (r recording, err error) {
	studio, err := render.Open(ctx, lab.browser, bundle)
	if err != nil {
		return r, err
	}
	defer studio.Close()
	if err = studio.Call(ctx, "plates.js", "record", &r, shots, size.Width, size.Height); err == nil && len(r.Failures) > 0 {
		err = errors.New(strings.Join(r.Failures, "\n"))
	}
	return r, err
}

// pinned gives the trace with the baseline's picture put in the place of each that a pass takes in.
// So a pass is blamed only for its own differences.
func (r recording) pinned(baseline [][]byte) []Call {
	calls, next := slices.Clone(r.Calls), 0
	for i, call := range calls {
		if call.Method != "read" || baseline == nil {
			continue
		}
		if next++; next < len(r.Plates) && r.Plates[next].Shows == "pass" {
			pixels, _ := json.Marshal(map[string][]byte{"bytes": baseline[next-1]}) // bytes always can be
			calls[i].Args = append(slices.Clip(call.Args), pixels)
		}
	}
	return calls
}

func newReport(form *ir.Form) *Report {
	report := &Report{Subjects: []*Subject{{Tolerance: builtInTolerance}}}
	if form.View != nil {
		for _, m := range form.View.Materials {
			report.Subjects = append(report.Subjects, &Subject{Name: m.Component.Name, Tolerance: m.Tolerance})
		}
	}
	return report
}

func (r *Report) add(implementation string, plates []plate, baseline, pictures [][]byte) {
	for i, p := range plates {
		if p.Shows == "scene" { // which holds nothing that the plates before it did not
			continue
		}
		picture := func(pixels []byte) *image.RGBA {
			return &image.RGBA{Pix: pixels, Stride: 4 * p.Width, Rect: image.Rect(0, 0, p.Width, p.Height)}
		}
		d := &Difference{Implementation: implementation, Tick: p.Tick, want: picture(baseline[i]), got: picture(pictures[i]), inner: !p.Flat}
		if d.count(); d.Pixels > 0 {
			s := r.Subjects[slices.IndexFunc(r.Subjects, func(s *Subject) bool { return s.Name == p.Name })]
			s.Differences = append(s.Differences, d)
		}
	}
}
