package vgdl_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/internal/vgdl/gvgai"
)

// In these patterns $ is a leaf type, @ any type, # a small number and ? a flag.
var (
	classes = strings.Split(`Immovable|Immovable|Immovable|Immovable|Door|Passive|Passive|Resource limit=#|Portal stype=$|Missile orientation=LEFT speed=0.#`+
		`|Missile|RandomMissile|Flicker limit=#|OrientedFlicker speed=1|Spreader spreadprob=0.1 stype=$|SpawnPoint stype=$ cooldown=# total=#`+
		`|Bomber stype=$ prob=0.2|RandomBomber stype=$ total=#|BomberRandomMissile stypeMissile=$,$ total=#|SpawnPointMultiSprite stypes=$,$ total=#`+
		`|RandomNPC cons=#|Chaser stype=@|Fleeing stype=@ maxDistance=30|LOSChaser stype=@|PathChaser stype=@|PathAltChaser stype1=@,@ randomTarget=?`+
		`|RandomPathAltChaser stype1=@ epsilon=0.5|Walker physicstype=CONT gravity=1|WalkerJumper physicstype=CONT gravity=1`, "|")
	avatars = strings.Split(`MovingAvatar|HorizontalAvatar|VerticalAvatar|FlakAvatar stype=$ ammo=$|OrientedAvatar|ShootAvatar stype=$,$ ammo=$`+
		`|ShootOnlyAvatar stype=$,$|MissileAvatar|OngoingAvatar|OngoingShootAvatar stype=$|OngoingTurningAvatar spawnBehind=$|AimedAvatar stype=$`+
		`|PlatformerAvatar physicstype=CONT|WizardAvatar physicstype=CONT stype=$|BirdAvatar physicstype=CONT|LanderAvatar physicstype=CONT`+
		`|SpaceshipAvatar physicstype=CONT stype=$|CarAvatar physicstype=CONT`, "|")
	extras = strings.Split(`|||||||||singleton=True|cooldown=#|rotateInPlace=?|orientation=UP|timeToLive=#|healthPoints=#|wMult=2|solid=True|invisible=?`, "|")
	unary  = strings.Split(`stepBack pixelPerfect=?|undoAll|undoAll notStype=$|wrapAround|reverseDirection|turnAround|flipDirection|halfSpeed`+
		`|setSpeedForAll stype=@ value=0.#|increaseSpeedToAll stype=@|decreaseSpeedToAll stype=@|killSprite|killSprite|killBoth|killAll stype=$`+
		`|killIfHasLess resource=$|killIfHasMore resource=$ limit=#|killIfNotUpright|shieldFrom stype=@ ftype=killSprite`+
		`|transformTo stype=$ killSecond=? forceOrientation=?|transformToAll stype=$ stypeTo=$|transformIfCount stype=$ stypeCount=@ geq=# estype=$`+
		`|transformToRandomChild stype=north|transformToSingleton stype=$ stype_other=$ takeOrientation=?|addTimer timer=# ftype=killAll stype=$`+
		`|addTimer timer=# ftype=transformToAll stype=$ stypeTo=$|spawn stype=$ prob=0.3|spawnIfHasMore stype=$ resource=$ limit=1 spend=1`+
		`|spawnIfHasLess stype=$ resource=$ prob=0.2|cloneSprite|changeResource resource=$ killResource=?|subtractHealthPoints scoreChangeIfKilled=#`+
		`|subtractHealthPoints stype=@|addHealthPoints killSecond=?|addHealthPointsToMax|removeScore|removeScore stype=$ killSecond=?`, "|")
	binary = strings.Split(`bounceForward repeat=2|attractGaze align=?|teleportToExit|pullWithIt pixelPerfect=?|align orient=?|wallStop|wallBounce|wallReverse`+
		`|bounceDirection|killIfOtherHasMore resource=$ subtract=? limit=1|killIfFromAbove|killIfFrontal|killIfNotFrontal|killIfAlive|killIfSlow|killIfFast`+
		`|spawnBehind stype=$|spawnAbove stype=$ stepBack=?|spawnBelow stype=$|spawnLeft stype=$|spawnRight stype=$|updateSpawnType spawnPoint=@ stype=$`+
		`|collectResource killResource=?|collectResourceIfHeld heldResource=$`, "|")
	terminations = strings.Split(`SpriteCounter stype=@ win=?|SpriteCounterMore stype=@ limit=40|MultiSpriteCounter stype1=@ stype2=@ limit=# min=?`+
		`|MultiSpriteCounterSubTypes stype1=@ subTypesNum=2|StopCounter stype1=@|Timeout limit=9 count_score=?|Timeout limit=9 use_counter=True compare=True`, "|")
)

