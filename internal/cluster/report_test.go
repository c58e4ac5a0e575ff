//go:build unix

package cluster

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/formc/formc/internal/cluster/rig"
	"github.com/formc/formc/internal/must"
)

func TestLogsGetTheLocalReportAndABadOneFailsAlone(t *testing.T) {
	s := newStudio(t)
	s.record(4)
	sound := s.read("logs/0.log")
	flipped := bytes.Clone(sound)
	flipped[len(flipped)-20] ^= 1
	s.write("logs/cut.log", sound[:len(sound)-3])
	s.write("logs/flipped.log", flipped)
	s.write(`logs/<b> & "déjà".log`, []byte("no log at all"))
	s.run(0, "run patched.form --ticks 10 --record logs/other.log")
	s.run(1, "run dice.form --setup limit=20 --record logs/fault.log")
	s.worker("--targets wasm")
	s.worker("--targets wasm")

	p := s.agrees(1, "replay dice.form logs")
	s.has(&p.Out, `^logs/3.log: still running after 100 ticks, as recorded$`, `^logs/fault.log: parts/rules.form:3: fault\[assert\]`, `^6 as recorded, 1 failed, 2 not replayed$`)
	s.has(&p.Err, `^logs/<b> & "déjà".log: not a log`, `^logs/other.log: the log was recorded under other rules`, `^logs/flipped.log: .* it is sound up to`)
	p = s.agrees(1, "diff dice.form patched.form logs")
	s.has(&p.Out, `dice.form +\d+ +last written at parts/rules.form:2$`, `^\d changed, \d unchanged, 1 not compared$`)
}

func TestConformGetsTheLocalReportFromWorkersWithOtherTargets(t *testing.T) {
	s := newStudio(t)
	s.check(os.CopyFS(filepath.Join(s.dir, "examples"), os.DirFS("../../examples")))
	onlyWasm, onlyPython := s.worker("--targets wasm"), s.worker("--targets python")
	p := s.agrees(0, "conform dice.form --setup limit=20 --inputs none --targets wasm,python --ticks 40")
	s.has(&p.Out, "ended in a fault, the first with parts/rules.form:3")
	s.has(&onlyWasm.Err, ": batch 0,")
	s.has(&onlyPython.Err, ": batch 1,")

	// These have levels, shaders, assets, and are no Form at all.
	p = s.agrees(0, "conform examples/sokoban.form examples/materials/forge.form ./examples/../examples/platformer.form "+
		filepath.Join(s.dir, "examples/vgdl/ferry.txt")+" --targets wasm --ticks 20")
	s.has(&p.Out, `^examples/sokoban.form: reference, wasm agree on 20 ticks`, `/ferry.txt.form: reference, wasm agree`)
}

func TestAMismatchGetsTheLocalReport(t *testing.T) {
	s := newStudio(t)
	s.write("python3", []byte("#!/bin/sh\nif [ \"$1\" = --version ]; then echo Python 3.12.0; else echo '<out> of memory' >&2; exit 7; fi\n"))
	s.env = []string{"PATH=" + s.dir + ":" + os.Getenv("PATH"), "FORMC_CACHE=" + s.TempDir()}
	s.worker("--targets wasm,python")
	p := s.agrees(1, "conform dice.form patched.form --targets python,wasm --ticks 300")
	s.has(&p.Out, `^patched.form: mismatch at the start of seed 0 on python$`, `to see it: formc run dice.form --target python`)
}

func TestFilesTravelThroughABucket(t *testing.T) {
	s := newStudio(t)
	bucket := must.Get(rig.StartBucket(s.TempDir()))
	defer bucket.Stop(syscall.SIGKILL)
	s.record(3)
	s.store, s.env = bucket.Location, bucket.Env
	s.worker("--targets wasm")
	s.agrees(0, "replay dice.form logs")

	s.has(&s.run(2, "replay dice.form logs CLUSTER --store s3://absent").Err, "no such bucket")
	s.has(&s.run(2, "attach SERVER --store s3://campaigns/other "+s.id(s.run(0, "replay dice.form logs/0.log CLUSTER"))).Err, "is missing; .* the same --store")
	s.env = append(s.env, "AWS_SECRET_ACCESS_KEY=wrong")
	s.has(&s.run(2, "replay dice.form logs CLUSTER").Err, "cannot use the store s3://campaigns/nightly: ")
}

func TestFuzzFindingsAreMergedAndReplay(t *testing.T) {
	s := newStudio(t)
	s.worker("--targets wasm")
	s.worker("--targets wasm")
	s.agrees(1, "fuzz dice.form --ticks 20000 --jobs 1")

	s.check(os.RemoveAll(filepath.Join(s.dir, "findings")))
	p := s.run(1, "fuzz dice.form --ticks 60000 --jobs 2 CLUSTER -o out")
	if s.has(&p.Out, `^1 finding in \d{5} ticks$`, `^dice.form: reached `); strings.Count(p.Out.String(), "fault[assert]") != 1 || s.exists("findings") {
		t.Errorf("six searches for one fault gave\n%s", &p.Out)
	}
	s.has(&s.run(1, "replay dice.form out/dice-assert-parts_rules-3.log").Err, `^parts/rules.form:3: fault\[assert\]`)

	// The goal ends a search of an hour, which is as wide as the workers.
	s.has(&s.run(0, "fuzz dice.form --goal total==17 --seconds 3600 CLUSTER").Out, `^dice.form: the goal holds at tick`)
}

func TestADamagedObjectFailsItsCampaignAndIsMendedByTheNext(t *testing.T) {
	s := newStudio(t)
	s.record(1)
	id := s.run(0, "replay dice.form logs CLUSTER --detach").Out.String()
	for _, path := range must.Get(filepath.Glob(filepath.Join(s.store, "*", "*"))) {
		if content := must.Get(os.ReadFile(path)); bytes.Contains(content, []byte("logs/0.log")) {
			s.check(os.WriteFile(path, bytes.ReplaceAll(content, []byte("0.log"), []byte("1.log")), 0o666))
		}
	}
	s.worker("--targets wasm")
	s.has(&s.run(1, "attach SERVER "+id).Err, `^formc: the campaign failed: in the store .*, the object \S+ is damaged$`)
	s.run(0, "replay dice.form logs CLUSTER")
}
