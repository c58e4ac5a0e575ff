package tally

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
)

// conform reports on a Form once it has the results of all its targets.
type conform struct {
	*Tally
	spec  perform.Conform
	form  int
	units []unit // of that Form, so far
}

type unit struct {
	place work.Need
	perform.Played
	failure string // why it was not played
}

func (c *conform) take(result work.Result) (err error) {
	places := c.spec.Places()
	if c.form >= len(c.spec.Files) || len(places) == 0 {
		return errors.New("the campaign has more results than units")
	}
	u := unit{place: places[len(c.units)], failure: result.Error}
	if u.failure == "" {
		if u.Played, err = decode[perform.Played](result); err != nil {
			return err
		}
	}
	for i, d := range u.Departures {
		if d.Target != c.spec.Against {
			u.Departures[i].Target = u.place.String()
		}
	}
	if c.units = append(c.units, u); len(c.units) == len(places) {
		c.conclude(c.spec.Files[c.form])
		c.form, c.units = c.form+1, nil
	}
	return nil
}

func (c *conform) end() (string, error) {
	if c.spec.Damage != "" {
		c.add(Case{Name: c.spec.Log, Status: failed, Message: c.spec.Damage})
	}
	return "", nil
}

func (c *conform) conclude(file string) {
	var baseline, others []perform.Departure
	var longest, witness unit // the witness is the first that played to the end
	var strays []string
	agreeing := []string{c.spec.Against}
	for _, u := range c.units {
		verdict := Case{Name: fmt.Sprintf("%s on %v", file, u.place), Status: failed, File: file, Target: u.place.Target, CPU: u.place.CPU}
		switch {
		case u.failure != "":
			c.Note(u.failure)
			verdict.Status, verdict.Message = broken, u.failure
		case u.Departures != nil:
			// A baseline that fails later does so only if other targets keep it playing.
			verdict.Message, verdict.Tick = c.findings(u.Departures)[0], &u.Departures[0].Tick
		case witness.Digest != "" && u.Digest != witness.Digest:
			verdict.Message = fmt.Sprintf("%s reached other hashes on the machine that ran %v than on the one that ran %v", c.spec.Against, u.place, witness.place)
			strays = append(strays, verdict.Message)
		default:
			if agreeing = append(agreeing, u.place.String()); witness.Digest == "" {
				witness = u
			}
			verdict.Status, verdict.Message = passed, agreement([]string{c.spec.Against, u.place.String()}, u.Played)
		}
		c.add(verdict)
		for _, d := range u.Departures {
			if d.Target != c.spec.Against {
				others = append(others, d)
			} else if baseline == nil {
				baseline = []perform.Departure{d}
			}
		}
		if u.Ticks > longest.Ticks || longest.Games == 0 {
			longest = u
		}
	}
	findings := append(c.findings(slices.Concat(baseline, others)), strays...)
	for _, finding := range findings {
		c.Print(file + ": " + finding)
	}
	if findings == nil && len(agreeing) > 1 {
		c.Print(file + ": " + agreement(agreeing, longest.Played))
	}
	if longest.Faults > 0 {
		c.Print(fmt.Sprintf("  %s ended in a fault, the first with %s", phrase.Plural(longest.Faults, "game"), longest.FirstFault))
	}
}

func agreement(targets []string, p perform.Played) string {
	return fmt.Sprintf("%s agree on %s of %s", strings.Join(targets, ", "), phrase.Plural(p.Ticks, "tick"), phrase.Plural(p.Games, "game"))
}

func (c *conform) findings(departures []perform.Departure) (texts []string) {
	var plain []departure.Departure
	reruns := map[string]string{}
	for _, d := range departures {
		plain, reruns[d.Target] = append(plain, d.Departure), d.Rerun
	}
	for _, f := range departure.Findings(c.spec.Against, plain) {
		texts = append(texts, fmt.Sprintf("%v\n  to see it: %s", f, reruns[f.Targets[0]]))
	}
	return texts
}
