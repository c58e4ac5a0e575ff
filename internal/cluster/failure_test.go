//go:build unix

package cluster

import (
	"debug/buildinfo"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/formc/formc/internal/cluster/rig"
	"github.com/formc/formc/internal/must"
)

// stall makes the Python target of later commands stop in the middle of a log, after some whole ones.
// It then makes the file "stalled", and goes on once there is the file "go".
func (s *studio) stall() {
	s.write("python3", fmt.Appendf(nil, `#!/bin/sh
[ "$1" = --version ] && exec %[1]q "$@"
{ dd bs=1 count=4000 2>/dev/null; touch %[2]q/stalled; until [ -e %[2]q/go ] || [ ! -d %[2]q ]; do sleep 0.2; done; exec cat; } | %[1]q "$@"
`, must.Get(exec.LookPath("python3")), s.dir))
	s.env = []string{"PATH=" + s.dir + ":" + os.Getenv("PATH"), "FORMC_CACHE=" + s.TempDir()}
}

func (s *studio) awaitStall(worker *rig.Process) {
	s.check(worker.Until(func() bool { return s.exists("stalled") }))
	s.check(os.Remove(filepath.Join(s.dir, "stalled")))
}

func TestAKilledWorkerAndARestartedServerLoseNoUnitAndCountNoneTwice(t *testing.T) {
	s := newStudio(t)
	server := must.Get(rig.StartTemporal(s.TempDir()))
	defer func() { server.Stop(syscall.SIGKILL) }()
	s.address = server.Address
	s.record(10)
	local := s.run(0, "replay dice.form logs --target python")
	s.has(&local.Out, "^10 as recorded")

	s.stall()
	first := s.worker("--targets python")
	campaign := s.start("replay dice.form logs --target python CLUSTER --lost-after 10s")
	s.awaitStall(first)
	first.Stop(syscall.SIGKILL)
	second := s.worker("--targets python")
	s.awaitStall(second)
	s.check(server.Restart())
	s.write("go", nil)
	s.same(local, campaign)
	if begun := strings.Count(first.Err.String()+second.Err.String(), ": batch "); begun <= 10 || strings.Count(first.Err.String(), ": batch ") < 2 {
		t.Errorf("no batch was done before the kill, or none was begun twice:\n%s%s", &first.Err, &second.Err)
	}
}

func TestAStoppedWorkerHandsItsBatchBack(t *testing.T) {
	s := newStudio(t)
	s.record(4)
	s.stall()
	first := s.worker("--targets python")
	campaign := s.start("replay dice.form logs --target python CLUSTER --lost-after 1000h")
	s.awaitStall(first)
	first.Stop(syscall.SIGINT)
	s.ends(0, first)
	s.write("go", nil)
	s.worker("--targets python")
	s.has(&s.ends(0, campaign).Out, "^4 as recorded, 0 failed, 0 not replayed$")
}

func TestAnInterruptDetachesAndCancelEnds(t *testing.T) {
	s := newStudio(t)
	s.record(2)
	first := s.start("replay dice.form logs CLUSTER")
	s.check(first.Says("no worker offers wasm"))
	first.Stop(syscall.SIGINT)
	id := s.id(s.ends(130, first))
	s.has(&first.Err, "^  to follow it: formc attach "+id+" --temporal "+s.address+"$")

	// With no worker, a campaign can still be cancelled.
	doomed := s.run(0, "conform dice.form --targets wasm CLUSTER --detach").Out.String()
	s.run(0, "cancel SERVER "+doomed)
	s.has(&s.run(130, "attach SERVER --json "+doomed).Out, `"stopped":"the campaign was cancelled"`)
	s.has(&s.run(0, "cancel SERVER "+doomed).Err, "has already ended")
	s.has(&s.run(2, "cancel SERVER nonesuch").Err, `has no campaign "nonesuch"`)

	worker := s.worker("--targets wasm")
	s.same(s.run(0, "replay dice.form logs"), s.start("attach SERVER "+id))

	// Cancelling frees the only core.
	endless := s.start("conform dice.form --targets wasm --ticks 1000000000000 CLUSTER --lost-after 10s")
	s.check(worker.Says(s.id(endless)))
	s.run(0, "cancel SERVER "+s.id(endless))
	s.has(&s.ends(130, endless).Err, "^formc: the campaign was cancelled$")
	s.run(0, "replay dice.form logs CLUSTER")
}

