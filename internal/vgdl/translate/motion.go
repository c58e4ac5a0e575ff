package translate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/vgdl/game"
)

// unit is a speed of 1 in a game that computes with speeds. A fixed alone is too coarse there:
// the engine cuts doubles down to whole pixels, and 4.9999999 gives another pixel than 5.
const unit = 10_000

// roundingSlack makes up for a fixed that is a little less than its decimal literal.
const roundingSlack = 0.005

// number spells a speed, or what is added to or compared with one.
func (t *translator) number(speed float64) string {
	if t.fine {
		speed *= unit
	}
	return decimal(speed)
}

// speedOf spells a type's speed so that a step takes as many pixels as in the engine, on every
// level. That is nearly always the number in the file, but in doubles 0.58 * 50 is less than 29.
func (t *translator) speedOf(typ *game.Type) string { return t.exactSpeed(typ.Real("speed")) }

func (t *translator) exactSpeed(speed float64) string {
	for nudge := range 100 {
		literal := t.number(speed - math.Copysign(float64(nudge)*0.00002, speed))
		value, _ := strconv.ParseFloat(literal, 64)
		value = math.Round(value*65536) / 65536
		if !slices.ContainsFunc(t.Levels, func(l *game.Level) bool { return t.pixels(value, l) != int(speed*float64(l.BlockSize)) }) {
			return literal
		}
	}
	return t.number(speed)
}

// pixels is the helper of that name.
func (t *translator) pixels(speed float64, l *game.Level) int {
	if t.fine {
		return int(speed * float64(l.BlockSize) / unit)
	}
	return int(speed*float64(l.BlockSize) + roundingSlack)
}

// agility is 1 / mass in units, which the engine works out from a mass of single precision.
func agility(typ *game.Type) string {
	return decimal(unit / float64(float32(typ.Real("mass"))))
}

func (t *translator) sizeOf(typ *game.Type) string {
	if isOneBlock(typ) {
		return "one_block"
	}
	side := func(blocks float64) string {
		if blocks == math.Trunc(blocks) {
			return strings.TrimSuffix(sprintf("block_size * %.0f", blocks), " * 1")
		}
		return sprintf("int(block_size * %s + %v)", decimal(blocks), roundingSlack)
	}
	return call("ivec2", side(typ.Real("wMult")), side(typ.Real("hMult")))
}

// drift leaves out a sprite that can never drift.
func (p *party) drift() code {
	typ := p.exactType()
	switch {
	case typ.Bool("is_static"):
		return nil
	case typ.IsContinuous():
		return do("glide", p.pushed())
	case typ.Real("speed") == 0 && !p.any(paced):
		return nil
	case p.isOriented() == no:
		return nil
	}
	return when(p.isOriented(), do("drift", p.move()))
}

// pushed gives the party to code that changes its velocity.
func (p *party) pushed() string {
	p.t.learn(&p.t.fine)
	p.learn(paced, turns)
	return p.move()
}

// walk takes a step, at the sprite's own speed unless one is given.
func (p *party) walk(toward, speed string) code {
	if p.isContinuous() {
		return do("push", p.pushed(), toward, speed)
	}
	if !p.flag("rotateInPlace") || p.isOriented() == no {
		return do("walk", p.move(), toward, speed)
	}
	p.learn(turns)
	return choose(p.isOriented(), do("turn_or_walk", p.move(), toward, speed), do("walk", p.move(), toward, speed))
}

func (p *party) cooldown() string {
	if p.t.cools() {
		return p.field("cooldown")
	}
	return "1"
}

func (p *party) jump() code {
	return do("jump", p.pushed(), decimal(p.exactType().Real("jump_strength")))
}

func isGroundable(typ *game.Type) bool {
	return typ.Class.Is("Walker") || typ.Class.Is("PlatformerAvatar")
}

func overlap(a *party, aPos string, b *party, bPos string) string {
	return call("overlap", a.box(aPos), b.box(bPos))
}

// hasLeft is whether a sprite is clear of its previous rectangle.
func (p *party) hasLeft() string {
	if !p.any(moves) {
		return no
	}
	return not(overlap(p, p.pos(), p, p.prev()))
}
