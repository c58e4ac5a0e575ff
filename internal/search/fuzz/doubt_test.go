package fuzz

import (
	"testing"

	"github.com/formc/formc/internal/formtest"
)

func TestALockThatCannotBeProvedIsADoubt(t *testing.T) {
	const head = "form F\ninput { go: bool, stick: vec2(-1..=1) }\nvar speed = 1\nvar at: vec2\n" +
		"system walk { if input.go { speed = 0 }; if speed == 1 { at = input.stick } else { at += input.stick * speed } }\n"
	for rules, want := range map[string]int{
		"": 1,
		"system thaw { if tick > 20_000 && input.stick.x > 0 { at.y = 1 - at.y } }":      0,
		"system thaw { if tick > 5000 && tick > 50_000 { speed = 1; at.y = 1 - at.y } }": 0,
		"system thaw { if tick * 2 > 50_000_000 { at.y = 1 - at.y } }":                   0,
	} {
		r := run(t, formtest.Source(t, head+rules), Options{Ticks: 20_000})
		if len(r.Findings) != 0 || len(r.Doubts) != want {
			t.Errorf("%q: found %v, and doubted %v", rules, r.Findings, r.Doubts)
		}
		for _, doubt := range r.Doubts {
			reproduces(t, "test.form", head+rules, doubt)
		}
	}
}
