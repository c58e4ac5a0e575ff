package formc_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/formc/formc"
)

type object = map[string]any

const shop = `form Shop
players 2
enum Item { sword, shield }
struct Order { item: Item, count: int(1..=9) = 1 }
setup { purse: int(1..=99) = 10 }
input { aim: vec2(-1..=1), speed: int(1..=3) = 1 }
host event Buy(order: Order)
host event Smash
event Restock
effect Said(text: string, tint: color)

var luck: int
var basket: list[4]Order
var floor: [3, 2]bool
var keeper: ref Clerk
var rival: ref Clerk
entity Clerk[2] { wage: fixed = 0.25 }

enter { keeper = spawn Clerk(); floor[2, 0] = true }
during { luck = random(0..=1000000) }
state Open {
  on Buy(order) { basket.push(order); emit Said("merci, é", #102030) }
  on Smash { assert sender == 0 }
  when size(basket) == 4 -> Shut
}
final Shut`

var shopForm = sync.OnceValue(func() *formc.Form { return must(formc.LoadSource("shop.form", shop)) })

func open(seed uint64) *formc.Game { return must(shopForm().New(seed, nil)) }

func buy(order object) formc.Event { return formc.Event{Name: "Buy", Args: object{"order": order}} }

func TestValuesComeAsPlainGo(t *testing.T) {
	game := open(1)
	must(game.Step([]any{nil, object{"aim": object{"x": 0.1}}}, buy(object{"item": "shield"})))
	clerks := must(game.Entities("Clerk"))
	for name, c := range map[string]struct {
		got  formc.Value
		want any
	}{
		"list":   {must(game.Var("basket")), []any{object{"item": "shield", "count": 1}}},
		"grid":   {must(game.Var("floor")), []any{[]any{false, false, true}, []any{false, false, false}}},
		"ref":    {must(game.Var("keeper")), clerks[0].ID},
		"none":   {must(game.Var("rival")), nil},
		"fields": {clerks[0].Fields, object{"wage": 0.25}},
		"setup":  {game.Setup(), object{"purse": 10}},
		"effect": {game.Effects()[0].Args, object{"text": "merci, é", "tint": "#102030ff"}},
		"input": {game.Inputs(), []any{
			object{"aim": object{"x": 0.0, "y": 0.0}, "speed": 1},
			object{"aim": object{"x": 6554.0 / 65536, "y": 0.0}, "speed": 1},
		}},
	} {
		if got := c.got.Any(); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, c.want)
		}
		var decoded any
		if err := c.got.Decode(&decoded); err != nil || !bytes.Equal(must(json.Marshal(decoded)), must(json.Marshal(c.want))) {
			t.Errorf("%s: decoded as %v, %v", name, decoded, err)
		}
	}
	if state := string(must(json.Marshal(game))); !strings.HasPrefix(state, `{"tick":1,"finished":false,"states":["Open"],"vars":{`) {
		t.Errorf("the state is %s", state)
	}
}

