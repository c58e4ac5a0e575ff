package gvgai

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/vgdl/game"
	"github.com/formc/formc/ir"
)

// Policy gives the actions among which each player now chooses.
type Policy func() ([]string, error)

// Episode plays a level with uniform choices, until the game ends or the ticks are spent.
func (p *Player) Episode(level int, seed uint64, ticks int, policy Policy) error {
	random, actions := rand.New(rand.NewPCG(seed, uint64(level))), make([]byte, p.Game.Players)
	err := p.Reset(level, seed)
	for err == nil && !p.Finished && p.Tick < ticks {
		var offers []string
		if offers, err = policy(); err != nil {
			break
		}
		for player, offer := range offers {
			actions[player] = offer[random.IntN(len(offer))]
		}
		err = p.Step(actions)
	}
	return err
}

// Any is the policy of all actions.
func (p *Player) Any() Policy {
	offers := slices.Repeat([]string{letters}, p.Game.Players)
	return func() ([]string, error) { return offers, nil }
}

// offered is the policy of the engine's statistics: the actions of each player's present avatar, but nil.
func (p *Player) offered() Policy {
	byKind := make([]string, len(p.Form.Kinds))
	for i, kind := range p.Form.Kinds {
		for _, t := range p.Game.Types {
			if t.IsAvatar() && t.Name == strings.TrimRight(kind.Name, "_") {
				byKind[i] = offer(t.Class)
			}
		}
	}
	// Reading the state costs far more than a tick, and is needed only if an offer can change.
	distinct := slices.Compact(slices.DeleteFunc(slices.Clone(byKind), func(offer string) bool { return offer == "" }))
	changes := len(distinct) > 1 && slices.ContainsFunc(p.Form.Funcs, func(f *ir.Func) bool { return f.Name == "take_over" })
	var offers []string
	return func() ([]string, error) {
		if p.Tick > 0 && !changes {
			return offers, nil
		}
		s, err := p.state()
		if err != nil {
			return nil, err
		}
		offers = slices.Repeat([]string{"N"}, p.Game.Players)
		for player, avatar := range p.variable(s, "avatar_of").Items {
			for kind, entities := range s.Kinds {
				if byKind[kind] != "" && slices.ContainsFunc(entities, func(e state.Entity) bool { return e.ID == avatar.N }) {
					offers[player] = byKind[kind]
				}
			}
		}
		return offers, nil
	}
}

// offer gives the actions of an avatar class, but nil.
func offer(class *game.Class) string {
	for _, offer := range [][2]string{
		{"AimedAvatar", "UDS"}, {"ShootAvatar", "UDLRS"}, {"OngoingShootAvatar", "UDLRS"}, {"SpaceshipAvatar", "UDLRS"},
		{"FlakAvatar", "LRS"}, {"HorizontalAvatar", "LR"}, {"VerticalAvatar", "UD"},
		{"WizardAvatar", "ULRS"}, {"PlatformerAvatar", "LRS"}, {"BirdAvatar", "S"},
	} {
		if class.Is(offer[0]) {
			return offer[1]
		}
	}
	return "UDLR"
}
