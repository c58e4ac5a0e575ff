package sidecar_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/sidecar/sidecartest"
)

var record = flag.Bool("record", false, "record the exchanges of package sidecartest anew")

// exchanges tells how each was recorded, and by patterns what it must show, in order.
var exchanges = []struct {
	name  string
	make  func(*testing.T) string
	shows []string
}{
	{"relay", match{seed: 1, referee: soundRules, seat: peer.AnySeat, otherJoinsAt: 200, length: 100, latency: 70}.play,
		[]string{"newlog 0", "predicted .* Dropped 1", "cancelled", "confirmed .* Fired 0", "end 1", `status 4 0 3 0 \d+ 1 6 [1-9]`}},
	{"lossy", match{seed: 2, length: 1000, udp: true, latency: 30, jitter: 90, loss: 0.2, extra: map[int][]string{
		1600: {"receive 4e6f7420746865206875622e"}, 2000: {"tune 4 0"}, 2800: {"tune 0 30"}, 4400: {"leave"},
	}}.play, []string{"send 0000000000000000", "send 3030303030303030", "cancelled", "end 3"}},
	{"late", match{seed: 3, referee: soundRules, quorum: 1, joinsAt: 2000, length: 110, walls: 300, udp: true, latency: 20, jitter: 20, loss: 0.1}.play,
		[]string{`newlog [1-9]`, "confirmed .* Fired 0", "end 1"}},
	{"donor", match{seed: 4, quorum: 1, otherJoinsAt: 1600, length: 80, walls: 150, latency: 40}.play,
		[]string{"newlog 0", "send .*46534e50", "confirmed .* Fired 1", "end 1"}},
	{"reconnect", match{seed: 5, referee: soundRules, length: 130, latency: 30, outages: [][2]int{{1000, 1100}, {2400, 3200}}}.play,
		[]string{"newlog 0", "connect", "confirmed .* Fired 0", "connect", "connect", "confirmed .* Fired 0", "end 1"}},
	{"spectator", match{seed: 6, referee: soundRules, seat: peer.Spectator, quorum: 1, joinsAt: 600, length: 60, latency: 30}.play,
		[]string{"full", "status 3 8", "end 1"}},
	{"desync", match{seed: 7, other: portedRules, length: 100, latency: 30}.play, []string{"desync 20 1 0 46534e50.* 46534e50", "end 6"}},
	{"strayed", match{seed: 8, referee: portedRules, other: portedRules, length: 100, latency: 30}.play, []string{"desync 20 10 1 4.* 4", "end 6"}},
	{"fault", match{seed: 9, length: 100, latency: 60, extra: map[int][]string{1200: {"drop 9"}}}.play, []string{"log .*617373657274", "end 2", `game \d+ -`}},
	{"refused", match{seed: 10, seat: 1, joinsAt: 400, length: 100, latency: 10}.play, []string{"end 4 [0-9a-f]"}},
	{"misuse", scripted(misuse), []string{"refused", "full", "connect", "end 8", "end 3"}},
	{"hostile", hostile, []string{"end 9"}},
	{"recorder", scripted(recording), []string{"log 464c4f47", "refused", "log 464c4f47.*46534e50", "fault assert", "refused"}},
}

const secret = " 000102030405060708090a0b0c0d0e0f"

func scripted(script func() []string) func(*testing.T) string {
	return func(*testing.T) string { return played(script()) }
}

func played(script []string) string {
	var d driver
	var exchange strings.Builder
	for _, command := range script {
		write(&exchange, command, d.do(command))
	}
	return exchange.String()
}

func misuse() []string {
	return slices.Concat([]string{
		"session 2 0 0 1 100 0" + secret, "session 0 3 0 1 100 0" + secret, "session 0 0 0 1 0 0" + secret, "session 1 2 1 1 100 0" + secret,
		"input 2 0 0", "input 0 1 65536000001", "input -1 1 -65536000000", "drop 0", "drop 10", "tune 31 0", "tune 0 61", "tune -1 0", "tune 30 60",
	}, slices.Repeat([]string{"drop 1"}, 320), []string{
		"poll 1800000000000", "receive -", "receive 01020304", "status", "poll 1700000000000", "poll 1800000004000", "poll 1800000030000", "status",
		"session 0 0 0 1 100 0" + secret, "poll 0", "disconnected", "poll 10", "poll 510", "leave", "poll 520", "poll 5000",
	})
}

