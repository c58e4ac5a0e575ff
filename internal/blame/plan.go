package blame

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/ir"
)

// Job is a sort of comparison.
type Job int

// The jobs.
const (
	TwoSnapshots Job = iota
	TwoLogs
	OneLog   // under two versions
	ManyLogs // each under two versions
)

// Plan is the comparison that some files ask for.
type Plan struct {
	Job   Job
	Forms []string // one or two
	Games []string // logs or snapshots
}

// ErrUsage refuses files that make no comparison.
var ErrUsage = errors.New(`diff takes one of
  FORM LOG LOG            FORM SNAPSHOT SNAPSHOT
  OLD NEW LOG...          OLD NEW SNAPSHOT SNAPSHOT
  OLD NEW FOLDER`)

// PlanOf tells Forms, logs, snapshots and folders apart, in whatever order they come.
func PlanOf(paths []string) (p Plan, err error) {
	count := map[Sort]int{}
	for i, path := range paths {
		sort, err := SortOf(path)
		games := []string{path}
		if sort == Folder {
			games, err = logsIn(path)
		}
		switch ext := filepath.Ext(path); {
		case err != nil:
			return p, err
		case sort == Other && (i == 0 || ext == ".form" || i == 1 && ext == filepath.Ext(paths[0])):
			p.Forms = append(p.Forms, path)
		default:
			p.Games = append(p.Games, games...)
			count[sort]++
		}
	}
	forms, games := len(p.Forms), len(p.Games)
	switch two := games == 2 && count[Folder] == 0; {
	case forms == 0:
		return p, fmt.Errorf("name the Form too: a log or a snapshot does not hold its rules\n%w", ErrUsage)
	case forms > 2, games == 0, forms == 1 && !two, count[Snapshot] > 0 && (!two || count[Log] > 0):
		return p, ErrUsage
	case count[Snapshot] > 0:
		p.Job = TwoSnapshots
	case two:
		p.Job = TwoLogs
	case games == 1 && count[Folder] == 0:
		p.Job = OneLog
	default:
		p.Job = ManyLogs
	}
	return p, nil
}

// Fit settles what two logs beside two versions mean. If each has the rules of one
// version they are put in that order; if both have the same, they are two matches to try a patch on.
func (p *Plan) Fit(forms [2]*ir.Form) {
	if p.Job != TwoLogs || forms[0].RulesFingerprint() == forms[1].RulesFingerprint() {
		return
	}
	a, errA := gamelog.ReadFile(p.Games[0])
	b, errB := gamelog.ReadFile(p.Games[1])
	switch {
	case errA != nil || errB != nil: // which the comparison reports
	case a.Rules == b.Rules:
		p.Job = ManyLogs
	case a.Check(forms[1]) == nil:
		slices.Reverse(p.Games)
	}
}
