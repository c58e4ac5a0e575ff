// Package saved reads saved games, and carries them over to a Form with another
// layout. Start at [Read] and [Migrate].
package saved

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Game is a snapshot that a Form can restore, and the state in it.
type Game struct {
	*state.State
	Snapshot []byte
}

// ErrOtherLayout refuses a snapshot that needs to be migrated.
var ErrOtherLayout = errors.New(flat.Refusals[flat.OtherLayout])

// ReadFile is [Read] for a file, whose name it puts before any error.
func ReadFile(form *ir.Form, path string) (Game, error) {
	snapshot, err := load(path)
	if err != nil {
		return Game{}, err
	}
	game, err := Read(form, snapshot)
	if err != nil {
		return game, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}

// load reads no further than a byte past what the header promises.
func load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	header, err := io.ReadAll(io.LimitReader(file, wire.HeaderSize))
	if err != nil || len(header) < wire.HeaderSize || !HasMagic(header) {
		return header, err
	}
	rest, err := io.ReadAll(io.LimitReader(file, int64(promised(header))+1))
	return append(header, rest...), err
}

// HasMagic reports whether a file that starts with these bytes is meant as a snapshot.
func HasMagic(start []byte) bool { return len(start) >= 4 && string(start[:4]) == "FSNP" }

func promised(header []byte) uint32 { return uint32((&wire.Reader{Rest: header[40:]}).Int()) }

// Read checks a snapshot as a target would, and says more exactly what is wrong with it.
func Read(form *ir.Form, snapshot []byte) (Game, error) {
	canonical, status := interp.Unseal(form.LayoutFingerprint(), snapshot)
	switch {
	case status == wire.OtherLayout:
		return Game{}, fmt.Errorf("%w than %s has; formc migrate carries it over", ErrOtherLayout, form.Files[0])
	case status == wire.Damaged:
		return Game{}, damage(snapshot)
	case status != wire.Done:
		return Game{}, errors.New(flat.Refusals[status])
	}
	s, err := state.NewCodec(form).Decode(canonical)
	if err == nil && interp.Valid(form, s) {
		return Game{s, snapshot}, nil
	}
	if err == nil {
		m := migration{from: form, to: form}
		if m.state(s); m.causes == nil {
			return Game{}, fmt.Errorf("the snapshot holds a state that %s cannot have", form.Files[0])
		}
		err = &Refusal{m.causes}
	}
	return Game{}, fmt.Errorf("the snapshot holds a state that %s cannot have: %w", form.Files[0], err)
}

func damage(snapshot []byte) error {
	switch {
	case len(snapshot) < wire.HeaderSize || int64(len(snapshot)-wire.HeaderSize) < int64(promised(snapshot)):
		return fmt.Errorf("the snapshot is damaged: it is cut at byte %d", len(snapshot))
	case int64(len(snapshot)-wire.HeaderSize) > int64(promised(snapshot)):
		return errors.New("the snapshot is damaged: it is longer than its header says")
	}
	return errors.New("the snapshot is damaged: it does not match its checksum")
}
