package controls_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/controls"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/ir"
)

var (
	someTypes = strings.Split("bool; bool = true; int(-1..=1); int(0..=3); int(2..=5) = 5; int(-9..=-2) = -4; fixed(0..=1); float(-2..=2); color; Way; Pair;"+
		"vec2(-1..=1); ivec2(1..=4) = ivec2(2, 2); ivec2(-3..=-1) = ivec2(-1, -1); vec3(-1..=1); [2]bool; [Way]int(0..=1); [2, 2]bool; list[2]bool; Unknown", ";")
	someSources = strings.Fields(`a 1 arrows -wasd.y pad.left_stick.x pad.a mouse.left touch("T") pointer pointer.y none`)
	someTargets = strings.Split("f;g;f.x;f.on;g[1];f[Way.up];f = 1;f = pointer;g = pointer.x;f = ivec2(1, 1);g = Way.use;f = [true];"+
		"E;E every 2;E(1);E(pointer);E(Way.left);F;F(pointer.x, pointer.y);F(pointer, true)", ";")
)

func admits(t *ir.Type, v ir.Value) bool {
	for i, item := range v.Items {
		if !admits(t.Item(i), item) {
			return false
		}
	}
	return !t.IsScalar() || t.Bounds().Contains(v.N)
}

// A value out of range would stop a game at the press of a key.
func TestWhateverIsAcceptedGivesOnlyValuesInRange(t *testing.T) {
	if testing.Short() {
		t.Skip("checks a thousand Forms")
	}
	property.Check(t, func(t *rapid.T) {
		one := func(of []string) string { return rapid.SampledFrom(of).Draw(t, "") }
		param := func() string { return strings.Split(one(someTypes), " = ")[0] }
		head := fmt.Sprintf("form T\nnumeric strict\nplayers %d\nenum Way { nil, left, up, use }\nstruct Pair { on: bool = true, x: int(1..=2) = 1 }\n"+
			"input { f: %s, g: %s }\nhost event E(a: %s)\nhost event F(a: %s, b: %s)\n",
			rapid.IntRange(1, 5).Draw(t, "players"), one(someTypes), one(someTypes), param(), param(), param())
		for i := range 12 {
			source := head
			if i > 0 {
				source += fmt.Sprintf("controls { %s -> %s }", one(someSources), one(someTargets))
			}
			if form, _ := checker.Check("t.form", []byte(source), nil); form != nil {
				checkValues(t, form, source)
			}
		}
	})
}

func checkValues(t *rapid.T, form *ir.Form, source string) {
	if _, err := json.Marshal(controls.Of(form)); err != nil {
		t.Fatal(err)
	}
	for _, seat := range controls.Bindings(form) {
		for _, b := range seat {
			wanted := &ir.Type{Class: ir.Array, Elem: form.Input.Type.Elem, Len: 1}
			for _, item := range b.Field {
				wanted.Elem = wanted.Elem.Item(item)
			}
			if b.Event != nil {
				wanted = b.Event.Args
			}
			if len(b.Values) != wanted.Len+len(wanted.Fields) {
				t.Fatalf("%s has %d values in\n%s", b.Button, len(b.Values), source)
			}
			for i, o := range b.Values {
				if o.Origin == ir.FromConstant && !admits(wanted.Item(i), o.Value) {
					t.Fatalf("%s gives %v in\n%s", b.Button, o.Value, source)
				}
			}
		}
	}
}
