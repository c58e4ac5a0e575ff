//go:build unix

package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/formc/formc/internal/cluster/rig"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/work"
)

var (
	// home has the programs, and the state of the server that most tests share.
	home   string
	built  = sync.OnceValue(func() error { return rig.Build(home) })
	shared *rig.Temporal
	served = sync.OnceValue(func() (err error) {
		shared, err = rig.StartTemporal(home)
		return err
	})
)

func TestMain(m *testing.M) {
	home = must.Get(os.MkdirTemp("", "formc-cluster-"))
	if err := rig.Isolate(); err != nil {
		panic(err)
	}
	status := m.Run()
	if shared != nil {
		shared.Stop(syscall.SIGKILL)
	}
	_ = os.RemoveAll(home) // it is only litter
	os.Exit(status)
}

// studio is a user's folder, and a queue and a store of the test's own.
type studio struct {
	*testing.T
	dir, address, store, queue string
	env                        []string
}

func newStudio(t *testing.T) *studio {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a Temporal server")
	}
	t.Parallel()
	s := &studio{T: t, dir: t.TempDir(), store: t.TempDir(), queue: rand.Text()} // a repeated test must not meet its own campaigns
	s.check(errors.Join(built(), served()))
	s.address = shared.Address
	s.check(os.CopyFS(s.dir, os.DirFS("testdata/studio")))
	return s
}

func (s *studio) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *studio) write(name string, content []byte) {
	s.check(os.WriteFile(filepath.Join(s.dir, name), content, 0o777))
}

func (s *studio) read(name string) []byte { return must.Get(os.ReadFile(filepath.Join(s.dir, name))) }

func (s *studio) exists(name string) bool {
	_, err := os.Stat(filepath.Join(s.dir, name))
	return err == nil
}

// words splits a command at its spaces, and puts in the flags that CLUSTER and SERVER stand for.
func (s *studio) words(command string) []string {
	command = strings.NewReplacer("CLUSTER", "--temporal "+s.address+" --queue "+s.queue, "SERVER", "--temporal "+s.address).Replace(command)
	return strings.Fields(command)
}

func (s *studio) startIn(dir, command string) *rig.Process {
	p := must.Get(rig.Start(dir, append([]string{"FORMC_STORE=" + s.store}, s.env...), append([]string{filepath.Join(home, "formc")}, s.words(command)...)...))
	s.Cleanup(func() { p.Stop(syscall.SIGKILL) })
	return p
}

func (s *studio) start(command string) *rig.Process { return s.startIn(s.dir, command) }

func (s *studio) ends(status int, p *rig.Process) *rig.Process {
	s.Helper()
	if p.Status() != status {
		s.Fatalf("%v gave the status %d\n%s%s", p.Args[1:], p.Status(), &p.Out, &p.Err)
	}
	return p
}

func (s *studio) run(status int, command string) *rig.Process {
	s.Helper()
	return s.ends(status, s.start(command))
}

// worker starts one that has none of the user's files.
func (s *studio) worker(flags string) *rig.Process {
	s.Helper()
	w := s.startIn(s.TempDir(), "worker CLUSTER --jobs 1 "+flags)
	s.check(w.Says("takes units"))
	return w
}

// record plays dice.form into so many logs.
func (s *studio) record(count int) {
	s.check(os.MkdirAll(filepath.Join(s.dir, "logs"), 0o777))
	for seed := range count {
		s.run(0, fmt.Sprintf("run dice.form --inputs random --ticks 100 --seed %d --record logs/%[1]d.log", seed))
	}
}

func (s *studio) has(text fmt.Stringer, patterns ...string) {
	s.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text.String()) {
			s.Errorf("there is no %s in\n%s", pattern, text)
		}
	}
}

// chatter is what a campaign may say on the way, which depends on where and how fast it runs.
var chatter = regexp.MustCompile(`(?m)^(started the campaign|\d+ of \d+ |\d+ ticks, |some units are waiting|a worker has fallen|Temporal at ).*\n`)

func (s *studio) same(want, got *rig.Process) {
	s.Helper()
	all := func(p *rig.Process) string { return p.Out.String() + chatter.ReplaceAllString(p.Err.String(), "") }
	if s.ends(want.Status(), got); all(want) != all(got) {
		s.Errorf("%v printed\n%s\nand %v\n%s", want.Args[1:], all(want), got.Args[1:], all(got))
	}
}

// agrees runs a campaign here and on the cluster, and compares its three reports.
func (s *studio) agrees(status int, command string) *rig.Process {
	s.Helper()
	local, remote := s.run(status, command+" --junit local.xml"), s.start(command+" --junit remote.xml CLUSTER")
	if s.same(local, remote); string(s.read("local.xml")) != string(s.read("remote.xml")) {
		s.Errorf("the JUnit XML here is\n%s\nand on the cluster\n%s", s.read("local.xml"), s.read("remote.xml"))
	}
	s.same(s.run(status, command+" --json"), s.start("attach --json SERVER "+s.id(remote)))
	return local
}

func (s *studio) id(p *rig.Process) string {
	s.Helper()
	started := regexp.MustCompile(`started the campaign (\S+)\n`)
	s.check(p.Until(func() bool { return started.MatchString(p.Err.String()) }))
	return started.FindStringSubmatch(p.Err.String())[1]
}

// serve carries out a request in this process, as a formc of any version or CPU would make it, with so many batches in a round.
func (s *studio) serve(request work.Request, units []work.Unit, most int) <-chan work.Event {
	request.Protocol, request.Address, request.Store, request.Queue, request.LostAfter = work.Protocol, s.address, s.store, s.queue, time.Minute
	in, feed := io.Pipe()
	hear, out := io.Pipe()
	go func() {
		encoder := json.NewEncoder(feed)
		_ = encoder.Encode(request) // the events tell of any failure
		for _, unit := range units {
			_ = encoder.Encode(unit)
		}
		_ = encoder.Encode(nil)
	}()
	go func() { serve(context.Background(), in, out, most); _ = out.Close() }()
	events, ended := make(chan work.Event, 1000), make(chan struct{})
	go func() {
		defer close(ended)
		defer close(events)
		for decoder := json.NewDecoder(hear); decoder.More(); {
			var event work.Event
			_ = decoder.Decode(&event)
			events <- event
		}
	}()
	s.Cleanup(func() { _ = feed.Close(); <-ended })
	return events
}

// impostor starts a worker that claims a version and a CPU.
func (s *studio) impostor(version, cpu string) <-chan work.Event {
	return s.serve(work.Request{Version: version, Work: &work.Offer{Program: filepath.Join(home, "formc"), CPU: cpu, Targets: []string{"wasm"}, Cores: 1}}, nil, 0)
}
