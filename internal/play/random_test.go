package play

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/wire"
)

func TestRandomPlayIsValidAndDependsOnlyOnItsSeed(t *testing.T) {
	form := formtest.Source(t, shop)
	property.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		if !slices.Equal(turns(form, Random(form, seed), 50), turns(form, Random(form, seed), 50)) {
			t.Fatal("two plays differ")
		}
		player := Random(form, seed)
		for range 50 {
			if _, err := wire.DecodeTurn(form, player().Encode(form)); err != nil {
				t.Fatal("a target would refuse a turn")
			}
		}
	})
}

func TestRandomPlayBothHoldsAndTaps(t *testing.T) {
	form := formtest.Source(t, shop)
	player := Random(form, 1)
	var holds []int
	senders, held := map[int]bool{}, 0
	for range 10_000 {
		turn := player()
		for _, e := range turn.Events {
			senders[e.Sender] = true
		}
		if turn.Input.Items[1].Items[2].N == 1 {
			held++
		} else if held > 0 {
			holds, held = append(holds, held), 0
		}
	}
	if len(holds) < 100 || slices.Min(holds) > 1 || slices.Max(holds) < 60 || len(senders) != 2 {
		t.Errorf("fire was held for %v, and events came from %v", holds, senders)
	}
}

func TestAssignmentsGiveTheirSetupBack(t *testing.T) {
	form := formtest.Source(t, shop)
	property.Check(t, func(t *rapid.T) {
		want := RandomSetup(form, rapid.Uint64().Draw(t, "seed"))
		if got, err := Setup(form, Assignments(form, want)); err != nil || !got.Equal(want) {
			t.Fatalf("%q gave %v, %v", Assignments(form, want), got, err)
		}
	})
}

func TestBadSetup(t *testing.T) {
	form := formtest.Source(t, shop)
	for assignment, want := range map[string]string{
		"level":              "expected NAME=VALUE",
		"levle=1":            `did you mean "level"?`,
		"level=5":            "setup.level: 5 is outside int(0..=4)",
		"level=":             `expected a number, found ""`,
		"item=axe":           `unknown member of Item "axe"`,
		"tint=#12345":        "expected a color",
		"map=[[true],[]]":    "setup.map[0]: 1 elements do not fit [2]bool",
		`start={"z": 1}`:     `unknown field "z"`,
		`start={"x": 1e999}`: "is outside fixed(-9..=9)",
	} {
		if _, err := Setup(form, []string{assignment}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", assignment, err, want)
		}
	}
}
