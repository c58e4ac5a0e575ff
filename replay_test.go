package formc_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc"
)

// stroll takes some steps, and gives the hash before each and after the last.
func stroll(game *formc.Game, ticks int) (hashes [][32]byte) {
	for range ticks {
		hashes = append(hashes, must(game.Hash()))
		must(game.Step([]object{{"speed": 1 + game.Tick()/7%3}, {"aim": object{"x": math.Sin(float64(game.Tick()))}}}))
	}
	return append(hashes, must(game.Hash()))
}

func replayOf(log *bytes.Buffer) *formc.Replay {
	return must(shopForm().Replay(bytes.NewReader(log.Bytes())))
}

func TestAReplayReachesEveryTickInAnyOrder(t *testing.T) {
	for _, first := range []int{0, 9} {
		game, log := open(math.MaxUint64), &bytes.Buffer{}
		hashes := stroll(game, first)[:first]
		must(game.Record(log, formc.RecordOptions{KeyframeEvery: 25}))
		hashes = append(hashes, stroll(game, 100)...)
		if err := game.Close(); err != nil {
			t.Fatal(err)
		}
		r := replayOf(log)
		if r.First() != first || r.Last() != first+100 || r.Cut() || !errors.Is(r.SeekTo(first-1), formc.ErrInput) {
			t.Fatalf("the log goes from %d to %d", r.First(), r.Last())
		}
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(100) {
			if err := r.SeekTo(first + i); err != nil || must(r.Game().Hash()) != hashes[first+i] {
				t.Fatalf("at tick %d: %v", first+i, err)
			}
			stroll(r.Game(), i%2) // taking over does not lose the place
			if err := r.Step(); err != nil || must(r.Game().Hash()) != hashes[first+i+1] {
				t.Fatalf("after tick %d: %v", first+i, err)
			}
		}
		if err := errors.Join(r.SeekTo(r.Last()), r.Step()); !errors.Is(err, io.EOF) {
			t.Errorf("at the end: %v", err)
		}
	}
}

func TestOnlyWhatAGameTookIsRecorded(t *testing.T) {
	game, log := open(1), &bytes.Buffer{}
	recorder := must(game.Record(log, formc.RecordOptions{}))
	snapshot := must(game.Save(nil))
	stroll(game, 3)
	if _, err := game.Step(object{"speed": 9}); err == nil || game.Restore(nil) == nil {
		t.Fatal("nothing was refused")
	}
	fault := must(game.Step(nil, formc.Event{Name: "Smash", Sender: 1}))
	must(game.Step(nil))
	if err := game.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	stroll(game, 10)
	r := replayOf(log)
	if err := errors.Join(recorder.Close(), r.SeekTo(4)); err != nil || r.Last() != 4 || r.Cut() || *r.Game().Fault() != *fault {
		t.Errorf("the log ends at tick %d with %v: %v", r.Last(), r.Game().Fault(), err)
	}
}

