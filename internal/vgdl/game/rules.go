package game

import (
	"maps"
	"slices"
	"strings"
)

const (
	mostRules  = 2000
	mostTimers = 100
)

// Rule is an effect for one pair of names.
type Rule struct {
	Effect string
	Params
	Subject *Type
	Partner *Type  // nil for an edge or a timer
	Line    int    // which the rules for several partners share
	Source  string // as a line of its own
}

// pair has the collision rules for two names.
type pair struct {
	subject, partner *Type
	rules            []*Rule
}

type effect struct {
	params specs
	needs  needs
}

// needs are the sprites that an effect cannot do without.
type needs int

const (
	nobody needs = iota
	subject
	both
)

var (
	everyEffect = specs{"scoreChange": wholeNumbers, "counter": wholeNumbers, "counterElse": wholeNumbers, "prob": real(1), "repeat": between(1, 100, 1)}
	everyTimer  = specs{"timer": between(0, mostNumber, 0), "repeating": boolean(false), "nextExecution": {kind: integer}}

	converting  = specs{"stype": aNewSprite, "killSecond": boolean(false), "forceOrientation": boolean(false)}
	holding     = specs{"resource": aSprite, "limit": whole(0)}
	spawning    = specs{"stype": aNewSprite}
	spawnBeside = effect{spawning.with(specs{"stepBack": boolean(false)}), both}
	healing     = effect{specs{"value": whole(1), "killSecond": boolean(false)}, subject}
)

var effects = map[string]effect{
	"stepBack":           {specs{"pixelPerfect": boolean(false)}, subject},
	"bounceForward":      {nil, both},
	"undoAll":            {specs{"notStype": someSprites}, nobody},
	"attractGaze":        {specs{"align": boolean(false)}, both},
	"wrapAround":         {specs{"offset": real(0)}, subject},
	"reverseDirection":   {nil, subject},
	"teleportToExit":     {nil, both},
	"pullWithIt":         {specs{"pixelPerfect": boolean(false)}, both},
	"align":              {specs{"orient": boolean(true)}, both},
	"turnAround":         {nil, subject},
	"flipDirection":      {nil, subject},
	"setSpeedForAll":     {specs{"stype": aSprite, "value": real(0)}, nobody},
	"increaseSpeedToAll": {specs{"stype": aSprite, "value": real(0.1)}, nobody},
	"decreaseSpeedToAll": {specs{"stype": aSprite, "value": real(0.1)}, nobody},
	"halfSpeed":          {nil, subject},
	"wallStop":           {nil, both},
	"wallBounce":         {nil, both},
	"wallReverse":        {nil, both},
	"bounceDirection":    {specs{"maxBounceAngleDeg": real(60)}, both},

	"killSprite":         {nil, subject},
	"killBoth":           {nil, subject},
	"killAll":            {specs{"stype": aSprite}, nobody},
	"killIfOtherHasMore": {holding.with(specs{"subtract": boolean(false)}), both},
	"killIfHasLess":      {holding, subject},
	"killIfHasMore":      {holding, subject},
	"killIfFromAbove":    {nil, both},
	"killIfFrontal":      {nil, both},
	"killIfNotFrontal":   {nil, both},
	"killIfAlive":        {nil, both},
	"killIfSlow":         {specs{"limspeed": real(1)}, both},
	"killIfFast":         {specs{"limspeed": real(1)}, both},
	"killIfNotUpright":   {nil, subject},
	"shieldFrom":         {specs{"stype": aSprite, "ftype": {kind: text, required: true}}, subject},

	"transformTo":            {converting, subject},
	"transformToAll":         {converting.with(specs{"stype": aSprite, "stypeTo": aNewSprite}), nobody},
	"transformIfCount":       {converting.with(specs{"stypeCount": aSprite, "geq": whole(0), "leq": whole(MostSprites), "estype": someNew}), subject},
	"transformToRandomChild": {converting.with(specs{"stype": aSprite}), subject},
	"transformToSingleton":   {specs{"stype": aNewSprite, "stype_other": aNewSprite, "takeOrientation": boolean(false)}, subject},
	"addTimer":               {specs{"timer": everyTimer["timer"], "ftype": {kind: text, required: true}}, subject},

	"spawn":           {spawning, subject},
	"spawnIfHasMore":  {spawning.with(holding).with(specs{"spend": whole(0)}), subject},
	"spawnIfHasLess":  {spawning.with(holding), subject},
	"spawnBehind":     {spawning, both},
	"spawnAbove":      spawnBeside,
	"spawnBelow":      spawnBeside,
	"spawnLeft":       spawnBeside,
	"spawnRight":      spawnBeside,
	"cloneSprite":     {nil, subject},
	"updateSpawnType": {spawning.with(specs{"spawnPoint": aSprite}), both},

	"collectResource":       {specs{"killResource": boolean(true)}, both},
	"collectResourceIfHeld": {specs{"heldResource": aSprite, "value": whole(1), "killResource": boolean(true)}, both},
	"changeResource":        {specs{"resource": aSprite, "value": whole(1), "killResource": boolean(false)}, subject},
	"subtractHealthPoints":  {specs{"value": whole(1), "limit": whole(0), "stype": someSprite, "scoreChangeIfKilled": wholeNumbers}, subject},
	"addHealthPoints":       healing,
	"addHealthPointsToMax":  healing,
	"removeScore":           {specs{"stype": someSprite, "killSecond": boolean(false)}, subject},
}

