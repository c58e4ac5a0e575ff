package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/formc/formc"
)

// match has two players in one process. What it prints does not depend on time.
func match(form *formc.Form) {
	ctx, logs := context.Background(), os.Args[1]
	host := must(form.Host(ctx, "127.0.0.1:0", formc.SessionOptions{Seed: 5, Setup: map[string]any{"pull": 1}, Quorum: 2, Logs: logs}))
	fmt.Println("hosting:", host.Status().Phase == formc.Waiting, host.Status().Seat, host.Status().Taken)
	check(host.Tune(2, 6))
	fmt.Println("tuned:", host.Status().Delay, host.Status().Window)
	_, err := host.Game().Step(nil)
	fmt.Println("shared:", errors.Is(err, formc.ErrShared))

	hosted := make(chan []string)
	go func() { hosted <- attend(host, false) }()
	_, err = form.Join(ctx, host.Address(), formc.SessionOptions{Seat: new(0)})
	fmt.Println("seat taken:", errors.Is(err, formc.ErrRefused))
	guest := must(form.Join(ctx, host.Address(), formc.SessionOptions{Seat: new(1), Secret: "open sesame"}))
	fmt.Println("joined:", guest.Status().Seat, guest.Secret())
	fmt.Println("guest:", attend(guest, true))
	fmt.Println("host:", <-hosted)

	status := guest.Status()
	fmt.Println("ended:", status.Phase, len(status.Present), status.Ping >= 0, status.Rollbacks >= 0, status.Progress <= 1)
	fmt.Println("agreed:", guest.Confirmed().Finished(), must(guest.Confirmed().Hash()) == must(host.Confirmed().Hash()))
	check(errors.Join(guest.Close(), host.Close()))
	fmt.Println("logs:", len(must(filepath.Glob(filepath.Join(logs, "*.log")))) > 0)
	fmt.Println("names:", formc.Connecting, formc.Waiting, formc.Playing, formc.Watching, formc.Predicted, formc.Confirmed, formc.Cancelled)
}

// attend lists the confirmed effects. A buyer asks in each tick until one has come, and then gives up.
func attend(session *formc.Session, isBuyer bool) (confirmed []string) {
	predicted, asked := map[int]int{}, -1
	for session.Status().Phase != formc.Ended {
		check(session.Wait(context.Background()))
		var events []formc.Event
		if tick := session.Game().Tick(); isBuyer && tick > asked && session.Status().Phase == formc.Playing {
			if asked, events = tick, []formc.Event{buy}; confirmed != nil {
				events[0] = formc.Event{Name: "Yield"}
			}
		}
		explain(session.Update(input{Move: vector{1, 0}, Aim: vector{0.25, -0.1}}, events...))
		for _, e := range session.Effects() {
			if e.Stage == formc.Predicted {
				predicted[e.ID] = e.Tick
			} else if e.Stage == formc.Confirmed && predicted[e.ID] == e.Tick {
				confirmed = append(confirmed, e.Name)
			}
		}
	}
	return slices.Compact(confirmed)
}

func explain(err error) {
	if desync, is := errors.AsType[*formc.DesyncError](err); is {
		fmt.Println(desync.Report, desync.Tick, desync.Strayed, len(desync.Own), len(desync.Other), desync.Files)
	} else if errors.Is(err, formc.ErrDisconnected) {
		fmt.Println("disconnected")
	}
	check(err)
}
