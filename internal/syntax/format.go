package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Format gives the text of a file in the standard layout, or its errors. Lines break where the
// author broke them, before each declaration of the top level, and at the braces of a block of several lines.
// Literals and comments stay as they are.
func Format(source *Source) (string, []*Error) {
	var tokens []lexer.Token
	file, errs := parse(source, nil, func(token lexer.Token) { tokens = append(tokens, token) })
	if errs != nil {
		return "", errs
	}
	roles := rolesIn(file)
	atoms := atomsOf(source, tokens, file.Comments, roles)
	leadItems(atoms, roles)
	breakLines(atoms, roles)
	space(atoms, roles)
	return render(indent(atoms)), nil
}

// comment is a kind of token that only the formatter knows.
const comment = illegal + 1

// atom is a token or a comment, and what stands before it.
type atom struct {
	lexer.Token
	breaks int  // 1 if it starts a line, and 2 after a blank one
	spaced bool // from the atom before it on its line
	leads  bool // it starts a clause, or is a comment between clauses
}

func (a *atom) opens() bool  { return a.Value == "(" || a.Value == "[" || a.Value == "{" }
func (a *atom) closes() bool { return a.Value == ")" || a.Value == "]" || a.Value == "}" }

// atomsOf merges tokens and comments, and leaves out each `;` that parts nothing.
func atomsOf(source *Source, tokens []lexer.Token, comments []Span, roles roles) (atoms []atom) {
	end, breaks, leads := source.Base, 0, true
	pass := func(token lexer.Token) {
		breaks = max(breaks, strings.Count(source.Slice(Span{end, token.Pos.Offset}), "\n"))
		end = spanOf(&token).End
	}
	add := func(token lexer.Token) {
		pass(token)
		atoms, breaks = append(atoms, atom{Token: token, breaks: min(breaks, 2), leads: leads}), 0
	}
	addComments := func(before int) {
		for ; len(comments) > 0 && comments[0].Start < before; comments = comments[1:] {
			add(lexer.Token{Type: comment, Value: source.Slice(comments[0]), Pos: lexer.Position{Offset: comments[0].Start}})
		}
	}
	last := ";"
	for i, token := range tokens {
		addComments(token.Pos.Offset)
		switch {
		case token.Value == "":
		case token.Type == ending && partsNothing(tokens, i, last, roles):
			pass(token)
		default:
			add(token)
		}
		last = cmp.Or(token.Value, last)
		leads = token.Type == ending || token.Value == "{" || token.Value == "}"
	}
	addComments(source.Base + len(source.Text))
	return atoms
}

// partsNothing reports whether the clause before a `;` would end just as well without it.
func partsNothing(tokens []lexer.Token, i int, last string, roles roles) bool {
	switch last {
	case ";", "{":
		return true
	case ",":
		return false // after which a newline is only space
	}
	newline := tokens[i-1].Value == ""
	for _, next := range tokens[i+1:] {
		if newline = newline || next.Value == ""; next.Value != "" && next.Value != ";" {
			return next.Value == "}" || roles[next.Pos.Offset]&startsLine != 0 || newline && !needsLeftSide(next.Value)
		}
	}
	return true
}

// leadItems lets each field and member lead, with the comments before it. After a comma it is in the clause of the last.
func leadItems(atoms []atom, roles roles) {
	itemNext := false
	for i, a := range slices.Backward(atoms) {
		if a.Type != comment {
			itemNext = roles[a.Pos.Offset]&startsItem != 0 || a.Value == "}"
		}
		atoms[i].leads = a.leads || itemNext && a.Value != "}"
	}
}

// breakLines settles the lines around brackets.
func breakLines(atoms []atom, roles roles) {
	type block struct{ start, breaks int }
	var open []block
	breaks, afterCode := 0, false
	for i := range atoms {
		a := &atoms[i]
		if afterCode && roles[a.Pos.Offset]&startsLine != 0 {
			a.breaks = max(a.breaks, 1)
		}
		afterCode = a.Type != comment || afterCode && a.breaks == 0
		if i == 0 || a.Value == "else" && roles[atoms[i-1].Pos.Offset]&endsBranch != 0 && atoms[i-1].breaks > 0 {
			a.breaks = 0
		} else if a.closes() || atoms[i-1].opens() {
			a.breaks = min(a.breaks, 1)
		}
		switch breaks += a.breaks; a.Value {
		case "{":
			open = append(open, block{i, breaks})
		case "}":
			b := open[len(open)-1]
			if open = open[:len(open)-1]; i == b.start+1 {
				breaks, a.breaks = b.breaks, 0
			} else if breaks > b.breaks {
				first := b.start + 1
				for atoms[first].Type == comment && atoms[first].breaks == 0 {
					first++
				}
				atoms[first].breaks, a.breaks = max(atoms[first].breaks, 1), 1
			}
		}
	}
}
