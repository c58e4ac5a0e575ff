package gamelog_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const source = `form Bazaar
players 2
numeric strict
enum Side { left, right }
struct Bid { side: Side, price: int(-2147483648..=2147483647), marks: list[3]bool }
setup { tint: color, map: [2, 2]Side }
input { aim: vec2(-1..=1), fire: bool, lean: [Side]int(0..=9) }
event Inner
host event Offer(bid: Bid, far: fixed(-2147483648..=2147483647))
host event Pass
host event Push(force: fvec2(-1e300..=1e300), spin: float(0.1..=0.3))
var luck: int
during { luck = random(0..=99) }`

// game is a log, and what went into it.
type game struct {
	bytes []byte
	start wire.Start
	turns []wire.Turn
}

func record(t interface{ Fatal(...any) }, form *ir.Form, seed uint64, ticks int, options gamelog.Options) game {
	g, instance, player := game{start: wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}}, interp.New(form), play.Random(form, seed)
	serve := func(op wire.Op, payload []byte) []byte {
		answer, err := instance.Serve(op, payload)
		if err != nil {
			t.Fatal(err)
		}
		return answer.Reply
	}
	serve(wire.Reset, g.start.Encode(form))
	options.Save = func() []byte { return serve(wire.Save, nil) }
	var out bytes.Buffer
	w, err := gamelog.NewWriter(&out, form, gamelog.Origin{Start: g.start}, options)
	for i := 0; i < ticks && err == nil; i++ {
		g.turns = append(g.turns, player())
		serve(wire.Step, g.turns[i].Encode(form))
		err = w.Step(g.turns[i])
	}
	if err != nil || w.Close(nil) != nil {
		t.Fatal("the log was not written:", err)
	}
	g.bytes = out.Bytes()
	return g
}

func read(b []byte) (*gamelog.Log, error) { return gamelog.Read(bytes.NewReader(b)) }

// holds reports whether a log has these turns, from a tick to its own end.
func holds(log *gamelog.Log, form *ir.Form, from int, turns []wire.Turn) bool {
	next := log.Turns(form, from)
	return !slices.ContainsFunc(turns[from:log.Last], func(turn wire.Turn) bool { return !bytes.Equal(next().Encode(form), turn.Encode(form)) })
}

func TestAllThatIsWrittenIsReadAndShown(t *testing.T) {
	form := formtest.Source(t, source)
	property.Check(t, func(t *rapid.T) {
		ticks, every := rapid.IntRange(0, 150).Draw(t, "ticks"), rapid.IntRange(0, 40)
		g := record(t, form, rapid.Uint64().Draw(t, "seed"), ticks, gamelog.Options{Hashes: every.Draw(t, "hashes"), Keyframes: every.Draw(t, "keyframes")})
		log, err := read(g.bytes)
		if err != nil || log.Flaw != nil || log.Check(form) != nil {
			t.Fatal(err, log)
		}
		if !bytes.Equal(log.Encode(form), g.start.Encode(form)) || log.Last != ticks || log.Hash(0) == nil || log.Hash(ticks) == nil {
			t.Fatalf("got %+v", log)
		}
		if from := rapid.IntRange(0, ticks).Draw(t, "from"); !holds(log, form, from, g.turns) {
			t.Fatal("the turns have changed")
		}
		changes, err := play.ReadFile(form, "shown", strings.NewReader(strings.Join(slices.Collect(play.Lines(log)), "\n")))
		shown := play.Recorded(form, changes)
		for tick, turn := range g.turns {
			if err != nil || !bytes.Equal(shown().Encode(form), turn.Encode(form)) {
				t.Fatalf("as an inputs file, tick %d has changed: %v", tick, err)
			}
		}
	})
}

// blockEnds gives the offset after each block, and the tick that the log has reached with it.
func blockEnds(b []byte) (offsets, ticks []int) {
	for at := 12; at < len(b); {
		at += 17 + int(binary.LittleEndian.Uint32(b[at+5:]))
		next := min(at, len(b)-17) // the next block, or else the last, starts at that tick
		offsets, ticks = append(offsets, at), append(ticks, int(binary.LittleEndian.Uint32(b[next+1:])))
	}
	return offsets, ticks
}

func small(t testing.TB) (*ir.Form, game) {
	form := formtest.Source(t, `form Small
		input { move: int(-1..=1) }
		host event Say(word: int(0..=999))`)
	return form, record(t, form, 1, 40, gamelog.Options{Hashes: 8, Keyframes: 20})
}