func TestUnitsWaitForTheirVersionTheirCPUAndTheirStore(t *testing.T) {
	s := newStudio(t)
	s.impostor("v0.0.1", "riscv64")
	s.worker("--targets wasm")
	campaign := s.start("conform dice.form --targets wasm --ticks 10 --cpu riscv64,s390x CLUSTER")
	s.check(campaign.Says("those that do have formc v0.0.1"))
	s.has(&campaign.Err, "no worker offers wasm/riscv64, wasm/s390x with formc |no worker offers wasm/s390x, wasm/riscv64 with formc ")
	version := regexp.MustCompile(`with formc (\S+);`).FindStringSubmatch(campaign.Err.String())[1]

	right := s.store
	s.store = s.TempDir()
	s.impostor(version, "riscv64")
	s.check(campaign.Says("need the same --store"))
	s.store = right
	s.impostor(version, "riscv64")
	s.impostor(version, "s390x")
	s.has(&s.ends(0, campaign).Out, "^dice.form: reference, wasm/riscv64, wasm/s390x agree on 10 ticks of ")
}

func TestAServerOutOfReachIsNamed(t *testing.T) {
	s := newStudio(t)
	silent := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = silent.Close() }()
	waiting := s.start("fuzz dice.form --temporal " + silent.Addr().String())

	s.env = []string{"TEMPORAL_NAMESPACE=nonesuch"}
	s.has(&s.run(2, "fuzz dice.form SERVER").Err, "nonesuch")
	s.env, s.address = nil, "127.0.0.1:"+must.Get(rig.Ports(1))[0]
	for _, command := range []string{"worker --targets wasm", "conform dice.form --targets wasm", "attach some-id"} {
		s.has(&s.run(2, command+" SERVER").Err, "^formc: cannot reach Temporal at "+s.address+": ")
	}
	s.has(&s.run(2, "worker --targets wasm").Err, "name the server")
	s.has(&s.ends(2, waiting).Err, `^formc: cannot reach Temporal at \S+: no answer in 8s$`)
}

func TestTLSAndTheAPIKeyFollowTemporalsSettings(t *testing.T) {
	s := newStudio(t)
	proxy, plain := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address}), new(http.Protocols)
	plain.SetUnencryptedHTTP2(true)
	proxy.Transport, proxy.ErrorLog = &http.Transport{Protocols: plain}, log.New(io.Discard, "", 0)
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer sesame" {
			proxy.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	front.EnableHTTP2, front.Config.ErrorLog = true, proxy.ErrorLog
	front.StartTLS()
	t.Cleanup(front.Close)
	s.address = front.Listener.Addr().String()
	s.write("ca.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))
	s.write("temporal.toml", fmt.Appendf(nil, "[profile.studio]\naddress = %q\n[profile.studio.tls]\nserver_ca_cert_path = %q\n", s.address, filepath.Join(s.dir, "ca.pem")))

	const command = "conform dice.form --targets wasm --ticks 10 CLUSTER"
	s.env = []string{"TEMPORAL_API_KEY=sesame"}
	s.has(&s.run(2, command).Err, "certificate")
	s.env = []string{"TEMPORAL_CONFIG_FILE=" + filepath.Join(s.dir, "temporal.toml"), "TEMPORAL_PROFILE=studio"}
	s.has(&s.run(2, command).Err, "401")
	s.env = append(s.env, "TEMPORAL_API_KEY=sesame")
	s.start("worker --targets wasm --queue " + s.queue)
	s.run(0, command)
}

// Each of these is initialised whenever a program that links it starts.
func TestFormcLinksNoneOfTheClustersClients(t *testing.T) {
	newStudio(t)
	for _, heavy := range []string{"go.temporal.io/", "google.golang.org/grpc", "github.com/minio/"} {
		for program, linked := range map[string]bool{"formc": false, "formc-cluster": true} {
			if strings.Contains(must.Get(buildinfo.ReadFile(filepath.Join(home, program))).String(), "dep\t"+heavy) != linked {
				t.Errorf("whether %s links %s should be %v", program, heavy, linked)
			}
		}
	}
}

func TestFormcAloneBuildsItsOtherHalfIfItCan(t *testing.T) {
	s := newStudio(t)
	s.check(os.Link(filepath.Join(home, "formc"), filepath.Join(s.dir, "formc")))
	cache := "FORMC_CACHE=" + s.TempDir()
	alone := func(path, address string) *rig.Process {
		return s.ends(2, must.Get(rig.Start(".", []string{cache, "PATH=" + path}, filepath.Join(s.dir, "formc"), "cancel", "nonesuch", "--temporal", address)))
	}
	onlyGo := filepath.Dir(must.Get(exec.LookPath("go"))) + ":/usr/bin:/bin"
	s.has(&alone("", s.address).Err, "^formc: formc-cluster .* is neither beside formc nor on PATH; to get it: ")
	s.has(&alone(onlyGo, "127.0.0.1:"+must.Get(rig.Ports(1))[0]).Err, `\Aformc: cannot reach Temporal`)
	s.has(&alone(onlyGo, s.address).Err, "^building formc-cluster", `has no campaign "nonesuch"`)
	s.has(&alone("", s.address).Err, `\Aformc: .* has no campaign "nonesuch"`)
}
