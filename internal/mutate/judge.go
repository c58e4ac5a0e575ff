package mutate

import (
	"slices"

	"github.com/formc/formc/internal/checker"
)

// Verdict is what became of a mutant.
type Verdict struct {
	Reported bool // the checker gave the operator's code or, for a fault in behaviour, any error
	// The rest is for a fault in behaviour that the checker accepts.
	ChangesRandomPlay bool
	ChangesTestPlay   bool
	FailsTest         bool
}

// ChangesTrace reports whether any run showed the mutant to differ from the Form.
func (v Verdict) ChangesTrace() bool { return v.ChangesRandomPlay || v.ChangesTestPlay }

// Missed reports whether a fault went unnoticed by what should find it.
func (v Verdict) Missed(op Operator) bool {
	if op.Code != "" {
		return !v.Reported
	}
	return v.ChangesTrace() && !v.FailsTest
}

// judge tries a mutant. It may be called from several goroutines.
func (s *subject) judge(m Mutant) (v Verdict) {
	form, diagnostics := s.check(m)
	if form == nil || m.Code != "" {
		v.Reported = m.Code == "" || slices.ContainsFunc(diagnostics, func(d checker.Diagnostic) bool { return d.Code == m.Code })
		return v
	}
	for seed, want := range s.baseline.games {
		if v.ChangesRandomPlay = !want.equals(randomPlay(form, uint64(seed))); v.ChangesRandomPlay {
			break
		}
	}
	for number, want := range s.baseline.tests {
		got, passed := testPlay(form, number)
		v.ChangesTestPlay = v.ChangesTestPlay || !passed || !slices.Equal(got, want)
		if v.FailsTest = !passed; v.FailsTest {
			break
		}
	}
	return v
}
