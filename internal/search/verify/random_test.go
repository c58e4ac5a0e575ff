package verify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/search/merge"
	"github.com/formc/formc/internal/search/verify"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// clockwork gives a small Form that looks at clocks, held buttons and refs in many ways.
func clockwork(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	cond := func(age string) string {
		if r.IntN(3) == 0 {
			return pick("pressed(input.a)", "released(input.a)", "input.a", "!input.a", "n == 1", "alive(x)", "x == y", "x == none", "y == Bee.first()",
				"Ant.exists(b, b.Young.age > 1)", "size(Bee) == 0", "oldest() == 1")
		}
		clock := pick("tick", age, age, "A.age", "B.age")
		reading := pick("@", "@", "@ % 2", "@ % (n + 2)", "@ / 2", "@ / 2 % 2", "mod(@ - 3, 3)", "(@ - 3) % 2", "@ - n", "n + @", "min(@, 3)", "@ & 2",
			"fixed(@) / 2", "@ * 2", "4 - @", "max(@, 2)")
		sides := []string{"(" + strings.ReplaceAll(reading, "@", clock) + ")", pick("0", "1", "2", "4", "n", "n * 2", "DELAYS[n]", "delay()", "(n > 0 ? 1 : 3)")}
		if !strings.Contains(reading, "@ /") && r.IntN(8) == 0 {
			sides[1] = "1.5"
		}
		r.Shuffle(2, func(i, j int) { sides[i], sides[j] = sides[j], sides[i] })
		return sides[0] + pick(" == ", " == ", " != ", " < ", " <= ", " > ", " >= ") + sides[1]
	}
	transition := func() string {
		trigger := pick("on tick if", "on tick if", "on Poke if", "on Poke(hard) if hard &&")
		return fmt.Sprintf("%s %s %s { %s }", trigger, pick(cond("age"), cond("age")+" && "+cond("age")), pick("", "-> A", "-> B", "-> C"),
			pick("", "n = (n + 1) % 3", "n = (n + 1) % 3", "if !full(Ant) { x = spawn Ant() }", "if !full(Bee) { y = spawn Bee() }", "despawn x", "x = y"))
	}
	var states strings.Builder
	for _, name := range []string{"A", "B", "C"} {
		fmt.Fprintf(&states, "state %s {\n  %s\n  %s\n}\n", name, transition(), transition())
	}
	return `form Clockwork
input { a: bool }
host event Poke(hard: bool)
const DELAYS = [3, 1, 2]
var n: int(0..=2)
var x: ref Bug
var y: ref Bug
component Bug { tag: int }
fn delay(): int { if n == 0 { return 4 }; return clamp(n, 1, 2) }
fn oldest(): int { for b in Bug order by spawn { return b.tag }; return 0 }
entity Ant[1]: Bug order by spawn { enter { tag = 1 }; state Young { after 3 -> Old }; final Old }
entity Bee[1]: Bug order by spawn {}
` + states.String() + fmt.Sprintf("invariant \"target\" !(%s && n == %d && %s)\n", pick("B", "C"), r.IntN(3), cond("C.age"))
}

// reference plays a Form on the interpreter, by snapshots.
type reference struct {
	form   *ir.Form
	server wire.Server
}

func (r reference) after(op wire.Op, payload []byte) (snapshot string, fault *wire.Fault) {
	answer, _ := r.server.Serve(op, payload)
	saved, _ := r.server.Serve(wire.Save, nil)
	return string(saved.Reply), answer.Fault
}

func (r reference) step(from string, turn []byte) (string, *wire.Fault) {
	r.after(wire.Restore, []byte(from))
	return r.after(wire.Step, turn)
}

// clockworkTurns are written out, so as to owe nothing to package search.
func clockworkTurns() (turns [][]byte) {
	const poke = "\x00\x00\x00\x00\x00\x00\x00\x00"
	for _, input := range []string{"\x00", "\x01"} {
		turns = append(turns, []byte(input), []byte(input+poke+"\x00"), []byte(input+poke+"\x01"))
	}
	return turns
}

