package names

import (
	"strconv"
	"strings"
)

// Scope gives out identifiers, each once. A reserved word gains an underscore
// (type_), and a name that is taken gains a number (score_2, Score2).
type Scope struct {
	outer    *Scope
	reserved map[string]bool
	taken    map[string]bool
	last     map[string]int // the last number tried for each spelling
}

// NewScope gives a scope with reserved words, of which each string holds any number, between spaces.
// The words of a scope whose names a host sees are fixed: one more would rename something of a user's.
func NewScope(reserved ...string) *Scope {
	s := &Scope{reserved: map[string]bool{}, taken: map[string]bool{}, last: map[string]int{}}
	for _, word := range strings.Fields(strings.Join(reserved, " ")) {
		s.reserved[word] = true
	}
	return s
}

// Inner gives a scope that hides none of the names that s has given so far. It takes constant time.
func (s *Scope) Inner() *Scope {
	return &Scope{outer: s, reserved: s.reserved, taken: map[string]bool{}, last: map[string]int{}}
}

// Claim gives a new identifier for a hint.
func (s *Scope) Claim(style Style, hint string) string {
	spelling := style.Spell(hint)
	name := spelling
	if s.reserved[name] {
		name += "_"
	}
	for !s.take(name) {
		s.last[spelling] = s.lastNumber(spelling) + 1
		name = spelling + style.separator() + strconv.Itoa(s.last[spelling])
	}
	return name
}

// ClaimAll claims a user's names. One that is already in the style keeps its
// spelling wherever it stands, and no numbered name displaces another.
func (s *Scope) ClaimAll(style Style, hints []string) []string {
	all := make([]string, len(hints))
	for _, exact := range []bool{true, false} {
		for i, hint := range hints {
			if name := style.Spell(hint); (name == hint) == exact && s.take(name) {
				all[i] = name
			}
		}
	}
	for i, hint := range hints {
		if all[i] == "" {
			all[i] = s.Claim(style, hint)
		}
	}
	return all
}

// ClaimEach is ClaimAll for things that have names.
func ClaimEach[T any](s *Scope, style Style, things []T, hint func(T) string) []string {
	hints := make([]string, len(things))
	for i, thing := range things {
		hints[i] = hint(thing)
	}
	return s.ClaimAll(style, hints)
}

func (s *Scope) take(name string) bool {
	for scope := s; scope != nil; scope = scope.outer {
		if scope.taken[name] {
			return false
		}
	}
	s.taken[name] = true
	return !s.reserved[name]
}

func (s *Scope) lastNumber(spelling string) int {
	for scope := s; scope != nil; scope = scope.outer {
		if n, ok := scope.last[spelling]; ok {
			return n
		}
	}
	return 1
}