// The engine has these effects, so it would not stop reading at them.
var unsupportedEffects = []string{"spawnIfCounterSubTypes", "waterPhysics"}

const restIgnored = "; the engine stops reading here, so the rest of the file is ignored"

func isEdge(name word) bool { return strings.EqualFold(name.text, "EOS") }
func isTime(name word) bool { return strings.EqualFold(name.text, "TIME") }

func (r *reader) interaction(l *line) (more bool) {
	names, right, ok := l.sides()
	if !ok || len(names) < 2 || len(right) == 0 {
		r.errorAt(l.words[0], badSyntax, "expected an interaction, such as `avatar wall > stepBack`").Hint = indentationHint
		return true
	}
	name := right[len(right)-1]
	for _, extra := range right[:len(right)-1] {
		r.warnAt(extra, "%s is ignored, because the last word that is no parameter, %s, is taken for the effect", extra, name)
	}
	if slices.Contains(unsupportedEffects, name.text) {
		r.errorAt(name, unsupported, "the effect %s is not supported", name)
		return true
	} else if _, ok := effects[name.text]; !ok {
		r.warnAt(name, "there is no effect %s"+restIgnored, name).Hint = effectHint(name.text)
		return false
	}
	params := r.effectParams(l, name, slices.ContainsFunc(names, isTime))
	_, effect, _ := strings.Cut(l.text(), " > ")
	for _, second := range names[1:] {
		rule := &Rule{Effect: name.text, Params: params, Line: l.number, Source: names[0].text + " " + second.text + " > " + effect}
		if !r.addRule(rule, name, names[0], second) {
			return false
		}
	}
	return true
}

func effectHint(name string) string {
	return hint(name, slices.Collect(maps.Keys(effects)), "docs/vgdl.md lists the effects")
}

func (r *reader) effectParams(l *line, name word, timed bool) Params {
	known, given := everyEffect.with(effects[name.text].params), l.settings()
	if timed {
		known = known.with(everyTimer)
	}
	if at, ok := given["ftype"]; ok && known["ftype"].required {
		other, exists := effects[given.value("ftype")]
		switch {
		case !exists:
			r.errorAt(at, unknownName, "there is no effect `%s`", given.value("ftype")).Hint = effectHint(given.value("ftype"))
		case name.text != "addTimer":
		case other.needs != nobody:
			r.errorAt(at, badValue, "a timer has no sprite to apply `%s` to", given.value("ftype"))
		default:
			known = known.with(other.params)
		}
	}
	params := r.params(l, name.String(), known)
	if timed && params.Bool("repeating") && params.Int("timer") == 0 {
		r.errorAt(given["repeating"], badValue, "a repeating timer needs a `timer` of at least 1")
	}
	if name.text == "transformToRandomChild" && params.Has("stype") {
		r.checkChildren(given["stype"], params.Type("stype"))
	}
	return params
}

func (r *reader) checkChildren(at word, parent *Type) {
	if len(parent.Family) == 1 {
		r.errorAt(at, badValue, "`%s` has no children", parent.Name)
	}
	for _, member := range parent.Family {
		if member != parent {
			r.mustBeCreatable(at, member)
		}
	}
}

func (r *reader) addRule(rule *Rule, effect, first, second word) (more bool) {
	if isEdge(first) || isTime(first) {
		first, second = second, first
	}
	alone := isEdge(second) || isTime(second)
	rule.Subject, rule.Partner = r.types[first.text], r.types[second.text]
	if unknown := second; rule.Subject == nil || rule.Partner == nil && !alone {
		if rule.Subject == nil {
			unknown = first
		}
		r.warnAt(unknown, "there is no sprite %s"+restIgnored, unknown).Hint = r.spriteHint(unknown.text)
		return false
	}
	if r.rules += rule.Int("repeat"); r.rules > mostRules {
		r.errorAt(second, pastLimit, "a game may have at most %d interactions", mostRules)
		return false
	}
	if alone {
		rule.Partner = nil
	}
	switch {
	case alone && effects[rule.Effect].needs == both:
		r.errorAt(effect, badValue, "%s needs a second sprite, and %s is none", effect, second)
	case isEdge(second):
		r.game.Edges = append(r.game.Edges, rule)
	case isTime(second) && len(r.game.Timers) == mostTimers:
		r.errorAt(second, pastLimit, "a game may have at most %d TIME lines", mostTimers)
	case isTime(second):
		r.game.Timers = append(r.game.Timers, rule)
	default:
		i := slices.IndexFunc(r.pairs, func(p pair) bool { return p.subject == rule.Subject && p.partner == rule.Partner })
		if i < 0 {
			i, r.pairs = len(r.pairs), append(r.pairs, pair{subject: rule.Subject, partner: rule.Partner})
		}
		r.pairs[i].rules = append(r.pairs[i].rules, rule)
	}
	return true
}

// orderRules groups collisions by their pair, and has each EOS line run all those for its name.
func (r *reader) orderRules() {
	for _, p := range r.pairs {
		r.game.Collisions = append(r.game.Collisions, p.rules...)
	}
	lines := r.game.Edges
	r.game.Edges = nil
	for _, line := range lines {
		for _, rule := range lines {
			if rule.Subject == line.Subject {
				r.game.Edges = append(r.game.Edges, rule)
			}
		}
		if len(r.game.Edges) > mostRules {
			r.errorAt(r.root.words[0], pastLimit, "the EOS lines make more than %d interactions, since each runs all those for its sprite", mostRules)
			return
		}
	}
}
