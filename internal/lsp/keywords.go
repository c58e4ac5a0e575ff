package lsp

import (
	"slices"
	"strings"
)

const (
	chartWords = "state parallel final history deep initial on when after enter exit during every view"
	topWords   = "form rate players queue nodes numeric import const var enum struct component entity input setup fn action " +
		"event host effect system script commit invariant test prefab scene material pass controls " +
		"state parallel final initial on when after enter during every view"
	statementWords = "let var const if match for while assert trace"
	ruleWords      = "once on each when"
)

// starters has the words that start a member of a block, by the block's keyword. Other blocks hold statements.
var starters = map[string]string{
	"entity": chartWords, "state": chartWords, "final": "enter view", "parallel": "system", "script": ruleWords, "match": "case else",
	"controls": "on player font restart", "material": "tolerance", "pass": "tolerance",
	"enum": "", "struct": "", "component": "", "input": "", "setup": "", "scene": "", "player": "",
}

// successors has the words that can come straight after a clause's first.
var successors = map[string]string{
	"host": "event", "deep": "history", "scene": "component", "numeric": "strict", "restart": "on after", "else": "if",
	"once": "on each when",
}

// continuations has the words that can follow an operand, by the first word of the clause.
var continuations = map[string]string{
	"on": "if", "after": "if", "entity": "order by,while,desc", "system": "while", "script": "while", "for": "in,order by,desc",
	"while": "limit", "send": "to,from", "click": "from", "test": "seed,setup,faults", "material": "from", "pass": "from",
}

// keywords gives those that may stand at the cursor.
func (s *surroundings) keywords() []string {
	block := "" // of the top level
	if len(s.blocks) > 0 {
		block = s.blocks[len(s.blocks)-1]
	}
	switch {
	case len(s.clause) == 0 && len(s.blocks) == 0:
		return strings.Fields(topWords)
	case len(s.clause) == 0:
		if words, found := starters[block]; found {
			return strings.Fields(words)
		}
		return s.statementKeywords()
	case len(s.brackets) > 0 || s.last(0) == ".":
		return nil
	case len(s.clause) == 1 && s.keyword() == "on" && block == "controls":
		return []string{"enter", "spawn", "despawn"}
	case len(s.clause) == 1:
		return strings.Fields(successors[s.keyword()])
	case s.last(0) == "->" && !s.isIn("controls"):
		return []string{"internal"}
	case s.last(0) == "by" && s.last(1) == "order", s.last(0) == "=" && s.mayChangeTheState(block):
		return []string{"spawn"}
	case s.last(0) == ":" && (block == "material" || block == "pass"):
		return []string{"uniform", "texture", "sampler"}
	case s.last(0) == "=" && s.isIn("fn", "action", "system", "test", "on", "when", "after", "enter", "exit", "during", "every") && !s.isIn("controls"):
		return []string{"spawn"}
	case !s.followsOperand():
		return nil
	}
	return s.continuations(block)
}

func (s *surroundings) continuations(block string) []string {
	words := continuations[s.keyword()]
	switch {
	case block == "script":
		words = "on,each,in,when,do"
		for _, token := range s.clause { // the parts of a rule have an order
			if _, later, found := strings.Cut(","+words, ","+token.Text+","); found {
				words = later
			}
		}
	case block == "material" || block == "pass":
		words = "at"
	case s.isIn("controls") && s.has("->"):
		words = "every,as"
	case s.isIn("controls") || s.has("->"):
		return nil
	}
	all := strings.FieldsFunc(words, func(r rune) bool { return r == ',' })
	if slices.Contains(all, s.last(0)) || s.last(0) == "by" || s.has("do") {
		return nil
	} else if s.keyword() == "for" && !s.has("in") {
		return []string{"in"}
	}
	return slices.DeleteFunc(all, func(word string) bool {
		return word == "desc" && !s.has("by") || word != "desc" && s.has(strings.Fields(word)[0]) || word == "in" && !s.has("each")
	})
}

func (s *surroundings) statementKeywords() []string {
	if s.isIn("controls", "material", "pass") {
		return nil
	}
	words := strings.Fields(statementWords)
	add := func(holds bool, more ...string) {
		if holds {
			words = append(words, more...)
		}
	}
	inView := s.isIn("view", "prefab")
	add(inView, "node", "click")
	add(!inView, "return", "spawn", "despawn", "send", "emit", "parallel")
	add(!inView && s.isIn("on", "when", "after", "enter", "exit", "during", "every"), "raise")
	add(s.isIn("test"), "step", "expect")
	add(s.isIn("for", "while"), "break", "continue")
	add(s.closed == "if" || s.closed == "else", "else")
	return words
}

func (s *surroundings) mayChangeTheState(block string) bool {
	_, holdsNoStatements := starters[block]
	return len(s.blocks) > 0 && !holdsNoStatements && !s.isIn("view", "prefab", "controls", "material", "pass")
}

func (s *surroundings) isIn(blocks ...string) bool {
	return slices.ContainsFunc(s.blocks, func(block string) bool { return slices.Contains(blocks, block) })
}

func (s *surroundings) has(text string) bool {
	for _, token := range s.clause {
		if token.Text == text {
			return true
		}
	}
	return false
}
