package interp_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func serve(tb testing.TB, in *interp.Instance, op wire.Op, payload []byte) wire.Answer {
	tb.Helper()
	answer, err := in.Serve(op, payload)
	if err != nil {
		tb.Fatal(err)
	}
	return answer
}

func reset(tb testing.TB, in *interp.Instance, form *ir.Form, seed uint64) {
	tb.Helper()
	serve(tb, in, wire.Reset, wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}.Encode(form))
}

// assigned gives what a Form's only system assigns first.
func assigned(t *testing.T, source string) ir.Expr {
	t.Helper()
	return formtest.Source(t, source).Stages[0].(*ir.Systems).List[0].Body[0].(*ir.Assign).Value
}

func TestConstantPaysForStepsAndMemory(t *testing.T) {
	for body, enough := range map[string]bool{
		"return (0..<100).sum(i, i)": true,
		"var xs: [900]int; for i in 0..<9 { xs[i] = xs[i + 1] + 1 }; return 50": true,
		"return (0..<2000000000).count(i, i < 0)":                               false,
		"for i in 0..<2000000000 { }; return 1":                                 false,
		"while true limit 2000000000 { }; return 1":                             false,
		"var xs: [2000][2000]int; return xs[1][1]":                              false,
		"var xs: [900]int; for i in 0..<20 { let ys = xs }; return 1":           false,
		"var xs: [900]int; return (0..<20).count(i, xs == xs)":                  false,
	} {
		source := fmt.Sprintf("form F\nvar n: int\nfn f(k: int): int { %s }\nsystem s { n = f(n) }", body)
		call := *assigned(t, source).(*ir.Call)
		call.Args = []ir.Arg{{Value: &ir.Const{Node: ir.Node{T: ir.IntType}}}}
		fuel := int64(5000)
		_, fault, err := interp.Constant(&call, &fuel)
		if fault != nil || errors.Is(err, interp.ErrOutOfFuel) == enough || (fuel > 0) != enough || fuel == 5000 {
			t.Errorf("%s: got %v and %v, with %d fuel left", body, fault, err, fuel)
		}
	}
}

func TestTheObserverLearnsWhichLineWroteWhat(t *testing.T) {
	form := formtest.Source(t, `form F
		var xs: list[2]int
		entity Rock[1] order by spawn { pos: vec2 }
		fn bump(inout n: fixed) { n += 1 }
		enter {
			let r = spawn Rock()
			r.pos.y = 2
			bump(r.pos.x)
			xs.push(1)
		}`)
	var got []string
	in := interp.New(form)
	in.Observe = func(w interp.Write) { got = append(got, fmt.Sprint(w.Place, " ", w.At.Line)) }
	reset(t, in, form, 0)
	if want := []string{"Rock#1 6", "the last id 6", "Rock#1.pos.y 7", "Rock#1.pos.x 8", "xs[0] 9", "xs.size 9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTracesPastTheirRoomAreCounted(t *testing.T) {
	form := formtest.Source(t, `form F
		system s { for i in 0..<100000 { trace "{i}" } }`)
	in := interp.New(form)
	reset(t, in, form, 0)
	outcome, err := (&wire.Decoder{Form: form}).Outcome(serve(t, in, wire.Step, nil).Reply)
	if err != nil || outcome.LostTraces == 0 || len(outcome.Traces)+outcome.LostTraces != 100_000 || outcome.Traces[7].Text != "7" {
		t.Errorf("got %d traces, %d lost, and %v", len(outcome.Traces), outcome.LostTraces, err)
	}
}

// Whatever a restore accepts is saved again as it was, and can be played on.
func FuzzRestore(f *testing.F) {
	form := formtest.File(f, "../../frozen/formats/sample.form")
	layout, in, player := form.LayoutFingerprint(), interp.New(form), play.Random(form, 4)
	reset(f, in, form, 4)
	for tick := range 80 {
		if serve(f, in, wire.Step, player().Encode(form)); tick%20 == 0 {
			f.Add(serve(f, in, wire.Save, nil).Reply[wire.HeaderSize:])
		}
	}
	f.Fuzz(func(t *testing.T, canonical []byte) {
		in, snapshot := interp.New(form), interp.Seal(layout, canonical)
		if wire.Status(serve(t, in, wire.Restore, snapshot).Reply[0]) != wire.Done {
			return
		}
		if !bytes.Equal(serve(t, in, wire.Save, nil).Reply, snapshot) {
			t.Fatal("the snapshot changed")
		}
		player := play.Random(form, 0)
		for range 5 {
			serve(t, in, wire.Step, player().Encode(form))
		}
	})
}

func BenchmarkTick(b *testing.B) {
	for _, name := range []string{"pong", "asteroids", "tetris"} {
		b.Run(name, func(b *testing.B) {
			form := formtest.File(b, "../../examples/"+name+".form")
			in, player := interp.New(form), play.Random(form, 0)
			reset(b, in, form, 0)
			for seed := uint64(1); b.Loop(); seed++ {
				if wire.Ended(serve(b, in, wire.Step, player().Encode(form)).Reply) {
					reset(b, in, form, seed)
				}
			}
		})
	}
}
