package conformance

import (
	"slices"
	"testing"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const sampleSeed = 4

// snapshotAt leaves instance 0 at a tick, and gives the snapshot that every target saves there.
func snapshotAt(t *testing.T, s *Suite, tick int) []byte {
	t.Helper()
	answers := unanimous(t, s, append(game(s, 0, sampleSeed, tick), wire.Request{Op: wire.Checksum}, wire.Request{Op: wire.Save})...)
	return answers[len(answers)-1].Reply
}

// All targets save the same bytes, so to restore them is to restore any other target's.
func TestASnapshotContinuesLikeTheUnbrokenRun(t *testing.T) {
	s := corpus(t)
	form := s.forms[sample]
	const further = 30
	paused, asleep := false, false
	for tick := 0; tick < 150; tick += 11 {
		snapshot := snapshotAt(t, s, tick)
		saved := decode(t, form, snapshot)
		paused = paused || slices.Contains(saved.Chart.Active(form.Chart), "Paused")
		asleep = asleep || slices.ContainsFunc(saved.Kinds[0], func(e state.Entity) bool {
			return slices.Contains(e.Chart.Active(form.Kinds[0].Chart), "Asleep")
		})
		unbroken := unanimous(t, s, steps(s, 0, play.Random(form, 9), further)...)
		if tick%2 == 0 {
			unanimous(t, s, wire.Request{Op: wire.Drop, Instance: 1})
		}
		unanimous(t, s, hashed(wire.Restore, 1, snapshot)...)
		sameAnswers(t, unanimous(t, s, steps(s, 1, play.Random(form, 9), further)...), unbroken)
	}
	if !paused || !asleep {
		t.Errorf("no snapshot needed its history: paused %v, asleep %v", paused, asleep)
	}
}

func decode(t *testing.T, form *ir.Form, snapshot []byte) *state.State {
	t.Helper()
	saved, err := state.FromSnapshot(form, snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

// refuses checks that a snapshot is refused, and that instance 0 stays as it was.
func refuses(t *testing.T, s *Suite, snapshot []byte, status wire.Status) {
	t.Helper()
	answers := unanimous(t, s, append([]wire.Request{{Op: wire.Hash}}, hashed(wire.Restore, 0, snapshot)...)...)
	if got := wire.Status(answers[1].Reply[0]); got != status {
		t.Fatalf("the restore gave %q, not %q", got, status)
	}
	sameAnswers(t, answers[2:], answers[:1])
}

func TestDamagedSnapshotsAreRefused(t *testing.T) {
	s := corpus(t)
	good := snapshotAt(t, s, 40)
	flipped := func(i int) []byte { return slices.Concat(good[:i], []byte{good[i] ^ 2}, good[i+1:]) }
	resealed := func(canonical []byte) []byte { return interp.Seal([32]byte(good[8:]), canonical) }
	for name, c := range map[string]struct {
		snapshot []byte
		status   wire.Status
	}{
		"empty":          {nil, wire.NotSnapshot},
		"seven bytes":    {good[:7], wire.NotSnapshot},
		"magic":          {flipped(0), wire.NotSnapshot},
		"huge junk":      {make([]byte, 1<<21), wire.NotSnapshot},
		"version":        {flipped(4), wire.OtherVersion},
		"cut header":     {good[:47], wire.Damaged},
		"layout":         {flipped(20), wire.OtherLayout},
		"length":         {flipped(40), wire.Damaged},
		"checksum":       {flipped(44), wire.Damaged},
		"body":           {flipped(60), wire.Damaged},
		"cut body":       {good[:len(good)-1], wire.Damaged},
		"huge tail":      {slices.Concat(good, make([]byte, 1<<21)), wire.Damaged},
		"sealed nothing": {resealed(nil), wire.Damaged},
		"sealed cut":     {resealed(good[wire.HeaderSize : len(good)-1]), wire.Damaged},
		"sealed tail":    {resealed(slices.Concat(good[wire.HeaderSize:], []byte{0})), wire.Damaged},
	} {
		t.Run(name, func(t *testing.T) { refuses(t, s, c.snapshot, c.status) })
	}
}

// forge gives a well-sealed snapshot of a changed state.
func forge(t *testing.T, form *ir.Form, snapshot []byte, change func(*state.State)) []byte {
	t.Helper()
	forged := decode(t, form, snapshot)
	change(forged)
	return interp.Seal(form.LayoutFingerprint(), state.NewCodec(form).Append(nil, forged))
}

func stateNumber(chart *ir.Chart, name string) int {
	return slices.IndexFunc(chart.States, func(s *ir.State) bool { return s.Name == name })
}

func TestImpossibleStatesAreRefused(t *testing.T) {
	s := corpus(t)
	form, good := s.forms[sample], snapshotAt(t, s, 40)
	const hand, board, wins, newest, drift, birds, stones = 0, 1, 2, 3, 4, 0, 1
	of := func(x *state.State, name string) *ir.Value { return &x.Chart[stateNumber(form.Chart, name)] }
	for name, change := range map[string]func(x *state.State){
		"negative tick":    func(x *state.State) { x.Tick = -1 },
		"dead generator":   func(x *state.State) { x.Generator = [4]uint32{} },
		"setup":            func(x *state.State) { x.Setup.Items[0].N = 5 },
		"previous input":   func(x *state.State) { x.LastInput.Items[1].Items[0].Items[1].N = -ir.One - 1 },
		"bool":             func(x *state.State) { x.Input.Items[0].Items[1].N = 2 },
		"enum":             func(x *state.State) { x.Vars[board].Items[3].N = 3 },
		"range":            func(x *state.State) { x.Vars[wins].Items[0].N = 100 },
		"range in a list":  func(x *state.State) { x.Vars[hand].Items = make([]ir.Value, 1) },
		"fixed":            func(x *state.State) { x.Vars[drift].Items[0].N = ir.MaxFixed + 1 },
		"huge fixed":       func(x *state.State) { x.Vars[drift].Items[0].N = -1 << 63 },
		"future ref":       func(x *state.State) { x.Vars[newest].N = x.LastID + 1 },
		"negative ref":     func(x *state.State) { x.Vars[newest].N = -1 },
		"future id":        func(x *state.State) { x.Kinds[stones][1].ID = x.LastID + 1 },
		"id zero":          func(x *state.State) { x.Kinds[stones][0].ID = 0 },
		"falling ids":      func(x *state.State) { slices.Reverse(x.Kinds[stones]) },
		"id in two kinds":  func(x *state.State) { x.Kinds[stones][1].ID = x.Kinds[birds][len(x.Kinds[birds])-1].ID },
		"field":            func(x *state.State) { x.Kinds[stones][0].Fields[1].N = 0 },
		"inactive root":    func(x *state.State) { x.Chart[0].N = state.Inactive },
		"age past tick":    func(x *state.State) { x.Chart[0].N = x.Tick + 1 },
		"age of -2":        func(x *state.State) { of(x, "Dusk").N = -2 },
		"two siblings":     func(x *state.State) { of(x, "Playing").N, of(x, "Paused").N = 0, 0 },
		"no child":         func(x *state.State) { of(x, "Playing").N, of(x, "Paused").N = state.Inactive, state.Inactive },
		"half of a record": func(x *state.State) { of(x, "Regions").Items[0].N = 0 },
		"record of both":   func(x *state.State) { of(x, "Everything").Items[1].N, of(x, "Everything").Items[2].N = 1, 1 },
		"over capacity": func(x *state.State) {
			x.LastID++
			x.Kinds[stones] = append(x.Kinds[stones], state.Entity{ID: x.LastID, Fields: x.Kinds[stones][0].Fields})
		},
		"entity in its final": func(x *state.State) {
			chart := x.Kinds[birds][0].Chart
			for _, name := range []string{"Awake", "Flying", "Gliding", "Asleep"} {
				chart[stateNumber(form.Kinds[birds].Chart, name)].N = state.Inactive
			}
			chart[stateNumber(form.Kinds[birds].Chart, "Gone")].N = 0
		},
	} {
		t.Run(name, func(t *testing.T) { refuses(t, s, forge(t, form, good, change), wire.Damaged) })
	}
}

// Whatever one forged byte does, all targets refuse it, or all play on alike.
func TestEveryForgedByteIsJudgedAlike(t *testing.T) {
	s := corpus(t)
	form := s.forms[sample]
	verdicts := map[wire.Status]int{}
	for _, tick := range []int{40, 77} {
		canonical := snapshotAt(t, s, tick)[wire.HeaderSize:]
		var requests []wire.Request
		for i := range canonical {
			forged := slices.Clone(canonical)
			forged[i] ^= []byte{1, 0xff}[tick%2]
			requests = append(requests, hashed(wire.Restore, 0, interp.Seal(form.LayoutFingerprint(), forged))...)
			requests = append(requests, steps(s, 0, play.Random(form, uint64(i)), 1)...)
		}
		for i, answer := range unanimous(t, s, requests...) {
			if requests[i].Op == wire.Restore {
				verdicts[wire.Status(answer.Reply[0])]++
			}
		}
	}
	if verdicts[wire.Done] == 0 || verdicts[wire.Damaged] == 0 {
		t.Errorf("the forgeries were one-sided: %v", verdicts)
	}
}

func TestCountersRunOutAsFaults(t *testing.T) {
	s := corpus(t)
	form := s.forms[sample]
	for cause, change := range map[ir.Cause]func(*state.State){
		ir.TickOverflow: func(x *state.State) { x.Tick = ir.MaxInt - 1 },
		ir.IDOverflow:   func(x *state.State) { x.LastID = ir.MaxInt - 1 },
	} {
		restore := hashed(wire.Restore, 0, forge(t, form, snapshotAt(t, s, 0), change))
		answers := unanimous(t, s, append(restore, steps(s, 0, play.Idle(form), 20)...)...)
		if fault, want := answers[len(answers)-1].Fault, (ir.Fault{Cause: cause}).Message(); fault == nil || fault.Message != want {
			t.Errorf("got %v, want %s", fault, want)
		}
	}
}
