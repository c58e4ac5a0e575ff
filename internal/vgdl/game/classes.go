package game

// Class is a behaviour that a sprite type can have.
type Class struct {
	Name   string
	parent *Class
	params specs
}

// Is reports whether the class is the named one, or extends it.
func (c *Class) Is(name string) bool { return c != nil && (c.Name == name || c.parent.Is(name)) }

// The key oriented is set by classes alone: no file can write it, for it has a space.
const oriented = "is oriented"

var everySprite = specs{
	"speed": real(0), "cooldown": whole(1), "orientation": facing(None), "rotateInPlace": boolean(false),
	"wMult": within(0.01, 16, 1), "hMult": within(0.01, 16, 1), "singleton": boolean(false),
	"healthPoints": whole(0), "limitHealthPoints": whole(1000), "timeToLive": whole(-1), "is_static": boolean(false),
	"physicstype": {kind: physics}, "mass": within(0.01, 1000, 1), "gravity": within(-10, 10, 0), "friction": within(0, 1, 0),
	"max_speed": {kind: number, lo: -1, hi: 1000}, "solid": boolean(false), "jump_strength": real(0),

	"color": {kind: colour}, "shrinkfactor": within(0, 100, 1), "invisible": {kind: flagList}, "hidden": {kind: flagList},
	"img": {kind: text}, "orientedImg": {kind: text}, "autotiling": {kind: flag}, "randomtiling": {kind: number},
	"frameRate": {kind: number}, "draw_arrow": {kind: flag}, "portal": {kind: flag}, "is_npc": {kind: flag},
}

var classes = func() map[string]*Class {
	all := map[string]*Class{"": {params: everySprite}}
	define := func(name, parent string, params specs) {
		all[name] = &Class{name, all[parent], all[parent].params.with(params)}
	}
	weapons := specs{"stype": newSprites, "ammo": someSprites}

	define("Immovable", "", specs{"is_static": boolean(true)})
	define("Door", "Immovable", nil)
	define("Portal", "Immovable", specs{"stype": someSprite})
	define("Passive", "", nil)
	define("Resource", "Passive", specs{"value": whole(1), "limit": whole(2)})
	define("Missile", "", specs{"speed": real(1), oriented: boolean(true)})
	define("RandomMissile", "Missile", specs{"orientation": facing(Undecided)})
	define("Flicker", "", specs{"limit": whole(1)})
	define("OrientedFlicker", "Flicker", specs{oriented: boolean(true)})
	define("Spreader", "Flicker", specs{"spreadprob": real(1), "stype": someNew})

	define("SpawnPoint", "", specs{"is_static": boolean(true), "stype": aNewSprite, "prob": real(1), "total": whole(0), "spawnorientation": facing(None)})
	define("SpawnPointMultiSprite", "SpawnPoint", specs{"stype": someSprite, "stypes": newSprites, "orientation": facing(Right)})
	define("Bomber", "SpawnPoint", specs{"is_static": boolean(false), "orientation": facing(Right), oriented: boolean(true)})
	define("RandomBomber", "Bomber", specs{"speed": real(1)})
	define("BomberRandomMissile", "Bomber", specs{"stype": someSprite, "stypeMissile": newSprites})

	define("RandomNPC", "", specs{"speed": real(1), "cons": whole(0)})
	define("Chaser", "RandomNPC", specs{"stype": someSprites, "fleeing": boolean(false), "maxDistance": {kind: number}})
	define("Fleeing", "Chaser", specs{"fleeing": boolean(true)})
	define("LOSChaser", "Chaser", nil)
	define("PathChaser", "RandomNPC", specs{"stype": aSprite})
	define("PathAltChaser", "", specs{"speed": real(1), "stype1": {kind: spriteList, required: true}, "stype2": {kind: text}, "randomTarget": boolean(false), "cons": whole(0)})
	define("RandomPathAltChaser", "PathAltChaser", specs{"epsilon": real(0)})
	define("Walker", "", specs{oriented: boolean(true), "speed": real(5), "max_speed": real(5), "airsteering": boolean(false)})
	define("WalkerJumper", "Walker", specs{"probability": real(0.1), "jump_strength": real(1)})

	define("MovingAvatar", "", specs{"speed": real(1)})
	define("HorizontalAvatar", "MovingAvatar", nil)
	define("VerticalAvatar", "MovingAvatar", nil)
	define("FlakAvatar", "HorizontalAvatar", specs{"stype": aNewSprite, "ammo": someSprite, "minAmmo": whole(0), "ammoCost": whole(1)})
	define("OrientedAvatar", "MovingAvatar", specs{oriented: boolean(true), "orientation": facing(Right), "rotateInPlace": boolean(true)})
	define("ShootAvatar", "OrientedAvatar", weapons)
	define("ShootOnlyAvatar", "ShootAvatar", nil)
	define("AimedAvatar", "ShootAvatar", specs{"angle_diff": real(0.15)})
	define("MissileAvatar", "MovingAvatar", specs{oriented: boolean(true), "orientation": facing(Right)})
	define("OngoingAvatar", "MissileAvatar", nil)
	define("OngoingShootAvatar", "OngoingAvatar", weapons)
	define("OngoingTurningAvatar", "OngoingAvatar", specs{"spawnBehind": someNew})

	define("PlatformerAvatar", "MovingAvatar", specs{"jump_strength": real(10), "max_speed": real(30),
		"ground_speedup_factor": within(0, 100, 1), "air_slowdown_factor": within(0.01, 100, 2)})
	define("WizardAvatar", "PlatformerAvatar", specs{"speed": real(0), "stype": newSprites})
	define("BirdAvatar", "MovingAvatar", specs{"orientation": facing(Right), "jump_strength": real(10)})
	define("LanderAvatar", "MovingAvatar", specs{oriented: boolean(true), "speed": real(5), "angle_diff": real(0.3)})
	define("SpaceshipAvatar", "LanderAvatar", weapons)
	define("CarAvatar", "MovingAvatar", specs{"orientation": facing(Right), "speed": real(0), "angle_diff": real(0.15)})

	delete(all, "")
	return all
}()
