package game

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// settings are the words of parameters by their keys. The last for a key counts.
type settings map[string]word

func (l *line) settings() settings {
	found := settings{}
	for _, w := range l.words {
		if key, _, ok := strings.Cut(w.text, "="); ok {
			found[key] = w
		}
	}
	return found
}

func (s settings) value(key string) string { return strings.TrimPrefix(s[key].text, key+"=") }

// params reads the parameters on a line, which belong to its owner.
func (r *reader) params(l *line, owner string, known specs) Params {
	given := l.settings()
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, ok := known[key]; !ok {
			r.unknownParam(given[key], key, owner, known)
		}
	}
	params := r.values(given, known)
	for _, key := range missing(params, given, known) {
		r.errorAt(l.words[0], badValue, "%s needs the parameter `%s`", owner, key)
	}
	return params
}

func (r *reader) unknownParam(at word, key, owner string, known specs) {
	r.warnAt(at, "%s has no parameter `%s`, so this is ignored", owner, key).Hint =
		hint(key, slices.Collect(maps.Keys(known)), "")
}

func missing(params Params, given settings, known specs) (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(known)) {
		_, written := given[key] // and wrong, which has been said
		if known[key].required && !params.Has(key) && !written {
			keys = append(keys, key)
		}
	}
	return keys
}

func (r *reader) values(given settings, known specs) Params {
	params := Params{}
	for _, key := range slices.Sorted(maps.Keys(known)) {
		s := known[key]
		params[key] = s.preset
		at, ok := given[key]
		if !ok {
			continue
		}
		if value, ok := r.value(at, given.value(key), s); ok {
			params[key] = value
		} else if s.required {
			r.errorAt(at, badValue, "`%s` must be %s", key, s.kind)
		} else {
			r.warnAt(at, "`%s` takes %s, so this is ignored", key, s.kind)
		}
	}
	return params
}

var (
	integerSyntax = regexp.MustCompile(`^[-+]?\d+$`)
	numberSyntax  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

func (r *reader) value(at word, written string, s spec) (value any, ok bool) {
	switch s.kind {
	case integer:
		n, ok := r.number(at, written, integerSyntax, s)
		return int(n), ok
	case number:
		return r.number(at, written, numberSyntax, s)
	case flag:
		return isTrue(written), isFlag(written)
	case direction:
		d := Direction(written)
		if d != Down {
			d = Direction(strings.TrimPrefix(written, "D"))
		}
		return d, slices.Contains([]Direction{None, Up, Left, Down, Right}, d)
	case physics:
		return written, written == "GRID" || written == "CONT"
	case colour:
		return colours[written], colours[written] != ""
	case sprite:
		types, ok := r.sprites(at, written, s)
		return types, ok && len(types) == 1
	case spriteList:
		return r.sprites(at, written, s)
	case integerList:
		return list(written, func(item string) (int, bool) {
			n, ok := r.number(at, item, integerSyntax, s)
			return int(n), ok
		})
	case flagList:
		return list(written, func(item string) (bool, bool) {
			if !isFlag(item) {
				r.warnAt(at, "`%s` is neither True nor False, and counts as False", item)
			}
			return isTrue(item), true
		})
	}
	return written, written != ""
}

func isTrue(text string) bool { return strings.EqualFold(text, "true") }
func isFlag(text string) bool { return isTrue(text) || strings.EqualFold(text, "false") }

func list[T any](written string, read func(string) (T, bool)) (items []T, ok bool) {
	for item := range strings.SplitSeq(strings.TrimRight(written, ","), ",") {
		value, ok := read(item)
		if !ok {
			return nil, false
		}
		items = append(items, value)
	}
	return items, true
}

func (r *reader) number(at word, written string, syntax *regexp.Regexp, s spec) (float64, bool) {
	if !syntax.MatchString(written) {
		return 0, false
	}
	lo, hi := s.lo, s.hi
	if lo == hi {
		lo, hi = -mostNumber, mostNumber
	}
	n, _ := strconv.ParseFloat(written, 64) // which is infinite if it is too large
	if n < lo || n > hi {
		r.errorAt(at, pastLimit, "this must be from %s to %s", plain(lo), plain(hi))
	}
	return math.Min(math.Max(n, lo), hi), true
}

func plain(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func (r *reader) sprites(at word, written string, s spec) ([]*Type, bool) {
	return list(written, func(name string) (*Type, bool) {
		t := r.types[name]
		if t == nil && name != "" {
			r.errorAt(at, unknownName, "there is no sprite `%s`", name).Hint = r.spriteHint(name)
			return &Type{}, true
		} else if t != nil && s.created {
			r.mustBeCreatable(at, t)
		}
		return t, t != nil
	})
}

func (r *reader) spriteHint(name string) string {
	return hint(name, slices.Collect(maps.Keys(r.types)), "declare it in the SpriteSet")
}
