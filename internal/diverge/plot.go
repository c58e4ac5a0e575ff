package diverge

import (
	"fmt"
	"math"
	"slices"

	"github.com/formc/formc/internal/xmltree"
)

// The picture, and the frame of the plot within it.
const (
	width, height = 720, 440
	left, right   = 70, 690
	top, bottom   = 66, 384

	ink, faint, dots, line = "#24292f", "#d8dee4", "#0969da", "#cf222e"
)

// Plot gives an SVG of the trials' times against ln(1/δ), with the fitted line.
// A trial that never showed is a ring, at the time when it was given up.
func (r Result) Plot() []byte {
	trials := slices.Concat(r.Games...)
	depths, times := make([]float64, len(trials)), make([]float64, len(trials))
	for i, t := range trials {
		depths[i], times[i] = t.depth(), t.time()
	}
	first, last := slices.Min(depths), slices.Max(depths)
	x, y := newAxis(first, last, left, right), newAxis(0, slices.Max(times), bottom, top)

	title := fmt.Sprintf("%s: %s, nudged by δ at tick %d", r.Form, r.Field, r.Tick)
	svg := xmltree.Of("svg", "xmlns", "http://www.w3.org/2000/svg", "width", width, "height", height,
		"viewBox", fmt.Sprint("0 0 ", width, height), "font-family", "sans-serif", "font-size", 13, "fill", ink)
	svg.Add(label("title", title), xmltree.Of("rect", "width", width, "height", height, "fill", "white"))
	svg.Add(label("text", title, "x", left, "y", 26, "font-size", 16)).Add(frame(x, y)...)
	for _, t := range trials {
		dot := xmltree.Of("circle", "cx", x.place(t.depth()), "cy", y.place(t.time()), "r", 3, "fill", dots, "fill-opacity", "0.5")
		if t.Shown == nil {
			dot.Set("fill", "none")
			dot.Set("stroke", dots)
		}
		svg.Add(dot)
	}
	if fit, ok := fitOf(r.Games); ok {
		svg.Add(label("text", "slope "+fit.String(), "x", left, "y", 48, "fill", line))
		// An inner picture clips the line to the frame.
		window := xmltree.Of("svg", "y", top, "width", width, "height", bottom-top)
		svg.Add(window.Add(stroke(x.place(first), y.place(fit.at(first))-top, x.place(last), y.place(fit.at(last))-top, line, 2)))
	}
	return svg.Document()
}

func frame(x, y axis) (parts []*xmltree.Element) {
	for _, mark := range x.marks() {
		at := x.place(float64(mark))
		parts = append(parts, stroke(at, top, at, bottom, faint, 1), label("text", fmt.Sprint(mark), "x", at, "y", bottom+18, "text-anchor", "middle"))
	}
	for _, mark := range y.marks() {
		at := y.place(float64(mark))
		parts = append(parts, stroke(left, at, right, at, faint, 1), label("text", fmt.Sprint(mark), "x", left-8, "y", at+4, "text-anchor", "end"))
	}
	sideways := fmt.Sprintf("translate(18 %d) rotate(-90)", (top+bottom)/2)
	return append(parts,
		label("text", "ln(1/δ)", "x", (left+right)/2, "y", bottom+42, "text-anchor", "middle"),
		label("text", "ticks until the difference shows", "transform", sideways, "text-anchor", "middle"))
}

// axis spans a whole number of round steps.
type axis struct {
	low, high, step float64
	start, end      float64 // in the picture
}

func newAxis(low, high, start, end float64) axis {
	const mostSteps = 8
	step := 1.0
	for i := 0; (high-low)/step > mostSteps; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3] // 1, 2, 5, 10, 20
	}
	low = math.Floor(low/step) * step
	return axis{low, max(math.Ceil(high/step)*step, low+step), step, start, end}
}

func (a axis) place(value float64) float64 {
	return a.start + (value-a.low)/(a.high-a.low)*(a.end-a.start)
}

func (a axis) marks() (marks []int64) {
	for mark := a.low; mark <= a.high; mark += a.step {
		marks = append(marks, int64(mark))
	}
	return marks
}

func stroke(x1, y1, x2, y2 float64, color string, thickness int) *xmltree.Element {
	return xmltree.Of("line", "x1", x1, "y1", y1, "x2", x2, "y2", y2, "stroke", color, "stroke-width", thickness)
}

func label(name, text string, attributes ...any) *xmltree.Element {
	return xmltree.Of(name, attributes...).Saying(text)
}
