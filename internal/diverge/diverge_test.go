package diverge

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

func try(t *testing.T, source string, seed uint64, e Experiment) ([]Trial, error) {
	t.Helper()
	form := formtest.Source(t, source)
	start, err := target.Reference.Build(t.Context(), []*ir.Form{form})
	if err != nil {
		t.Fatal(err)
	}
	client, err := start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	origin := gamelog.Origin{Start: wire.Start{Seed: seed}}
	return e.Play(t.Context(), &play.Run{Form: form, Target: client, Origin: origin, Player: play.Random(form, seed), Ticks: math.MaxInt})
}

// The logistic map at 4 has the Lyapunov exponent ln 2.
func TestTheSlopeIsOneOverTheLyapunovExponent(t *testing.T) {
	const source = `form Logistic
		numeric strict
		var x: float
		enter { x = random(0.1..=0.4) }
		system map { x = 4 * x * (1 - x) }`
	var games [][]Trial
	for seed := range uint64(8) {
		trials, err := try(t, source, seed, Experiment{Field: "x", Amounts: Amounts{To: 1e-3, Count: 12}, Ticks: 500, Visible: 0.1})
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, trials)
	}
	if fit, ok := fitOf(games); !ok || fit.Games != 8 || fit.Margin > 0.1 || math.Abs(fit.Slope-1/math.Ln2) > fit.Margin {
		t.Errorf("got %+v, want a slope of %.3f", fit, 1/math.Ln2)
	}
}

const garden = `form Garden
	input { wind: int(0..=9) }
	enum Side { left, right }
	var grown: fixed
	var gusts: int
	var beds: [Side][2, 2]ivec2
	var water: int(0..=5)
	var hidden: int
	var fuse: int
	var lit: bool
	entity Seed[2] order by spawn { days: int; state Sown { during { days += sign(days) }; when days > 4 -> Gone }; final Gone }
	enter { spawn Seed() }
	system grow { grown *= 2; gusts += input.wind; assert water < 2 }
	state Open { when fuse > 0 && tick > 4 -> Shut }
	final Shut
	view {
		node "plant" { Transform(at: vec2(gusts, grown)); Text(text: "{beds[Side.right][1, 0].y}") }
		for s in Seed { node s {} }
	}`

func TestWhatShowsAndWhen(t *testing.T) {
	for _, c := range []struct {
		field   string
		amount  float64
		inState bool
		want    string
	}{
		{"grown", 1.0 / 64, false, `shows after 3 ticks: Transform.at.y of the node "plant" is 0.125 instead of 0`},
		{"grown", -1.0 / 64, true, "shows after 3 ticks: grown is -0.125 instead of 0"},
		{"beds[Side.right][1,0].y", 7, false, `shows after 0 ticks: Text.text of the node "plant" is "7" instead of "0"`},
		{"Seed#1.days", 1, false, `shows after 4 ticks: node 1 of the scene is absent instead of "#1"`},
		{"water", 2, false, "shows after 1 tick: the game is test.form:13: fault[assert] at tick 2"},
		{"fuse", 1, false, "shows after 4 ticks: the game is over instead of going on"},
		{"hidden", 1, false, "does not show in 20 ticks"}, // so both were given the same inputs
		{"hidden", 1, true, "shows after 0 ticks: hidden is 1 instead of 0"},
	} {
		e := Experiment{Field: c.field, Tick: 2, Amounts: Amounts{c.amount, c.amount, 20}, Ticks: 20, Visible: 0.1, InState: c.inState}
		trials, err := try(t, garden, 0, e)
		if err != nil || len(trials) != 1 || trials[0].Amount != c.amount || !strings.Contains(trials[0].String(), c.want) {
			t.Errorf("%s: got %v (%v), want %s", c.field, trials, err, c.want)
		}
	}
}

func TestAmountsAreRoundedToTheFieldsType(t *testing.T) {
	trials, err := try(t, garden, 0, Experiment{Field: "hidden", Amounts: Amounts{0.1, 3, 50}, Visible: 1})
	if err != nil || len(trials) != 3 || trials[0].Amount != 1 || trials[2].Amount != 3 {
		t.Errorf("got %v (%v)", trials, err)
	}
}

func TestANudgeThatCannotBeMadeIsAMisuse(t *testing.T) {
	for _, c := range []struct {
		field  string
		amount float64
		want   string
	}{
		{"grwon", 1, `did you mean "grown"?`},
		{"Seed#2.days", 1, `unknown field "Seed#2.days"`},
		{"Seed#1.dyas", 1, `did you mean "Seed#1.days"?`},
		{"grown.x", 1, `unknown field "grown.x"`},
		{"beds", 1, "such as beds[Side.left]"},
		{"lit", 1, "holds no number"},
		{"water", 6, "takes it outside int(0..=5)"},
		{"grown", 1e300, "takes it outside fixed"},
		{"grown", 1e-9, "does not change"},
	} {
		_, err := try(t, garden, 0, Experiment{Field: c.field, Amounts: Amounts{c.amount, c.amount, 1}, Visible: 1})
		if _, misuse := errors.AsType[*Misuse](err); !misuse || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s by %v: got %v, want %s", c.field, c.amount, err, c.want)
		}
	}
}

func TestStudentsQuantiles(t *testing.T) {
	for freedom, want := range map[int]float64{1: 12.706, 2: 4.303, 9: 2.262, 198: 1.972} {
		if got := student(freedom); math.Abs(got-want) > 0.001 {
			t.Errorf("%d degrees of freedom: got %v, want %v", freedom, got, want)
		}
	}
}

// Several games also scatter in their slopes, which the residuals of each do not show.
func TestTheIntervalHoldsTheTrueSlope95TimesIn100(t *testing.T) {
	if testing.Short() {
		t.Skip("fits 1,200 experiments")
	}
	const slope, runs = 50, 600
	for count, scatter := range map[int]float64{1: 0, 4: 10} {
		random, held := rand.New(rand.NewPCG(1, 2)), 0
		for range runs {
			games := make([][]Trial, count)
			for i := range games {
				own := slope + scatter*random.NormFloat64()
				for depth := 1.0; depth < 6; depth++ {
					games[i] = append(games[i], Trial{math.Exp(-depth), int(200 + own*depth + 20*random.NormFloat64()), &state.Difference{}})
				}
			}
			if fit, _ := fitOf(games); math.Abs(fit.Slope-slope) <= fit.Margin {
				held++
			}
		}
		if share := float64(held) / runs; share < 0.92 || share > 0.98 {
			t.Errorf("%d games: it held %.3f of the time", count, share)
		}
	}
}

func TestThePlotHasAMarkForEachTrial(t *testing.T) {
	shown := &state.Difference{}
	for _, c := range []struct {
		trials      []Trial
		rings, fits int
	}{
		{[]Trial{{1, 0, shown}}, 0, 0},
		{[]Trial{{1e-2, 10, shown}, {1e-4, 20, shown}, {1e-6, 30, shown}, {1e-8, 99, nil}}, 1, 1},
	} {
		plot := Result{Form: "A<&", Games: [][]Trial{c.trials}}.Plot()
		svg, err := xmltree.Parse(plot)
		if err != nil || strings.Contains(string(plot), "NaN") {
			t.Fatalf("%v in\n%s", err, plot)
		}
		if len(svg.Named("circle")) != len(c.trials) || strings.Count(string(plot), `fill="none"`) != c.rings || len(svg.Named("svg")) != c.fits {
			t.Errorf("for %v got\n%s", c.trials, plot)
		}
	}
}
