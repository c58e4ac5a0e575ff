package syntax

// Controls is `controls { … }`. A member is a [Binding], [Seat], [Reaction], [Font], [Restart]
// or a cue, which is an [Evaluate].
type Controls struct {
	Span
	Members []Node
}

// Binding is `left, a -> turn = -1` or `arrows -> Walk every 200ms as "go"`.
type Binding struct {
	Span
	Sources []Expr
	Target  Expr    `parser:"'->' @@"`
	Value   Expr    `parser:"('=' @@)?"`
	Every   Expr    `parser:"('every' @@)?"`
	Label   *String `parser:"('as' @@)?"`
}

// Seat is `player 1 { … }`, with that player's bindings.
type Seat struct {
	Span
	Player  Expr `parser:"'player' @@"`
	Members []Node
}

// Reaction is `on Boom(at) { … }`, `on enter Over { … }`, or the same with `spawn` or `despawn` and a kind.
type Reaction struct {
	Span
	Keyword string `parser:"'on' ((?= ('enter' | 'spawn' | 'despawn') Word) @Word)?"`
	Subject Expr   `parser:"@@"`
	Body    *Block
}

// Font is `font "pixel.ttf"`.
type Font struct {
	Span
	Name String `parser:"'font' @@"`
}

// Restart is `restart on enter, r` or `restart after 3s`.
type Restart struct {
	Span
	Sources []Expr `parser:"'restart' ( 'on' @@ (',' @@)*"`
	After   Expr   `parser:"| 'after' @@ )"`
}

// Click is the statement `click Buy(slot)`, or with a sender `click Mark(i) from mover`.
type Click struct {
	Span
	Event Expr `parser:"'click' @@"`
	From  Expr `parser:"('from' @@)?"`
}

func (p *parser) controls() Node {
	p.next()
	p.scanner.signed = true
	members, _ := p.braces(controls, p.control)
	p.scanner.signed = false
	return &Controls{Members: members}
}

func (p *parser) control() Node {
	switch p.keyword() {
	case "player":
		seat := head[Seat](p)
		seat.Members, _ = p.braces(controls, p.control)
		return seat
	case "on":
		reaction := head[Reaction](p)
		reaction.Body = p.block()
		return reaction
	case "font":
		return head[Font](p)
	case "restart":
		if way := second(p.tokens); way.Value != "on" && way.Value != "after" {
			p.fail(expected("`on` or `after`", way).withHint("write `restart on enter` or `restart after 3s`"))
			return nil
		}
		return head[Restart](p)
	}
	return p.bindingOrCue()
}

func (p *parser) bindingOrCue() Node {
	const hint = "the keys come first, as in `left, a -> turn = -1`"
	sources := []Expr{p.expr()}
	for p.damage != lost && p.tokens.Peek().Value == "," {
		p.next()
		sources = append(sources, p.expr())
	}
	switch token := p.tokens.Peek(); {
	case p.damage == lost:
		return nil
	case p.atClauseEnd():
		if len(sources) > 1 {
			p.stumble(expected("`->`", token).withHint(hint))
		}
		return &Evaluate{Value: sources[len(sources)-1]}
	case token.Value != "->":
		p.fail(expected("`->`", token).withHint(hint))
		return nil
	}
	binding := head[Binding](p)
	if binding != nil {
		binding.Sources = sources
	}
	return binding
}
