package names

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

func TestSpellings(t *testing.T) {
	for hint, want := range map[string]string{
		"hit_points":   "hit_points hitPoints HitPoints HIT_POINTS hit_points",
		"maxHPBar2":    "max_hp_bar2 maxHpBar2 MaxHpBar2 MAX_HP_BAR2 maxHPBar2",
		"Rock.pos x":   "rock_pos_x rockPosX RockPosX ROCK_POS_X Rock_pos_x",
		"__proto__":    "proto proto Proto PROTO proto__",
		"3d":           "n3d n3d N3d N3D n3d",
		"":             "n n N N n",
		"Größe_é":      "grosse_e grosseE GrosseE GROSSE_E Grosse_e",
		"e\u0301t\xff": "et et Et ET et_",
		"日本":           "u65e5_u672c u65e5U672c U65e5U672c U65E5_U672C U65e5U672c",
	} {
		var got []string
		for style := range Kept + 1 {
			got = append(got, style.Spell(hint))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", hint, got, want)
		}
	}
}

func TestNamesAlreadyInTheStyleKeepTheirSpelling(t *testing.T) {
	got := NewScope("type").ClaimAll(Snake, []string{"hitPoints", "type", "HitPoints", "hit_points", "hit_points_2", "Type"})
	want := []string{"hit_points_3", "type_", "hit_points_4", "hit_points", "hit_points_2", "type_2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInnerScopesHideNothingAndShareNothing(t *testing.T) {
	outer := NewScope()
	outer.Claim(Pascal, "x")
	got := []string{outer.Inner().Claim(Pascal, "x"), outer.Inner().Claim(Pascal, "x"), outer.Inner().Claim(Pascal, "y")}
	if want := []string{"X2", "X2", "Y"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClaimsAreDistinctIdentifiers(t *testing.T) {
	identifier := regexp.MustCompile(`^[A-Za-z]\w{0,200}$`)
	reserved := []string{"a", "A", "a_", "a_2", "A2"}
	hints := rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.StringMatching(`[aA_2]{0,3}`), rapid.Just(strings.Repeat("aB", 999))))
	property.Check(t, func(t *rapid.T) {
		style, scope := Style(rapid.IntRange(0, int(Kept)).Draw(t, "style")), NewScope(reserved...)
		seen := slices.Clone(reserved)
		for range 2 {
			for _, name := range scope.ClaimAll(style, hints.Draw(t, "hints")) {
				if !identifier.MatchString(name) || slices.Contains(seen, name) {
					t.Fatalf("%q after %q", name, seen)
				}
				seen = append(seen, name)
			}
			scope = scope.Inner()
		}
	})
}

func TestCommentsCannotEnd(t *testing.T) {
	for text, want := range map[string]string{
		"levels/été (2).form":     "levels/été (2).form",
		"a\r\nb\u2028c\u202e":     "a??b?c?",
		`*/ """ \ --> ]]> ` + "`": "?/ ??? ? -?? ]]? ?",
		strings.Repeat("x", 999):  strings.Repeat("x", 200) + "...",
	} {
		if got := Comment(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
