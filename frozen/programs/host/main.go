// Command host uses all of package formc, as a program of its first release would.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/formc/formc"
)

type vector struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type input struct {
	Move vector `json:"move"`
	Aim  vector `json:"aim"`
	Fire bool   `json:"fire"`
}

var buy = formc.Event{Name: "Buy", Sender: 1, Args: map[string]any{"order": map[string]any{"item": "boots", "count": 2}}}

func main() {
	form := load()
	game := must(form.New(7, map[string]any{"pull": 0.5}))
	play(game)
	read(game)
	draw(game)
	save(form, game)
	fail(game)
	check(game.Close())
	_, err := game.Step(nil)
	fmt.Println("closed:", errors.Is(err, formc.ErrClosed))
	replay(form)
	match(form)
}

func load() *formc.Form {
	form := must(formc.Load("arena.form"))
	embedded := must(formc.LoadFS(os.DirFS("."), "arena.form"))
	fmt.Println("form:", form.Name(), form.Rate(), form.Players(), form.Rules().RulesFingerprint() == embedded.Rules().RulesFingerprint())

	_, err := formc.Load("absent.form")
	fmt.Println("absent:", errors.Is(err, fs.ErrNotExist))
	_, err = formc.LoadSource("typo.form", "form Typo\nvar n: int = m")
	if refusal, ok := errors.AsType[*formc.CheckError](err); ok {
		d := refusal.Diagnostics[0]
		fmt.Println("refused:", d.File, d.Line, d.Severity, d.Code)
	}
	warning := must(formc.LoadSource("idle.form", "form Idle\nstate A {}\nstate B {}")).Warnings()[0]
	fmt.Println("warned:", warning.Severity, warning.Code)
	return form
}

func play(game *formc.Game) {
	for game.Tick() < 9 {
		step(game, []input{{Move: vector{1, 0}, Aim: vector{0.1, 0}}})
	}
	step(game, []input{{}, {Fire: true}}, buy, formc.Event{Name: "Boost", Args: map[string]any{"by": 0.3, "ink": "#ff8800"}})
	for _, effect := range game.Effects() {
		fmt.Println("effect:", effect.Name, effect.Args)
	}
	_, err := game.Step([]input{{Move: vector{2, 0}}})
	fmt.Println("bad input:", errors.Is(err, formc.ErrInput), game.Tick())
}

func read(game *formc.Game) {
	var places []vector
	check(must(game.Var("places")).Decode(&places))
	fmt.Println("values:", places, must(game.Var("bag")).Any(), string(must(json.Marshal(must(game.Var("energy"))))))
	fmt.Println("given:", game.Setup(), game.Inputs())
	states := game.States()
	fmt.Println("states:", states[0].Name, states[0].Age, states.Has("Playing"), states.Has("Over"), game.Finished())
	for _, e := range must(game.Entities("Bolt")) {
		fmt.Println("entity:", e.ID, e.Kind, e.Fields, e.States[0].Name)
	}
	bolt, alive := game.Entity(must(game.Var("newest")).Any().(int))
	_, err := game.Var("absent")
	fmt.Println("ref:", bolt.ID, alive, errors.Is(err, formc.ErrInput))

	var state struct{ Vars struct{ Ink string } }
	check(json.Unmarshal(must(json.Marshal(game)), &state))
	fmt.Printf("state: %s %x %x\n", state.Vars.Ink, must(game.Hash()), must(game.Checksum()))
}

func draw(game *formc.Game) {
	scene, fault, err := game.Scene(1)
	sound(fault, err)
	for _, node := range scene.Nodes {
		fmt.Println("node:", node.Index, node.Parent, node.Key, node.Path, node.Components[0].Name)
		if fields, has := node.Component("Text"); has {
			fmt.Println("text:", fields.Any().(map[string]any)["text"], fields.String() == node.Components[0].Fields.String())
		}
	}
	fmt.Println("scene:", json.Valid(must(json.Marshal(scene))))
	for range 21 {
		step(game, nil)
	}
	step(game, []input{{Move: vector{0, 1}, Fire: true}})
	patch, fault, err := game.Patch(0)
	sound(fault, err)
	fmt.Println("patch:", patch.Removed, patch.Added[0].Path, patch.Changed[0].Path)
}

func save(form *formc.Form, game *formc.Game) {
	snapshot, hash := must(game.Save(nil)), must(game.Hash())
	var memento formc.Memento
	check(game.Remember(&memento))
	step(game, nil, formc.Event{Name: "Yield"})
	fmt.Println("finished:", game.Finished())
	check(game.Restore(snapshot))
	fmt.Println("restored:", must(game.Hash()) == hash, errors.Is(game.Restore(snapshot[:60]), formc.ErrSnapshot))
	sound(game.Reset(1, nil))
	check(game.Rewind(&memento))
	fmt.Println("rewound:", must(game.Hash()) == hash)

	next := must(formc.LoadSource("next.form", string(must(os.ReadFile("arena.form")))+"var lives = 3\n"))
	migrated := must(next.New(0, nil))
	check(migrated.Restore(must(next.Migrate(form, snapshot))))
	fmt.Println("migrated:", migrated.Tick(), must(migrated.Var("lives")))
	check(migrated.Close())
}

func fail(game *formc.Game) {
	fault := must(game.Step(nil, formc.Event{Name: "Break"}))
	_, err := game.Hash()
	fmt.Println("fault:", fault.Kind, fault.Tick, fault.File, fault.Line, fault.Message != "", fault.String() == game.Fault().String(), errors.Is(err, formc.ErrFaulted))
}

func step(game *formc.Game, inputs any, events ...formc.Event) { sound(game.Step(inputs, events...)) }

func sound(fault *formc.Fault, err error) {
	if check(err); fault != nil {
		log.Fatal(fault)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
