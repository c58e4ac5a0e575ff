package campaign

import (
	"context"
	"regexp"
	"strings"
)

// Shrink gives the verdict on a smaller program that has a problem too. Each
// step builds the program anew, so it is best done with two targets.
func (c Campaign) Shrink(ctx context.Context, v Verdict) Verdict {
	shrink(v.Source, func(source string) (fails bool) {
		if form, _ := check(source); form == nil || ctx.Err() != nil {
			return false
		}
		err := c.batch(ctx, []Program{{v.Name, source}}, func(smaller Verdict) {
			if fails = smaller.Problem != "" && ctx.Err() == nil; fails {
				v = smaller
			}
		})
		return fails && err == nil
	})
	return v
}

// edit gives the texts that may stand for some of the source from a place on.
type edit func(source string, at int) (end int, replacements []string)

// shrink edits the text blindly, and relies on fails to turn down nonsense.
func shrink(source string, fails func(string) bool) string {
	for before := ""; before != source; {
		before = source
		for _, edit := range []edit{dropClause, simplifyOperand} {
			for at := len(source) - 1; at >= 0; at = min(at, len(source)) - 1 {
				source = attempt(source, at, edit, fails)
			}
		}
	}
	return source
}

func attempt(source string, at int, edit edit, fails func(string) bool) string {
	end, replacements := edit(source, at)
	for _, text := range replacements {
		if smaller := source[:at] + text + source[end:]; len(smaller) < len(source) && fails(smaller) {
			return smaller
		}
	}
	return source
}

// dropClause removes the statement or declaration that starts a line, or leaves just its block.
func dropClause(source string, at int) (end int, replacements []string) {
	if at > 0 && source[at-1] != '\n' {
		return 0, nil
	}
	end, replacements = balanced(source, at, '\n'), []string{""}
	if _, body, ok := strings.Cut(source[at:end], "{\n"); ok {
		replacements = append(replacements, strings.TrimRight(strings.TrimSuffix(body, "}\n"), " "))
	}
	return end, replacements
}

var (
	opening = regexp.MustCompile(`^[\w.]*\(`)
	atom    = regexp.MustCompile(`^[\w.]+`)
)

// simplifyOperand replaces a call or a parenthesis with a constant or a part of it.
func simplifyOperand(source string, at int) (end int, replacements []string) {
	if at == 0 || !strings.Contains(" ([", source[at-1:at]) || !opening.MatchString(source[at:]) {
		return 0, nil
	}
	end, replacements = balanced(source, at, ')'), []string{"1", "true", "false"}
	for i := at + 1; i < end; i++ {
		switch {
		case !strings.Contains(" ([", source[i-1:i]):
		case opening.MatchString(source[i:]):
			inner := source[i:balanced(source, i, ')')]
			replacements, i = append(replacements, inner), i+len(inner)
		case atom.MatchString(source[i:]):
			replacements = append(replacements, atom.FindString(source[i:]))
		}
	}
	return end, replacements
}

// balanced gives the place after the first last character that stands outside all brackets.
func balanced(source string, at int, last byte) int {
	depth := 0
	for ; at < len(source); at++ {
		switch source[at] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 && source[at] == last {
			return at + 1
		}
	}
	return at
}
