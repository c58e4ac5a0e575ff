package gvgai_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/vgdl/gvgai"
)

func corpus(t *testing.T, patterns ...string) []gvgai.Entry {
	t.Helper()
	const data = "../../../../shared/gvgai"
	if _, err := os.Stat(data); err != nil {
		t.Skip("GVGAI's games are not beside the repository, in ../shared/gvgai")
	}
	entries, err := gvgai.Corpus(data).Games(patterns...)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func compile(t *testing.T, path string) *gvgai.Player {
	t.Helper()
	imported, err := gvgai.Import(path)
	if err != nil {
		t.Fatal(err)
	}
	player, err := gvgai.Compile(imported)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

// sample takes every so manyth game.
func sample(entries []gvgai.Entry, every int) (some []gvgai.Entry) {
	if testing.Short() {
		every = len(entries)
	}
	for i := every / 2; i < len(entries); i += every {
		some = append(some, entries[i])
	}
	return some
}

func TestEveryGameImports(t *testing.T) {
	for _, entry := range sample(corpus(t), 1) {
		if _, err := gvgai.Import(entry.Path()); err != nil {
			t.Errorf("%s: %v", entry, err)
		}
	}
}

func TestASampleOfTracesMatches(t *testing.T) {
	for _, entry := range sample(corpus(t, "single/*", "two-player/*"), 8) {
		traces, err := entry.Traces()
		if err != nil {
			t.Fatal(err)
		}
		player := compile(t, entry.Path())
		for _, trace := range traces {
			if err := player.Follow(trace); err != nil {
				t.Errorf("%s: %v", entry, err)
			}
		}
	}
}

func TestASpoiltTraceDoesNotMatch(t *testing.T) {
	entry := corpus(t, "single/sokoban")[0]
	player := compile(t, entry.Path())
	for want, spoil := range map[string]func(*gvgai.Trace){
		"avatar at": func(trace *gvgai.Trace) { trace.Actions[0] = strings.Repeat("N", len(trace.Ticks)) },
		"scores":    func(trace *gvgai.Trace) { trace.Ticks[5].Score[0]++ },
	} {
		traces, err := entry.Traces()
		if err != nil {
			t.Fatal(err)
		}
		spoil(&traces[0])
		if err := player.Follow(traces[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASampleOfMeansAgrees(t *testing.T) {
	for _, entry := range sample(corpus(t, "single/aliens", "single/butterflies", "single/chase", "single/frogs", "single/zelda"), 1) {
		engine, err := entry.Statistics()
		if err != nil || len(engine) != 3 {
			t.Fatal(entry, engine, err)
		}
		comparisons, err := compile(t, entry.Path()).Compare(engine, 100, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range comparisons {
			if c.Errors() > gvgai.Tolerance {
				t.Errorf("%s: %s", entry, c)
			}
		}
	}
}

func TestTheExamplesAgreeOnEveryTarget(t *testing.T) {
	if testing.Short() {
		t.Skip("builds each example")
	}
	var games []gvgai.Subject
	for _, name := range []string{"ferry", "snowfight", "moonhop"} {
		imported, err := gvgai.Import("../../../examples/vgdl/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, gvgai.Subject{Name: name, Form: imported.Form})
	}
	targets := "all"
	if testing.Short() {
		targets = "wasm"
	}
	results, err := gvgai.Campaign{Folder: t.TempDir(), Against: "reference", Targets: []string{targets}, Ticks: 100, SCXMLTicks: 10, SceneEvery: 100, Batch: len(games)}.Run(t.Context(), games)
	if err != nil || len(results) < len(games) {
		t.Fatal(results, err)
	}
	for _, result := range results {
		if result.Problem != "" {
			t.Errorf("%s on %s: %s", result.Game, result.Target, result.Problem)
		}
	}
}

func TestACampaignGoesOnWhereItStopped(t *testing.T) {
	games := []gvgai.Subject{
		{Name: "fine", Form: formtest.Source(t, "form Fine")},
		{Name: "broken", Form: formtest.Source(t, "form Broken\ninvariant \"early\" tick < 3")},
	}
	var played []string
	c := gvgai.Campaign{Folder: t.TempDir(), Against: "reference", Targets: []string{"wasm"}, Ticks: 10, Progress: func(r gvgai.Result) { played = append(played, r.Game) }}
	run := func(games []gvgai.Subject, want string) {
		t.Helper()
		played = nil
		if results, err := c.Run(t.Context(), games); err != nil || len(results) != len(games) || strings.Join(played, " ") != want {
			t.Fatalf("played %v, want %s: %v", played, want, err)
		}
	}
	run(games[:1], "fine")
	run(games, "broken")
	run(games, "")
	table, err := os.ReadFile(filepath.Join(c.Folder, gvgai.TableFile))
	for _, want := range []string{"| fine | 10 |", "| broken | **failed** |", "fault[invariant]"} {
		if !strings.Contains(string(table), want) {
			t.Errorf("the table lacks %s: %v\n%s", want, err, table)
		}
	}
	c.Compiler = "another"
	run(games, "fine broken")
}
