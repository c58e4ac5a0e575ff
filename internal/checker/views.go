package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// scenes holds what views are made of. Scene components and prefabs each have their own names.
type scenes struct {
	sceneComponents map[string]*sceneComponent
	prefabs         map[string]*prefab
	adopted         map[*enum]bool // the built-in enums that the Form names
	prefabList      []*prefab      // in document order
	views           []*view        // likewise

	written   int // bytes of prefabs written out in place
	assetUses []assetUse
}

func newScenes() scenes {
	return scenes{sceneComponents: map[string]*sceneComponent{}, prefabs: map[string]*prefab{}, adopted: map[*enum]bool{}}
}

// view is one of the Form's views, or all those of a kind, which share each entity's node.
type view struct {
	kind  *group // nil for the Form's
	parts []viewPart
}

// viewPart counts while its state is active.
type viewPart struct {
	state *state
	decl  *syntax.View
}

// viewing says where in a view or a prefab the code being checked stands.
type viewing struct {
	inNode bool
	trial  *prefab // that is being checked for its own errors, and not for a use
}

func (c *checker) view() *ir.View {
	if c.form.View == nil {
		c.form.View = &ir.View{Viewer: &ir.Local{Name: "viewer", Pos: c.form.Pos, Type: ir.IntType}}
	}
	return c.form.View
}

func (c *checker) declareView(s *state, decl *syntax.View) {
	kind := s.chart.kind
	if n := len(c.views); kind == nil || n == 0 || c.views[n-1].kind != kind {
		c.views = append(c.views, &view{kind: kind})
	}
	last := c.views[len(c.views)-1]
	last.parts = append(last.parts, viewPart{s, decl})
}

// defineScenes runs after all the rules are checked, so that nothing in a view can bear on them.
func (c *checker) defineScenes() {
	for _, p := range c.prefabList {
		c.resolvePrefab(p, p.name)
	}
	for _, v := range c.views {
		c.view().Body = append(c.view().Body, c.viewBody(v)...)
	}
	nodes := c.setting("nodes", 0)
	if view := c.form.View; view != nil {
		view.Components = append(c.builtinsInUse(), view.Components...)
		c.checkKeys(view.Body)
		c.checkAssets(c.measureScene(view, nodes))
	}
}

func (c *checker) viewBody(v *view) (body ir.Block) {
	var self *ir.Local
	if v.kind != nil {
		self = &ir.Local{Name: "self", Pos: c.pos(v.parts[0].decl), Type: v.kind.ref}
	}
	for _, part := range v.parts {
		c.within(&scope{kind: v.kind, self: self, view: &viewing{inNode: self != nil}}, func() {
			body = append(body, c.viewPart(part)...)
		})
	}
	if self == nil {
		return body
	}
	at := v.parts[0].decl
	key := &ir.Text{Node: c.node(ir.StringType, at), Parts: []ir.TextPart{{Value: c.read(self, at)}}}
	node := &ir.SceneNode{At: self.Pos, Key: key, Body: body}
	return ir.Block{&ir.For{Member: self, Of: &ir.Entities{Group: v.kind.Group}, Body: ir.Block{node}}}
}

func (c *checker) viewPart(part viewPart) ir.Block {
	s, nested := c.scope, part.state.Parent != nil
	if nested {
		s.state = part.state
	}
	body := c.statements(part.decl.Body)
	c.requirePureView(body, part.decl, "a view")
	if !nested {
		return body
	}
	active := &ir.InState{Node: c.node(ir.BoolType, part.decl), State: part.state.State}
	if s.self != nil {
		active.Entity = c.read(s.self, part.decl)
	}
	return ir.Block{&ir.If{Branches: []ir.Branch{{Cond: active, Body: body}}}}
}

func (c *checker) requirePureView(body ir.Block, at syntax.Node, what string) {
	for _, stmt := range body {
		c.requirePure(stmt, at, what)
	}
}