func TestUnknownNamesAndIDs(t *testing.T) {
	game := open(1)
	if _, err := game.Var("lack"); err == nil || !strings.Contains(err.Error(), `did you mean "luck"`) {
		t.Errorf("an unknown var gives %v", err)
	}
	if _, err := game.Entities("Clerks"); err == nil {
		t.Error("an unknown kind gives no error")
	}
	for _, id := range []int{0, -1, 2, math.MinInt + 1} {
		if _, alive := game.Entity(id); alive {
			t.Errorf("found an entity with the id %d", id)
		}
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	game := open(1)
	must(game.Step(nil, buy(object{})))
	before := must(game.Hash())
	refusal := func(_ *formc.Fault, err error) error { return err }
	for want, err := range map[string]error{
		"input[1].speed: 4 is outside": refusal(game.Step([]object{{}, {"speed": 4}})),
		"expected a whole number":      refusal(game.Step([]object{{"speed": 1.5}})),
		"4294967297 is outside":        refusal(game.Step([]object{{"speed": int64(1<<32 + 1)}})),
		"NaN":                          refusal(game.Step([]object{{"aim": object{"x": math.NaN()}}})),
		`did you mean "speed"`:         refusal(game.Step([]struct{ Speed int }{{1}})),
		"an object for each player":    refusal(game.Step(object{"speed": 1})),
		"the Form has 2":               refusal(game.Step([]object{{}, {}, {}})),
		`unknown host event "Restock"`: refusal(game.Step(nil, formc.Event{Name: "Restock"})),
		"the sender 2":                 refusal(game.Step(nil, formc.Event{Name: "Smash", Sender: 2})),
		`unknown member of Item "axe"`: refusal(game.Step(nil, buy(object{"item": "axe"}))),
		"at most 4096":                 refusal(game.Step(nil, make([]formc.Event, 4097)...)),
		"setup.purse: 0 is outside":    refusal(game.Reset(1, object{"purse": 0})),
	} {
		if !errors.Is(err, formc.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if must(game.Hash()) != before || len(game.Effects()) != 1 {
		t.Error("a refusal changed the game")
	}
	if game, err := shopForm().New(1, "rich"); game != nil || !errors.Is(err, formc.ErrInput) {
		t.Errorf("New with a bad setup gives %v, %v", game, err)
	}
}

func TestBadSnapshotsAreRefused(t *testing.T) {
	game, other := open(1), must(must(formc.LoadSource("big.form", "form Big\nvar cells: [400, 400]int")).New(0, nil))
	good := must(game.Save(nil))
	for want, snapshot := range map[string][]byte{
		"not a snapshot":       nil,
		"another state layout": must(other.Save(nil)),
		"damaged":              append(bytes.Clone(good), make([]byte, 1<<20)...),
	} {
		if err := game.Restore(snapshot); !errors.Is(err, formc.ErrSnapshot) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	buffer := make([]byte, 1, len(good))
	if again := must(game.Save(buffer)); !bytes.Equal(again, good) || &again[0] != &buffer[0] {
		t.Error("the game changed, or its snapshot is not in the buffer")
	}
}

func TestAFaultLastsUntilRestoreOrReset(t *testing.T) {
	game := open(1)
	must(game.Step(nil))
	snapshot, smash := must(game.Save(nil)), formc.Event{Name: "Smash", Sender: 1}
	want := formc.Fault{Kind: "assert", Tick: 1, File: "shop.form", Line: 23, Message: "assertion failed"}
	for _, got := range []*formc.Fault{must(game.Step(nil, smash)), must(game.Step(nil)), game.Fault()} {
		if got == nil || *got != want {
			t.Errorf("got %v, want %v", got, &want)
		}
	}
	for _, err := range wholeStateErrors(game) {
		if !errors.Is(err, formc.ErrFaulted) {
			t.Errorf("got %v, want ErrFaulted", err)
		}
	}
	if err := game.Restore(snapshot); err != nil || game.Fault() != nil || game.Tick() != 1 {
		t.Errorf("after a restore: %v, %v", err, game.Fault())
	}
	must(game.Step(nil, smash))
	if fault := must(game.Reset(2, nil)); fault != nil || must(game.Hash()) != must(open(2).Hash()) {
		t.Errorf("a reset game has %v, or differs from a new one", fault)
	}
}

func TestAMementoHoldsTheWholeState(t *testing.T) {
	game, memento := open(1), new(formc.Memento)
	if err := game.Rewind(memento); !errors.Is(err, formc.ErrSnapshot) {
		t.Errorf("an empty memento gives %v", err)
	}
	must(game.Step(nil))
	then, err := must(game.Hash()), game.Remember(memento)
	must(game.Step(nil, formc.Event{Name: "Smash", Sender: 1}))
	if err = errors.Join(err, game.Rewind(memento)); err != nil || game.Fault() != nil || must(game.Hash()) != then {
		t.Errorf("after a rewind: %v, %v, or another state", err, game.Fault())
	}
	stranger := must(must(formc.LoadSource("other.form", "form Other")).New(0, nil))
	if err := stranger.Rewind(memento); !errors.Is(err, formc.ErrSnapshot) {
		t.Errorf("another Form's memento gives %v", err)
	}
}

func wholeStateErrors(game *formc.Game) []error {
	_, save := game.Save(nil)
	_, hash := game.Hash()
	_, checksum := game.Checksum()
	_, marshal := json.Marshal(game)
	return []error{save, hash, checksum, marshal, game.Remember(new(formc.Memento))}
}

func TestAFinishedGameStaysAsItIs(t *testing.T) {
	game, order := open(1), buy(object{})
	must(game.Step(nil, order, order, order, order))
	checksum := must(game.Checksum())
	must(game.Step(nil, order))
	if !game.Finished() || !game.States().Has("Shut") || game.States().Has("Open") || must(game.Checksum()) != checksum {
		t.Errorf("the game is %s", must(json.Marshal(game)))
	}
}

func TestAClosedGameRefusesOrGivesZeros(t *testing.T) {
	game := open(1)
	if err := errors.Join(game.Close(), game.Close()); err != nil {
		t.Fatal(err)
	}
	_, step := game.Step(nil)
	_, variable := game.Var("floor")
	_, entities := game.Entities("Clerk")
	for _, err := range append(wholeStateErrors(game), step, variable, entities, game.Restore([]byte("FSNP"))) {
		if !errors.Is(err, formc.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
	if _, alive := game.Entity(1); alive || game.States() != nil || game.Effects() != nil || game.Inputs().String() != "null" {
		t.Error("a closed game shows some state")
	}
}

func TestGamesRunSideBySide(t *testing.T) {
	var hashes [6][32]byte
	var players sync.WaitGroup
	for i := range hashes {
		players.Go(func() {
			game := open(uint64(i % 3))
			for range 200 {
				must(game.Step(nil))
			}
			hashes[i] = must(game.Hash())
		})
	}
	players.Wait()
	if [3][32]byte(hashes[:3]) != [3][32]byte(hashes[3:]) || hashes[0] == hashes[1] {
		t.Errorf("the seed alone should decide the hash: %x", hashes)
	}
}

func TestLoadingReadsOnlyWhereItIsTold(t *testing.T) {
	const main = "form Main\nimport \"../été/part.form\"\nstate A {}\nstate Unreachable {}"
	files := fstest.MapFS{
		"game/main.form": {Data: []byte(main)},
		"été/part.form":  {Data: []byte("\ninvariant \"never\" tick < 0")},
	}
	form := must(formc.LoadFS(files, "game/main.form"))
	if fault := must(must(form.New(0, nil)).Step(nil)); fault == nil || fault.File != "../été/part.form" || fault.Line != 2 {
		t.Errorf("got %v", fault)
	}
	if form.Name() != "Main" || form.Players() != 1 || len(form.Warnings()) != 1 {
		t.Errorf("%s has %d players and the warnings %v", form.Name(), form.Players(), form.Warnings())
	}
	if _, err := formc.LoadFS(files, "absent.form"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	_, err := formc.LoadSource("main.form", "form Main\nimport \"examples/pong.form\"")
	if _, ok := errors.AsType[*formc.CheckError](err); !ok || !strings.HasPrefix(err.Error(), "main.form:2:") {
		t.Errorf("an import from source gives %v", err)
	}
}

func TestTheManualShowsARunnableExample(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("docs/go-api.md"))), "```go\n")
	example, _, _ = strings.Cut(example, "```")
	tested := strings.ReplaceAll(string(must(os.ReadFile("example_test.go"))), "\n\t", "\n")
	if example == "" || !strings.Contains(tested, example) {
		t.Error("the example in docs/go-api.md is not in example_test.go")
	}
}

func BenchmarkLoadAsteroids(b *testing.B) {
	for b.Loop() {
		must(formc.Load("examples/asteroids.form"))
	}
}

func BenchmarkStepAsteroids(b *testing.B) {
	game, input := must(must(formc.Load("examples/asteroids.form")).New(0, nil)), object{"turn": 1, "fire": true}
	for b.Loop() {
		if must(game.Step(input)); game.Finished() {
			must(game.Reset(0, nil))
		}
	}
}
