package formc

import (
	"fmt"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Effect is a message from the rules to the host.
type Effect struct {
	Name string
	Args Value // an object
}

// Entity is a copy of a live entity.
type Entity struct {
	ID     int // what a ref to it holds
	Kind   string
	Fields Value // an object
	States States
}

// State is an active state of a chart.
type State struct {
	Name string
	Age  int // in steps of the chart since it was entered
}

// States are the active states of a chart, in document order.
type States []State

// Has reports whether the state of that name is active.
func (s States) Has(name string) bool {
	for _, active := range s {
		if active.Name == name {
			return true
		}
	}
	return false
}

// Effects gives what the last step or reset emitted, in order.
func (g *Game) Effects() []Effect {
	var effects []Effect
	for i := range int(g.instance.Call(webassembly.Effects)) {
		effect := g.rules.Effects[g.instance.Call(webassembly.Effect, i)]
		effects = append(effects, Effect{effect.Name, g.value(g.reader(), effect.Args)})
	}
	return effects
}

// Setup gives the setup that the game started with, as an object.
func (g *Game) Setup() Value { return g.read(webassembly.Setup, g.rules.Setup.Type) }

// Inputs gives the last tick's inputs, as a list with an object for each player.
func (g *Game) Inputs() Value { return g.read(webassembly.Input, g.rules.Input.Type) }

// Var gives the value of a var, or [ErrInput] if the Form has none of that name.
func (g *Game) Var(name string) (Value, error) {
	i, err := lookUp("var", name, g.rules.Vars, func(v *ir.Var) string { return v.Name })
	if err != nil {
		return Value{}, fmt.Errorf("%w: %w", ErrInput, err)
	}
	return g.read(webassembly.VarPrefix+name, g.rules.Vars[i].Type), g.instance.Err()
}

// States gives the active states of the Form's own chart.
func (g *Game) States() States {
	g.instance.Call(webassembly.Ages)
	return readStates(g.reader(), g.rules.Chart)
}

// Entities gives the entities of a kind in spawn order, or [ErrInput] if the Form
// has no such kind.
func (g *Game) Entities(kind string) ([]Entity, error) {
	k, err := lookUp("entity kind", kind, g.rules.Kinds, func(k *ir.Group) string { return k.Name })
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInput, err)
	}
	entities := make([]Entity, g.instance.Call(webassembly.CountPrefix+kind))
	for i := range entities {
		entities[i] = g.entity(g.rules.Kinds[k], i)
	}
	return entities, g.instance.Err()
}

// Entity gives the entity that a ref points to, and whether it is alive.
func (g *Game) Entity(id int) (Entity, bool) {
	if id < 1 || id > ir.MaxInt || g.instance.Err() != nil {
		return Entity{}, false
	}
	for _, kind := range g.rules.Kinds {
		if number := g.instance.Call(webassembly.FindPrefix+kind.Name, id); number != engine.None {
			return g.entity(kind, int(number)), true
		}
	}
	return Entity{}, false
}

func (g *Game) entity(kind *ir.Group, number int) Entity {
	g.instance.Call(webassembly.ReadPrefix+kind.Name, number)
	r, fields := g.reader(), &ir.Type{Class: ir.Struct, Name: kind.Name, Fields: kind.Fields}
	return Entity{ID: r.Int(), Kind: kind.Name, Fields: g.value(r, fields), States: readStates(r, kind.Chart)}
}

func readStates(r *wire.Reader, chart *ir.Chart) (active States) {
	for _, s := range facade.States(chart) {
		if age := r.Int(); age != state.Inactive && s.Parent != nil && r.Err == nil {
			active = append(active, State{s.Name, age})
		}
	}
	return active
}

func (g *Game) read(export string, t *ir.Type) Value {
	g.instance.Call(export)
	return g.value(g.reader(), t)
}

func (g *Game) reader() *wire.Reader { return &wire.Reader{Rest: g.instance.Buffer} }

func (g *Game) value(r *wire.Reader, t *ir.Type) Value {
	v := r.Value(t)
	if r.Err != nil {
		return Value{}
	}
	return Value{g.rules, t, v}
}
