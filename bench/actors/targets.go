//go:build emitted

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/formc/formc/bench/measure"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// troupe is how many actors every target is given.
const troupe = 350

// targets times each through the harness protocol, whose pipe counts toward the time.
func (theatre) targets() error {
	source, err := os.ReadFile("actors.form")
	if err != nil {
		return err
	}
	// Room for a million is more than some targets can take.
	form, diagnostics := checker.Check("actors.form", bytes.Replace(source, []byte("1_000_000"), fmt.Append(nil, troupe), 1), nil)
	if form == nil {
		return fmt.Errorf("actors.form: %v", diagnostics)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var clients []*wire.Client
	var contenders []measure.Contender
	for _, t := range target.All {
		client, err := begin(ctx, t.Optimized(), form)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		defer client.Close()
		c := stepping(ctx, t.Name, client, form)
		if _, err := c.Turn(settling); err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		clients, contenders = append(clients, client), append(contenders, c)
	}
	if err := compare(fmt.Sprintf("a tick of %d actors", troupe), 10, 10, contenders); err != nil {
		return err
	}
	return sameHashes(ctx, clients)
}

func begin(ctx context.Context, t target.Target, form *ir.Form) (*wire.Client, error) {
	start, err := t.Build(ctx, []*ir.Form{form})
	if err != nil {
		return nil, err
	}
	client, err := start(ctx)
	if err != nil {
		return nil, err
	}
	seedAndCount := wire.AppendInt(binary.LittleEndian.AppendUint64(nil, seed), troupe)
	_, err = client.Exchange(ctx, wire.Request{Op: wire.Reset, Payload: seedAndCount})
	return client, err
}

func stepping(ctx context.Context, name string, client *wire.Client, form *ir.Form) measure.Contender {
	step := []wire.Request{{Op: wire.Step, Payload: play.Idle(form)().Encode(form)}}
	return measure.Contender{Name: name, Turn: func(n int) (time.Duration, error) {
		began := time.Now()
		answers, err := client.Exchange(ctx, slices.Repeat(step, n)...)
		if err == nil && answers[n-1].Fault != nil {
			err = fmt.Errorf("%v", answers[n-1].Fault)
		}
		return time.Since(began), err
	}}
}

func sameHashes(ctx context.Context, clients []*wire.Client) error {
	var want []byte
	for i, client := range clients {
		answers, err := client.Exchange(ctx, wire.Request{Op: wire.Hash})
		if err != nil {
			return err
		}
		if i == 0 {
			want = answers[0].Reply
		}
		if len(want) == 0 || !bytes.Equal(answers[0].Reply, want) {
			return fmt.Errorf("%s has reached another state", target.All[i].Name)
		}
	}
	return nil
}
