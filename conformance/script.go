package conformance

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// moment places a request in a play.
type moment struct {
	beat int // a beat is some requests that belong together, such as a step and its hash
	seed uint64
	tick int // of the latest step, or -1 before the first
}

// script is a stretch of a play: requests, and what the baseline answered.
type script struct {
	requests []wire.Request
	answers  []wire.Answer // fewer if the baseline failed
	moments  []moment
	ticks    int // how many have been played by its end
}

// after gives the moment of the first request that has no answer.
func (s script) after(answers []wire.Answer) moment {
	return s.moments[min(len(answers), len(s.moments)-1)]
}

// leader plays on the baseline, which alone decides when a game is over. The
// same settings always give the same requests.
type leader struct {
	plan
	baseline *member
	form     *ir.Form
	number   int
	limit    int // of beats
	viewers  int // how many scenes a state has

	report   Report
	now      moment
	instance int
	player   play.Player // nil between games
	script   script
}

// next plays a stretch, which is empty at the end of the play.
func (l *leader) next(ctx context.Context) (script, error) {
	l.script = script{}
	var err error
	for len(l.script.requests) < 2*play.Batch && l.goesOn() && l.now.beat < l.limit && err == nil {
		if l.player == nil {
			err = l.newGame(ctx)
		} else {
			err = l.tick(ctx)
		}
	}
	l.script.ticks = l.report.Ticks
	return l.script, err
}

func (l *leader) goesOn() bool {
	if l.log != nil && l.player == nil {
		return l.report.Games == 0
	}
	return l.report.Ticks < l.Ticks
}

// newGame leaves a random game that is over from the start its first step, so that the play ends.
func (l *leader) newGame(ctx context.Context) error {
	l.now.seed, l.now.tick = l.Seed+uint64(l.report.Games), -1
	l.report.Games++
	if l.log == nil {
		l.player = play.Random(l.form, l.now.seed)
		_, err := l.move(ctx, wire.Reset, wire.Start{Seed: l.now.seed, Setup: play.RandomSetup(l.form, l.now.seed)}.Encode(l.form))
		return err
	}
	l.player, l.now.tick = l.log.Turns(l.form, l.log.First), l.log.First-1
	first := play.Opening(l.form, l.log.Origin)
	answer, err := l.move(ctx, first.Op, first.Payload)
	l.report.count(l.form, answer.Fault)
	return err
}

func (l *leader) tick(ctx context.Context) error {
	l.now.tick++
	l.report.Ticks++
	answer, err := l.move(ctx, wire.Step, l.player().Encode(l.form))
	switch {
	case err != nil:
		return err
	case wire.Ended(answer.Reply):
		l.player = nil
		l.report.count(l.form, answer.Fault)
	case l.SnapshotEvery > 0 && l.report.Ticks%l.SnapshotEvery == 0:
		return l.handOver(ctx)
	}
	return nil
}

// handOver goes on in the other instance, which still holds an older state.
func (l *leader) handOver(ctx context.Context) error {
	saved, err := l.ask(ctx, wire.Request{Op: wire.Save}, wire.Request{Op: wire.Checksum})
	if len(saved) > 0 {
		l.instance = 1 - l.instance
		_, err = l.move(ctx, wire.Restore, saved[0].Reply)
	}
	return err
}

// move changes the state, and asks for its hash and its scenes.
func (l *leader) move(ctx context.Context, op wire.Op, payload []byte) (wire.Answer, error) {
	answers, err := l.ask(ctx, wire.Request{Op: op, Payload: payload}, wire.Request{Op: wire.Hash})
	if len(answers) == 0 {
		return wire.Answer{}, err
	}
	digest := &hidden.Of(&l.report).Digest
	*digest = sha256.Sum256(append(digest[:], answers[1].Reply...))
	if moved := answers[0]; l.log != nil {
		if err := l.log.Verify(l.now.tick+1, answers[1].Reply, wire.Ended(moved.Reply), moved.Fault); err != nil {
			return moved, fmt.Errorf("departs from the log: %w", err)
		}
	}
	if answers[0].Fault == nil {
		err = l.look(ctx)
	}
	return answers[0], err
}

// wholeEvery is how many looks pass between two whole scenes. The patches in
// between tell all that changes, and cost a slow target far less to send.
const wholeEvery = 16

// look asks for each viewer's patch, and now and then for the scene too.
func (l *leader) look(ctx context.Context) (err error) {
	every := max(l.SceneEvery, 1)
	if l.SceneEvery < 0 || l.report.Ticks%every != 0 {
		return nil
	}
	for viewer := 0; viewer < l.viewers && err == nil; viewer++ {
		requests := []wire.Request{{Op: wire.Patch, Payload: wire.AppendInt(nil, viewer)}}
		if l.report.Ticks/every%wholeEvery == 0 {
			requests = append(requests, wire.Request{Op: wire.Scene, Payload: requests[0].Payload})
		}
		_, err = l.ask(ctx, requests...)
	}
	return err
}

// viewers gives how many different scenes a state can have.
func viewers(form *ir.Form) (count int) {
	if form.View == nil {
		return 0
	}
	count = 1
	ir.Inspect(form.View.Body, func(node any) bool {
		if ref, ok := node.(*ir.LocalRef); ok && ref.Local == form.View.Viewer {
			count = form.Players
		}
		return true
	})
	return count
}

// ask adds a beat to the script. It gives all its answers, or none after a failure or past the limit.
func (l *leader) ask(ctx context.Context, requests ...wire.Request) ([]wire.Answer, error) {
	if l.now.beat >= l.limit {
		return nil, nil
	}
	for i := range requests {
		requests[i].Form, requests[i].Instance = l.number, l.instance
		l.script.moments = append(l.script.moments, l.now)
	}
	l.now.beat++
	answers, err := l.baseline.exchange(ctx, requests...)
	l.script.requests, l.script.answers = append(l.script.requests, requests...), append(l.script.answers, answers...)
	if err != nil {
		return nil, err
	}
	return answers, nil
}
