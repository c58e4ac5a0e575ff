package gvgai

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// letters spell the members of Action, in their order.
const letters = "NUDLRS"

// Player plays an imported game through what any host sees of it.
type Player struct {
	*vgdl.Imported
	server  wire.Server
	decoder wire.Decoder

	Tick     int
	Finished bool
	nodes    map[string]Sprite // by path
}

// Sprite is a Vgdl component.
type Sprite struct {
	Name string
	X, Y int
}

// NewPlayer plays on a server of the Form.
func NewPlayer(imported *vgdl.Imported, server wire.Server) *Player {
	return &Player{Imported: imported, server: server, decoder: wire.Decoder{Form: imported.Form}, nodes: map[string]Sprite{}}
}

// Compile gives a player on the Wasm engine.
func Compile(imported *vgdl.Imported) (*Player, error) {
	module, err := engine.CompileHarness(imported.Form)
	if err != nil {
		return nil, err
	}
	instance, err := module.Open()
	if err != nil {
		return nil, err
	}
	return NewPlayer(imported, instance), nil
}

// Reset starts a level.
func (p *Player) Reset(level int, seed uint64) error {
	start := wire.Start{Seed: seed, Setup: ir.Value{Items: []ir.Value{{N: int64(level)}}}}
	return p.move(wire.Reset, start.Encode(p.Form))
}

// Step takes a letter of NUDLRS for each player.
func (p *Player) Step(actions []byte) error {
	var payload []byte
	for _, letter := range actions {
		payload = wire.AppendInt(payload, strings.IndexByte(letters, letter))
	}
	return p.move(wire.Step, payload)
}

func (p *Player) move(op wire.Op, payload []byte) error {
	answer, err := p.server.Serve(op, payload)
	if err != nil {
		return err
	} else if answer.Fault != nil {
		return errors.New(answer.Fault.String())
	}
	outcome, err := p.decoder.Outcome(answer.Reply)
	if err == nil && outcome.Status != wire.Done {
		return fmt.Errorf("refused: %s", outcome.Status)
	}
	p.Tick, p.Finished = outcome.Tick, outcome.Finished
	return err
}

// Sprites counts the scene's Vgdl components.
func (p *Player) Sprites() (map[Sprite]int, error) {
	answer, err := p.server.Serve(wire.Patch, wire.AppendInt(nil, 0))
	if err != nil {
		return nil, err
	}
	bytes, fault, err := answer.Result(p.Tick)
	if fault != nil || err != nil {
		return nil, errors.Join(errors.New(fault.String()), err)
	}
	patch, err := scene.DecodePatch(p.Form, bytes)
	for _, path := range patch.Removed {
		delete(p.nodes, path)
	}
	for _, node := range slices.Concat(patch.Added, patch.Changed) {
		for _, c := range node.Components {
			if c.Name == "Vgdl" {
				pos := c.Field("pos").Items
				p.nodes[node.Path] = Sprite{c.Field("name").Text, int(pos[0].N), int(pos[1].N)}
			}
		}
	}
	counts := make(map[Sprite]int, len(p.nodes))
	for _, sprite := range p.nodes {
		counts[sprite]++
	}
	return counts, err
}

func (p *Player) state() (*state.State, error) {
	answer, err := p.server.Serve(wire.Save, nil)
	if err != nil {
		return nil, err
	}
	return state.FromSnapshot(p.Form, answer.Reply)
}

func (p *Player) variable(s *state.State, name string) ir.Value {
	if i := slices.IndexFunc(p.Form.Vars, func(v *ir.Var) bool { return v.Name == name }); i >= 0 {
		return s.Vars[i]
	}
	return ir.Value{}
}

// Standing gives each player's score, and their outcome as none, win or lose.
func (p *Player) Standing() (scores []int, outcomes []string, err error) {
	s, err := p.state()
	if err != nil {
		return nil, nil, err
	}
	for player := range p.Game.Players {
		scores = append(scores, int(p.variable(s, "score").Items[player].N))
		outcomes = append(outcomes, []string{"none", "win", "lose"}[p.variable(s, "outcome").Items[player].N])
	}
	return scores, outcomes, nil
}
