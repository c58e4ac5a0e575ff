package formtest

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// started gives a Form on the reference interpreter, with the default setup.
func started(form *ir.Form, seed uint64) *interp.Instance {
	in := interp.New(form)
	must.Get(in.Serve(wire.Reset, wire.Start{Seed: seed, Setup: form.Setup.Type.Initial(nil)}.Encode(form)))
	return in
}

// IdleHash gives the reference's hash, in hexadecimal, after some ticks with the default inputs.
func IdleHash(tb testing.TB, form *ir.Form, seed uint64, ticks int) string {
	tb.Helper()
	in := started(form, seed)
	for range ticks {
		if answer := must.Get(in.Serve(wire.Step, wire.Turn{Input: form.Input.Type.Initial(nil)}.Encode(form))); answer.Fault != nil {
			tb.Fatal(answer.Fault)
		}
	}
	return hex.EncodeToString(must.Get(in.Serve(wire.Hash, nil)).Reply)
}

// Ask starts a Form on the reference interpreter and asks it for a scene or a watch.
func Ask(tb testing.TB, form *ir.Form, op wire.Op, number int) ([]byte, *wire.Fault) {
	tb.Helper()
	answer, err := started(form, 0).Serve(op, wire.AppendInt(nil, number))
	if err != nil {
		tb.Fatal(err)
	}
	reply, fault, err := answer.Result(0)
	if err != nil {
		tb.Fatal(err)
	}
	return reply, fault
}

// Outline gives a Form's first scene with a line for each node: its key, and its components with
// the fields that differ from their defaults.
func Outline(tb testing.TB, form *ir.Form, viewer int) string {
	tb.Helper()
	reply, fault := Ask(tb, form, wire.Scene, viewer)
	if fault != nil {
		return fmt.Sprintf("fault[%s] at line %d\n", fault.Kind, fault.Line)
	}
	nodes, err := scene.Decode(form, reply)
	if err != nil {
		tb.Fatal(err)
	}
	var outline strings.Builder
	indents := map[int]string{}
	for _, node := range nodes {
		indents[node.Index] = indents[node.Parent] + "  "
		fmt.Fprintf(&outline, "%s%q", indents[node.Parent], node.Key)
		for _, component := range node.Components {
			fmt.Fprintf(&outline, " %s(%s)", component.Name, strings.Join(changedFields(form, component), ", "))
		}
		outline.WriteByte('\n')
	}
	return outline.String()
}

func changedFields(form *ir.Form, c scene.Component) (fields []string) {
	defaults := scene.Defaults(form, c.SceneComponent)
	for i, field := range c.Fields {
		switch v := c.Values[i]; {
		case v.Text != defaults.Values[i].Text:
			fields = append(fields, fmt.Sprintf("%s: %q", field.Name, v.Text))
		case !v.Equal(defaults.Values[i].Value):
			value := state.AppendJSON(nil, form, field.Type, v.Value)
			fields = append(fields, field.Name+": "+terse.Replace(string(value)))
		}
	}
	return fields
}

// terse makes JSON read more like a Form.
var terse = strings.NewReplacer(`{"x":`, "(", `,"y":`, ", ", `,"z":`, ", ", "{", "(", "}", ")", `":`, ": ", `"`, "", ",", ", ")
