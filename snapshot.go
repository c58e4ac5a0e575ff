package formc

import (
	"crypto/sha256"
	"fmt"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/saved"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/webassembly"
)

// Save gives a snapshot of the state, which any target can restore. It
// overwrites buffer if that has the capacity; buffer may be nil.
func (g *Game) Save(buffer []byte) ([]byte, error) {
	snapshot, err := g.write(webassembly.Save)
	return append(buffer[:0], snapshot...), err
}

// Restore continues from a snapshot, and forgets the fault and the effects.
func (g *Game) Restore(snapshot []byte) error {
	_, err := g.begin(webassembly.Restore, g.instance.Fitting(snapshot), ErrSnapshot)
	return err
}

// Migrate carries a snapshot that an older version of the Form saved over to this
// one, as formc migrate does. It refuses with [ErrSnapshot], and names, what it cannot map.
func (f *Form) Migrate(old *Form, snapshot []byte) ([]byte, error) {
	game, err := saved.Read(old.rules, snapshot)
	if err == nil {
		game, _, err = saved.Migrate(old.rules, f.rules, game.State, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSnapshot, err)
	}
	return game.Snapshot, nil
}

// Hash gives the SHA-256 of the state's canonical bytes.
func (g *Game) Hash() ([sha256.Size]byte, error) {
	written, err := g.write(webassembly.Canonical)
	if err != nil {
		return [sha256.Size]byte{}, err
	}
	return sha256.Sum256(written[flat.HeaderSize:]), nil
}

// Checksum gives the XXH32 of the state's canonical bytes, with which peers can
// cheaply see that they agree.
func (g *Game) Checksum() (uint32, error) {
	written, err := g.write(webassembly.Canonical)
	if err != nil {
		return 0, err
	}
	return g.instance.Call(webassembly.Checksum, len(written)), nil
}

// MarshalJSON gives the state as formc run --state prints it.
func (g *Game) MarshalJSON() ([]byte, error) {
	written, err := g.write(webassembly.Canonical)
	if err != nil {
		return nil, err
	}
	decoded, err := state.NewCodec(g.rules).Decode(written[flat.HeaderSize:])
	if err != nil {
		return nil, err
	}
	return decoded.JSON(g.rules), nil
}

// write calls an export that leaves the whole state, and gives a view of that.
func (g *Game) write(export string) ([]byte, error) {
	size := g.instance.Call(export)
	if err := g.instance.Err(); err != nil {
		return nil, err
	}
	if size == 0 {
		return nil, ErrFaulted
	}
	return g.instance.Buffer[:size], nil
}