// naive merges only states with the same bytes. It gives the length of the
// shortest game that faults, or -1, and how deep it has looked.
func naive(form *ir.Form, most int) (shortest, depth int) {
	r := reference{form, interp.New(form)}
	first, _ := r.after(wire.Reset, wire.Start{}.Encode(form))
	for level, met := []string{first}, map[string]bool{}; len(met) < most; depth++ {
		var next []string
		for _, from := range level {
			for _, turn := range clockworkTurns() {
				if to, fault := r.step(from, turn); fault != nil {
					return depth + 1, depth + 1
				} else if !met[to] {
					met[to], next = true, append(next, to)
				}
			}
		}
		level = next
	}
	return -1, depth
}

func programs(full int) uint64 {
	if testing.Short() {
		return uint64(full / 20)
	}
	return uint64(full)
}

func TestAgreesWithANaiveSearch(t *testing.T) {
	ends := map[verify.End]int{}
	for seed := range programs(60) {
		source := clockwork(seed)
		form := formtest.Source(t, source)
		want, depth := naive(form, 400)
		result := run(t, form, verify.Options{Depth: depth})
		got := -1
		if ends[result.End]++; result.End == verify.Found {
			got = result.Finding.Tape.Ticks()
		}
		if got != want {
			t.Fatalf("the shortest fault takes %d ticks, and not %d, in\n%s", want, got, source)
		}
	}
	if !testing.Short() && (ends[verify.Found] < 5 || ends[verify.Exhausted] < 5 || ends[verify.TooDeep] < 5) {
		t.Errorf("the Forms are too alike: %v", ends)
	}
}

// Two states with one key must fault alike on any turn, or else have one key again.
func TestMergedStatesCannotBeToldApart(t *testing.T) {
	pairs := 0
	for _, generator := range []func(uint64) string{clockwork, clockwork, generate.Form, generate.Chart} {
		for seed := range programs(60) {
			source := generator(seed + uint64(pairs))
			n, problem := tellApart(formtest.Source(t, source), seed)
			if pairs += n; problem != "" {
				t.Fatalf("%s in\n%s", problem, source)
			}
		}
	}
	if pairs < int(programs(5000)) {
		t.Errorf("only %d pairs merged", pairs)
	}
}

func tellApart(form *ir.Form, seed uint64) (pairs int, problem string) {
	r, keyer := reference{form, interp.New(form)}, merge.NewKeyer(form, merge.See(form, merge.Reads(form), nil))
	key := func(snapshot string) merge.Key { return keyer.Key([]byte(snapshot[wire.HeaderSize:])) }
	first, fault := r.after(wire.Reset, wire.Start{Setup: play.RandomSetup(form, seed)}.Encode(form))
	if fault != nil {
		return 0, ""
	}
	turns := clockworkTurns()
	if player := play.Random(form, seed); form.Name != "Clockwork" {
		turns = slices.Repeat(turns, 4)
		for i := range turns {
			turns[i] = player().Encode(form)
		}
	}
	dice, met, now := rand.New(rand.NewPCG(seed, 1)), map[merge.Key]string{}, first
	for range 100 {
		turn := turns[dice.IntN(len(turns))]
		next, fault := r.step(now, turn)
		if twin, merged := met[key(now)]; merged && twin != now {
			pairs++
			other, otherFault := r.step(twin, turn)
			if (fault == nil) != (otherFault == nil) || fault == nil && key(next) != key(other) {
				return pairs, fmt.Sprintf("the turn %x tells %x from %x", turn, now, twin)
			}
		} else {
			met[key(now)] = now
		}
		if now = next; fault != nil || dice.IntN(30) == 0 {
			now = first
		}
	}
	return pairs, ""
}
