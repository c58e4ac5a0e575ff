//go:build emitted

// Relay loads a real formc relay with matches of real peers on loopback, and times
// each change of input from one player's socket to the other's.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/formc/formc/bench/measure"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/simulate"
)

// source has a fighter's input and next to no rules, for the peers share the machine with the relay.
const source = `form Load
players 2
input { move: int(-1..=1), jump: bool, guard: bool, jab: bool, kick: bool, bolt: bool }
var gap: int
during { gap += input[0].move - input[1].move }
`

var (
	counts   = flag.String("matches", "200", "how many matches, or several counts with commas")
	duration = flag.Duration("for", 30*time.Second, "how long to measure each")
	changes  = flag.Int("changes", 10, "how many times a second each player's input changes, up to 60")
	referee  = flag.Bool("referee", false, "have the relay play the matches too")
)

func main() { measure.Main(run) }

func run() error {
	if measure.CheckOnly() {
		*counts, *duration = "2", time.Second
	}
	form, diagnostics := checker.Check("load.form", []byte(source), nil)
	if form == nil {
		return fmt.Errorf("%v", diagnostics)
	}
	rules, err := simulate.Compile(form)
	for count := range strings.SplitSeq(*counts, ",") {
		var matches int
		if err == nil {
			matches, err = strconv.Atoi(count)
		}
		if err == nil {
			err = trial(rules, matches)
		}
	}
	return err
}

func trial(rules *hub.Rules, matches int) error {
	folder, err := os.MkdirTemp("", "formc-relay")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	relay, host, err := startRelay(folder, matches)
	if err != nil {
		return err
	}
	began := time.Now()
	load, err := startLoad(rules, host, matches)
	var report string
	if err == nil {
		report, err = observe(load, host)
	}
	load.stop()
	if err = errors.Join(err, relay.Process.Signal(os.Interrupt), relay.Wait()); err != nil || measure.CheckOnly() {
		return err
	}
	busy := relay.ProcessState.UserTime() + relay.ProcessState.SystemTime()
	fmt.Printf("%d matches: %s; the relay takes %.0f%% of a core\n", matches, report, 100*busy.Seconds()/time.Since(began).Seconds())
	return nil
}

func startRelay(folder string, matches int) (relay *exec.Cmd, host string, err error) {
	relay = exec.Command("../emitted/formc", "relay", "--listen", "127.0.0.1:0", "--logs", folder, "--timeout", "1m",
		"--max-matches", strconv.Itoa(matches), "--max-connections", strconv.Itoa(2*matches))
	if *referee {
		path := filepath.Join(folder, "load.form")
		relay.Args, err = append(relay.Args, path), os.WriteFile(path, []byte(source), 0o666)
	}
	out, pipeErr := relay.StdoutPipe()
	if err = errors.Join(err, pipeErr); err == nil {
		err = relay.Start()
	}
	if err != nil {
		return nil, "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	_, host, _ = strings.Cut(line, "://")
	host, _, _ = strings.Cut(host, "/")
	return relay, host, err
}

func observe(l *load, host string) (string, error) {
	const looks = 6
	var heaps []string
	_, before := l.take()
	began := time.Now()
	for range looks {
		time.Sleep(*duration / looks)
		heap, err := metric(host, "heap_bytes")
		if err != nil {
			return "", err
		}
		heaps = append(heaps, fmt.Sprintf("%.0f", float64(heap)/1e6))
	}
	delays, after := l.take()
	for ; len(delays) == 0 && l.err() == nil; time.Sleep(time.Second) { // on a very busy machine
		delays, after = l.take()
	}
	if err := l.err(); err != nil {
		return "", err
	}
	slices.Sort(delays)
	ms := func(percent int) float64 { return delays[(len(delays)-1)*percent/100].Seconds() * 1000 }
	return fmt.Sprintf("%.1f ticks a second; %d changes take %.2f ms at the median, %.2f at the 99th percentile and %.1f at most; its heap goes %s MB",
		float64(after-before)/float64(len(l.players))/time.Since(began).Seconds(), len(delays), ms(50), ms(99), ms(100), strings.Join(heaps, ", ")), nil
}

func metric(host, name string) (value int, err error) {
	response, err := http.Get("http://" + host + "/metrics")
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err == nil {
		_, rest, _ := strings.Cut(string(text), "\nformc_relay_"+name+" ")
		_, err = fmt.Sscan(rest, &value)
	}
	return value, err
}
