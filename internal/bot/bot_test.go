package bot_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/formc/formc/internal/bot"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// arena is a Form whose last seat is the bot's.
type arena struct {
	*testing.T
	form   *ir.Form
	module *engine.Module
}

func newArena(t *testing.T, source, reward string) arena {
	form, problems := checker.Check("game.form", []byte(source), nil, checker.Condition{Name: "--reward", Text: reward, Number: true})
	if form == nil {
		t.Fatal(problems)
	}
	return arena{t, form, must.Get(engine.Compile(form))}
}

func example(t *testing.T, name, reward string) arena {
	if testing.Short() {
		t.Skip("searches for seconds")
	}
	return newArena(t, string(must.Get(os.ReadFile("../../examples/"+name+".form"))), reward)
}

// play gives the last reward of a game against another player. Each decision comes a stride late, as in real time.
func (a arena) play(seed uint64, other play.Player, ticks, futures int) (reward int64, finished bool) {
	seat := a.form.Players - 1
	b, game := must.Get(bot.New(a.form, a.module, bot.Role{Seat: seat}, seed)), witness.Game{Instance: must.Get(a.module.Open())}
	defer func() { _, _ = b.Close(), game.Close() }()
	outcome := game.Run(webassembly.Reset, wire.Start{Seed: seed, Setup: must.Get(play.Setup(a.form, nil))}.Encode(a.form))
	for tick := 0; tick < ticks && outcome == peer.Going; tick++ {
		input, event := b.Plan().At(tick)
		turn := a.replace(other(), seat, input, event)
		if tick%b.Stride() == 0 {
			must.Get(b.Think(game.Snapshot(), 1, func(n int) bool { return n >= futures }))
		}
		outcome = game.Run(webassembly.Step, turn.Encode(a.form))
	}
	value, fault, err := game.Watch(0)
	if outcome > peer.Finished || fault != nil || err != nil {
		a.Fatalf("seed %d ends with the outcome %d: %v, %v", seed, outcome, fault, err)
	}
	return (&wire.Reader{Rest: value}).Raw(a.form.Watches[0].Value.Type()), outcome == peer.Finished
}

func (a arena) replace(turn wire.Turn, seat int, input, event []byte) wire.Turn {
	mixed := wire.Turn{Input: turn.Input.Clone()}
	mixed.Input.Items[seat] = (&wire.Reader{Rest: input}).Value(facade.Input(a.form))
	for _, e := range turn.Events {
		if e.Sender != seat {
			mixed.Events = append(mixed.Events, e)
		}
	}
	return must.Get(wire.DecodeTurn(a.form, append(mixed.Encode(a.form), event...)))
}

func TestItWinsAtPong(t *testing.T) {
	a := example(t, "pong", "score[1] - score[0]")
	for seed, other := range []play.Player{play.Idle(a.form), play.Random(a.form, 1), play.Random(a.form, 2)} {
		lead, finished := a.play(uint64(seed), other, 10_000, 60)
		if t.Log(lead); !finished || lead < 9 {
			t.Errorf("seed %d: it leads by %d", seed, lead)
		}
	}
}

func TestItWinsFights(t *testing.T) {
	a := example(t, "fighter", "1000 * (wins[1] - wins[0]) + fighters[1].health - fighters[0].health")
	for seed := range uint64(3) {
		lead, finished := a.play(seed, play.Random(a.form, seed), 10_000, 30)
		if t.Log(lead); !finished || lead < 2000 {
			t.Errorf("seed %d: it leads by %d", seed, lead)
		}
	}
}

// It moves second, with which random play wins 29% of the games and loses 58%.
func TestItWinsAtTicTacToe(t *testing.T) {
	a := example(t, "tictactoe", "NoughtsWin ? 1 : CrossesWin ? -1 : 0")
	results := map[int64]int{}
	for seed := range uint64(20) {
		idle, dice := play.Idle(a.form), rand.New(rand.NewPCG(seed, 0))
		hurried := func() wire.Turn { // it tries a cell in every tick, so that the games are short
			cell := ir.Value{Items: []ir.Value{{N: dice.Int64N(9)}}}
			return wire.Turn{Input: idle().Input, Events: []wire.HostEvent{{Event: a.form.Events[0], Args: cell}}}
		}
		result, finished := a.play(seed, hurried, 200, 3000)
		if !finished {
			result = -1
		}
		results[result]++
	}
	if t.Log(results); results[1] < 14 || results[-1] > 2 {
		t.Errorf("it has won %d, drawn %d, and lost or stalled %d", results[1], results[0], results[-1])
	}
}

func TestItSteersEverySortOfInput(t *testing.T) {
	a := newArena(t, `form Sorts
numeric strict
rate 10
enum Way { left, right, none_ }
struct Grip { on_: bool, force: fixed(-1..=1) }
input { way: Way, grip: Grip, aim: vec2(-30000..=30000), far: int(0..=2000000000), pitch: float(0..=100), picks: list[3]int(0..=3) }
host event Gift(at: ivec2(-9..=9), twice: bool)
var gifts: int(0..=3)
on Gift(at, twice) if twice && at.x > 0 && gifts < 3 { gifts += 1 }
`, `int(input.way == Way.right) + int(input.grip.on_) + int(input.grip.force < -0.9) + int(input.aim.x > 5 && input.aim.x < 500) +
		int(input.far > 100 && input.far < 10000) + int(input.pitch > 90) + input.picks.count(p, p == 2) + gifts`)
	if reward, _ := a.play(1, play.Idle(a.form), 10, 1500); reward != 12 {
		t.Errorf("it has reached %d of 12", reward)
	}
}

func TestItStopsShortOfAFault(t *testing.T) {
	a := newArena(t, "form Ledge\nrate 10\ninput { go: bool }\nvar x: int(0..=5)\nsystem walk { x += int(input.go) }\n", "x")
	if reward, _ := a.play(1, play.Idle(a.form), 30, 100); reward != 5 {
		t.Errorf("it has reached %d of 5", reward)
	}
}

func TestItRefusesWhatIsNoSnapshot(t *testing.T) {
	a := newArena(t, "form Still\n", "1.5")
	b := must.Get(bot.New(a.form, a.module, bot.Role{}, 0))
	defer func() { _ = b.Close() }()
	for _, snapshot := range [][]byte{nil, []byte("FORM"), make([]byte, 1<<20)} {
		if _, err := b.Think(snapshot, 0, bot.Within(0)); err == nil {
			t.Errorf("it has taken %d bytes", len(snapshot))
		}
	}
}
