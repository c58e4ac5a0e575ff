package saved_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/saved"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// played gives a snapshot after some random play, or nil after a fault.
func played(t testing.TB, form *ir.Form, ticks int) []byte {
	t.Helper()
	instance, player := interp.New(form), play.Random(form, 1)
	_, err := instance.Serve(wire.Reset, wire.Start{Setup: form.Setup.Type.Initial(form.Setup.Init)}.Encode(form))
	for ; ticks > 0 && err == nil; ticks-- {
		_, err = instance.Serve(wire.Step, player().Encode(form))
	}
	answer, _ := instance.Serve(wire.Save, nil)
	if err != nil {
		t.Fatal(err)
	}
	return answer.Reply
}

func read(t testing.TB, form *ir.Form, snapshot []byte) saved.Game {
	t.Helper()
	game, err := saved.Read(form, snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// A case is the old Form, the new one, and what comes of a game after three ticks, with
// "=>" between them. The words after its name are renames.
func TestMigrations(t *testing.T) {
	cases, err := txtar.ParseFile("testdata/migrations.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases.Files {
		t.Run(c.Name, func(t *testing.T) {
			parts, renames := strings.Split(string(c.Data), "=>\n"), map[string]string{}
			for _, word := range strings.Fields(c.Name)[1:] {
				old, renamed, _ := strings.Cut(word, "=")
				renames[old] = renamed
			}
			from, to := formtest.Source(t, "form F\n"+parts[0]), formtest.Source(t, "form F\n"+parts[1])
			game, lines, err := saved.Migrate(from, to, read(t, from, played(t, from, 3)).State, renames)
			if err != nil {
				lines = strings.Split("refused: "+err.Error(), "\n")
			} else {
				lines = append(lines, string(read(t, to, game.Snapshot).JSON(to)))
			}
			if got := strings.Join(lines, "\n"); got != strings.TrimSpace(parts[2]) {
				t.Errorf("got\n%s", got)
			}
		})
	}
}

func TestAHistoryStillLeadsBackAfterItsChartHasChanged(t *testing.T) {
	const rest = "\nstate Away { when tick == 4 -> Back }"
	from := formtest.Source(t, "form F\nstate Home { deep history Back; state A { on tick -> B }; state B {}; when tick == 1 -> Away }"+rest)
	to := formtest.Source(t, "form F\nstate Home { state C {}; state Wrap { state A {}; state B { state Inner {} } }; deep history Back; when tick == 1 -> Away }"+rest)
	game, _, err := saved.Migrate(from, to, read(t, from, played(t, from, 3)).State, nil)
	if err != nil {
		t.Fatal(err)
	}
	run := &play.Run{Form: to, Target: wire.Local(func(int) (wire.Server, error) { return interp.New(to), nil }), Player: play.Idle(to), Ticks: 2}
	run.Snapshot = game.Snapshot
	if _, err := run.Play(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if s, err := run.State(t.Context()); err != nil || fmt.Sprint(s.Chart.Active(to.Chart)) != "[Home Wrap B Inner]" {
		t.Errorf("got %v, %v", s, err)
	}
}

// Generated Forms share many names, so that each is a wild patch of the others.
func TestAMigrationIsRefusedByNameOrCanBeRestored(t *testing.T) {
	count, carried := uint64(30), 0
	if testing.Short() {
		count = 5
	}
	for _, source := range []func(uint64) string{generate.Form, generate.Chart} {
		var forms []*ir.Form
		for seed := range count {
			forms = append(forms, formtest.Source(t, source(seed)))
		}
		for i, from := range forms {
			snapshot := played(t, from, 6)
			if snapshot == nil {
				continue
			}
			old := read(t, from, snapshot).State
			if game, notes, err := saved.Migrate(from, formtest.Source(t, source(uint64(i))), old, nil); err != nil || !bytes.Equal(game.Snapshot, snapshot) || notes != nil {
				t.Fatalf("Form %d changes on its way to itself: %v %v", i, notes, err)
			}
			for j, to := range forms {
				game, _, err := saved.Migrate(from, to, old, nil)
				if _, named := errors.AsType[*saved.Refusal](err); err != nil && !named {
					t.Fatalf("from Form %d to %d: %v", i, j, err)
				} else if err == nil && i != j {
					read(t, to, game.Snapshot)
					carried++
				}
			}
		}
	}
	if carried == 0 {
		t.Error("all were refused")
	}
}

func TestABadSnapshotIsRefusedWithItsCause(t *testing.T) {
	const source = "form F\nvar lives: int(0..=9) = 7\nentity Rock[3] {}\nenter { spawn Rock(); spawn Rock() }"
	sound, path := played(t, formtest.Source(t, source), 1), filepath.Join(t.TempDir(), "game")
	forged := slices.Clone(sound)
	binary.LittleEndian.PutUint32(forged[40:], 1<<32-1)
	for _, c := range []struct {
		old, changed string
		snapshot     []byte
		want         string
	}{
		{"= 7", "= 1", sound, "<nil>"},
		{"9) = 7", "5)", sound, "cannot have: lives: 7 is outside int(0..=5)"},
		{"[3]", "[1]", sound, "cannot have: Rock: 2 are alive, and its capacity is 1"},
		{"lives", "health", sound, "another state layout than test.form has; formc migrate carries it over"},
		{"", "", []byte("FLOG"), "not a snapshot"},
		{"", "", sound[:60], "it is cut at byte 60"},
		{"", "", forged, "it is cut at byte"},
		{"", "", append(slices.Clone(sound), 0), "longer than its header says"},
		{"", "", append(slices.Clone(sound[:len(sound)-1]), 1), "does not match its checksum"},
	} {
		form := formtest.Source(t, strings.Replace(source, c.old, c.changed, 1))
		if err := os.WriteFile(path, c.snapshot, 0o666); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := saved.ReadFile(form, path)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), c.want) || taken > 1<<20 {
			t.Errorf("got %v in %d bytes, want %q", err, taken, c.want)
		}
	}
}

// Read and the engine accept the same snapshots, whether or not the checksum has been mended.
func FuzzRead(f *testing.F) {
	form := formtest.File(f, "../../frozen/formats/sample.form")
	module, err := engine.CompileHarness(form)
	if err != nil {
		f.Fatal(err)
	}
	instance, err := module.Open()
	if err != nil {
		f.Fatal(err)
	}
	layout := form.LayoutFingerprint()
	for _, ticks := range []int{0, 20, 77} {
		f.Add(played(f, form, ticks))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		for _, snapshot := range [][]byte{b, interp.Seal(layout, b[min(len(b), wire.HeaderSize):])} {
			_, refusal := saved.Read(form, snapshot)
			if answer, err := instance.Serve(wire.Restore, snapshot); err != nil || (refusal == nil) != (wire.Status(answer.Reply[0]) == wire.Done) {
				t.Fatalf("Read gives %v, and the engine %v, %v", refusal, answer, err)
			}
		}
	})
}
