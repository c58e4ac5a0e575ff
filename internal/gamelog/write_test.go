package gamelog_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// disk is an output that the timer and the test may share.
type disk struct {
	sync.Mutex
	content []byte
	full    bool
}

func (d *disk) Write(b []byte) (int, error) {
	d.Lock()
	defer d.Unlock()
	if d.full {
		return 0, io.ErrShortWrite
	}
	d.content = append(d.content, b...)
	return len(b), nil
}

func (d *disk) bytes() []byte {
	d.Lock()
	defer d.Unlock()
	return bytes.Clone(d.content)
}

func begin(t *testing.T, out io.Writer, form *ir.Form) *gamelog.Writer {
	t.Helper()
	snapshot := make([]byte, 100) // it is only hashed
	origin := gamelog.Origin{Start: wire.Start{Setup: form.Setup.Type.Initial(nil)}}
	w, err := gamelog.NewWriter(out, form, origin, gamelog.Options{Save: func() []byte { return snapshot }})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestNoTurnWaitsASecondEvenIfTheHostStops(t *testing.T) {
	form := formtest.Source(t, source)
	synctest.Test(t, func(t *testing.T) {
		var d disk
		w, player := begin(t, &d, form), play.Random(form, 1)
		var played []time.Time
		for tick := range 200 {
			if err := w.Step(player()); err != nil {
				t.Fatal(err)
			}
			played = append(played, time.Now())
			time.Sleep(time.Duration(tick%70) * 20 * time.Millisecond) // from no pause to more than a second
			log, err := read(d.bytes())
			if err != nil || log.Last <= tick && time.Since(played[log.Last]) >= time.Second {
				t.Fatalf("after tick %d the log has %v: %v", tick, log, err)
			}
		}
	})
}

func TestAFailedWriteIsNotForgotten(t *testing.T) {
	form, d := formtest.Source(t, source), &disk{}
	w, player := begin(t, d, form), play.Idle(form)
	d.full = true
	_, _ = w.Step(player()), w.Flush()
	d.full = false
	if err := w.Close(nil); !errors.Is(err, io.ErrShortWrite) || !errors.Is(w.Step(player()), io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

// restless gives every input a new random value once in so many ticks, and never the old one.
func restless(form *ir.Form, hold int) play.Player {
	dice, input := rand.New(rand.NewPCG(1, 2)), form.Input.Type.Initial(nil)
	var vary func(t *ir.Type, v *ir.Value)
	vary = func(t *ir.Type, v *ir.Value) {
		for i := range v.Items {
			vary(t.Item(i), &v.Items[i])
		}
		if b := t.Bounds(); t.IsScalar() && dice.IntN(hold) == 0 {
			v.N = b.Min + (v.N-b.Min+1+dice.Int64N(b.Max-b.Min))%(b.Max-b.Min+1)
		}
	}
	return func() wire.Turn {
		vary(form.Input.Type, &input)
		return wire.Turn{Input: input}
	}
}

// The hour passes on a fake clock, so that the blocks are as many as in real play.
func TestAnHourOfPlayIsSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	const stick = "form Stick\ninput { move: vec2(-1..=1), a: bool, b: bool, c: bool, d: bool }"
	for _, form := range []*ir.Form{formtest.File(t, "../../examples/breakout.form"), formtest.Source(t, stick)} {
		for hold, limit := range map[int]int{15: 1_000_000, 1: 3_500_000} {
			synctest.Test(t, func(t *testing.T) {
				var d disk
				w, player := begin(t, &d, form), restless(form, hold)
				for range 216_000 {
					_ = w.Step(player()) // Close has the error too
					time.Sleep(time.Second / 60)
				}
				if err := w.Close(nil); err != nil || len(d.bytes()) >= limit {
					t.Errorf("the limit is %d: %v", limit, err)
				}
				t.Logf("%s, each input changing once in %d ticks: %d bytes", form.Name, hold, len(d.bytes()))
			})
		}
	}
}
