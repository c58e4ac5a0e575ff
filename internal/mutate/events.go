package mutate

import "github.com/formc/formc/internal/syntax"

const eventCoverage = "event-coverage"

var (
	removedProducers  = Operator{"remove an event's producers", eventCoverage}
	strandedProducers = Operator{"move an event's producers out of reach", eventCoverage}
)

// breakEvents takes each event that something listens for, and all its producers, tests included.
func (g *generator) breakEvents() {
	heard := map[string]bool{}
	for _, trigger := range find[syntax.Trigger](g.tree) {
		heard[trigger.Event.Text] = true
	}
	producers := g.producers()
	for _, event := range find[syntax.Event](g.tree) {
		if event.Host || event.Effect || !heard[event.Name.Text] {
			continue
		}
		var removed, stranded []edit
		for _, stmt := range producers[event.Name.Text] {
			removed = append(removed, replace(stmt, ""))
			stranded = append(stranded, before(stmt, "if Unreached_x { "), after(stmt, " }"))
		}
		g.add(removedProducers, removed...)
		g.add(strandedProducers, append(stranded, g.atEnd("state First_x; state Unreached_x"))...)
	}
}

func (g *generator) producers() map[string][]syntax.Stmt {
	byEvent := map[string][]syntax.Stmt{}
	add := func(stmt syntax.Stmt, event syntax.Expr) {
		name, _ := invoked(event)
		byEvent[name.Text] = append(byEvent[name.Text], stmt)
	}
	for _, send := range find[syntax.Send](g.tree) {
		add(send, send.Event)
	}
	for _, command := range find[syntax.Command](g.tree) {
		if command.Keyword == "raise" {
			add(command, command.Operand)
		}
	}
	return byEvent
}

// atEnd adds a declaration to the main file.
func (g *generator) atEnd(decl string) edit {
	return after(syntax.Span{End: len(g.source.Text)}, "\n"+decl+"\n")
}
