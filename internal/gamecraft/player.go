package gamecraft

import (
	"slices"

	"github.com/formc/formc/internal/controls"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/gamecraft/pick"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Player gives the turns of a game that begins at an origin, which is the trace's frame 0.
// Where the mouse matters it plays that game too, on the engine, to see what the pointer is on.
func (t *Trace) Player(form *ir.Form, origin gamelog.Origin) (play.Player, error) {
	p := &player{
		form: form, events: t.Events, hands: controls.NewHands(form), picture: pick.New(form, Width, Height), down: map[string]bool{},
	}
	if form.View == nil || !p.hands.UsesPointer() || !slices.ContainsFunc(t.Events, func(e Event) bool { return e.Pixel != nil }) {
		return p.next, nil
	}
	part := *form
	part.Tests = nil
	module, err := engine.CompileHarness(&part)
	if err != nil {
		return nil, err
	}
	if p.game, err = module.Open(); err != nil {
		return nil, err
	}
	p.move(play.Opening(form, origin))
	return p.next, nil
}

type player struct {
	form   *ir.Form
	events []Event // those to come
	tick   int     // since the origin
	hands  *controls.Hands

	game    *engine.Instance // nil if there is nothing more to see
	picture *pick.Picture
	pointer *Pixel
	down    map[string]bool // the buttons of the mouse
}

func (p *player) next() wire.Turn {
	for ; len(p.events) > 0 && tickOf(p.form, p.events[0].Frame) <= p.tick; p.events = p.events[1:] {
		e, set := p.events[0], p.hands.Key
		if e.Pixel != nil {
			p.pointer, set = e.Pixel, p.mouse
		}
		if e.Press {
			set(e.Button, true)
		}
		if e.Release {
			set(e.Button, false)
		}
	}
	turn := p.hands.Take(p.place())
	if p.tick++; p.game != nil {
		p.move(wire.Request{Op: wire.Step, Payload: turn.Encode(p.form)})
	}
	return turn
}

// mouse gives a press of the left button to a clickable node, if one is there.
func (p *player) mouse(button string, down bool) {
	if p.down[button] == down {
		return
	}
	if p.down[button] = down; down && button == "mouse.left" {
		if node, ok := p.picture.Pick(p.pointer.X, p.pointer.Y, controls.Clickable); ok {
			p.hands.Click(node)
			return
		}
	}
	p.hands.Mouse(button, down, p.place())
}

// place gives where the pointer is in the world, which changes as the camera moves.
func (p *player) place() *controls.Point {
	if p.pointer == nil {
		return nil
	}
	return p.picture.World(p.pointer.X, p.pointer.Y)
}

// move starts or steps the game, and shows player 0's scene. A view that faults leaves the picture as it
// was. Whatever ends this game ends the one that takes the turns too, and is reported there.
func (p *player) move(request wire.Request) {
	answer, err := p.game.Serve(request.Op, request.Payload)
	if err != nil || wire.Ended(answer.Reply) || wire.Status(answer.Reply[0]) != wire.Done {
		p.game = nil
		return
	}
	answer, _ = p.game.Serve(wire.Scene, wire.AppendInt(nil, 0))
	if result, fault, err := answer.Result(p.tick); fault == nil && err == nil {
		if nodes, err := scene.Decode(p.form, result); err == nil {
			p.picture.Show(nodes)
		}
	}
}
