package gamecraft_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamecraft"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

func TestABadTraceIsRefusedWithItsPlace(t *testing.T) {
	event := func(text string) string {
		return "{\"events\": [\n  {\"frame\": 1, \"type\": \"wait\"},\n  " + text + "\n]}"
	}
	for text, want := range map[string]string{
		``:                                   `1:1: error[inputs]: the trace breaks off here`,
		"{\"scenario\": \"é\",\n":            `1:18: error[inputs]: the trace breaks off here`,
		`{"events": [1,]}`:                   `1:15: error[inputs]: invalid character ']' looking for beginning of value`,
		`{"events": []}  {}`:                 `1:17: error[inputs]: more follows the trace, which is one JSON object`,
		"\xff\xfe{\x00":                      `1:1: error[inputs]: this is not UTF-8 text`,
		` [{"frame": 1}]`:                    `1:2: error[inputs]: expected a trace, which is an object, found [{"frame": 1}]`,
		`{"event_list": []}`:                 `1:1: error[inputs]: this object needs "events"`,
		`{"events": {}}`:                     `1:12: error[inputs]: expected a list of events, found {}`,
		`{"scenario": [], "events": []}`:     `1:14: error[inputs]: scenario: expected a name, found []`,
		`{"duration_frames": 1e9}`:           `1:21: error[inputs]: duration_frames: 1e9 is outside 0..=2592000, which is a day`,
		event(`7`):                           `3:3: error[inputs]: expected an event, which is an object, found 7`,
		event(`{"frame": 2}`):                `3:3: error[inputs]: this object needs "type"`,
		event(`{"type": "wait"}`):            `3:3: error[inputs]: this object needs "frame"`,
		event(`{"type": "keydown"}`):         `3:12: error[inputs]: unknown type "keydown"; did you mean "key_down"?`,
		event(`{"type":"wait","frame":-1}`):  `3:26: error[inputs]: frame: -1 is outside`,
		event(`{"type":"wait","frame":"1"}`): `3:26: error[inputs]: frame: expected a number, found "1"`,
		event(`{"type":"key_up","frame":1}`): `3:3: error[inputs]: this object needs "keycode"`,
		strings.Repeat("[", 20000):           `1:10001: error[inputs]: invalid character '[' exceeded max depth`,
		strings.Repeat(" ", 16<<20) + `{}`:   `1:1: error[inputs]: a trace may have at most 16 MiB`,
		event(`{"type":"key_up","frame":1,"keycode":"SPCAE"}`):               `3:40: error[inputs]: unknown keycode "spcae"; did you mean "space"?`,
		event(`{"type":"mouse_up","frame":1,"x":1}`):                         `3:3: error[inputs]: this object needs "y"`,
		event(`{"type":"mouse_up","frame":1,"x":1,"y":1,"button":"middle"}`): `3:53: error[inputs]: unknown button "middle"; choose from left, right`,
	} {
		if _, err := gamecraft.Read("t.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "t.json:"+want) {
			t.Errorf("%.100q gives\n%v, want\n%s", text, err, want)
		}
	}
}

func TestATraceIsReadAsItsOwnReplayerReadsIt(t *testing.T) {
	trace := must.Get(gamecraft.Read("t.json", []byte("\uFEFF"+`{"note": {"tick": 1}, "scenario": null, "events": [`+"\r\n"+`
		{"frame": 9.7, "type": "key_press", "keycode": 1, "why": "a digit"},
		{"frame": 3, "type": "mouse_down", "x": 2000, "y": -4.5}]}`)))
	if late := trace.Events[1]; trace.Events[0] != (gamecraft.Event{Frame: 9, Button: "1", Press: true, Release: true}) ||
		late.Frame != 9 || *late.Pixel != (gamecraft.Pixel{X: 1279}) || late.Button != "mouse.left" || trace.Scenario != "" {
		t.Errorf("the trace is %+v", trace)
	}
}

func TestATraceIsToldFromAnInputsFile(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"a.jsonl", `{"duration_frames": 3}`, true},
		{"a", "\uFEFF" + `{"events": [{"type": "wait", "frame": 1}]}`, true},
		{"a.json", `{"events": [{"event": "Go"}], "tick": 1}`, false},
		{"a.json", `{"tick": 1, "input": {"frame": 2}}`, false},
		{"a.JSON", `{"eve`, true},
		{"a.jsonl", ``, false},
	} {
		if gamecraft.Is(c.name, []byte(c.text)) != c.want {
			t.Errorf("%s with %s: want %v", c.name, c.text, c.want)
		}
	}
}

func TestAScenarioNamesASetup(t *testing.T) {
	form := formtest.Source(t, `form F
		enum Mode { easy, boss_fight, level2 }
		enum Stage { title, easy, level1 }
		setup { mode: Mode, level: int(0..=3), scenario: Stage }`)
	for id, want := range map[string]string{
		"EASY": `scenario="easy"`, "level_1": `scenario="level1"`, "Level 2": "level=2", "level-03": "level=3",
		"BossFight": `mode="boss_fight"`, "level4": "", "level+1": "", "level": "", "mode1": "", "farm": "",
	} {
		if got, ok := gamecraft.Scenario(form, id); got != want || ok != (want != "") {
			t.Errorf("%s gives %q, want %q", id, got, want)
		}
	}
}

func TestAnEventComesWithTheFirstTickThatIsNotEarlier(t *testing.T) {
	trace := must.Get(gamecraft.Read("t.json", []byte(`{"duration_frames": 9, "events": [
		{"frame": 1, "type": "key_press", "keycode": "space"}, {"frame": 7, "type": "key_press", "keycode": "space"}]}`)))
	for rate, want := range map[int][]int{60: {2, 14, 18}, 45: {2, 11, 14}, 10: {1, 3, 4}} {
		form := formtest.Source(t, fmt.Sprintf("form F\nrate %d\ninput { fire: bool }", rate))
		next := must.Get(trace.Player(form, gamelog.Origin{}))
		var got []int
		for tick := range 30 {
			if next().Input.Items[0].Items[0].N == 1 {
				got = append(got, tick)
			}
		}
		if got = append(got, trace.Ticks(form)); !slices.Equal(got, want) {
			t.Errorf("at the rate %d the presses and the length are %v, want %v", rate, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(must.Get(os.ReadFile("testdata/tour.json")))
	f.Add([]byte(`{"events": [{"frame": 0, "type": "key_up", "keycode": "ctrl"}, null]}`))
	form := formtest.Source(f, "form F\ninput { move: ivec2(-1..=1), aim: vec2(-9..=9) }\nhost event Go")
	f.Fuzz(func(t *testing.T, text []byte) {
		gamecraft.Is("t", text)
		trace, err := gamecraft.Read("t", text)
		if err != nil {
			if located, ok := errors.AsType[*play.FileError](err); !ok || located.Line < 1 || located.Column < 1 {
				t.Fatalf("the error %v has no place", err)
			}
			return
		}
		next := must.Get(trace.Player(form, gamelog.Origin{}))
		for range min(trace.Ticks(form), 300) {
			if _, err := wire.DecodeTurn(form, next().Encode(form)); err != nil {
				t.Fatalf("the Form refuses a turn: %v", err)
			}
		}
	})
}
