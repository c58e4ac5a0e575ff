package shop

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"reflect"
	"testing"
)

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var purchase = Buy{Sender: 1, Item: ItemShield, Counts: []int32{3, 4}, Tint: 0xff8800cc}

func busy(t *testing.T) *Game {
	g := must(New(math.MaxUint64, nil))
	check(t, g.Step(nil, purchase, &Buy{}), nil)
	return g
}

func TestDefaults(t *testing.T) {
	offer := Offer{ItemShield, 3 * One / 2}
	check(t, DefaultOffer(), offer)
	check(t, DefaultSetup(), Setup{Gold: 10, Offers: [2]Offer{offer, offer}})
	check(t, DefaultInput(), Input{Speed: 2})
	g := busy(t)
	check(t, g.Setup(), DefaultSetup())
	check(t, g.Inputs(), [Players]Input{DefaultInput(), DefaultInput()})
}

func TestSetupAndInputsReadBack(t *testing.T) {
	setup := Setup{Gold: 42, Offers: [2]Offer{{ItemSword, 1}, {ItemShield, 100 * One}}}
	g := must(New(0, &setup))
	inputs := [Players]Input{{Speed: 1}, {Aim: Vec2{-One, 1}, Speed: 3, Marks: []IVec2{{1, 2}, {9, 0}}}}
	check(t, g.Step(inputs[:]), nil)
	check(t, g.Setup(), setup)
	check(t, g.Inputs(), inputs)
	check(t, g.Vars().Gold(), 42)
}

func TestNestedAndLargeVars(t *testing.T) {
	g := must(New(0, nil))
	check(t, g.Step(nil, purchase), nil)
	check(t, g.Vars().Bags(), [][]int32{{3, 4}})
	check(t, g.Vars().Vault()[39999], 8)
	check(t, Item(2).String(), "Item(2)")
}

func TestEffects(t *testing.T) {
	const note = `merci, à "bientôt"`
	g := busy(t)
	check(t, g.Effects(), []Effect{&Sold{ItemShield, 1, note, []int32{3, 4}, 1}, &Bell{}, &Sold{Note: note, To: 2}, &Bell{}})
	check(t, g.Step(nil), nil)
	check(t, len(g.Effects()), 0)
}

func TestEntitiesAndStates(t *testing.T) {
	g := busy(t)
	check(t, errors.Join(g.Step(nil), g.Step(nil), g.Step(nil)), nil)
	guests := g.Entities().Guest()
	check(t, guests.Len(), 2)
	check(t, guests.At(0), Guest{1, []int32{3, 4}, GuestStates{Leaving: Activity{true, 1}}})
	last, found := guests.Find(g.Vars().Last())
	check(t, found && last.ID == 2, true)
	check(t, g.States(), States{Open: Activity{true, 4}})

	check(t, g.Step(nil, Close{}), nil)
	_, found = guests.Find(last.ID)
	check(t, found, false)
	check(t, guests.Index(0), -1)
	check(t, g.Finished() && g.States().Closed.Active, true)
	defer func() { check[any](t, recover(), "entity number out of range") }()
	guests.At(0)
}

func TestRefusalsChangeNothing(t *testing.T) {
	g := busy(t)
	snapshot, fine := must(g.Save(nil)), DefaultInput()
	spoiled := func(at int) []byte {
		b := bytes.Clone(snapshot)
		b[at]++
		return b
	}
	flood := make([]Event, 4097)
	for i := range flood {
		flood[i] = Close{}
	}
	for _, err := range []error{
		g.Step([]Input{fine}),
		g.Step([]Input{fine, fine, fine}),
		g.Step([]Input{fine, {}}),
		g.Step([]Input{fine, {Speed: 1, Aim: Vec2{X: FixedFromFloat(math.NaN())}}}),
		g.Step([]Input{fine, {Speed: 1, Marks: make([]IVec2, 3)}}),
		g.Step([]Input{fine, {Speed: 1, Marks: make([]IVec2, 1<<20)}}),
		g.Step(nil, Buy{Sender: 2}),
		g.Step(nil, Buy{Item: -1}),
		g.Step(nil, Close{}, nil),
		g.Step(nil, (*Buy)(nil)),
		g.Step(nil, flood...),
		g.Reset(0, &Setup{Gold: 100}),
	} {
		check(t, err, ErrBadInput)
	}
	check(t, g.Restore(nil), ErrNotSnapshot)
	check(t, g.Restore(spoiled(4)), ErrOtherVersion)
	check(t, g.Restore(spoiled(8)), ErrOtherLayout)
	check(t, g.Restore(spoiled(len(snapshot)-1)), ErrDamaged)
	check(t, g.Restore(append(bytes.Clone(snapshot), make([]byte, 1<<23)...)), ErrDamaged)
	check(t, len(g.Effects()), 4)
	check(t, bytes.Equal(must(g.Save(nil)), snapshot), true)
	refused, err := New(0, &Setup{Gold: -1})
	check(t, refused == nil && err == ErrBadInput, true)
}

func TestFaultIsAValue(t *testing.T) {
	g := busy(t)
	snapshot := must(g.Save(nil))
	want := &Fault{Kind: "range", Tick: 1, File: "shop.form", Line: 52, Message: "value outside int(0..=99)"}
	check[error](t, g.Step([]Input{{Speed: 1, Crash: true}, {Speed: 1}}), want)
	check[error](t, g.Step(nil), want)
	check(t, g.Fault().Error(), "shop.form:52: fault[range] at tick 1: value outside int(0..=99)")
	_, saveErr := g.Save(nil)
	_, hashErr := g.Hash()
	_, checksumErr := g.Checksum()
	check(t, []error{saveErr, hashErr, checksumErr}, []error{ErrFaulted, ErrFaulted, ErrFaulted})
	check(t, errors.Join(g.Restore(snapshot), g.Step(nil)), nil)
	check(t, g.Fault(), nil)

	g, err := New(0, &Setup{Cursed: true})
	check(t, g.Fault().Kind, "assert")
	check[error](t, err, g.Fault())
	check(t, g.Reset(0, nil), nil)
}

