package gltf

import (
	"math"

	"github.com/formc/formc/internal/export/model"
)

// property animates a node's, and gives its first value unless that is the default.
func property[T comparable](w *writer, of target, track model.Track[T], standard T, numbers func(T) []float32) []float32 {
	if len(track) > 1 {
		animate(w, of, track, numbers)
	}
	if track[0].Value == standard {
		return nil
	}
	return numbers(track[0].Value)
}

// pointed animates the property at a JSON pointer, and gives its first value.
func pointed[T comparable](w *writer, path string, track model.Track[T], numbers func(T) []float32) []float32 {
	if len(track) > 1 {
		w.use(pointerExtension)
		animate(w, target{Path: "pointer", Extensions: extensions{Pointer: &pointer{path}}}, track, numbers)
	}
	return numbers(track[0].Value)
}

// animate steps from key to key: a game has no state between its ticks, and
// what jumps must not be seen to glide.
func animate[T comparable](w *writer, of target, track model.Track[T], numbers func(T) []float32) {
	var times, values []float32
	for _, key := range track {
		times, values = append(times, w.time(key.Tick)), append(values, numbers(key.Value)...)
	}
	c := curve{Input: w.floats(times, 1, 0, true), Output: w.floats(values, len(values)/len(times), 0, false), Interpolation: "STEP"}
	sampler := w.once(c, func() int { return add(&w.animation.Samplers, c) })
	w.animation.Channels = append(w.animation.Channels, channel{sampler, of})
}

// time rounds down, or a player that asks for a tick's own time could get the tick before.
func (w *writer) time(tick int) float32 {
	exact := float64(tick-w.movie.First) / float64(w.movie.Rate)
	if t := float32(exact); float64(t) <= exact {
		return t
	}
	return math.Nextafter32(float32(exact), 0)
}

// runToTheEnd makes the animation last from the first tick to the last, even if
// nothing changes then. The first object never moves.
func (w *writer) runToTheEnd() {
	at := w.movie.Objects[0].At[0].Value
	still := model.Track[model.Vec]{{Tick: w.movie.First, Value: at}, {Tick: w.movie.Last, Value: at}}
	animate(w, target{Node: new(0), Path: "translation"}, still, vector)
}
