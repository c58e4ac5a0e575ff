package model

// Track is a value over time, with a key for each change. The first key's value
// also holds before its tick.
type Track[T comparable] []Key[T]

// Key is a value that holds from a tick on.
type Key[T comparable] struct {
	Tick  int
	Value T
}

// Set gives the track a value from a tick on, which is later than its keys'.
func (t *Track[T]) Set(tick int, value T) {
	if len(*t) == 0 || (*t)[len(*t)-1].Value != value {
		*t = append(*t, Key[T]{tick, value})
	}
}

// Map gives the track of a function of a track's value.
func Map[T, U comparable](t Track[T], f func(T) U) (mapped Track[U]) {
	for _, key := range t {
		mapped.Set(key.Tick, f(key.Value))
	}
	return mapped
}

// Combine is Map for two tracks, neither of them empty.
func Combine[A, B, T comparable](a Track[A], b Track[B], f func(A, B) T) (combined Track[T]) {
	for tick := min(a[0].Tick, b[0].Tick); ; {
		combined.Set(tick, f(a[0].Value, b[0].Value))
		switch {
		case len(a) > 1 && len(b) > 1 && a[1].Tick == b[1].Tick:
			a, b, tick = a[1:], b[1:], a[1].Tick
		case len(a) > 1 && (len(b) == 1 || a[1].Tick < b[1].Tick):
			a, tick = a[1:], a[1].Tick
		case len(b) > 1:
			b, tick = b[1:], b[1].Tick
		default:
			return combined
		}
	}
}
