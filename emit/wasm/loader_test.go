package wasm_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

type object = map[string]any

func TestTheLoaderAgreesWithTheReference(t *testing.T) {
	if testing.Short() {
		t.Skip("needs Node")
	}
	script := must.Read("testdata/play.js")
	for _, name := range []string{
		"examples/asteroids", "examples/sokoban", "testdata/blackjack", "testdata/rules/names",
		"testdata/rules/nested", "testdata/rules/players", "emit/wasm/testdata/exports", "emit/wasm/testdata/pairs",
	} {
		t.Run(name, func(t *testing.T) {
			form := formtest.File(t, "../../"+name+".form")
			plan, ticks := shaper{form}.playReference()
			var got, want []any
			output := node(t, form, script, emit.File{Path: "turns.json", Content: must.Get(json.Marshal(plan))})
			if json.Unmarshal([]byte(output), &got) != nil || json.Unmarshal(must.Get(json.Marshal(ticks)), &want) != nil || len(got) != len(want) {
				t.Fatalf("wanted %d ticks, and Node printed %.1000s", len(ticks), output)
			}
			for i := range want {
				if !reflect.DeepEqual(got[i], want[i]) {
					t.Fatalf("tick %d:\n got %v\nwant %v", i, got[i], want[i])
				}
			}
		})
	}
}

// shaper gives a Form's values the shapes that they have in JavaScript.
type shaper struct{ *ir.Form }

// playReference gives a random game as play.js reads it, and what that should print.
func (s shaper) playReference() (plan object, ticks []any) {
	const seed, length = math.MaxUint64, 200
	game, player, setup := interp.New(s.Form), play.Random(s.Form, seed), play.RandomSetup(s.Form, seed)
	ask := func(op wire.Op) []byte { return must.Get(game.Serve(op, nil)).Reply }
	must.Get(game.Serve(wire.Reset, wire.Start{Seed: seed, Setup: setup}.Encode(s.Form)))
	var turns []object
	for range length {
		turn, events := player(), []object{}
		for _, e := range turn.Events {
			events = append(events, object{"type": e.Event.Name, "sender": e.Sender, "args": s.value(e.Event.Args, e.Args)})
		}
		turns = append(turns, object{"input": s.value(s.Input.Type, turn.Input), "events": events})
		if fault := must.Get(game.Serve(wire.Step, turn.Encode(s.Form))).Fault; fault != nil {
			ticks = append(ticks, fault.String())
			break
		}
		ticks = append(ticks, object{
			"hash":     hex.EncodeToString(ask(wire.Hash)),
			"checksum": binary.LittleEndian.Uint32(ask(wire.Checksum)),
			"state":    s.state(must.Get(state.NewCodec(s.Form).Decode(ask(wire.Save)[flat.HeaderSize:]))),
		})
	}
	return object{"setup": s.value(s.Setup.Type, setup), "turns": turns}, ticks
}

func (s shaper) state(now *state.State) object {
	vars, kinds := object{}, object{}
	for i, v := range s.Vars {
		vars[v.Name] = s.value(v.Type, now.Vars[i])
	}
	for i, kind := range s.Kinds {
		entities := []object{}
		for _, e := range now.Kinds[i] {
			fields := s.value(&ir.Type{Class: ir.Struct, Fields: kind.Fields}, ir.Value{Items: e.Fields})
			entities = append(entities, object{"id": e.ID, "states": e.Chart.Active(kind.Chart), "fields": fields})
		}
		kinds[kind.Name] = entities
	}
	return object{"tick": now.Tick, "states": now.Chart.Active(s.Chart), "vars": vars, "entities": kinds}
}

// value differs from the state's JSON in that an array by enum is an object.
func (s shaper) value(t *ir.Type, v ir.Value) any {
	if t.IsScalar() {
		return json.RawMessage(state.AppendJSON(nil, s.Form, t, v))
	}
	items, named := make([]any, len(v.Items)), object{}
	for i, item := range v.Items {
		items[i] = s.value(t.Item(i), item)
		if t.Index != nil {
			named[t.Index.Members[i]] = items[i]
		} else if t.Elem == nil {
			named[t.Fields[i].Name] = items[i]
		}
	}
	switch {
	case t.Class == ir.Grid:
		return slices.Collect(slices.Chunk(items, t.Width))
	case t.Index != nil, t.Elem == nil:
		return named
	}
	return items
}
