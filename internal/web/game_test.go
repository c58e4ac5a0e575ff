package web_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/formc/formc"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/web"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const sink = "testdata/sink.form"

// node runs a script of testdata beside a Form's bundle and the modules, and gives their folder.
func node(t *testing.T, form *ir.Form, script string, more ...emit.File) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Node")
	}
	dir := t.TempDir()
	more = append(more, emit.File{Path: "package.json", Content: []byte(`{"type": "module"}`)},
		emit.File{Path: script, Content: must.Get(os.ReadFile("testdata/" + script))})
	if err := outdir.Write(dir, slices.Concat(must.Get(web.Build(t.Context(), form, web.Options{})).Files, web.Modules(), more)); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "node", script)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return dir
}

func TestTheModulesThatNeedNoPage(t *testing.T) { node(t, formtest.File(t, sink), "game.test.js") }

func TestARunWithRewindsIsLoggedAsItsLastBranch(t *testing.T) {
	const seed, ticks = math.MaxUint64 - 7, 700
	form := formtest.File(t, sink)
	random, setup := play.Random(form, seed), play.RandomSetup(form, seed)
	var turns [][]byte
	for range ticks {
		turns = append(turns, random().Encode(form))
	}
	plan := map[string]any{"seed": strconv.FormatUint(seed, 10), "setup": wire.AppendValue(nil, form.Setup.Type, setup), "turns": turns}
	dir := node(t, form, "timeline.js", emit.File{Path: "plan.json", Content: must.Get(json.Marshal(plan))})

	written := must.Get(os.ReadFile(filepath.Join(dir, "run.log")))
	log := must.Get(gamelog.Read(bytes.NewReader(written)))
	if log.Flaw != nil || log.Last != ticks || log.Seed != seed || !log.Setup.Equal(setup) || len(log.Hashes) != ticks/60+2 {
		t.Fatalf("the log has %d ticks, %d hashes, the seed %d and the flaw %v", log.Last, len(log.Hashes), log.Seed, log.Flaw)
	}
	next := log.Turns(form, 0)
	for tick, want := range turns {
		if got := next().Encode(form); !bytes.Equal(got, want) {
			t.Fatalf("tick %d has the turn %x, want %x", tick, got, want)
		}
	}
	replay := must.Get(must.Get(formc.Load(sink)).Replay(bytes.NewReader(written)))
	defer func() { _ = replay.Close() }()
	for range ticks {
		if err := replay.Step(); err != nil { // which checks each hash
			t.Fatal(err)
		}
	}
}
