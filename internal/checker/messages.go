package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// message is an event or an effect.
type message struct {
	declared
	decl   *syntax.Event
	params *ir.Type
	event  *ir.Event
	effect *ir.Effect
}

func (c *checker) declareMessage(decl *syntax.Event) (define func()) {
	name, at := decl.Name.Text, c.pos(decl.Name)
	m := &message{declared: declared{name: decl.Name}, decl: decl, params: &ir.Type{Class: ir.Struct, Name: name, Pos: at}}
	if decl.Effect {
		m.what, m.effect = "an effect", &ir.Effect{Name: name, Pos: at, Args: m.params}
		add(c, c.effects, m)
		c.form.Effects = append(c.form.Effects, m.effect)
	} else {
		m.what, m.event = "an event", &ir.Event{Name: name, Pos: at, Host: decl.Host, Args: m.params}
		add(c, c.events, m)
		c.form.Events = append(c.form.Events, m.event)
	}
	return func() { c.resolveMessage(m, decl.Name) }
}

func (c *checker) resolveMessage(m *message, use syntax.Node) bool {
	return c.resolve(&m.declared, use, func() {
		m.params.Fields = c.fields(m.decl.Params, func(field *ir.Field, decl *syntax.Field) {
			if m.decl.Host {
				c.fromHost(field, decl.Type, "a host event")
			}
		})
	})
}

// findMessage looks up an event or an effect, and gives nil after an error.
func (c *checker) findMessage(namespace map[string]*message, name syntax.Name, noun string) *message {
	m := namespace[name.Text]
	if m == nil {
		p := c.unknown(name, noun, keysOf(namespace))
		if c.effects[name.Text] != nil || c.events[name.Text] != nil {
			p.hint("an effect goes to the host with `emit`; an event goes to a chart with `send` or `raise`")
		} else if noun == "event" && c.hostFieldNamed(name.Text) == "input" {
			p.hint("an input is no event: write `on tick if pressed(input.%s)`", name.Text)
		} else if noun == "event" && p.advice == "" && foreignEvents[folded(name.Text)] != "" {
			p.hint("declare it with `event %s`, or write `%s` without `on`", name.Text, foreignEvents[folded(name.Text)])
		}
		return nil
	} else if c.names.mention(name, m); !c.resolveMessage(m, name) {
		return nil
	}
	return m
}

// composed checks `Hit` or `Hit(3)`, and gives a nil message if there is none of that name.
func (c *checker) composed(node syntax.Expr, namespace map[string]*message, noun string) (*message, []ir.Arg) {
	call, ok := invocationOf(node)
	if !ok {
		c.errorAt(node, badSyntax, "expected the name of an %s", noun)
		return nil, nil
	}
	if noun == "event" {
		c.sent[call.name.Text] = call.name
	}
	m := c.findMessage(namespace, call.name, noun)
	if m == nil {
		c.checkArguments(call.args)
		return nil, nil
	}
	args, _ := c.convertedArguments(call, m.params, required)
	return m, args
}

func (c *checker) send(node *syntax.Send) ir.Stmt {
	m, args := c.composed(node.Event, c.events, "event")
	var to, from ir.Expr = nil, c.scalar(ir.IntType, 0, node)
	if node.To != nil {
		to = c.entity(node.To, "`send`")
	}
	if node.From != nil {
		from = c.as(node.From, ir.IntType)
	}
	switch player, isKnown := known(from); {
	case m == nil:
	case !m.event.Host && node.From != nil:
		c.errorAt(node.From, badType, "only a `host event` comes from a player")
	case !m.event.Host:
		return &ir.Send{At: c.pos(node), Event: m.event, Args: args, To: to}
	case !c.scope.test:
		c.onlyFromHost(node.Event, m)
	case node.To != nil:
		c.errorAt(node.To, badType, "a host event goes to the Form, not to an entity")
	case isKnown && !c.scope.dead && (player < 0 || player >= int64(c.players())):
		c.errorAt(node.From, constantFault, "there is no player %d", player).
			hint("players count from 0, and this Form has %d", c.players())
	default:
		return &ir.Give{At: c.pos(node), Event: m.event, Args: args, Sender: from}
	}
	return nil
}

func (c *checker) onlyFromHost(at syntax.Node, m *message) {
	c.errorAt(at, badType, "the host event `%s` comes only from the host, or from a test's `send`", m.name.Text).
		note(m.name, "declared here").hint("declare a plain `event` for the Form's own use")
}

func (c *checker) raise(node *syntax.Command, keyword syntax.Span) ir.Stmt {
	switch m, args := c.composed(node.Operand, c.events, "event"); {
	case c.scope.state == nil && c.scope.view == nil: // in a view it is impure
		c.errorAt(keyword, badChart, "`raise` stands only in a chart's own blocks").hint("elsewhere, write `send`").fix(keyword, "send")
	case m == nil:
	case m.event.Host:
		c.onlyFromHost(node.Operand, m)
	default:
		return &ir.Raise{At: c.pos(node), Event: m.event, Args: args}
	}
	return nil
}

func (c *checker) emit(node *syntax.Command) ir.Stmt {
	m, args := c.composed(node.Operand, c.effects, "effect")
	if m == nil {
		return nil
	}
	return &ir.Emit{At: c.pos(node), Effect: m.effect, Args: args}
}
