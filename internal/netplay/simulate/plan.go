// Package simulate plays whole matches, with real hubs and peers, on a simulated
// network and clock, and checks them against the reference interpreter.
//
// A seed gives a [Plan], and [Plan.Play] always plays it the same way.
package simulate

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/ir"
)

//go:embed arena.form
var arenaSource string

var arenas sync.Map

// Arena gives the Form that is made to be hard on rollback, for so many players.
func Arena(players int) *hub.Rules {
	rules, _ := arenas.LoadOrStore(players, sync.OnceValue(func() *hub.Rules {
		source := strings.Replace(arenaSource, "players 2", fmt.Sprint("players ", players), 1)
		form, _ := checker.Check("arena.form", []byte(source), nil)
		rules, err := Compile(form)
		if err != nil {
			panic(err)
		}
		return rules
	}))
	return rules.(func() *hub.Rules)()
}

// Compile makes a Form ready to be played.
func Compile(form *ir.Form) (*hub.Rules, error) {
	module, err := engine.Compile(form)
	if err != nil {
		return nil, err
	}
	return hub.NewRules(form, module)
}

// Plan is a match, and all that befalls it. Times are in milliseconds.
type Plan struct {
	Seed    uint64
	Rules   *hub.Rules
	Setup   []string
	Ticks   int // at which the peers leave, if the game has not finished
	Quorum  int
	Referee bool
	Peers   []Peer
	// Player gives the inputs, if they are not to be random.
	Player func() play.Player
	// Sabotage, if not 0, is the tick after which the first peer's Arena has another Hero#1.luck.
	Sabotage int

	// Adapt, if not nil, may change each client before it joins.
	Adapt func(*netplay.Client)
	// Watch, if not nil, is shown each packet as it leaves.
	Watch func(now, peer int, toHub bool, packet []byte)
}

// Peer is one participant, and its line to the hub.
type Peer struct {
	Seat          int
	JoinsAt       int
	Delay, Window int
	Retunes       bool    // it changes both from time to time
	Frame         int     // the time between its updates
	Drift         float64 // how much faster its clock runs

	Reliable        bool // as TCP is: what is lost comes late, and holds up all behind it
	Latency, Jitter int  // each way; the sum is the most
	Loss, Doubling  float64
	Partitions      []Span
	Crashes         []Span // it starts anew at the end of each, with nothing but its secret
}

// Span is a stretch of time.
type Span struct{ From, To int }

// Calm gives a plan in which each player has a good line with so much latency, and the default tuning.
func Calm(rules *hub.Rules, ticks, latency int) Plan {
	p := Plan{Rules: rules, Ticks: ticks}
	for seat := range rules.Form.Players {
		p.Peers = append(p.Peers, Peer{Seat: seat, Delay: rules.Form.Rate / 30, Window: rules.Form.Rate / 5, Frame: 4, Latency: latency})
	}
	return p
}

// Random gives the plan of a seed: mostly of the Arena, and else of one of the other games.
// One in ten has a planted desync.
func Random(seed uint64, games []*hub.Rules) Plan {
	r := rand.New(rand.NewPCG(seed, 0))
	p := Plan{Seed: seed, Ticks: 300 + r.IntN(600), Referee: r.IntN(2) == 0}
	if seed%10 == 9 {
		p.Sabotage = 1 + r.IntN(p.Ticks-2*peer.Horizon)
	}
	if p.Sabotage == 0 && len(games) > 0 && r.IntN(4) == 0 {
		p.Rules = pick(r, games...)
	} else {
		p.Rules = Arena(pick(r, 2, 2, 2, 3, 4, 8))
		walls := pick(r, 0, 0, 0, 0, 150) // snapshots of one packet and of several
		if r.IntN(40) == 0 {
			walls = 4000 // and of more than a link holds
		}
		p.Setup = []string{fmt.Sprint("length=", p.Ticks), fmt.Sprint("walls=", walls)}
	}
	length, players := p.Ticks*1000/p.Rules.Form.Rate, p.Rules.Form.Players
	if p.Sabotage == 0 && r.IntN(3) == 0 {
		p.Quorum = 1 + r.IntN(players)
	}
	for i := range players + r.IntN(3) {
		member := randomPeer(r, length, p.Sabotage == 0)
		if member.Seat = i; i >= players {
			member.Seat = peer.Spectator
		}
		if i >= players || p.Quorum > 0 && i >= p.Quorum {
			member.JoinsAt = r.IntN(length)
		}
		p.Peers = append(p.Peers, member)
	}
	return p
}

func randomPeer(r *rand.Rand, length int, mishaps bool) Peer {
	most := pick(r, 10, 50, 150, 300)
	p := Peer{
		JoinsAt: r.IntN(500), Delay: pick(r, 0, 2, 2, 6), Window: pick(r, 0, 4, 12, 12, 12, 30, 60), Retunes: r.IntN(4) == 0,
		Frame: pick(r, 7, 16, 17, 33), Drift: (r.Float64() - 0.5) / 50,
		Reliable: r.IntN(3) == 0, Jitter: r.IntN(most + 1), Loss: pick(r, 0, 0.05, 0.2, 0.2), Doubling: pick(r, 0, 0.1),
	}
	p.Latency = most - p.Jitter
	for mishaps && r.IntN(4) == 0 {
		from := r.IntN(length)
		p.Partitions = append(p.Partitions, Span{from, from + r.IntN(pick(r, 1000, 5000, 12000))})
	}
	for mishaps && r.IntN(5) == 0 {
		from := r.IntN(length)
		p.Crashes = append(p.Crashes, Span{from, from + r.IntN(pick(r, 300, 4000))})
	}
	return p
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// during gives the end of a span that holds a time.
func during(spans []Span, now int) (end int, found bool) {
	for _, s := range spans {
		if s.From <= now && now < s.To {
			return s.To, true
		}
	}
	return 0, false
}
