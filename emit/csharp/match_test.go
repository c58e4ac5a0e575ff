package csharp

import (
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/sidecar/sidecartest"
)

// playsTheGoPeer has testdata/Match.cs play a match against it, through a relay on loopback.
func playsTheGoPeer(t *testing.T, host []string) {
	t.Setenv("no_proxy", "127.0.0.1")
	form, err := formc.LoadSource("skirmish.form", sidecartest.Source)
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(relay.New(relay.Options{Timeout: time.Minute}))
	defer web.Close()
	address, log := "ws://"+web.Listener.Addr().String()+"/match/skirmish", filepath.Join(t.TempDir(), "match.log")
	peer, err := form.Join(t.Context(), address, formc.SessionOptions{Seed: 9, Setup: map[string]any{"length": 60, "walls": 20}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = peer.Close() }() // it has no files

	playUntil := func(done func() bool) (err error) {
		for err == nil && !done() {
			tick := peer.Game().Tick()
			if err = peer.Update(map[string]any{"move": tick%2*2 - 1, "fire": tick%6 < 3}); err == nil {
				err = peer.Wait(t.Context())
			}
		}
		return err
	}
	// The first to be seated chooses the seed and the setup.
	err = playUntil(func() bool { return peer.Status().Phase != formc.Connecting })
	if err = errors.Join(err, peer.Update(nil, formc.Event{Name: "Drop", Args: map[string]any{"size": 2}})); err != nil {
		t.Fatal(err)
	}
	played := make(chan error, 1)
	go func() { played <- playUntil(func() bool { return peer.Status().Phase == formc.Ended }) }()
	told := run(t, append(host, "match", address, log)...)
	if err := <-played; err != nil {
		t.Fatal(err)
	}

	hash, err := peer.Confirmed().Hash()
	if want := fmt.Sprintf("Finished 60 %x %[1]x 2", hash); err != nil || strings.TrimSpace(told) != want {
		t.Errorf("the C# host ends with %q, and the Go peer with %q (%v)", told, want, err)
	}
	if replayed := replay(t, form, log); replayed != hash {
		t.Errorf("the C# host's log ends with the hash %x, and the match with %x", replayed, hash)
	}
}

func replay(t *testing.T, form *formc.Form, path string) [32]byte {
	replay, err := form.Replay(strings.NewReader(must.Read(path)))
	for err == nil {
		err = replay.Step()
	}
	if !errors.Is(err, io.EOF) || replay.Cut() {
		t.Fatalf("the log is cut or does not replay: %v", err)
	}
	hash, err := replay.Game().Hash()
	if err != nil {
		t.Fatal(err)
	}
	return hash
}
