package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"

	market "form/nightmarket"
)

func same[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %+v, want %+v", got, want))
	}
}

func must[T any](value T, err error) T {
	same(err, nil)
	return value
}

func found[T any](value T, ok bool) T {
	same(ok, true)
	return value
}

func main() {
	same([]int{market.Players, market.Rate}, []int{2, 30})
	game := must(market.New(math.MaxUint64, nil))
	game.SetThreads(2)
	fmt.Printf("seed %x\n", must(game.Hash()))
	same(game.Setup(), market.DefaultSetup())
	same(game.Reset(7, &market.Setup{Gold: 20}), nil)
	same(game.Effects(), []market.Effect{&market.Bell{}})
	fmt.Printf("start %x\n", must(game.Hash()))

	buy, inputs := market.DefaultBuy(), [market.Players]market.Input{market.DefaultInput(), {Aim: market.FixedFromFloat(-1.5)}}
	inputs[0].Move, buy.Sender, buy.Order.Item, buy.Order.Extras = 1, 1, market.ItemSword, []int32{1, 2}
	same(game.Step(inputs[:], buy), nil)
	same(game.Effects(), []market.Effect{&market.Sold{Item: market.ItemSword, To: 1, Note: `merci à "vous"`}})
	same(game.Inputs(), inputs)
	same(game.Step(nil), nil)
	read(game)
	var memento market.Memento
	snapshot, hash := must(game.Save(nil)), must(game.Hash())
	same(game.Remember(&memento), nil)
	fmt.Printf("trade %x %d %d\n", hash, must(game.Checksum()), len(snapshot))

	look(game)
	refuse(game, snapshot)
	same(game.Step([]market.Input{{Blur: true}, {}}), nil)
	_, err := game.Scene(0)
	report("view", err)
	report("rules", game.Step([]market.Input{{Crash: true}, {}}))
	same(game.Fault().Error(), "night_market.form:61: fault[divide-by-zero] at tick 4: "+game.Fault().Message)
	_, err = game.Hash()
	same(err, market.ErrFaulted)

	other, err := market.New(0, &market.Setup{Cursed: true})
	same(err != nil && other.Fault().Kind == "assert", true)
	same(errors.Join(game.Restore(snapshot), other.Rewind(&memento)), nil)
	same(must(other.Hash()), hash)
	same(game.Step(nil, []market.Event{&market.Close{}}...), nil)
	same(game.Finished() && game.Fault() == nil, true)
	fmt.Printf("end %x\n", must(game.Hash()))
}

func read(game *market.Game) {
	var vars market.Vars = game.Vars()
	var last market.Order
	vars.ReadLast(&last)
	same(last, vars.Last())
	same(last, market.Order{Item: market.ItemSword, At: market.Vec2{X: market.One / 2, Y: -market.One}, Extras: []int32{1, 2}})
	same(market.DefaultOrder().Item.String(), "kite_shield")
	same([]int32{int32(game.Tick()), vars.Gold(), vars.Stock()[market.ItemKiteShield], vars.FloorPlan()[1][2]}, []int32{2, 26, 4, 5})
	same(vars.Lamps()[1] && vars.SupplyOnce1(), true)
	same(vars.Tint(), market.Color(0xff880080))
	same(vars.Odd(), market.Game_{Class: 1, Type: 2, End: 3, HitPoints: 4, HitPoints2: 5, Cafe: 6, U70b9: 7})
	same(vars.Hash(), market.Session{Depth: 0.125, Wind: market.FVec2{X: 1, Y: 2}, Gust: market.FVec3{X: 3, Y: 4, Z: 5}})
	same(game.States(), market.States{Open: market.Activity{Active: true, Age: 2}})

	var entities market.Entities = game.Entities()
	var guards market.GuardTable = entities.Guard()
	var guard market.Guard
	guards.Read(0, &guard)
	same(guard, market.Guard{
		ID: market.Ref(1), Id: 9, Pos: market.Vec3{X: market.One / 2, Y: -market.One, Z: market.FixedFromInt(3)}, Post: market.IVec2{X: 1, Y: -3},
		States: market.GuardStates{Awake: market.Activity{Active: true, Age: 1}, FastAsleep: market.Activity{}},
	})
	same([]market.Guard{guards.At(0), found(guards.Find(vars.Newest()))}, []market.Guard{guard, guard})
	same([]int{guards.Len(), guards.Index(1), guards.Index(2)}, []int{1, 0, -1})
	var x market.Fixed = guard.Pos.X
	same(fmt.Sprint(x.Float64(), x.Int(), x, market.MinFixed+market.MaxFixed == -1), "0.5 0 0.5 true")
}

func look(game *market.Game) {
	var scene *market.Scene = must(game.Scene(1)).Clone()
	var hud market.SceneNode = scene.Roots()[0]
	gold := scene.Children(hud)[0]
	same(fmt.Sprint(scene.All()), "[hud hud/gold é hud/hint #1]")
	same([]string{gold.Key().String(), string(gold.Path()), string(found(gold.ParentPath()))}, []string{"gold é", "hud/gold é", "hud"})
	same([]int{gold.Index(), gold.Parent(), hud.Parent()}, []int{1, 0, -1})
	var text market.SceneText = found(gold.Text())
	same(text.Text, market.UTF8("26 €🐦"))
	same(text.Align, market.SceneAlignCenter)
	same(found(hud.Transform()).At.Y, market.One)
	same(found(found(scene.Find("hud/hint")).Lantern()), market.SceneLantern{Warmth: market.One / 2})
	var badge market.SceneBadge
	same(scene.Roots()[1].ReadBadge(&badge), true)
	same(badge, market.SceneBadge{Own: 1, Title: market.UTF8("Zoë"), Marks: []int32{8, 9}})
	var atlas func() (*market.SceneAtlas, bool) = hud.Atlas
	_, has := atlas()
	same(has, false)

	same(game.Step(nil, market.DefaultBuy()), nil)
	var patch *market.ScenePatch = must(game.Patch(1))
	same(fmt.Sprint(patch.Removed, patch.Added, patch.Changed), "[hud/hint] [#2] [hud/gold é]")
}

func refuse(game *market.Game, snapshot []byte) {
	same(game.Step([]market.Input{{Move: 2}, {}}), market.ErrBadInput)
	_, err := game.Scene(2)
	same(err, market.ErrNoViewer)
	for at, want := range map[int]error{0: market.ErrNotSnapshot, 5: market.ErrOtherVersion, 8: market.ErrOtherLayout, 50: market.ErrDamaged} {
		spoiled := bytes.Clone(snapshot)
		spoiled[at] ^= 64
		same(game.Restore(spoiled), want)
	}
}

func report(of string, err error) {
	var fault *market.Fault
	same(errors.As(err, &fault), true)
	fmt.Println(of, fault.Kind, fault.File, fault.Line, fault.Tick)
}
