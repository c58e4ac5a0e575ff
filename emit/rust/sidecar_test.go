package rust

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/sidecar/sidecartest"
)

func TestTheRecorderAndTheSession(t *testing.T) {
	w := newWorkspace(t)
	w.add(sidecartest.Form(t), emit.Options{})
	w.Write("crates/skirmish/examples/exchange.rs", sidecartest.Driver("exchange.rs"))
	w.add(formtest.Source(t, "form Bare"), emit.Options{})
	w.add(formtest.Sample(t, "hostile"), emit.Options{})
	crowd := formtest.Source(t, "form Crowd\nplayers 9")
	w.add(crowd, emit.Options{})
	w.cargo("clippy", "--all-features", "--message-format=short", "--", "-D", "warnings")
	if readme := w.Read("crates/crowd/README.md"); !strings.Contains(readme, "no session: \"Crowd\" has 9 players") {
		t.Errorf("the README does not say why there is no session:\n%s", readme)
	}

	w.cargo("build", "-p", "skirmish", "--all-features", "--example=exchange", "--target-dir=target")
	sidecartest.Run(t, func(script string) string {
		var complaints strings.Builder
		cmd := exec.CommandContext(t.Context(), w.Path("target/debug/examples/exchange"), script)
		cmd.Stderr = &complaints
		output, err := cmd.Output()
		if err != nil {
			t.Errorf("%v: %s", err, &complaints)
		}
		return string(output)
	})
}

func TestTheManualsSessionPlaysAgainstGo(t *testing.T) {
	const pong = "../../examples/pong.form"
	w := newWorkspace(t)
	w.add(formtest.File(t, pong), emit.Options{})
	example := formtest.Blocks(must.Read("../../docs/targets/sessions.md"), "rust")[0]
	w.Write("crates/pong/examples/online.rs", example)
	w.cargo("build", "--features=session", "--example=online", "--target-dir=target")

	form, err := formc.Load(pong)
	must.Do(err)
	host, err := form.Host(t.Context(), "127.0.0.1:0", formc.SessionOptions{Seed: 5})
	must.Do(err)
	defer func() { must.Do(host.Close()) }()
	cmd := exec.CommandContext(t.Context(), w.Path("target/debug/examples/online"), strings.TrimPrefix(host.Address(), "udp://"))
	cmd.Dir = t.TempDir()
	running, exit := context.WithCancel(t.Context())
	var output []byte
	go func() {
		defer exit()
		output, err = cmd.CombinedOutput()
	}()
	for host.Wait(running) == nil {
		must.Do(host.Update(map[string]any{"move": host.Game().Tick()/7%3 - 1}))
	}
	if err != nil || !bytes.HasSuffix(output, []byte("Left \n")) {
		t.Fatalf("%v: %s", err, output[max(len(output)-500, 0):])
	}
	replay, err := form.Replay(strings.NewReader(must.Read(filepath.Join(cmd.Dir, "from0.log"))))
	must.Do(err)
	if err := replay.SeekTo(replay.Last()); err != nil || replay.Cut() || replay.Last() < 120 {
		t.Errorf("its log has %d ticks, and gives %v", replay.Last(), err)
	}
}