// opening gives the commands of a recorded exchange, as far as it takes to confirm some ticks.
func opening(name string, packets int) (script []string) {
	for line := range strings.Lines(string(must.Get(os.ReadFile("sidecartest/exchanges/" + name + ".txt")))) {
		if strings.HasPrefix(line, "receive") {
			packets--
		}
		if packets >= 0 && line[0] != '>' && !strings.HasPrefix(line, "status") {
			script = append(script, strings.TrimSpace(line))
		}
	}
	return script
}

// hostile spoils a digit of the last packet of short openings, and then sends packets that no hub would.
func hostile(*testing.T) string {
	var script []string
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 12 {
		spoiled := opening([]string{"relay", "spectator"}[i%2], 2+i)
		last := len(spoiled) - 1
		for !strings.HasPrefix(spoiled[last], "receive") {
			last--
		}
		packet := []byte(spoiled[last])
		packet[len("receive ")+r.IntN(len(packet)-len("receive "))] = "0178f"[r.IntN(5)]
		spoiled[last] = string(packet)
		script = append(append(script, spoiled...), "status", "leave", "disconnected", "poll 5000")
	}
	for _, packet := range []string{"-", "ffffffffff", "0000ff00", "0000" + strings.Repeat("50", 1199), "0000450163", "00004503040741", "0000570401000100", "000050014e570401000000"} {
		script = append(script, "session 9 0 0 1 100 0"+secret, "poll 0", "receive "+packet, "poll 1", "status")
	}
	return played(script)
}

func recording() (script []string) {
	r := rand.New(rand.NewPCG(3, 4))
	steps := func(count int) {
		for line := ""; count > 0; count-- {
			if line == "" || r.IntN(3) == 0 {
				line = fmt.Sprint("step ", r.IntN(3)-1, r.IntN(2), r.IntN(2e6<<16)-1e6<<16, 0, r.IntN(2), -r.IntN(2))
			}
			script = append(script, line+strings.Repeat(fmt.Sprint(" ", r.IntN(2), 1+r.IntN(8)), r.IntN(12)/10*r.IntN(4)))
		}
	}
	then := func(count int, commands ...string) {
		script = append(script, commands...)
		steps(count)
	}
	then(0, "record 1 0 0")
	then(70, "record 2147483647 1000 0")
	then(3, "step 2 0 0 0 0 0", "step 0 0 0 0 0 0 2 1", "flush", "flush")
	then(5, "close", "close")
	then(50, "resume")
	then(1, "step 0 0 0 0 0 0 1 9")
	then(12, "close", "resume", "record 5 10 3")
	then(0, "close", "resume", "close", "record 6 10 0", "close")
	return script
}

func TestTheRecordedExchanges(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles modules")
	}
	form := must.Get(formc.LoadSource("skirmish.form", sidecartest.Source))
	for _, e := range exchanges {
		t.Run(e.name, func(t *testing.T) {
			path := filepath.Join("sidecartest", "exchanges", e.name+".txt")
			if *record {
				must.Get(0, os.WriteFile(path, []byte(e.make(t)), 0o666))
			}
			exchange := string(must.Get(os.ReadFile(path)))
			rest := exchange
			for _, pattern := range e.shows {
				found := regexp.MustCompile("\n> " + pattern).FindStringIndex(rest)
				if found == nil {
					t.Fatalf("%s lacks %q in its place", path, pattern)
				}
				rest = rest[found[1]:]
			}
			for i, log := range logsOf(exchange) {
				if err := replay(form, log); err != nil {
					t.Errorf("its log %d: %v", i+1, err)
				}
			}
		})
	}
}

func replay(form *formc.Form, log []byte) error {
	r, err := form.Replay(bytes.NewReader(log))
	if err != nil {
		return err
	}
	if r.Cut() {
		err = io.ErrUnexpectedEOF
	}
	return errors.Join(err, r.SeekTo(r.Last()), r.Close())
}

func TestTheSidecarsPlayTheExchanges(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a module")
	}
	sidecartest.Run(t, func(script string) string {
		var d driver
		var printed []string
		for line := range strings.Lines(string(must.Get(os.ReadFile(script)))) {
			printed = append(printed, d.do(line)...)
		}
		return strings.Join(printed, "\n")
	})
}
