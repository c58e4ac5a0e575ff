package syntax

// View is `view { … }`.
type View struct {
	Span
	Body *Block
}

// SceneComponent is `scene component Glow { strength: fixed = 1 }`.
type SceneComponent struct {
	Span
	Name   Name `parser:"'scene' 'component' @@"`
	Fields []*Field
}

// Prefab is `prefab Boulder(size: fixed): Stone { … }`.
type Prefab struct {
	Span
	Name    Name     `parser:"'prefab' @@"`
	Params  []*Field `parser:"('(' ((?! ')') @@ (',' ((?! ')') @@)?)*)? ')')?"`
	Prefabs []Expr   `parser:"(':' @@ (',' ((?! '{') @@)?)*)?"`
	Body    *Block   // may be nil
}

// SceneNode is the statement `node key: Stone, Boulder(2) { … }`.
type SceneNode struct {
	Span
	Key     Expr   `parser:"@@"`
	Prefabs []Expr `parser:"(':' @@ (',' ((?! '{') @@)?)*)?"`
	Body    *Block // may be nil
}

func (p *parser) sceneComponent() Node {
	component := head[SceneComponent](p)
	if p.blockFollows() {
		component.Fields = items[Field](p)
	}
	return component
}

func (p *parser) sceneNode() Node {
	if p.next(); p.atClauseEnd() {
		p.fail(expected("a key", p.tokens.Peek()).withHint(`write node "name" { … }, or for an entity node r { … }`))
		return p.optionalBlock()
	}
	node := head[SceneNode](p)
	node.Body = p.optionalBlock()
	return node
}

func (p *parser) optionalBlock() *Block {
	if p.blockFollows() {
		return p.block()
	}
	return nil
}
