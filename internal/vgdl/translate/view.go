package translate

import (
	"hash/fnv"
	"slices"

	"github.com/formc/formc/internal/vgdl/game"
)

// The game's images are not ours to have, so a type without a colour gets one by its part.
var (
	groundColours = []string{"#1c2028", "#24302c", "#2c2830", "#202c38"}
	avatarColours = []string{"#f8f8f8", "#60e0f0", "#f8d860", "#f890e0"}
	otherColours  = []string{"#e06850", "#e8a838", "#88c850", "#40b8a0", "#5890e8", "#a078e0", "#e070b0", "#b89868"}
)

const wallColour = "#687080"

func (t *translator) colour(typ *game.Type) string {
	isHidden := func(typ *game.Type) bool { return t.isLayer(typ) && slices.Contains(typ.Bools("hidden"), true) }
	switch {
	case typ.Has("color"):
		return typ.Text("color")
	case typ.IsAvatar():
		return nth(avatarColours, slices.Index(filter(t.kinds(), (*game.Type).IsAvatar), typ))
	case slices.ContainsFunc(typ.Family, func(member *game.Type) bool { return member.Name == "wall" }):
		return wallColour
	case isHidden(typ) || t.isLayer(typ) && t.isBackdrop(typ):
		return nth(groundColours, slices.Index(t.layers(), typ))
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(typ.Name))
	return nth(otherColours, int(hash.Sum32()>>8))
}

func nth(colours []string, n int) string { return colours[n%len(colours)] }

// isBackdrop reports whether most characters put the type under their other sprites.
func (t *translator) isBackdrop(typ *game.Type) bool {
	return 2*len(filter(t.Symbols, func(s *game.Symbol) bool { return len(s.Types) > 1 && slices.Contains(s.Types, typ) })) > len(t.Symbols)
}

// drawn gives the types in the type order, which is also the order of drawing.
func (t *translator) drawn() []*game.Type {
	inner := filter(t.Types, func(typ *game.Type) bool { return !slices.Contains(t.Order, typ) })
	return filter(slices.Concat(inner, t.Order), t.exists)
}

func (t *translator) look(typ *game.Type) string {
	args := []string{quote(typ.Name), t.colour(typ)}
	if t.isKind(typ) && !typ.Bool("is_static") && !typ.Class.Is("Passive") && isOneBlock(typ) {
		args = append(args, "round: true")
	}
	if shrink := typ.Real("shrinkfactor"); shrink != 1 {
		args = append(args, "scale: "+decimal(min(shrink, 1)))
	}
	if invisible := typ.Bools("invisible"); slices.Contains(invisible, true) {
		flags := make([]string, t.Players)
		for p := range flags {
			flags[p] = truth(invisible[min(p, len(invisible)-1)])
		}
		args = append(args, "invisible: "+array(flags))
	}
	return t.name(typ) + ": " + call("Look", args...) + ","
}

func (t *translator) view() code {
	var tiles, sprites code
	if layers := t.layers(); len(layers) > 0 {
		tiles = block("for at, tile in tiles", block("for count, found in LAYERS",
			when("tile & (1 << count) != 0", line(`node "{found} {at.x} {at.y}": Drawn(found, at * block_size, one_block) {}`))))
	}
	if kinds := t.kinds(); len(kinds) > 0 {
		s := t.party("s", set{name: "Sprite", types: kinds})
		sprites = s.loop(when(not(s.isDead()), line("node s: Drawn(s.type, s.pos, %s) {}", s.size())))
	}
	return paragraphs(
		join(code{"const LOOKS: [Type]Look = ["}, indented(mapped(t.drawn(), t.look)), code{"]"}),
		block("view", line(`node "camera": Screen {}`), tiles, sprites,
			block("for p in 0..<players", line(`node "score {p}": Score(p) {}`))))
}
