//go:build unix

package godot_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamecraft"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

func gallery(t *testing.T) *ir.Form { return formtest.File(t, "testdata/gallery.form") }

// hashes plays a run on the engine, and spells it as testdata/trace.gd does.
func hashes(t *testing.T, run play.Run) (lines []string) {
	t.Helper()
	run.Target, run.Hashes = must.Get(must.Get(target.Engine.Build(t.Context(), []*ir.Form{run.Form}))(t.Context())), true
	defer run.Target.Close()
	if _, err := run.Play(t.Context(), func(frame play.Frame) { lines = append(lines, fmt.Sprintf("%d %x", frame.Tick, frame.Hash)) }); err != nil {
		t.Fatal(err)
	}
	return lines
}

// playTrace gives a trace to the project as input events, and demands the hashes that formc gets from it.
// It reports whether they differ from those of a game that nobody plays.
func (f *folder) playTrace(form *ir.Form, path string, ticks int, env ...string) (acted bool) {
	f.Helper()
	trace := must.Get(gamecraft.Read(path, must.Get(os.ReadFile(path))))
	run := play.Run{Form: form, Ticks: min(ticks, trace.Ticks(form))}
	var setup, args []string
	if assignment, ok := gamecraft.Scenario(form, trace.Scenario); ok {
		setup = []string{assignment}
	}
	if trace.Scenario != "" {
		args = []string{"--", "--scenario", trace.Scenario}
	}
	run.Setup, run.Player = must.Get(play.Setup(form, setup)), play.Idle(form)
	idle := hashes(f.T, run)
	run.Player = must.Get(trace.Player(form, run.Origin))
	wanted := hashes(f.T, run)

	f.Add("", emit.File{Path: "played.json", Content: must.Get(os.ReadFile(path))})
	env = append(env, "TRACE=res://played.json", "TICKS="+strconv.Itoa(run.Ticks))
	output := f.script(must.Read("testdata/trace.gd"), env, args...)
	for _, line := range wanted {
		if !strings.Contains(output, line+"\n") {
			f.Fatalf("%s into %s: the project lacks the hash of tick %s", path, form.Name, line)
		}
	}
	return !slices.Equal(idle, wanted)
}

// randomTrace presses keys and clicks, often several times in one tick.
func (f *folder) randomTrace(seed uint64, scenario string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string { return strings.Fields(words)[random.IntN(len(strings.Fields(words)))] }
	var events []map[string]any
	for i := range 300 {
		event := map[string]any{"frame": i / 3, "type": pick("key_down key_up key_press"), "keycode": pick("W A D LEFT RIGHT J L L SPACE SHIFT")}
		switch {
		case i%97 == 50:
			event["type"], event["keycode"] = pick("key_down key_press"), "CTRL"
		case i%97 == 56:
			event["type"], event["keycode"] = "key_up", "CTRL"
		case i%2 == 0:
			event["type"], event["button"] = pick("mouse_click mouse_click mouse_down mouse_up mouse_move"), pick("left left right")
			event["x"], event["y"] = random.IntN(gamecraft.Width), random.IntN(gamecraft.Height)
		}
		events = append(events, event)
	}
	name := fmt.Sprint("trace", seed, ".json")
	f.Add("", emit.File{Path: name, Content: must.Get(json.Marshal(map[string]any{"scenario": scenario, "events": events}))})
	return f.Path(name)
}

func TestInputEventsReachTheHashesOfATrace(t *testing.T) {
	form := gallery(t)
	f := newFolder(t, form)
	for seed, scenario := range []string{"Level-3", "Deep Space", "no such"} {
		if !f.playTrace(form, f.randomTrace(uint64(seed), scenario), 200) {
			t.Errorf("trace %d did nothing", seed)
		}
	}
}

func TestTheLayoutIsASubmissionOfGameCraftBench(t *testing.T) {
	form := formtest.File(t, "../../examples/pong.form")
	f := newFolder(t, form)
	for _, name := range []string{"project.godot", "Main.tscn", "scripts", "scenes", "assets"} {
		if _, err := os.Stat(f.Path(name)); err != nil {
			t.Error(err)
		}
	}
	if !f.playTrace(form, f.Path("demo_outputs/01_controls.json"), 240) {
		t.Error("the demo does nothing")
	}
}

func TestGameCraftBenchsTracesReachTheSameHashesAsInputEvents(t *testing.T) {
	const traces = "../../../shared/gamecraft/traces"
	if _, err := os.Stat(traces); err != nil {
		t.Skip("needs GameCraft-Bench's traces beside the repository, in ../shared/gamecraft")
	}
	for example, patterns := range map[string]string{"tictactoe": "horror* strategy* *goo* *circuit*", "sokoban": "*portal* *rule* *sokoban* tycoon*", "asteroids": "rogue*"} {
		form := formtest.File(t, "../../examples/"+example+".form")
		f, acted := newFolder(t, form), false
		for pattern := range strings.FieldsSeq(patterns) {
			for _, path := range must.Get(filepath.Glob(filepath.Join(traces, pattern+".json"))) {
				acted = f.playTrace(form, path, 200) || acted
			}
		}
		if !acted {
			t.Errorf("no trace did anything in %s", example)
		}
	}
}

