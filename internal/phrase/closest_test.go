package phrase

import "testing"

func TestOnlyASlipGetsASuggestion(t *testing.T) {
	names := []string{"score", "Stats", "velocity", "x", "hit", "hat"}
	for word, want := range map[string]string{
		"scroe": "score", "scor": "score", "stats": "Stats", "velocitty": "velocity", "X": "x", "hit": "hit",
		"hot": "hat", "y": "", "speed": "", "": "",
	} {
		if got, found := Closest(word, names); got != want || found != (want != "") {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
