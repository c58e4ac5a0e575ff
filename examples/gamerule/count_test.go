// Package gamerule_test counts the lines and rules of the three games, as docs/gamerule.md describes.
package gamerule_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/formc/formc/internal/syntax"
)

const (
	mostLines = 285 // under half of the 572 of the originals
	widest    = 130
)

type count struct{ lines, rules, shownLines, shownRules int }

func (c count) row(name string) string {
	return fmt.Sprintf("| %s | %d | %d | %d | %d |", name, c.lines, c.rules, c.shownLines, c.shownRules)
}

func TestTheManualHasTheCounts(t *testing.T) {
	page, all := read(t, "../../docs/gamerule.md"), count{}
	check := func(row string) {
		if t.Log(row); !strings.Contains(page, row) {
			t.Errorf("the manual lacks %s", row)
		}
	}
	for _, name := range []string{"Haunted Jaunt", "Survival Shooter", "Tanks"} {
		c := countGame(t, strings.ToLower(strings.ReplaceAll(name, " ", "-"))+".form")
		check(c.row(name))
		all = count{all.lines + c.lines, all.rules + c.rules, all.shownLines + c.shownLines, all.shownRules + c.shownRules}
	}
	if check(all.row("all")); all.lines > mostLines {
		t.Errorf("%d lines of behaviour", all.lines)
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func countGame(t *testing.T, path string) (c count) {
	source := syntax.NewSource(path, []byte(read(t, path)), 0)
	file, errs := syntax.Parse(source)
	if errs != nil {
		t.Fatal(errs[0])
	}
	needed := map[string]bool{} // the names that the behaviour mentions
	for _, decl := range file.Decls {
		if !isShown(decl, nil) && !isTest(decl) {
			walk(reflect.ValueOf(decl), func(node any) {
				if name, ok := node.(*syntax.Name); ok {
					needed[name.Text] = true
				}
			})
		}
	}
	for _, decl := range file.Decls {
		lines := codeLines(source.Slice(decl.Extent()))
		if isShown(decl, needed) {
			c.shownLines, c.shownRules = c.shownLines+len(lines), c.shownRules+rules(decl)
		} else if !isTest(decl) {
			c.lines, c.rules = c.lines+len(lines), c.rules+rules(decl)
			for _, line := range lines {
				if len(line) > widest || strings.Contains(line, ";") {
					t.Errorf("%s: this line is squeezed: %s", path, line)
				}
			}
		}
	}
	return c
}

func isTest(decl syntax.Decl) bool {
	_, ok := decl.(*syntax.Test)
	return ok
}

// isShown reports whether a declaration is only for pictures, sounds or controls.
func isShown(decl syntax.Decl, needed map[string]bool) bool {
	switch decl := decl.(type) {
	case *syntax.View, *syntax.Prefab, *syntax.Material, *syntax.Controls:
		return true
	case *syntax.Variable:
		return decl.Keyword == "const" && needed != nil && !needed[decl.Name.Text]
	}
	return false
}

func codeLines(text string) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		if code, _, _ := strings.Cut(line, "//"); strings.TrimSpace(code) != "" {
			lines = append(lines, code)
		}
	}
	return lines
}

func rules(decl syntax.Decl) (n int) {
	walk(reflect.ValueOf(decl), func(node any) {
		switch node := node.(type) {
		case *syntax.Transition, *syntax.Activity, *syntax.System, *syntax.Binding, *syntax.Reaction:
			n++
		case *syntax.If:
			n += len(node.Branches)
		}
	})
	return n
}

func walk(v reflect.Value, visit func(node any)) {
	switch v.Kind() {
	case reflect.Interface:
		walk(v.Elem(), visit)
	case reflect.Pointer:
		if !v.IsNil() {
			visit(v.Interface())
			walk(v.Elem(), visit)
		}
	case reflect.Slice:
		for _, item := range v.Seq2() {
			walk(item, visit)
		}
	case reflect.Struct:
		for field, part := range v.Fields() {
			if field.IsExported() {
				walk(part, visit)
			}
		}
	}
}