func TestALogCutAtAnyByteHoldsItsWholeBlocks(t *testing.T) {
	form, g := small(t)
	ends, ticks := blockEnds(g.bytes)
	for size := range len(g.bytes) {
		log, err := read(g.bytes[:size])
		whole, _ := slices.BinarySearch(ends, size+1)
		if whole > 0 && err == nil {
			if err = log.Flaw; log.Last != ticks[whole-1] || !holds(log, form, 0, g.turns) {
				t.Fatalf("cut at byte %d, it goes to tick %d, not %d", size, log.Last, ticks[whole-1])
			}
		} else if whole > 0 || err == nil {
			t.Fatalf("cut at byte %d, with %d whole blocks: %v", size, whole, err)
		}
		if want := fmt.Sprintf("the log was cut at byte %d", size); err.Error() != want {
			t.Fatalf("got %q, want %q", err, want)
		}
	}
}

func TestEveryFlippedBitIsFoundExactly(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the log once for each bit")
	}
	form, g := small(t)
	for bit := range 8 * len(g.bytes) {
		flipped := slices.Clone(g.bytes)
		flipped[bit/8] ^= 1 << (bit % 8)
		log, err := read(flipped)
		if err == nil && holds(log, form, 0, g.turns) {
			err = log.Flaw
		}
		if want := fmt.Sprintf("the log is damaged at byte %d: its bit %d is flipped", bit/8, bit%8); fmt.Sprint(err) != want {
			t.Fatalf("got %q, want %q", err, want)
		}
	}
}

// The helpers below follow docs/log-format.md, and use none of our code.

func checked(run []byte) []byte {
	return binary.LittleEndian.AppendUint32(run, crc32.ChecksumIEEE(run))
}

func head(kind byte, tick, length uint32) []byte {
	return checked(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte{kind}, tick), length))
}

func block(kind byte, tick uint32, payload ...byte) []byte {
	return append(head(kind, tick, uint32(len(payload))), checked(payload)...)
}

const handSchema = `{"form": "Hand", "rate": 60, "setup": 0, "input": 3, "events": [null, {"name": "Go", "type": 0}], "types": [
	{"is": "struct"}, {"is": "int", "min": -100, "max": 100}, {"is": "struct", "fields": [{"name": "x", "type": 1}]},
	{"is": "array", "of": 2, "size": 1}]}`

func opening(schema string) []byte {
	start := binary.LittleEndian.AppendUint64(make([]byte, 32), math.MaxUint64)
	start = append(append(binary.AppendUvarint(start, uint64(len(schema))), schema...), 0)
	return append(checked([]byte("FLOG\x01\x00\x00\x00")), block('S', 0, start...)...)
}

