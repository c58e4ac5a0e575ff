package conformance

import (
	"context"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// moment places a request in a play.
type moment struct {
	index int // among all the play's requests
	seed  uint64
	tick  int // of the latest step, or -1 before the first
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
	Play
	baseline *member
	form     *ir.Form
	number   int
	limit    int // of requests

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
	for len(l.script.requests) < 2*play.Batch && l.report.Ticks < l.Ticks && l.now.index < l.limit && err == nil {
		err = l.tick(ctx)
	}
	l.script.ticks = l.report.Ticks
	return l.script, err
}

// tick takes a step even in a game that was over from the start, so that the play ends.
func (l *leader) tick(ctx context.Context) error {
	if l.player == nil {
		if err := l.newGame(ctx); err != nil {
			return err
		}
	}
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

func (l *leader) newGame(ctx context.Context) error {
	l.now.seed, l.now.tick = l.Seed+uint64(l.report.Games), -1
	l.report.Games++
	l.player = play.Random(l.form, l.now.seed)
	_, err := l.move(ctx, wire.Reset, wire.Start{Seed: l.now.seed, Setup: play.RandomSetup(l.form, l.now.seed)}.Encode(l.form))
	return err
}

// handOver goes on in the other instance, which still holds an older state.
func (l *leader) handOver(ctx context.Context) error {
	saved, err := l.ask(ctx, wire.Request{Op: wire.Save}, wire.Request{Op: wire.Checksum})
	if err == nil {
		l.instance = 1 - l.instance
		_, err = l.move(ctx, wire.Restore, saved.Reply)
	}
	return err
}

// move changes the state and asks for its hash.
func (l *leader) move(ctx context.Context, op wire.Op, payload []byte) (wire.Answer, error) {
	return l.ask(ctx, wire.Request{Op: op, Payload: payload}, wire.Request{Op: wire.Hash})
}

// ask adds a pair of requests to the script, and gives the answer to the first.
// A limit, being even, never parts a pair.
func (l *leader) ask(ctx context.Context, first, second wire.Request) (wire.Answer, error) {
	if l.now.index >= l.limit {
		return wire.Answer{}, nil
	}
	pair := []wire.Request{first, second}
	for i := range pair {
		pair[i].Form, pair[i].Instance = l.number, l.instance
		l.script.moments = append(l.script.moments, l.now)
		l.now.index++
	}
	answers, err := l.baseline.exchange(ctx, pair...)
	l.script.requests, l.script.answers = append(l.script.requests, pair...), append(l.script.answers, answers...)
	if err != nil {
		return wire.Answer{}, err
	}
	return answers[0], nil
}