func TestBadLogsAreRefusedAndCutOnesPlayed(t *testing.T) {
	game, log := open(1), &bytes.Buffer{}
	recorder := must(game.Record(log, formc.RecordOptions{}))
	stroll(game, 70)
	if err := recorder.Flush(); err != nil {
		t.Fatal(err)
	}
	if r := replayOf(log); !r.Cut() || r.SeekTo(70) != nil {
		t.Errorf("the log goes to tick %d", r.Last())
	}
	flipped := slices.Clone(log.Bytes())
	flipped[len(flipped)-9] ^= 4
	patched := must(formc.LoadSource("shop.form", strings.Replace(shop, "1000000", "999999", 1)))
	for want, err := range map[string]error{
		"not a log":   second(shopForm().Replay(strings.NewReader(shop))),
		"other rules": second(patched.Replay(log)),
		fmt.Sprintf("damaged at byte %d", len(flipped)-9): second(shopForm().Replay(bytes.NewReader(flipped))),
	} {
		if !errors.Is(err, formc.ErrLog) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

// The start of one log and the turns of another have sound checksums, and the wrong hashes.
func TestAReplayStopsAtTheFirstHashThatDiffers(t *testing.T) {
	var logs [2]bytes.Buffer
	var started int
	for seed := range logs {
		game := open(uint64(seed))
		recorder := must(game.Record(&logs[seed], formc.RecordOptions{HashEvery: 10}))
		started = logs[seed].Len()
		stroll(game, 30)
		if err := recorder.Close(); err != nil {
			t.Fatal(err)
		}
	}
	r := replayOf(bytes.NewBuffer(slices.Concat(logs[0].Bytes()[:started], logs[1].Bytes()[started:])))
	if err := r.SeekTo(30); !errors.Is(err, formc.ErrMismatch) || r.Game().Tick() != 10 || !strings.HasSuffix(err.Error(), "last agreed at tick 0") {
		t.Errorf("at tick %d: %v", r.Game().Tick(), err)
	}
}

func TestMigrate(t *testing.T) {
	game := open(1)
	must(game.Step(nil, buy(object{"item": "shield"})))
	snapshot := must(game.Save(nil))
	wider := must(formc.LoadSource("shop.form", strings.Replace(shop, "sword, shield", "shield, bow, sword", 1)))
	carried := must(wider.New(0, nil))
	if err := carried.Restore(must(wider.Migrate(shopForm(), snapshot))); err != nil || !bytes.Equal(must(json.Marshal(carried)), must(json.Marshal(game))) {
		t.Errorf("got %s: %v", must(json.Marshal(carried)), err)
	}
	narrower := must(formc.LoadSource("shop.form", strings.Replace(shop, "sword, shield", "sword", 1)))
	if _, err := narrower.Migrate(shopForm(), snapshot); !errors.Is(err, formc.ErrSnapshot) || !strings.HasSuffix(err.Error(), "basket[0].item: Item has no member shield") {
		t.Errorf("got %v", err)
	}
}

func TestScenesAndPatches(t *testing.T) {
	game := must(must(formc.LoadSource("hud.form", `form Hud
		players 2
		scene component Label { text: string, hint: string = "é" }
		view { node "hud" { node tick { Label(text: "{viewer}: {6 / (2 - tick)}") } } }`)).New(0, nil))
	scene, fault, err := game.Scene(1)
	const want = `{"nodes":[{"key":"hud","components":{},"children":[{"key":"0","components":{"Label":{"text":"1: 3","hint":"é"}},"children":[]}]}]}`
	if fault != nil || err != nil || string(must(json.Marshal(scene))) != want {
		t.Fatalf("got %s, %v, %v", must(json.Marshal(scene)), fault, err)
	}
	must(game.Step(nil))
	patch, _, _ := game.Patch(0)
	if got := fmt.Sprint(patch); got != `{[hud/0] [{1 0 1 hud/1 [{Label {"text":"0: 6","hint":"é"}}]}] []}` {
		t.Errorf("got the patch %s", got)
	}
	if label, found := scene.Nodes[1].Component("Label"); !found || label.Any().(object)["text"] != "1: 3" {
		t.Errorf("the old scene now has %v", label)
	}
	must(game.Step(nil))
	if _, fault, err := game.Scene(0); err != nil || fault.Kind != "divide-by-zero" || fault.Line != 4 || game.Fault() != nil {
		t.Errorf("got %v, %v", fault, err)
	}
	if _, _, err := game.Patch(2); !errors.Is(err, formc.ErrInput) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkSeek goes to the tick before a keyframe, which is the furthest from
// one, in an hour of Breakout. "Cold" reads and checks the whole log first.
func BenchmarkSeek(b *testing.B) {
	const hour, keyframes = 216_000, 600
	form, dice, log := must(formc.Load("examples/breakout.form")), rand.New(rand.NewPCG(1, 2)), &bytes.Buffer{}
	game := must(form.New(1, nil))
	must(game.Record(log, formc.RecordOptions{KeyframeEvery: keyframes}))
	for input := (object{}); game.Tick() < hour; must(game.Step(input)) {
		if dice.IntN(10) == 0 {
			input = object{"move": dice.IntN(3) - 1, "serve": dice.IntN(2) == 0}
		}
	}
	if err := game.Close(); err != nil {
		b.Fatal(err)
	}
	open := func() *formc.Replay { return must(form.Replay(bytes.NewReader(log.Bytes()))) }
	for _, name := range []string{"Warm", "Cold"} {
		b.Run(name, func(b *testing.B) {
			r, slowest := open(), time.Duration(0)
			for b.Loop() {
				start := time.Now()
				if name == "Cold" {
					_ = r.Close()
					r = open()
				}
				if err := r.SeekTo((1+dice.IntN(hour/keyframes))*keyframes - 1); err != nil {
					b.Fatal(err)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			b.ReportMetric(float64(log.Len()), "log-bytes")
		})
	}
}
