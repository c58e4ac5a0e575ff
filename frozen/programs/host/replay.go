package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formc/formc"
)

func replay(form *formc.Form) {
	var file bytes.Buffer
	game := must(form.New(3, nil))
	recorder := must(game.Record(&file, formc.RecordOptions{KeyframeEvery: 20, HashEvery: 5}))
	for tick := range 50 {
		step(game, []input{{Move: vector{0, 1}, Fire: tick%7 == 0}})
	}
	check(recorder.Flush())
	check(recorder.Close())

	again := must(form.Replay(bytes.NewReader(file.Bytes())))
	check(again.SeekTo(45))
	fmt.Println("log:", again.First(), again.Last(), again.Cut(), again.Game().Tick())
	err := again.Step()
	for err == nil {
		err = again.Step()
	}
	fmt.Println("replayed:", err == io.EOF, errors.Is(err, formc.ErrMismatch), must(again.Game().Hash()) == must(game.Hash()))
	check(errors.Join(again.Close(), game.Close()))

	_, err = form.Replay(strings.NewReader("no log"))
	fmt.Println("bad log:", errors.Is(err, formc.ErrLog))
}
