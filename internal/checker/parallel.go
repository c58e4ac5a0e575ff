package checker

import "github.com/formc/formc/ir"

func (c *checker) checkSchedules() {
	for _, systems := range c.schedules {
		c.checkDisjoint(systems)
	}
	for _, loop := range c.parallelLoops {
		c.checkParallelLoop(loop)
	}
}

func (a access) verb() string {
	if a.writes {
		return "writes"
	}
	return "reads"
}

// checkDisjoint refuses systems of which one writes what another reads or writes.
func (c *checker) checkDisjoint(systems []*ir.System) {
	reads, writes := newClaims(), newClaims()
	for _, system := range systems {
		accesses := c.footprintOf(nil, system.While, system.Body).accesses
		reported := newClaims()
		for _, a := range accesses {
			other, conflict := writes.overlapping(a.resource)
			if !conflict && a.writes {
				other, conflict = reads.overlapping(a.resource)
			}
			if _, again := reported.overlapping(a.resource); conflict && !again {
				reported.add(a)
				c.errorAt(c.token(a.at), parallelConflict, "`%s` %s %s, and `%s` %s %s",
					system.Name, a.verb(), a.name, other.system.Name, other.verb(), other.called(a)).
					note(c.token(other.at), "`%s` %s it here", other.system.Name, other.verb()).
					hint("in a `parallel` block no system may write what another reads or writes; move one of them out")
			}
		}
		for _, a := range accesses {
			if a.system = system; a.writes {
				writes.add(a)
			} else {
				reads.add(a)
			}
		}
	}
}

// called names an access's resource in a sentence that has named another's.
func (a access) called(first access) string {
	if a.resource == first.resource {
		return "it"
	}
	return a.name
}

// checkParallelLoop refuses a body that writes anything but its own entity, or reads of the
// others what it writes.
func (c *checker) checkParallelLoop(loop *ir.For) {
	accesses := c.footprintOf(loop.Member, loop.Body).accesses
	ownKinds := map[*ir.Group]bool{}
	for _, kind := range entitiesOf(loop.Of).Group.Kinds {
		ownKinds[kind] = true
	}
	writes, reported := newClaims(), map[ir.Pos]bool{}
	for _, a := range accesses {
		if a.writes && ownKinds[a.owner] {
			writes.add(a)
		} else if a.writes && a.owner == nil && !reported[a.at] {
			reported[a.at] = true
			c.errorAt(c.token(a.at), parallelConflict, "a `parallel for` may write only its own entity, but this writes %s", a.name).
				note(c.token(loop.Member.Pos), "every turn of this loop would write it").hint("use a plain `for`")
		}
	}
	for _, a := range accesses {
		if write, conflict := writes.overlapping(a.resource); conflict && !a.writes && a.owner == nil && !reported[a.at] {
			reported[a.at] = true
			c.errorAt(c.token(a.at), parallelConflict,
				"this reads %s of other entities, while each turn of the `parallel for` writes its own", a.name).
				note(c.token(write.at), "written here").
				hint("write the new value to a second field and copy it back in another loop, or use a plain `for`")
		}
	}
}
