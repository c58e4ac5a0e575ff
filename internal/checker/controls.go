package checker

import (
	"path"
	"slices"
	"strings"

	"github.com/formc/formc/internal/device"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

var fontFormats = []string{".ttf", ".otf", ".woff", ".woff2"}

// controls holds the `controls` declarations, which add up.
type controls struct {
	controlList []*syntax.Controls
	singles     map[string]syntax.Node // where each line that can stand only once does
	clicks      map[*ir.Event]*ir.SceneComponent
}

// defineControls runs after the rules are checked, so that nothing in it can bear on them.
func (c *checker) defineControls() {
	if c.controlList == nil {
		return
	}
	c.form.Controls, c.singles = &ir.Controls{}, map[string]syntax.Node{}
	for _, decl := range c.controlList {
		for _, member := range decl.Members {
			c.within(&scope{}, func() { c.control(member) })
		}
	}
	slices.Sort(c.form.Controls.Assets)
	c.form.Controls.Assets = slices.Compact(c.form.Controls.Assets)
}

func (c *checker) control(member syntax.Node) {
	all := c.form.Controls
	switch member := member.(type) {
	case *syntax.Binding:
		c.binding(member, ir.EachPlayer)
	case *syntax.Seat:
		c.seat(member)
	case *syntax.Reaction:
		c.reaction(member)
	case *syntax.Font:
		c.font(member)
	case *syntax.Restart:
		c.restart(member)
	case *syntax.Evaluate:
		c.names.offerWords(c.dotted(member.Value), device.Names)
		if _, isButton := c.source(member.Value); isButton {
			c.errorAt(member, badSyntax, "`%s` is bound to nothing", c.excerpt(member)).
				hint("name an input or a host event after it, as in `%s -> fire`", c.excerpt(member))
		} else if cue, ok := c.cue(member, nil); ok && cue.Name == "save" {
			all.Save = true
		} else if ok {
			all.Reactions = append(all.Reactions, ir.Reaction{Cues: []ir.Cue{cue}})
		}
	}
}

func (c *checker) seat(decl *syntax.Seat) {
	player := 0
	if number, ok := c.constantOf(decl.Player, ir.IntType, "a player's number"); ok {
		if player = int(number.Value.N); player < 0 || player >= c.players() {
			c.errorAt(decl.Player, badControls, "there is no player %d", player).
				hint("players count from 0, and this Form has %d", c.players())
		}
	}
	for _, member := range decl.Members {
		if binding, ok := member.(*syntax.Binding); ok {
			c.binding(binding, player)
		} else if !isBroken(member) {
			if unbound, ok := member.(*syntax.Evaluate); ok {
				c.names.offerWords(c.dotted(unbound.Value), device.Names)
			}
			c.errorAt(c.token(c.pos(member)), badSyntax, "a `player` block holds only bindings").hint("move this out of the block")
		}
	}
}

// single refuses the second of two lines that say the same thing.
func (c *checker) single(what string, line syntax.Node) {
	if earlier, taken := c.singles[what]; taken {
		c.errorAt(line, duplicateName, "`%s` is given twice", what).note(earlier, "first given here")
	}
	c.singles[what] = line
}

func (c *checker) font(decl *syntax.Font) {
	c.single("font", decl)
	all, name := c.form.Controls, decl.Name.Value
	switch all.Font, all.FontFile = name, strings.ContainsAny(name, `./\`); {
	case all.FontFile:
		all.Font = c.controlAsset(name, decl.Name, "font", fontFormats)
	case strings.TrimSpace(name) == "":
		c.errorAt(decl.Name, badControls, "this names no font").hint(`give a file, as in "pixel.ttf", or a family, as in "monospace"`)
	}
}

func (c *checker) restart(decl *syntax.Restart) {
	all := c.form.Controls
	if decl.After != nil {
		c.single("restart after", decl)
		all.RestartAfter, _ = c.size(decl.After, "the wait for a restart", ir.MaxInt)
		return
	}
	c.single("restart on", decl)
	for _, node := range decl.Sources {
		if c.isBuiltin(node, "pointer") {
			c.errorAt(node, badControls, "`pointer` is a place, not a button").hint("a click or a tap is `mouse.left`")
			continue
		}
		for _, part := range c.knownSource(node) {
			all.RestartOn = append(all.RestartOn, part.Button)
		}
	}
}

// controlAsset checks the path of a sound or a font, and gives it as relative to the main file.
func (c *checker) controlAsset(name string, at syntax.Node, noun string, formats []string) string {
	whole := path.Join(c.folderOf(at), name)
	switch {
	case !slices.Contains(formats, strings.ToLower(path.Ext(name))):
		c.errorAt(at, badControls, "%q is not a %s file", name, noun).hint("the formats are %s", enumerate(formats))
	case !isRelative(name) || strings.HasPrefix(whole, "../"):
		c.errorAt(at, badImport, "%q is outside the Form's folder", name).
			hint("a %s travels with its Form: put it beside the main file or below, and give its path from this file, with forward slashes", noun)
	case c.findAsset(whole, assetUse{node: at}, map[string]error{}):
		c.form.Controls.Assets = append(c.form.Controls.Assets, whole)
	}
	return whole
}

// hostEvent checks the name of a host event, and gives nil after an error.
func (c *checker) hostEvent(name syntax.Name) *message {
	m := c.findMessage(c.events, name, "host event")
	if m != nil && !m.event.Host {
		c.errorAt(name, badControls, "`%s` is not a host event, so no player can send it", name.Text).
			note(m.name, "declared here").hint("declare it as `host event %s`", name.Text).fix(ahead(m.decl), "host ")
		return nil
	}
	return m
}

// click checks `click Buy(slot)`, which gives the node a component with the event's arguments.
func (c *checker) click(node *syntax.Click) ir.Block {
	keyword := syntax.Name{Span: c.token(c.pos(node)), Text: "click"}
	switch v := c.scope.view; {
	case v == nil || !v.inNode && v.trial == nil:
		c.errorAt(keyword, badSyntax, "`click` stands only in a node").hint(`write node "button" { Rect(); click … } in a view`)
		return nil
	case !v.inNode:
		c.requireNode(keyword)
	}
	call, ok := invocationOf(node.Event)
	if !ok {
		c.errorAt(node.Event, badSyntax, "expected the name of a host event")
		return nil
	}
	m := c.hostEvent(call.name)
	if m == nil {
		c.checkArguments(call.args)
		return nil
	}
	args, ok := c.convertedArguments(call, m.params, required)
	component, sender := c.clickComponent(m.event), operand{c.read(c.view().Viewer, node), node}
	slot := len(m.params.Fields)
	if node.From != nil {
		sender = c.value(node.From, ir.IntType)
	}
	from := c.convert(sender, component.Fields[slot].Type, keyword)
	if !ok || from == invalid {
		return nil
	}
	return ir.Block{&ir.Dress{At: c.pos(node), Component: component, Args: append(args, ir.Arg{Slot: slot, Value: from})}}
}

func (c *checker) clickComponent(event *ir.Event) *ir.SceneComponent {
	if component := c.clicks[event]; component != nil {
		return component
	}
	component := &ir.SceneComponent{Name: "Click" + event.Name, Pos: event.Pos, Click: event}
	isTaken := func(other *ir.SceneComponent) bool { return other.Name == component.Name }
	for slices.ContainsFunc(c.view().Components, isTaken) {
		component.Name += "_"
	}
	sender := &ir.Field{Name: "sender", Pos: event.Pos, Type: &ir.Type{Class: ir.Int, Range: &ir.Bounds{Max: int64(c.players() - 1)}}}
	for c.indexIn(event.Args, sender.Name) >= 0 {
		sender.Name += "_"
	}
	for _, field := range event.Args.Fields {
		component.Fields = append(component.Fields, new(*field))
	}
	component.Fields = append(component.Fields, sender)
	if c.clicks == nil {
		c.clicks = map[*ir.Event]*ir.SceneComponent{}
	}
	c.clicks[event], c.view().Components = component, append(c.view().Components, component)
	return component
}
