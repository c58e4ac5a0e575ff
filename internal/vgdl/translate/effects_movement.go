package translate

import (
	"slices"

	"github.com/formc/formc/internal/vgdl/game"
)

// movement writes the effects on place, orientation and speed. They all score regardless.
func (x application) movement(effect string) (c code, ok bool) {
	a, b := x.a, x.b
	switch effect {
	case "undoAll":
		return x.undoAll(), true
	case "setSpeedForAll", "increaseSpeedToAll", "decreaseSpeedToAll":
		return x.t.each(x.t.family(x.Type("stype")), "s", func(s *party) code { return x.changeSpeed(effect, s) }), true
	case "stepBack":
		if c = a.stepBack(); len(c) > 0 && x.Bool("pixelPerfect") && b != nil {
			c = do("step_flush", a.ref(), b.pos(), b.size())
		}
	case "bounceForward":
		c = join(line("let toward = %s", call("thrust", b.displacement(), b.facing())), a.walk("toward", b.speed()), a.face("toward"))
	case "attractGaze":
		c = x.attractGaze()
	case "wrapAround":
		c = do("wrap_around", a.move(), x.t.number(x.Real("offset")))
	case "reverseDirection":
		c = a.face("-" + a.field("facing"))
	case "flipDirection":
		c = a.face("random_side()")
	case "teleportToExit":
		c = x.teleport()
	case "pullWithIt":
		c = x.pull()
	case "align":
		c = join(a.place(b.pos()), x.ifSet("orient", func() code { return a.faceAs(b) }))
	case "turnAround":
		down := join(assign(a.field("wait"), a.cooldown()), a.walk("DOWN", ""))
		c = join(a.place(a.prev()), block("for _ in 0..<2", down), a.face("-"+a.facing()))
	case "halfSpeed":
		x.t.needFloats()
		a.learn(paced)
		c = line("%s /= 2", a.field("speed"))
	case "wallStop":
		c = do("wall_stop", a.pushed(), b.pos(), b.size())
	case "bounceDirection":
		x.t.needFloats()
		c = do("bounce_off", a.turn(), b.pos(), b.size(), x.t.number(x.Real("maxBounceAngleDeg")))
	default:
		return nil, false
	}
	if len(c) > 0 {
		a.learn(steered)
	}
	return c, true
}

func (x application) undoAll() code {
	t := x.t
	isSpared := func(typ *game.Type) bool {
		return slices.Contains(x.Types("notStype"), typ) || !slices.Contains(t.Order, typ)
	}
	movers := filter(t.kinds(), func(typ *game.Type) bool { return t.facts[typ].moves })
	spared := filter(movers, isSpared)
	if len(spared) == len(movers) {
		return nil
	}
	t.party("", set{types: movers}).learn(steered)
	if x.a != nil && !x.a.tile {
		x.a.moved = true
	}
	if len(spared) == 0 {
		return do("undo_all")
	}
	conds := mapped(spared, func(typ *game.Type) string { return "s.type != " + t.typeValue(typ) })
	return block("for s in Sprite", when(and(conds...), assign("s.pos", "s.prev")))
}

func (x application) changeSpeed(effect string, s *party) code {
	s.learn(paced, steered)
	speed := s.field("speed")
	if effect == "setSpeedForAll" {
		return assign(speed, x.t.exactSpeed(x.Real("value")))
	}
	x.t.needFloats()
	if effect == "increaseSpeedToAll" {
		return line("%s += %s", speed, x.t.number(x.Real("value")))
	}
	return assign(speed, sprintf("max(0, %s - %s)", speed, x.t.number(x.Real("value"))))
}

func (x application) attractGaze() code {
	a, b := x.a, x.b
	attracted := and(a.isOriented(), b.isOriented(), chance(x.Real("prob")))
	if attracted == no {
		return nil
	}
	return when(attracted, a.faceAs(b), x.ifSet("align", func() code { return do("line_up", a.move(), b.pos()) }))
}

func (x application) teleport() code {
	a := x.a
	exit := trait(x.b, func(typ *game.Type) *game.Type { return typ.Type("stype") })
	if exit == nil || !x.t.exists(exit) {
		return a.kill()
	}
	found := x.t.party("found", x.t.single(exit))
	arrive := join(a.place(found.field("pos")), x.takeSize(found), assign(a.field("wait"), "0"))
	if found.isOriented() != no {
		arrive = join(arrive, when(found.isOriented(), a.faceAs(found)))
	}
	return join(line("var found: ref %s", found.set.name), x.t.pickAny(x.t.exactly(exit)), choose("found == none", a.kill(), arrive))
}

func (x application) takeSize(other *party) code {
	if !x.t.sized {
		return nil
	}
	return assign(x.a.field("size"), other.size())
}

func pulledField(i int) string { return sprintf("pulled_%d", i+1) }

func (x application) pull() code {
	a, b := x.a, x.b
	x.t.pulls = appendNew(x.t.pulls, x.Line)
	field := pulledField(slices.Index(x.t.pulls, x.Line))
	c := do("shift", a.move(), call("normalize", x.t.vector(b.displacement())), call("pixels", b.speed()))
	if a.isContinuous() {
		c = do("ride", a.pushed(), b.displacement(), b.speed(), term(b.pos())+".y - "+b.size()+".y")
	}
	if x.Bool("pixelPerfect") {
		c = join(c, a.place(b.pos()), x.takeSize(b))
	}
	return when(a.field(field)+" != tick", assign(a.field(field), "tick"), c)
}
