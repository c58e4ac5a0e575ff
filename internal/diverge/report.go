package diverge

import (
	"fmt"
	"slices"
)

// Result is an experiment's trials, game by game.
type Result struct {
	Experiment
	Form  string
	Rate  int
	Games [][]Trial
}

// Lines gives each trial of a single game, or else a line for each game, and then the fit.
func (r Result) Lines() (lines []string) {
	for i, trials := range r.Games {
		if len(r.Games) > 1 {
			lines = append(lines, fmt.Sprintf("game %d: %s", i+1, summary(trials)))
			continue
		}
		for _, t := range trials {
			lines = append(lines, t.String())
		}
	}
	all := slices.Concat(r.Games...)
	if len(all) == 1 {
		return lines
	}
	fit, ok := fitOf(r.Games)
	if !ok {
		return append(lines, "no slope: a game needs 3 nudges that show")
	}
	lines = append(lines, "slope: "+fit.String())
	if fit.Slope > fit.Margin {
		lines = append(lines, fmt.Sprintf("a difference grows by a factor of e in %.3g s", fit.Slope/float64(r.Rate)))
	}
	if hidden := unseen(all); hidden > 0 {
		lines = append(lines, fmt.Sprintf("%d of %d nudges never showed and are left out, so the slope may be too low", hidden, len(all)))
	}
	return lines
}

func (t Trial) String() string {
	if t.Shown == nil {
		return fmt.Sprintf("%+-9.3g does not show in %s", t.Amount, ticks(t.After))
	}
	return fmt.Sprintf("%+-9.3g shows after %s: %s is %s instead of %s", t.Amount, ticks(t.After), t.Shown.Place, t.Shown.B, t.Shown.A)
}

func (f lineFit) String() string {
	return fmt.Sprintf("%.1f ticks for each unit of ln(1/δ); 95%% confidence interval %.1f to %.1f", f.Slope, f.Slope-f.Margin, f.Slope+f.Margin)
}

func summary(trials []Trial) string {
	if len(trials) == 1 {
		return trials[0].String()
	}
	text := fmt.Sprintf("%d of %d nudges show", len(trials)-unseen(trials), len(trials))
	if fit, ok := fitOf([][]Trial{trials}); ok {
		text += fmt.Sprintf(", slope %.1f", fit.Slope)
	}
	return text
}

func unseen(trials []Trial) (count int) {
	for _, t := range trials {
		if t.Shown == nil {
			count++
		}
	}
	return count
}

func ticks(n int) string {
	if n == 1 {
		return "1 tick"
	}
	return fmt.Sprint(n, " ticks")
}
