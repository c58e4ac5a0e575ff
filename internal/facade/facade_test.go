package facade

import (
	"fmt"
	"testing"

	"github.com/formc/formc/internal/formtest"
)

func TestOnlyWhatAHostCanMeetIsListed(t *testing.T) {
	form := formtest.Source(t, `form Parts
struct Bag { counts: [Item]int, slots: list[2]Slot }
struct Slot { item: Item }
enum Item { sword }
enum Hidden { a }
enum Sfx { boom }
event Inner(h: Hidden)
host event Outer
effect Sound(id: Sfx)
var bag: Bag
state A { history H; state B }
`)
	var states []string
	for _, state := range States(form.Chart) {
		states = append(states, state.Name)
	}
	if got, want := fmt.Sprint(Types(form), HostEvents(form), states), "[Item Slot Bag Sfx] [1] [Parts A B]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
