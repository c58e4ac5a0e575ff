package qt

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/xmltree"
)

// The tests of emit/scxml run adapted documents on Qt. These pin how little is changed.

func adapted(t *testing.T, chart string) *xmltree.Element {
	t.Helper()
	text, err := Adapt([]byte(`<scxml><state id="top">` + chart + `</state></scxml>`))
	if err != nil {
		t.Fatal(err)
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestNoStateIsDeeperThanOneOfAnEarlierRegion(t *testing.T) {
	root := adapted(t, `<parallel id="P"><state id="A"/><state id="B"><state id="B1"/></state>
		<state id="C"><state id="C1"><state id="C2"/></state></state><state id="D"/></parallel>`)
	depths := map[string]int{}
	var measure func(*xmltree.Element, int)
	measure = func(state *xmltree.Element, depth int) {
		if id := state.Get("id"); !strings.Contains(id, "-pad") {
			depths[id] = depth
		}
		for _, child := range substates(state) {
			measure(child, depth+1)
		}
	}
	measure(root.Children[0].Children[0], 0)
	if want := map[string]int{"P": 0, "A": 4, "B": 3, "B1": 4, "C": 1, "C1": 2, "C2": 3, "D": 1}; !maps.Equal(depths, want) {
		t.Errorf("got %v, want %v", depths, want)
	}
}

func TestOnlyTriggersSharedAcrossAParallelArePutOff(t *testing.T) {
	on := func(event, target string) string {
		return `<transition event="` + event + `" target="` + target + `"><script>f()</script></transition>`
	}
	root := adapted(t, on("shared", "")+on("targeted", "P")+
		`<parallel id="P"><state id="A">`+on("shared", "B")+on("targeted", "B")+on("siblings", "")+on("nested", "")+
		`<state id="A1">`+on("nested", "")+`</state></state><state id="B">`+on("siblings", "")+`</state></parallel>`)
	var events []string
	for _, transition := range root.Children[0].Children[1].Named("transition") {
		events = append(events, transition.Get("event"))
	}
	if !slices.Equal(events, []string{"shared"}) {
		t.Errorf("the last region takes %q", events)
	}
}

func TestADocumentOfAnotherShapeIsRefused(t *testing.T) {
	for _, text := range []string{"<scxml>", "<scxml/>", "<scxml><state/><state/></scxml>"} {
		if _, err := Adapt([]byte(text)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
