package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const shop = `form Shop
players 2
enum Item { sword, shield }
struct Order { count: int(1..=3) = 1, rush: bool }
setup { level: int(0..=4) = 2, item: Item, tint: color, start: vec2(-9..=9), map: [2, 2]bool }
input { move: int(-1..=1), aim: vec2(-1..=1), fire: bool }
host event Buy(slot: int(0..=5), item: Item, orders: list[2]Order)
event Inner
`

func turns(form *ir.Form, player Player, count int) (texts []string) {
	for range count {
		turn := player()
		text := ""
		for _, input := range turn.Input.Items {
			text += fmt.Sprint(input.Items[0].N, wire.Format(form, ir.Vec2Type, input.Items[1]), input.Items[2].N, ";")
		}
		for _, e := range turn.Events {
			text += fmt.Sprint(e.Sender, wire.Format(form, e.Event.Args.Fields[2].Type, e.Args.Items[2]))
		}
		texts = append(texts, text)
	}
	return texts
}

const goodFile = `{"tick": 1, "input": [{"move": -1, "aim": {"x": 0.5}}]}

{"tick": 3, "input": [{"aim": {"y": -1}}, {"fire": true}], "events": [{"event": "Buy", "sender": 1, "args": {"item": "shield"}}]}
{"tick": 3, "input": [null, {"move": 1.0}], "events": [{"event": "Buy", "args": {"orders": [{"rush": true}]}}]}
`

func TestInputsKeepTheirValuesAndEventsDoNot(t *testing.T) {
	form := formtest.Source(t, shop)
	want := []string{
		"0(0, 0)0;0(0, 0)0;", "-1(0.5, 0)0;0(0, 0)0;", "-1(0.5, 0)0;0(0, 0)0;",
		"-1(0.5, -1)0;1(0, 0)1;1[]0[Order(count: 1, rush: true)]", "-1(0.5, -1)0;1(0, 0)1;",
	}
	for _, text := range []string{goodFile, "\uFEFF" + strings.ReplaceAll(goodFile, "\n", "\r\n"), strings.ReplaceAll(goodFile, "\n", "\r"),
		strings.TrimSpace(goodFile), strings.ReplaceAll(goodFile, " ", "\t")} {
		changes, err := ReadFile(form, "in.jsonl", strings.NewReader(text))
		if got := turns(form, Recorded(form, changes), len(want)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestANameMayHaveItsAccentsApart(t *testing.T) {
	form := formtest.Source(t, "form T\ninput { tiré: bool }")
	changes, err := ReadFile(form, "in.jsonl", strings.NewReader("{\"tick\": 0, \"input\": {\"tire\u0301\": true}}"))
	if err != nil || changes[0].Input.Items[0].Items[0].N != 1 {
		t.Errorf("got %v, %v", changes, err)
	}
}

var badLines = map[string]string{
	`{"tick": 5,}`:            `2:12: error[inputs]: invalid character '}'`,
	`{"tick": 5`:              `2:11: error[inputs]: the line ends in the middle`,
	`{"tick": 5} {"tick": 6}`: `more follows`,
	"\x00\xff\xfe":            `2:1: error[inputs]: this is not UTF-8 text`,
	`[1]`:                     `expected an object with tick, input, events, found [1]`,
	`{"input": []}`:           `the line has no "tick"`,
	`{"tick": 3}`:             `tick 3 comes after tick 4`,
	`{"tick": -1}`:            `tick: -1 is outside`,
	`{"tick": 1e99}`:          `tick: 1e99 is outside`,
	`{"tick": 5.5}`:           `expected a whole number`,
	`{"tick": "5"}`:           `expected a number, found "5"`,
	`{"tick": 5, "inptu": 1}`: `unknown field "inptu"; did you mean "input"?`,

	`{"tick": 5, "input": {"move": 1}}`:               `the Form has 2`,
	`{"tick": 5, "input": [{}, {}, {}]}`:              `the Form has 2`,
	`{"tick": 5, "input": [{}, {"move": 2}]}`:         `input[1].move: 2 is outside int(-1..=1)`,
	`{"tick": 5, "input": [{"move": 4294967297}]}`:    `is outside int(-1..=1)`,
	`{"tick": 5, "input": [{"aim": {"x": 1.00001}}]}`: `input[0].aim.x: 1.00001 is outside fixed(-1..=1)`,
	`{"tick": 5, "input": [{"aim": [1, 0]}]}`:         `input[0].aim: expected an object with x, y, found [1,0]`,
	`{"tick": 5, "input": [{"fire": 1}]}`:             `expected true or false, found 1`,
	`{"tick": 5, "input": [{"fire": null}]}`:          `expected true or false, found null`,

	`{"tick": 5, "events": {}}`:                                                 `events: expected a list`,
	`{"tick": 5, "events": [{}]}`:                                               `events[0]: expected the name`,
	`{"tick": 5, "events": [{"event": "Inner"}]}`:                               `unknown host event "Inner"; choose from Buy`,
	`{"tick": 5, "events": [{"event": "Buy", "sender": 2}]}`:                    `sender: 2 is outside int(0..=1)`,
	`{"tick": 5, "events": [{"event": "Buy", "args": {"item": "swrod"}}]}`:      `did you mean "sword"?`,
	`{"tick": 5, "events": [{"event": "Buy", "args": {"orders": [{},{},{}]}}]}`: `3 elements do not fit list[2]Order`,
}

func TestMistakesAreLocated(t *testing.T) {
	form := formtest.Source(t, shop)
	check := func(line, want string) {
		_, err := ReadFile(form, "in.jsonl", strings.NewReader("{\"tick\": 4}\n"+line+"\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "in.jsonl:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %s", line, err, want)
		}
	}
	for line, want := range badLines {
		check(line, want)
	}
	check(strings.Repeat("[", 100_000), "exceeded max depth")
	check(strings.Repeat(" ", maxLine), "longer than 16 MiB")
	check(`{"tick": 5, "events": [`+strings.Repeat(`{"event": "Buy"},`, ir.MaxHostEvents)+`{}]}`, "at most 4096")
}

func FuzzReadFile(f *testing.F) {
	form := formtest.Source(f, shop)
	f.Add(goodFile)
	for line := range badLines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		changes, err := ReadFile(form, "in.jsonl", strings.NewReader(text))
		if located, ok := errors.AsType[*FileError](err); err != nil && (!ok || located.Line < 1 || located.Column < 1) {
			t.Fatalf("%v is not located", err)
		}
		for _, change := range changes {
			if _, err := wire.DecodeTurn(form, change.Encode(form)); err != nil {
				t.Fatalf("a target would refuse tick %d", change.Tick)
			}
		}
	})
}
