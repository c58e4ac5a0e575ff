package rust

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

var randomForms = flag.Int("forms", 2, "how many random Forms, and random charts, clippy checks")

// workspace is a cargo workspace of emitted crates.
type workspace struct{ formtest.Folder }

func newWorkspace(t *testing.T) workspace {
	w := workspace{formtest.NewFolder(t, "cargo", "CARGO_NET_OFFLINE=true", "CARGO_TERM_QUIET=true", "CARGO_INCREMENTAL=0", "CARGO_PROFILE_DEV_DEBUG=false")}
	w.Write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"crates/*\"]\n")
	return w
}

func (w workspace) add(form *ir.Form, options emit.Options) {
	w.Add("crates/"+crateName(form), must.Get(Emit(form, options))...)
}

func (w workspace) cargo(args ...string) {
	w.Helper()
	w.Use(toolchain.Cargo, args...)
}

func TestClippyAcceptsTheCrates(t *testing.T) {
	w := newWorkspace(t)
	for i, path := range formtest.Corpus(t) {
		form := formtest.File(t, path)
		form.Name += fmt.Sprint("_", i) // two may have one name
		w.add(form, harness.Options(i%4 == 0))
	}
	for _, name := range []string{"hostile", "hostile_view", "nested", "shop", "stage", "tank"} {
		w.add(formtest.Sample(t, name), emit.Options{})
	}
	w.add(formtest.Source(t, "form core"), emit.Options{})
	for _, form := range formtest.Random(t, *randomForms, generate.Form, generate.Chart) {
		w.add(form, emit.Options{})
	}
	w.cargo("clippy", "--keep-going", "--message-format=short", "--", "-D", "warnings")
}

const hostManifest = `[package]
name = "host"
edition = "2021"

[dependencies]
asteroids = { path = "../asteroids", features = ["recorder"] }
shop.path = "../shop"
stage.path = "../stage"
sums.path = "../sums"
tank.path = "../tank"
vast.path = "../vast"
`

// The crates' READMEs and the manual run as documentation tests.
func TestAHostAndTheExamplesRun(t *testing.T) {
	w := newWorkspace(t)
	w.add(formtest.File(t, "../../examples/asteroids.form"), emit.Options{})
	for _, name := range []string{"shop", "stage", "sums", "tank", "vast"} {
		w.add(formtest.Sample(t, name), emit.Options{})
	}
	w.Write("crates/host/Cargo.toml", hostManifest)
	w.Write("crates/host/src/lib.rs", `#![doc = include_str!("manual.md")]`)
	w.Write("crates/host/src/manual.md", must.Read("../../docs/targets/rust.md"))
	w.Write("crates/host/tests/counting/mod.rs", must.Read("testdata/counting.rs"))
	w.Write("crates/host/tests/floats/mod.rs", must.Read("testdata/floats.rs"))
	w.Write("crates/host/tests/scenes/mod.rs", must.Read("testdata/scenes.rs"))
	w.Write("crates/host/tests/host.rs", must.Read("testdata/host.rs"))
	w.cargo("test", "--test=host")
	w.cargo("test", "--doc", "-p", "host", "-p", "asteroids", "-p", "stage")
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	source := must.Read("src/fault.rs")
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(source, quote(message)) {
			t.Errorf("src/fault.rs lacks %q", message)
		}
	}
}

// rustc -O needs many minutes for a row of short loops whose bounds it knows.
func TestOnlyALongLoopIsToldItsBound(t *testing.T) {
	form := formtest.Source(t, `form Loops
entity Few[8] order by spawn { n: int }
entity Many[1000] order by spawn { n: int }
system grow {
  for f in Few { f.n = tick }
  for m in Many { m.n = tick }
}`)
	files := must.Get(Emit(form, emit.Options{}))
	rules := formtest.Content(files, "src/rules.rs")
	bounds := regexp.MustCompile(`\.\.i64::min\(\w+, (\d+)\)`).FindAllStringSubmatch(rules, -1)
	for _, bound := range bounds {
		if len(bound[1]) < len("1000") {
			t.Errorf("a short loop ends with %s", bound[0])
		}
	}
	if len(bounds) == 0 {
		t.Error("no loop has a bound")
	}
}

func TestTheFeatureThreads(t *testing.T) {
	w := newWorkspace(t)
	w.add(formtest.Sample(t, "swarm"), emit.Options{})
	w.add(formtest.File(t, "../../examples/asteroids.form"), emit.Options{}) // its loop is too slight for any
	w.Write("crates/swarm/tests/threads.rs", must.Read("testdata/threads.rs"))
	w.cargo("clippy", "--", "-D", "warnings")
	w.cargo("clippy", "--all-features", "--", "-D", "warnings")
	w.cargo("test", "-p", "swarm", "--features=threads", "--test=threads")
}
