package syntax

import "github.com/formc/formc/internal/phrase"

var declarationKeywords = []string{
	"form", "rate", "players", "queue", "import", "enum", "struct", "component", "input", "setup", "const", "var", "fn",
	"event", "host", "effect", "entity", "state", "parallel", "final", "history", "deep", "initial", "on", "when", "after",
	"enter", "exit", "during", "every", "system", "commit", "invariant", "test",
	"action", "script", "view", "prefab", "scene", "material", "pass", "nodes", "numeric", "controls",
}

func (p *parser) declaration() Node {
	switch keyword := p.keyword(); keyword {
	case "form":
		return head[Form](p)
	case "rate", "players", "queue", "nodes":
		return head[Setting](p)
	case "numeric":
		return head[Numeric](p)
	case "import":
		return head[Import](p)
	case "enum":
		enum := head[Enum](p)
		enum.Members = items[Member](p)
		return enum
	case "struct", "component", "input", "setup":
		record := head[Record](p)
		record.Fields = items[Field](p)
		return record
	case "const", "let", "var":
		return head[Variable](p)
	case "script":
		return p.script()
	case "fn", "action":
		function := head[Function](p)
		function.Body = p.block()
		return function
	case "event", "host", "effect":
		return head[Event](p)
	case "entity":
		entity := head[Entity](p)
		entity.Body = p.optionalBody()
		return entity
	case "system":
		system := head[System](p)
		system.Body = p.block()
		return system
	case "commit":
		p.next()
		return &Commit{}
	case "invariant":
		return head[Invariant](p)
	case "test":
		test := head[Test](p)
		test.Body = p.block()
		return test
	case "view":
		p.next()
		return &View{Body: p.block()}
	case "prefab":
		prefab := head[Prefab](p)
		prefab.Body = p.optionalBlock()
		return prefab
	case "scene":
		return p.sceneComponent()
	case "controls":
		return p.controls()
	case "material", "pass":
		return p.material()
	default:
		return p.chartDeclaration(keyword)
	}
}

func (p *parser) chartDeclaration(keyword string) Node {
	switch keyword {
	case "state", "parallel", "final":
		if keyword == "parallel" && second(p.tokens).Value == "{" {
			p.next()
			return &Schedule{Body: p.optionalBody()}
		}
		state := head[State](p)
		state.Body = p.optionalBody()
		return state
	case "history", "deep":
		return head[History](p)
	case "initial":
		return head[Initial](p)
	case "on", "when", "after":
		transition := head[Transition](p)
		transition.Body = p.optionalBlock()
		return transition
	case "enter", "exit", "during", "every":
		activity := head[Activity](p)
		activity.Body = p.block()
		return activity
	}
	if p.peek().Type == word && second(p.tokens).Value == ":" {
		return head[Field](p)
	}
	p.fail(p.notADeclaration(keyword))
	p.skipBlock()
	return nil
}

var foreignKeywords = map[string]string{"func": "fn", "function": "fn", "def": "fn", "fun": "fn", "class": "struct", "include": "import"}

func (p *parser) notADeclaration(keyword string) *Error {
	token := p.peek()
	err := expected("a declaration", token)
	meant, ok := foreignKeywords[token.Value]
	if !ok {
		meant, ok = phrase.Closest(token.Value, declarationKeywords)
	}
	switch {
	case token.Type == illegal:
	case ok && meant == token.Value:
		err.Hint = "put a space after `" + meant + "`, or it is read as a name"
	case token.Value == "node":
		err.Hint = "a node stands in a `view { … }` or a `prefab`"
	case ok && token.Type == word:
		return err.withHint("did you mean `%s`?", meant).instead(meant)
	case token.Type == word || token.Type == reserved:
		err.Hint = "statements stand in a block, such as `enter { … }`, `during { … }` or a `system`"
	}
	return err
}

// blockFollows reports whether a block belongs to the clause, if only by mistake on the next line.
func (p *parser) blockFollows() bool {
	return !p.atClauseEnd() || p.tokens.Peek().Value == "{" || p.tokens.Peek().Type == ending && p.scanner.startsWith("{")
}

func (p *parser) optionalBody() (body []Decl) {
	if p.blockFollows() {
		body, _ = p.braces(declarations, p.declaration)
	}
	return body
}

// items parses the fields or enum members in braces.
func items[T any, P interface {
	*T
	Node
}](p *parser) (list []*T) {
	nodes, _ := p.braces(parts, func() Node { return P(head[T](p)) })
	for _, node := range nodes {
		item, ok := node.(P)
		if !ok { // without one of its items the whole would mislead
			p.damage = lost
			continue
		}
		list = append(list, item)
	}
	return list
}
