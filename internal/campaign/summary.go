package campaign

import (
	"fmt"
	"strings"

	"github.com/formc/formc/ir"
)

// Summary tells how much a campaign has exercised.
type Summary struct {
	Programs, Problems, Ticks int
	gameLengths               float64              // the sum of each program's mean
	Faults                    map[ir.FaultKind]int // how many programs met each kind first
}

// Add counts a verdict.
func (s *Summary) Add(v Verdict) {
	s.Programs++
	s.Ticks += v.Ticks
	s.gameLengths += float64(v.Ticks) / float64(max(v.Games, 1))
	if v.Problem != "" {
		s.Problems++
	}
	if s.Faults == nil {
		s.Faults = map[ir.FaultKind]int{}
	}
	for _, kind := range ir.FaultKinds() {
		if strings.Contains(v.FirstFault, "fault["+string(kind)+"]") {
			s.Faults[kind]++
		}
	}
}

func (s *Summary) String() string {
	faults, calm := "", s.Programs
	for _, kind := range ir.FaultKinds() {
		faults += fmt.Sprintf(", %s %d", kind, s.Faults[kind])
		calm -= s.Faults[kind]
	}
	return fmt.Sprintf("%d programs, %d with a problem; %d ticks; the mean program's games last %.1f\n  first fault: none %d%s",
		s.Programs, s.Problems, s.Ticks, s.gameLengths/float64(max(s.Programs, 1)), calm, faults)
}
