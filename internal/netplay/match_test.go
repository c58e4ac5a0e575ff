package netplay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/simulate"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func compile(t testing.TB, form *ir.Form) *hub.Rules {
	t.Helper()
	rules, err := simulate.Compile(form)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func played(t *testing.T, plan simulate.Plan) simulate.Result {
	t.Helper()
	if testing.Short() && plan.Ticks > 130 {
		t.Skip("plays a long match")
	}
	result, err := plan.Play()
	if err != nil {
		t.Fatalf("seed %d: %v", plan.Seed, err)
	}
	return result
}

func TestMatchesOnABadNetworkEndAsTheirReplays(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for seconds")
	}
	var games []*hub.Rules
	for _, name := range []string{"pong", "tictactoe"} {
		games = append(games, compile(t, formtest.File(t, "../../examples/"+name+".form")))
	}
	var total simulate.Result
	for seed := range uint64(100) {
		total.Add(played(t, simulate.Random(seed, games)))
	}
	if min(total.Rollbacks, total.WrongSpawns, total.Cancelled, total.Rejoins, total.Snapshots, total.Timeouts) == 0 || total.Desyncs != 10 {
		t.Errorf("the matches have not been through everything: %+v", total)
	}
}

// If this fails, peers of two releases may no longer understand each other.
func TestTheSampleOfVersion1(t *testing.T) {
	plan := simulate.Calm(compile(t, formtest.File(t, "../../frozen/formats/netplay.form")), 90, 20)
	plan.Seed, plan.Peers[1].Reliable = 7, true
	plan.Peers = append(plan.Peers, simulate.Peer{Seat: peer.Spectator, JoinsAt: 1250, Frame: 16, Reliable: true, Latency: 5})
	if keepsSample(t, plan, "netplay.v1.txt").Snapshots != 1 {
		t.Error("the spectator has not joined from a snapshot")
	}
}

func TestTheSampleOfARoughMatchInVersion1(t *testing.T) {
	plan := simulate.Calm(simulate.Arena(2), 800, 20)
	plan.Seed, plan.Sabotage, plan.Peers[1].Partitions = 7, 400, []simulate.Span{{From: 500, To: 5500}}
	for i := range plan.Peers {
		plan.Peers[i].Frame, plan.Peers[i].Reliable = 100, true
	}
	if r := keepsSample(t, plan, "netplay-rough.v1.txt"); r.Rejoins == 0 || r.Desyncs != 1 {
		t.Errorf("the match has not had a rejoin and a desync: %+v", r)
	}
}

func keepsSample(t *testing.T, plan simulate.Plan, name string) simulate.Result {
	var got strings.Builder
	got.WriteString("# Each line has the time, the peer, > to the hub or < from it, and the packet.\n")
	plan.Watch = func(now, index int, toHub bool, packet []byte) {
		fmt.Fprintf(&got, "%d %d %s %x\n", now, index, map[bool]string{true: ">", false: "<"}[toHub], packet)
	}
	result := played(t, plan)
	if got.String() != must.Read("../../frozen/formats/"+name) {
		t.Errorf("the packets are not those of frozen/formats/%s", name)
	}
	return result
}

// watched plays a plan, and gives its clients.
func watched(t *testing.T, plan simulate.Plan) (clients []*netplay.Client, result simulate.Result) {
	t.Helper()
	plan.Adapt = func(c *netplay.Client) { clients = append(clients, c) }
	result = played(t, plan)
	return clients, result
}

func TestLockstepNeverRollsBackAndADelayThatCoversTheTripKeepsTheRate(t *testing.T) {
	plan := simulate.Calm(simulate.Arena(2), 300, 30)
	for i := range plan.Peers {
		plan.Peers[i].Delay, plan.Peers[i].Window = 6, 0
	}
	if r := played(t, plan); r.Rollbacks > 0 || r.Cancelled > 0 || r.Milliseconds > 5500 {
		t.Errorf("%+v", r)
	}
}

func TestPredictionHidesTheTrip(t *testing.T) {
	if r := played(t, simulate.Calm(simulate.Arena(2), 300, 60)); r.Rollbacks == 0 || r.Milliseconds > 5700 {
		t.Errorf("five seconds of play: %+v", r)
	}
}