// sceneStatement checks what only a view or a prefab has, and reports false for any other statement.
func (c *checker) sceneStatement(node syntax.Stmt) (stmts ir.Block, ok bool) {
	inView := c.scope.view != nil
	switch node := node.(type) {
	case *syntax.SceneNode:
		if inView {
			return c.sceneNode(node), true
		}
		c.errorAt(c.token(c.pos(node)), badSyntax, "`node` stands only in a view or a prefab").
			hint("to share nodes between views, put them in a `prefab`, which can have parameters")
		return nil, true
	case *syntax.Click:
		return c.click(node), true
	case *syntax.Variable:
		if inView && node.Keyword == "let" && c.hasHoles(node.Value) {
			return c.letText(node), true
		}
	case *syntax.Evaluate:
		if call, isNamed := invocationOf(node.Value); inView && isNamed {
			return c.sceneCall(call)
		}
	}
	return nil, false
}

// sceneCall checks a statement such as `Circle(radius: 2)`: a component, else a prefab, else a function.
func (c *checker) sceneCall(call invocation) (stmts ir.Block, ok bool) {
	name := call.name.Text
	_, isBare := call.whole.(*syntax.Name)
	switch own := c.sceneComponents[name]; {
	case own != nil && (own.SceneComponent == nil || !own.BuiltIn):
		return c.dress(own, call), true
	case c.skipped[name] && builtinSchema().sceneComponents[name] == nil:
		return nil, false
	case c.sceneComponentNamed(name) != nil:
		return c.dress(c.sceneComponents[name], call), true
	case c.prefabs[name] != nil:
		return c.writeOut(c.prefabs[name], call), true
	case c.functions[name] != nil || isBuiltinFunction(name) || isBare && c.isHidden(name):
		return nil, false
	}
	p := c.unknown(call.name, "scene component", func() []string { return append(c.sceneComponentNames(), keysOf(c.prefabs)()...) })
	if p.code = sceneSchema; p.advice == "" && !p.translate(foreignComponents, name) {
		p.hint("declare it with `scene component %s { … }`", name)
	}
	return nil, true
}

func (c *checker) sceneNode(node *syntax.SceneNode) ir.Block {
	stmt := &ir.SceneNode{At: c.pos(node), Key: c.nodeKey(node.Key)}
	s := c.scope
	outerView, outerLoop := s.view, s.loop
	if s.view = (&viewing{inNode: true, trial: outerView.trial}); s.loop != noLoop {
		s.loop = loopAroundNode
	}
	c.nested(func() { stmt.Body = c.nodeBody(node.Prefabs, node.Body) })
	s.view, s.loop = outerView, outerLoop
	return ir.Block{stmt}
}

func (c *checker) nodeKey(node syntax.Expr) ir.Expr {
	if name, ok := node.(*syntax.Name); ok {
		defer c.hintAtUnknown(len(c.found), "a key is a value; for a name, write `node %q`", name.Text)
	}
	key := c.shown(c.phrase(node, nil))
	switch t := key.typ(); {
	case !key.valid() || t.Class == ir.String:
		return key.expr
	case t.IsScalar() || t.Class == ir.Vector:
		return &ir.Text{Node: c.node(ir.StringType, node), Parts: []ir.TextPart{{Value: key.expr}}}
	}
	c.errorAt(node, badType, "%s cannot be a node's key", article(key.typ())).hint("a key is text, a `ref`, a number, an enum or a vector")
	return invalid
}

// requireNode refuses something that sets components where there is no node to have them.
func (c *checker) requireNode(name syntax.Name) {
	switch v := c.scope.view; {
	case v.inNode:
	case v.trial != nil:
		v.trial.needsNode = true
	default:
		c.errorAt(name, sceneSchema, "`%s` stands outside any node", name.Text).
			hint("write `node \"name\" { %s(…) }`", name.Text)
	}
}