func TestALogCanBeWrittenFromTheManual(t *testing.T) {
	log, err := read(slices.Concat(opening(handSchema),
		block('T', 0, 5, 1, 0b0, 1, 3, 0b011, 0x01, 0x02, 2, 1, 0b1, 0x82, 0x01), block('c', 99, 'h', 'i'), block('E', 8)))
	if err != nil || log.Flaw != nil || log.Seed != math.MaxUint64 || log.Last != 8 {
		t.Fatal(err, log)
	}
	want := []string{
		`{"tick":0,"input":[{"x":0}]}`,
		`{"tick":5,"input":[{"x":-1}],"events":[{"event":"Go","sender":0,"args":{}}]}`,
		`{"tick":6,"input":[{"x":64}]}`,
	}
	if got := slices.Collect(play.Lines(log)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func flawOf(b []byte) error {
	log, err := read(b)
	if err == nil && log.Flaw != nil {
		return log.Flaw
	}
	return err
}

func TestForgeriesAreRefusedInLittleMemory(t *testing.T) {
	sound, huge := opening(handSchema), []byte{0xff, 0xff, 0xff, 0xff, 0x07}
	with := func(old, changed string) []byte { return opening(strings.Replace(handSchema, old, changed, 1)) }
	for i, c := range []struct {
		want  string
		bytes []byte
	}{
		{"not a log", []byte(`{"tick": 0, "input": []}`)},
		{"format version 2", checked([]byte("FLOG\x02\x00\x00\x00"))},
		{"was cut", slices.Concat(sound, head('K', 0, math.MaxUint32), make([]byte, 100))},
		{"do not match their checksum", slices.Concat(sound, make([]byte, 100))},
		{"does not start a game", slices.Concat(sound[:12], block('E', 0))},
		{"first block is malformed", slices.Concat(sound[:12], block('S', 0, append(make([]byte, 40), huge...)...))},
		{"more than 1048576 parts", with(`"size": 1`, `"size": 2000000000`)},
		{"type is malformed", with(`"of": 2`, `"of": 3`)},
		{"type is malformed", with(`"is": "array"`, `"is": "grid"`)},
		{"type is malformed", with(`"input": 3`, `"input": 1`)},
		{"setup does not fit", with(`"setup": 0`, `"setup": 2`)},
		{"turn of tick 0 is malformed", slices.Concat(sound, block('T', 0, append([]byte{1}, huge...)...))},
		{"turn of tick 0 is malformed", slices.Concat(sound, block('T', 0, 0, 1, 0))},
		{"turn of tick 0 is malformed", slices.Concat(sound, block('T', 0, 1, 3, 0))},
		{"turn of tick 1 is malformed", slices.Concat(sound, block('T', 0, 1, 1, 0, 1, 1, 1, 0xfe, 0x01))},
		{"turn of tick 2147483647 is", slices.Concat(sound, block('T', 0, append(slices.Clone(huge), 1, 0, 1, 1, 0)...))},
		{"for tick 7, and the log has reached tick 0", slices.Concat(sound, block('T', 7, 1, 1, 0))},
		{"kind 'X' is unknown", slices.Concat(sound, block('X', 0))},
		{"kind 'K' is unknown or malformed", slices.Concat(sound, block('K', 0, 1))},
		{"more follows", slices.Concat(sound, block('E', 0), sound)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := flawOf(c.bytes)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), c.want) || taken > 1<<20 {
			t.Errorf("forgery %d gave %v in %d bytes, want %q", i, err, taken, c.want)
		}
	}
}

func TestOnlyOtherRulesAreRefused(t *testing.T) {
	log, err := read(record(t, formtest.Source(t, source), 1, 1, gamelog.Options{}).bytes)
	if err != nil {
		t.Fatal(err)
	}
	dressed := "// a comment\n\n" + strings.ReplaceAll(source, " = ", "   =  ") + `
		const LABEL = "luck"
		enum Mood { glad }
		fn twice(n: int): int { return 2 * n }
		view { node "n" { Text(text: "{LABEL} {twice(luck)} {Mood.glad}") } }
		test "it draws" { send Inner; step 1; expect luck < 100 }`
	if err := log.Check(formtest.Source(t, dressed)); err != nil {
		t.Error(err)
	}
	if err := log.Check(formtest.Source(t, strings.Replace(source, "99", "98", 1))); !errors.Is(err, gamelog.ErrOtherRules) {
		t.Errorf("got %v", err)
	}
}

// resealed mends every checksum, so that a fuzzer gets past them.
func resealed(b []byte) []byte {
	sealed := slices.Clone(b[:min(len(b), 12)])
	for b = b[len(sealed):]; len(b) >= 17; {
		size := min(int(binary.LittleEndian.Uint32(b[5:])), len(b)-17)
		sealed, b = append(sealed, block(b[0], binary.LittleEndian.Uint32(b[1:]), slices.Clone(b[13:13+size])...)...), b[17+size:]
	}
	return sealed
}

// Whatever is read has turns that its own schema takes, and can be shown.
func FuzzRead(f *testing.F) {
	f.Add(record(f, formtest.Source(f, source), 3, 12, gamelog.Options{Hashes: 5, Keyframes: 7}).bytes)
	f.Add(append(opening(handSchema), block('T', 0, 1, 3, 0b011, 1, 2)...))
	f.Fuzz(func(t *testing.T, b []byte) {
		for _, b := range [][]byte{b, resealed(b)} {
			log, err := read(b)
			if err != nil || log.Last-log.First > 1000 {
				continue
			}
			next := log.Turns(log.Outline, log.First)
			for tick := log.First; tick < log.Last; tick++ {
				if _, err := wire.DecodeTurn(log.Outline, next().Encode(log.Outline)); err != nil || log.Before(tick).Tick() > tick {
					t.Fatalf("at tick %d: %v", tick, err)
				}
			}
			for range play.Lines(log) {
			}
			play.Assignments(log.Outline, log.Setup)
		}
	})
}
