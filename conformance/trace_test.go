package conformance

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/formc/formc/internal/gamecraft"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// playTrace plays the start of a trace into an example game on every target. It reports whether any
// of its keys or clicks meant something to that game.
func playTrace(t *testing.T, path, example string, ticks int) (acted bool) {
	t.Helper()
	s := corpus(t)
	number := slices.IndexFunc(s.forms, func(form *ir.Form) bool { return filepath.Base(form.Files[0]) == example+".form" })
	form, trace := s.forms[number], must.Get(gamecraft.Read(path, must.Get(os.ReadFile(path))))
	run := play.Run{Form: form, Ticks: min(ticks, trace.Ticks(form))}
	run.Setup = must.Get(play.Setup(form, nil))
	run.Target = must.Get(must.Get(target.Engine.Build(t.Context(), []*ir.Form{form}))(t.Context()))
	defer run.Target.Close()
	next, idle := must.Get(trace.Player(form, run.Origin)), play.Idle(form)().Encode(form)
	run.Player = func() wire.Turn {
		turn := next()
		acted = acted || !slices.Equal(turn.Encode(form), idle)
		return turn
	}
	report, err := s.Play(t.Context(), number, Play{Log: must.Get(run.Record(t.Context())), Ticks: math.MaxInt, SceneEvery: -1})
	if err != nil || report.Ticks == 0 || report.Findings != nil {
		t.Errorf("%s into %s: %+v, %v", path, example, report, err)
	}
	return acted
}

func TestATraceGivesEqualHashesOnEveryTarget(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles each game twice more")
	}
	for _, example := range []string{"pong", "tictactoe", "sokoban"} {
		if !playTrace(t, "../internal/gamecraft/testdata/tour.json", example, 240) {
			t.Errorf("the trace did nothing in %s", example)
		}
	}
}

func TestGameCraftBenchsTracesGiveEqualHashesOnEveryTarget(t *testing.T) {
	const folder = "../../shared/gamecraft/traces"
	if _, err := os.Stat(folder); err != nil || testing.Short() {
		t.Skip("needs time, and GameCraft-Bench's traces beside the repository, in ../shared/gamecraft")
	}
	acted := 0
	for trace, example := range map[string]string{
		"horror-lighthouse__01_title_flow":              "tictactoe",
		"horror-lighthouse__02_guiding_ships":           "breakout",
		"puzzle-circuit-wizard__02_solve_level1":        "tower",
		"puzzle-goo-architect__02_gameplay_building":    "tictactoe",
		"puzzle-portal-lab__02_chamber1_play":           "sokoban",
		"puzzle-rule-rewrite__04_level3_undo":           "sokoban",
		"puzzle-sokoban-dungeon__01_title_and_gameplay": "sokoban",
		"roguelike-spelunk-depths__02_platforming_gold": "asteroids",
		"strategy-towerdefense__02_battle_play":         "tictactoe",
		"tycoon-farm__02_farm_walk":                     "tetris",
	} {
		if playTrace(t, filepath.Join(folder, trace+".json"), example, 200) {
			acted++
		}
	}
	if acted < 8 { // two of them click where no example has a button
		t.Errorf("only %d traces did anything", acted)
	}
}
