package web_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/export/shape"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamecraft"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// hammer makes a trace with several events in most frames, most of them in the middle of the window.
func hammer(random *rand.Rand, frames int) *gamecraft.Trace {
	buttons := strings.Fields("w a s d q e i j l z 1 up down left right space enter shift ctrl alt mouse.right" + strings.Repeat(" mouse.left", 30))
	trace := &gamecraft.Trace{Frames: frames}
	for frame := range frames {
		for range random.IntN(5) {
			how := random.IntN(8)
			e := gamecraft.Event{Frame: frame, Button: buttons[random.IntN(len(buttons))], Press: how < 6, Release: how > 1}
			if strings.HasPrefix(e.Button, "mouse.") {
				e.Pixel = &gamecraft.Pixel{X: random.IntN(640) + random.IntN(640), Y: random.IntN(720)}
			}
			trace.Events = append(trace.Events, e)
		}
	}
	return trace
}

func TestATraceGivesTheTurnsThatThePlayerWould(t *testing.T) {
	widths := map[string]float64{}
	for letter := ' '; letter <= '~'; letter++ {
		widths[string(letter)] = shape.Width(string(letter))
	}
	for _, c := range []struct {
		file   string
		setups []string
		events int // so many different ones must come up
	}{
		{"testdata/fair.form", []string{"lens=fitted", "lens=flat", "lens=perspective", "lens=orthographic"}, 14},
		{"testdata/controls.form", []string{""}, 5},
		{"../../examples/tictactoe.form", []string{""}, 5},
	} {
		t.Run(filepath.Base(c.file), func(t *testing.T) {
			form, random := formtest.File(t, c.file), rand.New(rand.NewPCG(1, 2))
			var games []map[string]any
			var players []play.Player
			for _, assignment := range c.setups {
				trace, setup := hammer(random, 300), must.Get(play.Setup(form, strings.Fields(assignment)))
				players = append(players, must.Get(trace.Player(form, gamelog.Origin{Start: wire.Start{Setup: setup}})))
				games = append(games, map[string]any{
					"setup": json.RawMessage(state.AppendJSON(nil, form, form.Setup.Type, setup)), "events": trace.Events, "ticks": trace.Ticks(form),
				})
			}
			dir := node(t, form, "trace.js", emit.File{Path: "plan.json", Content: must.Get(json.Marshal(map[string]any{"games": games, "widths": widths}))})
			var played [][][]byte
			if err := json.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, "turns.json"))), &played); err != nil {
				t.Fatal(err)
			}
			seen := map[string]bool{}
			for game, player := range players {
				for tick, want := range played[game] {
					got := player()
					if !bytes.Equal(got.Encode(form), want) {
						t.Fatalf("%s: tick %d has the turn\n%v, and in the player\n%v", c.setups[game], tick, got, must.Get(wire.DecodeTurn(form, want)))
					}
					noteEvents(seen, form, got)
				}
			}
			if len(seen) < c.events {
				t.Errorf("only %d different events came up", len(seen))
			}
		})
	}
}

// noteEvents takes those whose first argument is a scalar.
func noteEvents(seen map[string]bool, form *ir.Form, turn wire.Turn) {
	for _, e := range turn.Events {
		if fields := e.Event.Args.Fields; len(fields) > 0 && fields[0].Type.IsScalar() {
			seen[string(e.Append(nil, form))] = true
		}
	}
}
