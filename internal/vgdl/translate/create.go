package translate

import (
	"slices"

	"github.com/formc/formc/internal/vgdl/game"
)

// creation is a sprite that some code asks for.
type creation struct {
	source
	at     string
	forced bool              // it ignores singletons
	then   func(*party) code // what follows if it succeeds; may be nil
	local  string            // ends its name, where a block creates several
}

func (t *translator) create(c creation) code {
	t.learn(&t.facts[c.of].exists)
	t.learn(&t.facts[c.of].entity)
	t.sources = append(t.sources, c.source)
	made := t.party("made"+c.local, t.single(c.of))
	var rest code
	if c.then != nil {
		rest = c.then(made)
	}
	statement := call(t.derived("new_%s", c.of), c.at)
	if mentions(rest)[made.name] {
		statement = "let " + made.name + " = " + statement
	}
	return when(t.canCreate(c.of, c.forced), code{statement}, rest)
}

func (t *translator) canCreate(typ *game.Type, forced bool) string {
	return and(or(truth(!t.crowded), "find_room()"), or(truth(forced), t.isOnlyOne(typ)))
}

// isOnlyOne is whether no singleton stands in the way of a new sprite.
func (t *translator) isOnlyOne(typ *game.Type) string {
	if len(typ.Singletons) == 0 {
		return yes
	}
	// The family of the outermost has those of the others.
	return t.count(t.family(typ.Singletons[0])) + " == 0"
}

// conversion says how a sprite becomes one of another type.
type conversion struct {
	to         *game.Type
	forced     bool // it ignores singletons
	keepFacing bool // whatever the types say
	// bare conversions leave the health behind, and keep the facing wherever both are oriented.
	bare bool
	then func(*party) code // may be nil

	// For the capacity:
	breeds  bool         // see source
	scarcer []*game.Type // other sprites, of which each conversion uses one up
}

func (t *translator) convert(old *party, c conversion) code {
	from := source{of: c.to, makers: []maker{{types: old.types}}, replaces: true, doubles: c.forced, breeds: c.breeds}
	if c.scarcer != nil {
		from.makers[0].types = c.scarcer
	}
	return t.create(creation{source: from, at: old.pos(), forced: c.forced, then: func(made *party) code {
		var then code
		if c.then != nil {
			then = c.then(made)
		}
		return join(t.inherit(made, old, !c.bare), when(keepsFacing(old, made, c), made.faceAs(old)), succeed(made, old), then)
	}})
}

func keepsFacing(old, made *party, c conversion) string {
	switch {
	case c.keepFacing:
		return yes
	case made.isOriented() == no || c.to.Direction("orientation") != game.None && !c.bare:
		return no
	}
	return and(old.isOriented(), made.isOriented())
}

func (p *party) faceAs(other *party) code { return p.face(other.facing()) }

func (t *translator) inherit(made, old *party, health bool) (c code) {
	if old.any(moves) {
		made.learn(moves)
		c = assign(made.field("prev"), old.prev())
	}
	if t.holding && !old.tile {
		c = append(c, assign(made.field("held"), old.field("held"))...)
	}
	if t.health && health {
		c = append(c, assign(made.health(), old.read("health", sprintf("%d", old.types[0].Int("healthPoints"))))...)
	}
	return c
}

// succeed hands an avatar's player on, and does away with the old sprite.
func succeed(made, old *party) code {
	if !made.isAvatar() {
		return old.kill()
	}
	if old.isAvatar() {
		return join(do("take_over", made.ref(), old.ref()), old.discard())
	}
	return old.discard()
}

// numbered tells apart the sprites that one block creates.
func numbered(i int, all []*game.Type) string {
	if len(all) == 1 {
		return ""
	}
	return sprintf("_%d", i+1)
}

// constructor writes the function that creates a kind's sprites, with the fields that the Form has.
func (t *translator) constructor(typ *game.Type, has func(field string) bool) code {
	args := []string{"type: Type." + t.name(typ), "pos: at"}
	add := func(field, value, otherwise string) {
		if has(field) && value != otherwise {
			args = append(args, field+": "+value)
		}
	}
	add("prev", "at", "")
	add("size", t.sizeOf(typ), "")
	add("facing", string(typ.Direction("orientation")), string(game.None))
	add("oriented", truth(typ.IsOriented()), no)
	add("speed", t.speedOf(typ), "0")
	add("cooldown", sprintf("%d", max(1, typ.Int("cooldown"))), "1")
	add("health", sprintf("%d", typ.Int("healthPoints")), "0")
	add("is_avatar", truth(typ.IsAvatar()), no)
	add("mass", t.number(float64(float32(typ.Real("mass")))), "1")
	add("weight", t.number(typ.Real("gravity")*typ.Real("mass")), "0")
	add("gravity", t.number(typ.Real("gravity")), "0")
	add("friction", t.number(typ.Real("friction")), "0")
	if typ.Real("max_speed") > 0 {
		add("max_speed", t.number(typ.Real("max_speed")), "")
	}
	head := sprintf("fn %s(at: ivec2): ref %s", t.derived("new_%s", typ), t.name(typ))
	spawn := wrapped("return spawn "+t.name(typ)+"(", args, ")")
	return slices.Concat(code{head + " {"}, indented(spawn), code{"}"})
}