func TestSnapshotsAndHashes(t *testing.T) {
	g, other := busy(t), must(New(5, nil))
	fresh, snapshot := must(other.Hash()), must(g.Save(nil))
	check(t, must(g.Hash()), sha256.Sum256(snapshot[48:]))
	check(t, must(g.Checksum()), binary.LittleEndian.Uint32(snapshot[44:]))
	check(t, errors.Join(other.Restore(snapshot), other.Step(nil)), nil)
	check(t, g.Tick(), 1)
	check(t, g.Step(nil), nil)
	check(t, must(other.Hash()), must(g.Hash()))
	check(t, g.Reset(5, nil), nil)
	check(t, must(g.Hash()), fresh)
}

func TestAMementoHoldsTheWholeState(t *testing.T) {
	g, other, memento := busy(t), must(New(5, nil)), new(Memento)
	check(t, g.Rewind(memento), ErrNotSnapshot)
	check(t, errors.Join(other.Remember(memento), g.Remember(memento)), nil)
	then := must(g.Hash())
	check(t, g.Step(nil), nil)
	later := must(g.Hash())
	check(t, g.Step([]Input{{Speed: 1, Crash: true}, {Speed: 1}}) != nil, true)
	check(t, g.Remember(memento), ErrFaulted)
	for _, game := range []*Game{g, other} {
		check(t, game.Rewind(memento), nil)
		check(t, must(game.Hash()), then)
		check(t, len(game.Effects()), 0)
		check(t, game.Step(nil), nil)
		check(t, must(game.Hash()), later)
	}
	check(t, testing.AllocsPerRun(1, func() { _, _ = g.Rewind(memento), g.Remember(memento) }), 0)
}

func TestTickAllocatesNothing(t *testing.T) {
	g := busy(t)
	inputs := []Input{DefaultInput(), {Speed: 1, Marks: []IVec2{{1, 2}}}}
	var guest Guest
	var bags [][]int32
	var buffer []byte
	seen := 0
	tick := func() {
		buy := Buy{Sender: int32(g.Tick() % 2), Counts: purchase.Counts}
		if err := errors.Join(g.Step(inputs, buy), g.Step(nil)); err != nil {
			t.Fatal(err)
		}
		if err := g.Step(inputs, &buy); err != nil {
			t.Fatal(err)
		}
		for i, guests := 0, g.Entities().Guest(); i < guests.Len(); i++ {
			guests.Read(i, &guest)
		}
		g.Vars().ReadBags(&bags)
		seen += len(g.Effects()) + int(g.Vars().FloorPlan()[1][2]+g.States().Open.Age)
		buffer = must(g.Save(buffer))
		must(g.Hash())
		must(g.Checksum())
	}
	check(t, testing.AllocsPerRun(1, tick), 0)
	check(t, seen > 0 && len(guest.Counts) == 2, true)
}

func TestFixedConversions(t *testing.T) {
	check(t, FixedFromFloat(-0.5/65536), -1)
	check(t, FixedFromFloat(0.1), 6554)
	check(t, FixedFromFloat(MaxFixed.Float64()), MaxFixed)
	check(t, FixedFromFloat(math.Inf(-1)) > MaxFixed, true)
	check(t, FixedFromInt(math.MinInt32), MinFixed)
	check(t, (-3 * One / 2).Int(), -1)
	check(t, (-3 * One / 2).String(), "-1.5")
}

func TestPrimitivesAtTheirEdges(t *testing.T) {
	edges := []int64{minFixed, 3037000499, 3037000500, 94906265, 94906266}
	for shift := 0; shift < 47; shift++ {
		for _, n := range []int64{1<<shift - 1, 1 << shift, 1<<shift + 1, 2<<shift - 1} {
			edges = append(edges, n, -n)
		}
	}
	agrees := func(got, a, b, divisor int64) bool {
		want := big.NewInt(a)
		want.Quo(want.Mul(want, big.NewInt(b)), big.NewInt(divisor))
		if want.IsInt64() && want.Int64() >= minFixed && want.Int64() <= maxFixed {
			return got == want.Int64()
		}
		return got < minFixed || got > maxFixed
	}
	for _, x := range edges {
		for _, y := range edges {
			if !agrees(mulFixed(x, y), x, y, 65536) || y != 0 && !agrees(divFixed(x, y), x, 65536, y) {
				t.Errorf("%d and %d give the product %d, or a wrong quotient", x, y, mulFixed(x, y))
			}
		}
		if x > 0 && x <= 94906265 {
			check(t, [2]int64{sqrt(x*x - 1), sqrt(x * x)}, [2]int64{x - 1, x})
		}
	}
}

func TestAFormWithoutAViewHasAnEmptyScene(t *testing.T) {
	g := busy(t)
	scene, patch := must(g.Scene(1)), must(g.Patch(1))
	check(t, len(scene.All())+len(scene.Clone().Roots())+len(patch.Removed)+len(patch.Added)+len(patch.Changed), 0)
	_, err := g.Scene(Players)
	check(t, err, ErrNoViewer)
}
