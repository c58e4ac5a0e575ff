package conformance

import "github.com/formc/formc/internal/departure"

// Finding is the first tick at which some targets left the baseline, hung or crashed.
type Finding struct {
	Targets []string
	Seed    uint64   // of the game
	Tick    int      // the value of tick during the step, or -1 for the start of the game
	Viewer  int      // the player whose scene or patch differs, or -1 if it is something else
	Details []string // lines that say what differs, with each target's value
}

// String gives the finding as formc conform prints it.
func (f Finding) String() string { return departure.Finding(f).String() }
