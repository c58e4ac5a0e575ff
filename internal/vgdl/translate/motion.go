package translate

import (
	"math"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/vgdl/game"
)

// The engine cuts doubles down to whole pixels, so 4.9999999 gives another pixel than 5. A game
// that computes with speeds or angles therefore has floats. The others need only fixed.

// roundingSlack makes up for a fixed that is a little less than its decimal literal.
const roundingSlack = 0.005

func (t *translator) needFloats() { t.learn(&t.floats) }

// number spells a speed, a force or an angle.
func (t *translator) number(x float64) string {
	if t.floats {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return decimal(x)
}

func (t *translator) vector(args ...string) string {
	return call(setting{Floats: t.floats}.Vec(), args...)
}

func (t *translator) speedOf(typ *game.Type) string { return t.exactSpeed(typ.Real("speed")) }

// exactSpeed takes to floats if a fixed would give other pixels on some level. That is rare, but in
// doubles 0.58 * 50 is less than 29.
func (t *translator) exactSpeed(speed float64) string {
	literal, _ := strconv.ParseFloat(decimal(speed), 64)
	fixed := math.Round(literal*65536) / 65536
	for _, level := range t.Levels {
		if block := float64(level.BlockSize); int(fixed*block+roundingSlack) != int(speed*block) {
			t.needFloats()
		}
	}
	return t.number(speed)
}

func (t *translator) sizeOf(typ *game.Type) string {
	if isOneBlock(typ) {
		return "one_block"
	}
	side := func(blocks float64) string {
		if blocks == math.Trunc(blocks) {
			return strings.TrimSuffix(sprintf("block_size * %.0f", blocks), " * 1")
		}
		t.needFloats()
		return sprintf("int(float(block_size) * %s)", t.number(blocks))
	}
	return call("ivec2", side(typ.Real("wMult")), side(typ.Real("hMult")))
}

// checkNumbers learns whether the types' own speeds and sizes need floats.
func (t *translator) checkNumbers() {
	for _, typ := range t.kinds() {
		t.speedOf(typ)
		t.sizeOf(typ)
	}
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
	p.t.needFloats()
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
	return do("jump", p.pushed(), p.t.number(p.exactType().Real("jump_strength")))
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
