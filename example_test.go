package formc_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/formc/formc"
)

func Example() {
	form, err := formc.Load("examples/pong.form")
	if err != nil {
		log.Fatal(err)
	}
	game, err := form.New(7, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = game.Close() }()

	type input struct {
		Move int `json:"move"`
	}
	for game.Tick() < form.Rate() {
		if fault, err := game.Step([]input{{Move: 1}, {Move: -1}}); fault != nil || err != nil {
			log.Fatal(fault, err)
		}
	}
	paddles, err := game.Var("paddle")
	fmt.Println(game.States(), paddles, err)
	// Output: [{Rally 0}] [16,2] <nil>
}

const garden = `form Garden
setup { seeds: int(0..=9) = 2 }
host event Plant(at: vec2(0..=10))
effect Bloomed(flower: ref Flower)

var seeds: int(0..=9)
enter { seeds = setup.seeds }
on Plant(at) {
  seeds -= 1
  spawn Flower(pos: at)
}
entity Flower[9] order by spawn {
  pos: vec2
  state Bud { after 2 -> Open { emit Bloomed(self) } }
  state Open {}
}`

// must stands for a program's own handling of errors.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func plant(x, y float64) formc.Event {
	return formc.Event{Name: "Plant", Args: map[string]any{"at": map[string]any{"x": x, "y": y}}}
}

func ExampleGame_Step() {
	form := must(formc.LoadSource("garden.form", garden))
	game := must(form.New(0, map[string]any{"seeds": 1}))

	fmt.Println(game.Step(nil, plant(1, 2)))
	fmt.Println(game.Step(nil, plant(1, 99)))
	fmt.Println(game.Step(nil, plant(3, 4)))
	// Output:
	// no fault <nil>
	// no fault bad input: events[0]: Plant.at.y: 99 is outside fixed(0..=10)
	// garden.form:9: fault[range] at tick 1: value outside int(0..=9) <nil>
}

func ExampleGame_Effects() {
	game := must(must(formc.LoadSource("garden.form", garden)).New(0, nil))
	must(game.Step(nil, plant(1, 2.5)))
	for len(game.Effects()) == 0 {
		must(game.Step(nil))
	}

	var bloomed struct{ Flower int }
	if err := game.Effects()[0].Args.Decode(&bloomed); err != nil {
		log.Fatal(err)
	}
	flower, alive := game.Entity(bloomed.Flower)
	fmt.Println(alive, flower.Kind, flower.Fields, flower.States.Has("Open"))
	// Output: true Flower {"pos":{"x":1,"y":2.5}} true
}

func ExampleGame_Restore() {
	form := must(formc.LoadSource("garden.form", garden))
	game, twin := must(form.New(0, nil)), must(form.New(0, nil))
	must(game.Step(nil, plant(1, 2)))

	snapshot := must(game.Save(nil))
	fmt.Println(twin.Restore(snapshot), must(twin.Hash()) == must(game.Hash()))
	fmt.Println(errors.Is(twin.Restore(snapshot[:60]), formc.ErrSnapshot))
	// Output:
	// <nil> true
	// true
}

func ExampleForm_Replay() {
	form := must(formc.Load("examples/pong.form"))
	game := must(form.New(7, nil))
	var file bytes.Buffer
	recorder := must(game.Record(&file, formc.RecordOptions{KeyframeEvery: 600}))
	for !game.Finished() {
		must(game.Step(nil))
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	replay := must(form.Replay(&file))
	if err := replay.SeekTo(replay.Last()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(replay.Game().Finished(), must(replay.Game().Hash()) == must(game.Hash()))
	// Output: true true
}

func ExampleCheckError() {
	_, err := formc.LoadSource("typo.form", "form Typo\nvar score: int\nsystem count { scor += 1 }")
	if refusal, ok := errors.AsType[*formc.CheckError](err); ok {
		first := refusal.Diagnostics[0]
		fmt.Println(first.File, first.Line, first.Column, first.Code)
	}
	// Output: typo.form 3 16 unknown-name
}

func ExampleForm_Join() {
	form, err := formc.Load("examples/pong.form")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	session, err := form.Join(ctx, "ws://localhost:7650/match/one", formc.SessionOptions{Logs: "matches"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = session.Close() }()

	for session.Status().Phase != formc.Ended && session.Wait(ctx) == nil {
		if err := session.Update(map[string]any{"move": 1}); err != nil {
			log.Fatal(err)
		}
		for _, effect := range session.Effects() {
			if effect.Stage == formc.Predicted {
				fmt.Println(effect.Name, "at tick", effect.Tick)
			}
		}
	}
}