func TestTheFasterPeerWaits(t *testing.T) {
	plan := simulate.Calm(compile(t, formtest.File(t, "../../frozen/formats/netplay.form")), 1800, 10)
	plan.Peers[0].Drift, plan.Peers[0].Window, plan.Peers[1].Latency = 0.02, 60, 80
	var clients []*netplay.Client
	lead := 0
	plan.Adapt = func(c *netplay.Client) { clients = append(clients, c) }
	plan.Watch = func(now, _ int, _ bool, _ []byte) {
		if 5000 < now && now < 29000 {
			lead = max(lead, clients[0].Predicted()-clients[1].Predicted(), clients[1].Predicted()-clients[0].Predicted())
		}
	}
	// Left alone, it would be 36 ticks ahead in the end.
	if r := played(t, plan); lead > 4 || r.Milliseconds > 31000 {
		t.Errorf("one peer is up to %d ticks ahead, and the match takes %d ms", lead, r.Milliseconds)
	}
}

func TestAShortPartitionNeedsNoSnapshot(t *testing.T) {
	plan := simulate.Calm(simulate.Arena(2), 900, 20)
	plan.Setup, plan.Peers[1].Partitions = []string{"length=900"}, []simulate.Span{{From: 2000, To: 9000}}
	clients, r := watched(t, plan)
	if r.Timeouts != 1 || r.Rejoins == 0 || r.Snapshots != 0 || len(clients[1].Files) != 1 || r.Milliseconds > 18000 {
		t.Errorf("%+v, and the logs %v", r, clients[1].Files)
	}
}

func TestADesyncIsReportedAsTheManualShows(t *testing.T) {
	plan := simulate.Calm(simulate.Arena(2), 130, 20)
	plan.Referee, plan.Sabotage = true, 120
	clients, _ := watched(t, plan)
	if report := fmt.Sprint(clients[0].Err()); !strings.Contains(string(must.Get(os.ReadFile("../../docs/netplay.md"))), "```text\n"+report+"\n```") {
		t.Errorf("the report is\n%s", report)
	}
	var files []string
	for _, path := range clients[0].Files {
		files = append(files, filepath.Base(path))
	}
	if got := strings.Join(files, " "); got != "match.player0.log match.player0.tick122.player0.snap match.player0.tick122.referee.snap match.player0.tick122.txt" {
		t.Errorf("the files are %s", got)
	}
}

func TestASnapshotLargerThanTheLinkCrossesABadLine(t *testing.T) {
	plan := simulate.Calm(simulate.Arena(2), 300, 30)
	plan.Setup, plan.Quorum = []string{"walls=4000"}, 1
	plan.Peers[0].Loss, plan.Peers[1].Loss, plan.Peers[1].Jitter, plan.Peers[1].JoinsAt = 0.2, 0.2, 100, 1500
	if clients, r := watched(t, plan); r.Snapshots != 1 || clients[1].Origin == 0 {
		t.Errorf("%+v", r)
	}
}

// fuse faults if player 0's button is held for four ticks.
const fuse = `form Fuse
players 2
input { held: bool }
var heat: int(0..=3)
during { heat = input[0].held ? heat + 1 : 0 }`

func holding(ticks int) func() play.Player {
	return func() play.Player {
		tick := 0
		return func() wire.Turn {
			held := ir.Value{}
			if tick++; tick > 10 && tick%20 < ticks {
				held.N = 1
			}
			return wire.Turn{Input: ir.Value{Items: []ir.Value{{Items: []ir.Value{held}}, {Items: []ir.Value{{}}}}}}
		}
	}
}

func TestOnlyAConfirmedFaultEndsTheMatch(t *testing.T) {
	plan := simulate.Calm(compile(t, formtest.Source(t, fuse)), 100, 60)
	plan.Player = holding(3) // which the other peer guesses to go on
	if clients, _ := watched(t, plan); clients[1].Reason != peer.Left || clients[1].Rollbacks() == 0 {
		t.Errorf("a wrong guess ends the session for the reason %d", clients[1].Reason)
	}
	for _, plan.Referee = range []bool{false, true} {
		plan.Player = holding(4)
		if clients, r := watched(t, plan); clients[0].Reason != peer.Faulted || clients[1].Reason != peer.Faulted || r.Ticks != 23 {
			t.Errorf("the reasons are %d and %d, at tick %d", clients[0].Reason, clients[1].Reason, r.Ticks)
		}
	}
}

func TestEffectsPastTheLimitComeWhenTheyAreConfirmed(t *testing.T) {
	form := formtest.Source(t, "form Rain\nplayers 2\neffect Drop(kind: int)\nduring { for i in 0..<200 { emit Drop(i % 3) } }")
	if r := played(t, simulate.Calm(compile(t, form), 20, 40)); r.Effects < 2*20*200 {
		t.Errorf("%+v", r)
	}
}

