package game

import (
	"maps"
	"slices"
)

// Ending is a line of the TerminationSet.
type Ending struct {
	Kind string
	Params
	Source string
}

var (
	everyEnding = specs{"win": {kind: flagList}, "limit": whole(0), "count_score": boolean(false)}
	summing     = specs{"stype1": someSprite, "stype2": someSprite, "stype3": someSprite, "min": boolean(false)}
)

var endings = map[string]specs{
	"SpriteCounter":              {"stype": aSprite},
	"SpriteCounterMore":          {"stype": aSprite},
	"MultiSpriteCounter":         summing,
	"MultiSpriteCounterSubTypes": {"stype1": aSprite, "subTypesNum": whole(0)},
	"StopCounter":                summing,
	"Timeout":                    {"use_counter": boolean(false), "compare": boolean(false)},
}

func (r *reader) ending(l *line) (more bool) {
	name := l.words[0]
	params, ok := endings[name.text]
	if !ok {
		r.errorAt(name, unknownName, "there is no termination %s", name).Hint =
			hint(name.text, slices.Collect(maps.Keys(endings)), "docs/vgdl.md lists the terminations")
		return true
	}
	for _, word := range l.bare()[1:] {
		r.warnOfStray(word)
	}
	ending := &Ending{name.text, r.params(l, name.String(), everyEnding.with(params)), l.text()}
	if ending.Bool("use_counter") && !ending.Bool("compare") {
		r.errorAt(l.settings()["use_counter"], unsupported, "`use_counter` is supported only with `compare=True`")
	}
	r.game.Endings = append(r.game.Endings, ending)
	return true
}

func (r *reader) warnOfStray(w word) {
	r.warnAt(w, "%s is no parameter, and is ignored", w).Hint = "a parameter is written `name=value`, without spaces"
}