func TestTheStageKeepsANodeForEachOfTheScenes(t *testing.T) {
	if output := newFolder(t, gallery(t)).script(must.Read("testdata/stage.gd"), nil); output != "passed\n" {
		t.Error(output)
	}
}

func TestARecordedGameReplays(t *testing.T) {
	form := gallery(t)
	f := newFolder(t, form)
	path := f.Path("game.log")
	trace := "TRACE=res://" + filepath.Base(f.randomTrace(0, ""))
	output := f.script(must.Read("testdata/trace.gd"), []string{trace, "TICKS=70"}, "--", "--seed", "18446744073709551615", "--record="+path)
	log := must.Get(gamelog.ReadFile(path))
	if err := log.Check(form); err != nil || log.Flaw != nil || log.Seed != 1<<64-1 {
		t.Fatalf("the log has the seed %d: %v, %v", log.Seed, err, log.Flaw)
	}
	replayed := hashes(t, play.Run{Form: form, Origin: log.Origin, Log: log, Player: log.Turns(form, 0), Ticks: 70})
	if strings.Join(replayed, "\n")+"\n" != output {
		t.Errorf("the game went:\n%s\nand its replay:\n%s", output, strings.Join(replayed, "\n"))
	}
}

func TestAGameIsKeptAndStartsAgain(t *testing.T) {
	const host = `extends SceneTree
var main = load("res://Main.tscn").instantiate()
var frames = 0
func _initialize():
	root.add_child(main)
func _iteration(_delta):
	frames += 1
	if frames in [1, 8, 30]:
		print(main.game.tick(), " ", main.seed_value)
	if frames == int(OS.get_environment("FRAMES")):
		main.set_physics_process(false)
		quit()
`
	f := newFolder(t, formtest.Source(t, "form Kept\nrate 5\nstate Playing { after 10 -> Over }\nfinal Over\ncontrols { save; restart after 1s }"))
	for _, run := range [][2]string{{"8", "0 0\n7 0\n"}, {"8", "5 0\n10 0\n"}, {"1", "0 0\n"}} {
		if output := f.script(host, []string{"FRAMES=" + run[0]}); output != run[1] {
			t.Errorf("the ticks and seeds are %q, not %q", output, run[1])
		}
	}
	if output := f.script(host, []string{"FRAMES=30"}); strings.HasSuffix(output, " 0\n") {
		t.Errorf("it has not started again: %q", output)
	}
}

// TestAWindowShowsEachComponent looks at a point inside each, in the world's coordinates.
func TestAWindowShowsEachComponent(t *testing.T) {
	form := gallery(t)
	f := newFolder(t, form)
	f.engine = []string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24", "godot3", "--audio-driver", "Dummy"}
	flat := func(x, y float64) image.Point { return image.Pt(int(640+40*x), int(360+40*y)) }
	deep := func(x, y float64) image.Point { // from (0, 7, 20) at the origin, with an angle of 0.8
		zoom := 851.5 / (21.19 - 0.3304*y)
		return image.Pt(int(640+zoom*x), int(360-zoom*0.9439*y))
	}
	for scenario, at := range map[string]func(x, y float64) image.Point{"flat": flat, "deep_space": deep} {
		trace, shot := f.Path("trace.json"), f.Path("shot.png")
		f.Add("", emit.File{Path: "trace.json", Content: fmt.Appendf(nil, `{"scenario": %q, "duration_frames": 1, "events": []}`, scenario)})
		f.playTrace(form, trace, 1, "SHOT=res://shot.png")
		picture := must.Get(png.Decode(strings.NewReader(must.Read(shot))))
		for place, wanted := range map[image.Point]color.NRGBA{
			at(-12, -4): {R: 255}, at(-4, -4): {G: 255}, at(-1.7, -5): {B: 255}, at(4.3, -4): {R: 255, G: 255},
			at(-12.5, 2): {G: 128, B: 255}, at(-8, 1): {R: 128, G: 128, B: 128}, at(0, 7.5): {R: 32, G: 48, B: 64},
			flat(-12, 7): {R: 255, B: 255}, flat(-9.5, 7): {R: 255, G: 160, B: 255},
		} {
			got := color.NRGBAModel.Convert(picture.At(place.X, place.Y)).(color.NRGBA)
			off := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
			if cmp.Or(off(got.R, wanted.R)/8, off(got.G, wanted.G)/8, off(got.B, wanted.B)/8) != 0 {
				t.Errorf("%s: the pixel at %v is %v, not %v", scenario, place, got, wanted)
			}
		}
		if r, g, b, _ := picture.At(at(11, 2).X, at(11, 2).Y).RGBA(); g < 2*r || b < 2*r || g < 0x4000 {
			t.Errorf("%s: the ball is not cyan", scenario)
		}
	}
}
