package translate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// code is lines of a Form. A block with nothing in it is no code at all.
type code []string

// Conditions that are known beforehand fold away.
const (
	yes = "true"
	no  = "false"
)

const lineWidth = 100

var sprintf = fmt.Sprintf

func line(format string, args ...any) code { return code{fmt.Sprintf(format, args...)} }

func join(parts ...code) code { return slices.Concat(parts...) }

func only(wanted bool, parts ...code) code {
	if !wanted {
		return nil
	}
	return join(parts...)
}

// paragraphs joins code with blank lines.
func paragraphs(parts ...code) (all code) {
	for _, part := range parts {
		if len(all) > 0 && len(part) > 0 {
			all = append(all, "")
		}
		all = append(all, part...)
	}
	return all
}

func section(title string, body code) code {
	return only(len(body) > 0, code{"// ---- " + title + " ----", ""}, body)
}

// comment keeps a user's text on its line.
func comment(text string) code {
	return code{"// " + strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)}
}

func commented(text string, body code) code { return only(len(body) > 0, comment(text), body) }

// block puts a short statement that is no block itself on the line of its head.
func block(head string, parts ...code) code {
	body := join(parts...)
	if len(body) == 1 && len(head)+len(body[0]) < lineWidth-20 && !strings.ContainsAny(body[0], "{") && !strings.Contains(body[0], "//") {
		return code{head + " { " + body[0] + " }"}
	}
	return only(len(body) > 0, code{head + " {"}, indented(body), code{"}"})
}

func indented(body code) code {
	return mapped(body, func(line string) string { return strings.TrimRight("  "+line, " ") })
}

func when(cond string, parts ...code) code { return choose(cond, join(parts...), nil) }

func choose(cond string, then, otherwise code) code {
	switch {
	case cond == yes:
		return then
	case cond == no:
		return otherwise
	case len(otherwise) == 0:
		return block("if "+cond, then)
	case len(then) == 0:
		return block("if "+not(cond), otherwise)
	}
	head := join(code{"if " + cond + " {"}, indented(then))
	if isOneIf(otherwise) {
		return join(head, code{"} else " + otherwise[0]}, otherwise[1:])
	}
	return join(head, code{"} else {"}, indented(otherwise), code{"}"})
}

func isOneIf(c code) bool {
	return strings.HasPrefix(c[0], "if ") &&
		!slices.ContainsFunc(c[1:], func(line string) bool { return !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "}") })
}

func and(conds ...string) string {
	conds = filter(conds, func(cond string) bool { return cond != yes })
	switch {
	case slices.Contains(conds, no):
		return no
	case len(conds) == 0:
		return yes
	case len(conds) > 1:
		conds = mapped(conds, func(cond string) string { return bracketed(cond, " || ") })
	}
	return strings.Join(conds, " && ")
}

func or(conds ...string) string {
	conds = filter(conds, func(cond string) bool { return cond != no })
	switch {
	case slices.Contains(conds, yes):
		return yes
	case len(conds) == 0:
		return no
	}
	return strings.Join(conds, " || ")
}

func not(cond string) string {
	if cond == yes || cond == no {
		return truth(cond == no)
	}
	return "!" + bracketed(cond, " ")
}

func truth(b bool) string { return strconv.FormatBool(b) }

// bracketed puts brackets around an expression that has the operator outside any.
func bracketed(expr, operator string) string {
	depth := 0
	for i, r := range expr {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case depth == 0 && strings.HasPrefix(expr[i:], operator):
			return "(" + expr + ")"
		}
	}
	return expr
}

// call leaves out the arguments that are empty.
func call(name string, args ...string) string {
	return name + "(" + strings.Join(filter(args, func(arg string) bool { return arg != "" }), ", ") + ")"
}

func do(name string, args ...string) code { return code{call(name, args...)} }

func assign(place, value string) code { return code{place + " = " + value} }

func increase(place string, by int) code {
	if by < 0 {
		return line("%s -= %d", place, -by)
	}
	return only(by > 0, line("%s += %d", place, by))
}

func plus(expr string, n int) string {
	switch {
	case n < 0:
		return sprintf("%s - %d", expr, -n)
	case n > 0:
		return sprintf("%s + %d", expr, n)
	}
	return expr
}

// decimal spells a number to five places, so that it never rounds to a fixed of zero.
func decimal(x float64) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 5, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `{`, `\{`, `}`, `\}`).Replace(text) + `"`
}

// wrapped lists items between brackets, on one line if they fit.
func wrapped(open string, items []string, end string) code {
	if one := open + strings.Join(items, ", ") + end; len(one) <= lineWidth {
		return code{one}
	}
	rows := code{""}
	for _, item := range items {
		if last := rows[len(rows)-1]; last != "" && len(last)+len(item) > lineWidth-4 {
			rows = append(rows, "")
		}
		rows[len(rows)-1] += item + ", "
	}
	return join(code{strings.TrimSpace(open)}, indented(rows), code{strings.TrimSpace(end)})
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

func array(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