// everyTick is the most that a player can do: to change the input in each.
func everyTick(form *ir.Form) func() play.Player {
	return func() play.Player {
		random, tick := play.Random(form, 1), int64(0)
		return func() wire.Turn {
			turn := wire.Turn{Input: random().Input.Clone()}
			tick++
			for _, player := range turn.Input.Items {
				player.Items[0].N = tick % 2
			}
			return turn
		}
	}
}

// everySoOften holds each of a player's inputs for some ticks, and not in step with the other's.
func everySoOften(ticks int, player func() play.Player) func() play.Player {
	return func() play.Player {
		next, tick := player(), 0
		held, fresh := next(), wire.Turn{}
		return func() wire.Turn {
			if tick++; tick%ticks == 0 {
				fresh = next()
			}
			held.Input.Items = slices.Clone(held.Input.Items)
			if seat := tick % ticks / 2; seat < len(fresh.Input.Items) {
				held.Input.Items[seat] = fresh.Input.Items[seat]
			}
			return held
		}
	}
}

// go test ./internal/netplay -run Traffic -v prints the manual's figures.
func TestTheTrafficOfAFighter(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a large Form")
	}
	rules := compile(t, formtest.File(t, "../../examples/fighter.form"))
	for _, c := range []struct {
		name   string
		player func() play.Player
		most   int // bytes a second each way, with headers
	}{
		{"never", func() play.Player { return play.Idle(rules.Form) }, 1800},
		{"10 times a second", everySoOften(6, everyTick(rules.Form)), 2000},
		{"in every tick", everyTick(rules.Form), 4000},
	} {
		for _, reliable := range []bool{true, false} {
			const from, seconds = 2000, 10
			plan := simulate.Calm(rules, 60*(seconds+3), 25)
			plan.Player, plan.Peers[0].Reliable, plan.Peers[1].Reliable = c.player, reliable, reliable
			packets, bytes := map[bool]int{}, map[bool]int{}
			plan.Watch = func(now, index int, up bool, packet []byte) {
				if index == 0 && from <= now && now < from+1000*seconds {
					packets[up]++
					bytes[up] += len(packet)
				}
			}
			r := played(t, plan)
			transport, up, down := "UDP", 28+8, 28+8 // IPv4 and UDP, and the token
			if reliable {
				transport, up, down = "WebSocket", 52+6, 52+2 // IPv4 and TCP with timestamps, and the frame
			}
			if r.Ticks < plan.Ticks || max(bytes[true]+up*packets[true], bytes[false]+down*packets[false]) >= c.most*seconds {
				t.Errorf("%s, %s: too many bytes, or too few ticks: %+v", c.name, transport, r)
			}
			t.Logf("changes %s, %s: up %d packets and %d bytes a second, %d with headers; down %d and %d, %d with headers", c.name, transport,
				packets[true]/seconds, bytes[true]/seconds, (bytes[true]+up*packets[true])/seconds,
				packets[false]/seconds, bytes[false]/seconds, (bytes[false]+down*packets[false])/seconds)
		}
	}
}

func TestAChangeLeavesInItsOwnTickUnlessTheyNeverCease(t *testing.T) {
	form := formtest.Source(t, "form Dial\nplayers 2\ninput { at: int(0..=1) }")
	packets := func(player func() play.Player) (count int) {
		plan := simulate.Calm(compile(t, form), 120, 5)
		plan.Player, plan.Peers[0].Reliable = player, true
		plan.Watch = func(_, index int, up bool, packet []byte) {
			if index == 0 && up && strings.Contains(string(packet), "C\x05\x04") {
				count++
			}
		}
		played(t, plan)
		return count
	}
	flick := func() play.Player { // 30 changes in a row
		next, tick, held := everyTick(form)(), 0, wire.Turn{}
		return func() wire.Turn {
			if tick++; tick <= 30 {
				held = next()
			}
			return held
		}
	}
	if few, many := packets(flick), packets(everyTick(form)); few < 28 || many > 80 {
		t.Errorf("30 changes leave in %d packets, and 120 in %d", few, many)
	}
}

func TestATapBetweenTwoTicksCounts(t *testing.T) {
	var latch netplay.Latch
	var got []int64
	for _, frames := range [][]int64{{0}, {1, 0}, {0, 0}, {1, 2, 3}, {0, 3}, {}, {3}} {
		for _, n := range frames {
			latch.Set(ir.Value{Items: []ir.Value{{N: n}}})
		}
		got = append(got, latch.Take().Items[0].N)
	}
	if want := []int64{0, 1, 0, 3, 0, 3, 3}; !slices.Equal(got, want) {
		t.Errorf("the ticks get %v, not %v", got, want)
	}
}
