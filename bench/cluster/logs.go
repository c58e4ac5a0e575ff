//go:build emitted

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// record writes a log of random play for each seed, and gives how many ticks they have in all.
func record(path, dir string, count, ticks int) (int, error) {
	form, diagnostics := checker.CheckFile(path)
	if form == nil {
		return 0, fmt.Errorf("%v", diagnostics)
	}
	module, err := engine.CompileHarness(form)
	if err = cmp.Or(err, os.Mkdir(dir, 0o777)); err != nil {
		return 0, err
	}
	var group errgroup.Group
	var seeds, total atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			game, err := module.Open()
			for seed := seeds.Add(1); err == nil && seed <= int64(count); seed = seeds.Add(1) {
				log, played, failure := recordOne(form, game, uint64(seed), ticks)
				total.Add(int64(played))
				err = cmp.Or(failure, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%06d.log", seed)), log, 0o666))
			}
			return err
		})
	}
	err = group.Wait()
	return int(total.Load()), err
}

func recordOne(form *ir.Form, game *engine.Instance, seed uint64, ticks int) (_ []byte, played int, _ error) {
	serve := func(op wire.Op, payload []byte) wire.Answer {
		answer, _ := game.Serve(op, payload) // the instance keeps its error
		return answer
	}
	start, next := wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}, play.Random(form, seed)
	last := serve(wire.Reset, start.Encode(form))
	var log bytes.Buffer
	w, err := gamelog.NewWriter(&log, form, gamelog.Origin{Start: start}, gamelog.Options{Save: func() []byte { return serve(wire.Save, nil).Reply }})
	if err != nil {
		return nil, 0, err
	}
	for ; played < ticks && game.Err() == nil && !wire.Ended(last.Reply); played++ {
		turn := next()
		last = serve(wire.Step, turn.Encode(form))
		_ = w.Step(turn) // Close gives the error too
	}
	err = cmp.Or(w.Close(last.Fault), game.Err())
	return log.Bytes(), played, err
}