// randomGame writes a game with a level. Its types have the names, of which the first two are its avatars.
func randomGame(random *rand.Rand, leaves []string) (description, level string) {
	pick := func(choices []string) string { return choices[random.IntN(len(choices))] }
	lines := []string{fmt.Sprintf("BasicGame square_size=10 obs=wall no_counters=2 no_players=%d", 1+random.IntN(2)), " SpriteSet"}
	for i, leaf := range leaves {
		class := pick(classes)
		if i < 2 {
			class = pick(avatars)
		}
		if i%4 == 0 {
			lines = append(lines, "  "+[]string{"south", "north"}[i/4]+" >")
		}
		lines = append(lines, fmt.Sprintf("   %s > %s %s", leaf, class, pick(extras)))
	}
	lines = append(lines, " LevelMapping", "  + > $ $")
	for i, leaf := range leaves[:len(leaves)-1] {
		lines = append(lines, fmt.Sprintf("  %d > %s", i, leaf))
	}
	lines = append(lines, " InteractionSet")
	for range 6 {
		rule := pick([]string{"@ @ > " + pick(unary), "@ @ @ > " + pick(binary), "@ @ > " + pick(slices.Concat(unary, binary)),
			"@ EOS > " + pick(unary), "@ TIME > repeating=? timer=# " + pick(unary)})
		lines = append(lines, "  "+rule+pick([]string{"", " scoreChange=#,-#", " counter=#"}))
	}
	lines = append(lines, " TerminationSet", "  "+pick(terminations))
	choices := map[string][]string{"$": leaves, "@": append(slices.Clone(leaves), "north", "south", "wall"), "#": {"1", "2", "5"}, "?": {"True", "False"}}
	description = regexp.MustCompile(`[$@#?]`).ReplaceAllStringFunc(strings.Join(lines, "\n"), func(mark string) string { return pick(choices[mark]) })
	for cell := range 20 {
		if level += pick(strings.Split("0123456w+  ", "")); cell%5 == 4 {
			level += "\n"
		}
	}
	return description + "\n", level
}

func playRandom(t *testing.T, description, level string) *gvgai.Player {
	t.Helper()
	files := fstest.MapFS{"g.txt": {Data: []byte(description)}, "g_lvl0.txt": {Data: []byte(level)}}
	imported, diagnostics := vgdl.Import("g.txt", vgdl.Options{Files: files, Capacities: map[string]int{"": 300}})
	for _, d := range diagnostics {
		if imported == nil || d.File == "g.txt.form" {
			t.Fatalf("%s\n%s\nin\n%s%s", d, d.Source, description, level)
		}
	}
	player := gvgai.NewPlayer(imported, interp.New(imported.Form))
	if err := player.Reset(0, 1); err != nil {
		t.Fatal(err)
	}
	return player
}

// Any mix of classes and effects gives a clean Form, even with the names that the translation itself uses.
// And it plays the same whether its resting sprites are tiles or, because a rule touches them, entities.
func TestRandomGames(t *testing.T) {
	words := map[string]bool{}
	for _, game := range []string{"quarry", "ferry", "snowfight", "moonhop"} {
		for _, word := range regexp.MustCompile(`[A-Za-z_]+`).FindAllString(mustImport(t, examples+"/"+game+".txt", vgdl.Options{}).Source, -1) {
			words[word] = !slices.Contains([]string{"wall", "avatar", "north", "south", "EOS", "TIME"}, word)
		}
	}
	maps.DeleteFunc(words, func(_ string, usable bool) bool { return !usable })
	names, count := slices.Sorted(maps.Keys(words)), *games
	if testing.Short() {
		count /= 24
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { tryRandomGame(t, rand.New(rand.NewPCG(seed, 0)), slices.Clone(names)) })
	}
}

func tryRandomGame(t *testing.T, random *rand.Rand, names []string) {
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	description, level := randomGame(random, names[:8])
	touch := strings.ReplaceAll("  north #\n  south #\n  wall #\n TerminationSet", "#", "TIME > addHealthPoints value=0")
	tiles, entities := playRandom(t, description, level), playRandom(t, strings.Replace(description, " TerminationSet", touch, 1), level)
	for crowded := false; tiles.Tick < 12 && !tiles.Finished && !crowded; {
		actions := []byte{"NUDLRS"[random.IntN(6)], "NUDLRS"[random.IntN(6)]}[:tiles.Game.Players]
		got, sprites := moment(tiles, actions)
		if want, _ := moment(entities, actions); got != want || strings.Contains(got, "fault") && !strings.Contains(got, "capacity") {
			t.Fatalf("tick %d: with tiles\n%s\nand with entities\n%s\nin\n%s%s", tiles.Tick, got, want, description, level)
		}
		crowded = sprites == 0 || sprites > 60
	}
}

func moment(p *gvgai.Player, actions []byte) (text string, sprites int) {
	if err := p.Step(actions); err != nil {
		return regexp.MustCompile(`.*(fault\[.*\]).*`).ReplaceAllString(err.Error(), "$1"), 0
	}
	counts, sceneErr := p.Sprites()
	for _, n := range counts {
		sprites += n
	}
	scores, outcomes, err := p.Standing()
	return fmt.Sprint(counts, sceneErr, scores, outcomes, err), sprites
}
