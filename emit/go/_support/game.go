package support

import (
	"crypto/sha256"
	"encoding/binary"
)

// Game is one run of the rules, made by [New]. Games share nothing. One Game is
// not safe for concurrent use, not even for reading.
//
// An error from its methods is either a *[Fault], which ends the run unless it is
// the view's, or one of the refusals such as [ErrBadInput], which changes nothing.
type Game struct {
	effects []Effect
	pools   effectPools
	scene   Scene
	patch   ScenePatch
	core    core
}

// Event is a host event: a value of one of the Form's host event types, or a pointer to one.
type Event interface{ isEvent() }

// Effect is a pointer to one of the Form's effect types.
type Effect interface{ isEffect() }

// New starts a run. A nil setup means [DefaultSetup]. If the start faults, the
// Game comes with the error, and can be reset or restored.
func New(seed uint64, setup *Setup) (*Game, error) {
	g := new(Game)
	err := g.Reset(seed, setup)
	if err == ErrBadInput {
		return nil, err
	}
	return g, err
}

// Reset makes the Game what [New] would give, in the memory that it has.
func (g *Game) Reset(seed uint64, setup *Setup) error {
	if setup == nil {
		setup = new(Setup)
		setup.setDefaults()
	}
	b := setup.put(binary.LittleEndian.AppendUint64(g.core.bytes[:0], seed))
	if len(b) > len(g.core.bytes) {
		return ErrBadInput
	}
	return g.outcome(g.core.apiReset(int64(len(b))))
}

// Step runs one tick, with an input for each player and the host events in
// order. No inputs at all mean [DefaultInput] for everyone. A Game that has
// faulted gives its fault again, and one that has finished stays as it is.
func (g *Game) Step(inputs []Input, events ...Event) error {
	b, ok := putInputs(g.core.bytes[:0], inputs)
	for i := 0; ok && i < len(events); i++ {
		b, ok = putEvent(b, events[i])
	}
	if !ok || len(b) > len(g.core.bytes) {
		return ErrBadInput
	}
	return g.outcome(g.core.apiStep(int64(len(b))))
}

func putInputs(b []byte, inputs []Input) (_ []byte, ok bool) {
	if len(inputs) == 0 {
		idle := new(Input)
		idle.setDefaults()
		for player := 0; player < Players; player++ {
			b = idle.put(b)
		}
		return b, true
	}
	for player := range inputs {
		b = inputs[player].put(b)
	}
	return b, len(inputs) == Players
}

func (g *Game) outcome(status int64) error {
	const faulted = 1
	if status == faulted {
		return g.Fault()
	}
	return refusals[status]
}

// Tick counts the finished ticks.
func (g *Game) Tick() int { return int(g.core.apiTick()) }

// Finished reports whether the Form's chart has reached a final state at its root.
func (g *Game) Finished() bool { return g.core.apiFinished() != 0 }

// Fault gives the fault that ended the run, or nil. After a fault there are no
// effects and no entities, and everything else reads as its initial value.
func (g *Game) Fault() *Fault { return g.core.currentFault() }

// Effects gives what the last step or reset emitted, in order. The next call
// writes over the slice and the values that it points to.
func (g *Game) Effects() []Effect {
	g.effects = g.effects[:0]
	g.pools.empty()
	for i, count := int64(0), g.core.apiEffects(); i < count; i++ {
		g.effects = append(g.effects, g.pools.read(g.core.apiEffect(i), reader{g.core.bytes[:]}))
	}
	return g.effects
}

// Vars reads the Form's variables.
func (g *Game) Vars() Vars { return Vars{&g.core} }

// Entities reads the Form's entities.
func (g *Game) Entities() Entities { return Entities{&g.core} }

// Save gives a snapshot, which any of formc's targets can restore. It writes
// over the buffer, which may be nil, and allocates only if that is too small.
func (g *Game) Save(buffer []byte) ([]byte, error) {
	if g.core.apiFaulted() != 0 {
		return buffer, ErrFaulted
	}
	return append(buffer[:0], g.core.bytes[:g.core.apiSave()]...), nil
}

// Restore continues from a snapshot, and forgets the effects and any fault.
func (g *Game) Restore(snapshot []byte) error {
	if len(snapshot) > len(g.core.bytes) {
		snapshot = snapshot[:headerSize] // enough to tell why it must be refused
	}
	return g.outcome(g.core.apiRestore(int64(copy(g.core.bytes[:], snapshot))))
}

// Hash gives the SHA-256 of the state's canonical bytes, the same on every target.
func (g *Game) Hash() ([sha256.Size]byte, error) {
	if g.core.apiFaulted() != 0 {
		return [sha256.Size]byte{}, ErrFaulted
	}
	return sha256.Sum256(g.core.bytes[headerSize:g.core.apiCanonical()]), nil
}

// Checksum gives the XXH32 of the state's canonical bytes, the same on every target.
func (g *Game) Checksum() (uint32, error) {
	if g.core.apiFaulted() != 0 {
		return 0, ErrFaulted
	}
	return uint32(g.core.apiChecksum(g.core.apiCanonical())), nil
}
