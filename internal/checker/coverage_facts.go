package checker

// fact is something that may happen in some run: a state is entered, a function is called, an
// event arrives. Facts follow from one another, and each link is followed once.
type fact struct {
	missing int // how many more of its causes must hold
	holds   bool
	causes  []*fact
	effects []*fact
	excuse  func() string // why it does not hold; if nil, ask its causes
}

// anyOf gives a fact that holds if one of its causes does. More can be added later.
func anyOf(causes ...*fact) *fact {
	f := &fact{missing: 1}
	for _, cause := range causes {
		f.followsFrom(cause)
	}
	return f
}

// allOf gives a fact that holds if each of its causes does. There must be one.
func allOf(causes ...*fact) *fact {
	f := anyOf(causes...)
	f.missing = len(causes)
	return f
}

// never gives a fact that has no cause.
func never(excuse string) *fact { return anyOf().orElse(func() string { return excuse }) }

func (f *fact) orElse(excuse func() string) *fact {
	f.excuse = excuse
	return f
}

// followsFrom adds a cause. All links come before the first call of establish.
func (f *fact) followsFrom(cause *fact) {
	f.causes, cause.effects = append(f.causes, cause), append(cause.effects, f)
}

// establish makes a fact hold, and all that follows from it.
func (f *fact) establish() {
	for pending := []*fact{f}; len(pending) > 0; {
		f, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if f.holds {
			continue
		}
		f.holds = true
		for _, effect := range f.effects {
			if effect.missing--; effect.missing == 0 {
				pending = append(pending, effect)
			}
		}
	}
}

// whyNot explains a fact that does not hold.
func (f *fact) whyNot() string {
	if f.excuse != nil {
		return f.excuse()
	}
	for _, cause := range f.causes {
		if !cause.holds {
			return cause.whyNot()
		}
	}
	return "it is never reached"
}

// facts holds one fact for each key, made when it is first asked for.
type facts[K comparable] map[K]*fact

func (m facts[K]) of(key K) *fact {
	if m[key] == nil {
		m[key] = anyOf()
	}
	return m[key]
}
