package formc

import (
	"fmt"
	"io"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
)

// Replay plays a log, and checks the hashes in it. It is not for concurrent use.
type Replay struct {
	game  *Game
	log   *gamelog.Log
	turns func() wire.Turn
	tick  int // of the next turn
	moves int // the game's, when it was last where the log has it
}

// Replay reads a whole log, and gives it at its first tick. It refuses with
// [ErrLog] one that is damaged or has other rules. One that was cut is played
// as far as it goes.
func (f *Form) Replay(log io.Reader) (*Replay, error) {
	read, err := gamelog.Read(log)
	if err == nil && read.Flaw != nil && !read.Flaw.Cut {
		err = read.Flaw
	} else if err == nil {
		err = read.Check(f.rules)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLog, err)
	}
	instance, err := f.module.Open()
	if err != nil {
		return nil, err
	}
	r := &Replay{game: &Game{rules: f.rules, instance: instance}, log: read, moves: -1}
	if err := r.SeekTo(read.First); err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	return r, nil
}

// Game gives the game that is being played, to be read. You may also take it
// over and play on; [Replay.Step] and [Replay.SeekTo] put it back on the log.
func (r *Replay) Game() *Game { return r.game }

// First gives the tick at which the log starts: 0, unless that was from a snapshot.
func (r *Replay) First() int { return r.log.First }

// Last gives the tick at which the log ends. A step that faulted counts as one.
func (r *Replay) Last() int { return r.log.Last }

// Cut reports whether the log lacks its end, as after a crash.
func (r *Replay) Cut() bool { return r.log.Flaw != nil }

// Step plays the log's next tick, or gives [io.EOF] if there is none. A fault
// that the log has too is no error: see [Game.Fault]. Where the game goes
// otherwise than the log says, the error wraps [ErrMismatch].
func (r *Replay) Step() error {
	if r.tick == r.log.Last {
		return io.EOF
	}
	if r.moves != r.game.moves {
		return r.SeekTo(r.tick + 1)
	}
	r.tick++
	return r.verify(r.game.step(r.turns()))
}

// SeekTo goes to any tick from First to Last, by way of the keyframe before it
// if that is shorter.
func (r *Replay) SeekTo(tick int) (err error) {
	if tick < r.log.First || tick > r.log.Last {
		return fmt.Errorf("%w: tick %d is outside the log's %d..=%d", ErrInput, tick, r.log.First, r.log.Last)
	}
	origin := r.log.Before(tick)
	if r.moves != r.game.moves || tick < r.tick || r.tick < origin.Tick() {
		r.tick, r.turns = origin.Tick(), r.log.Turns(r.game.rules, origin.Tick())
		if origin.Snapshot == nil {
			err = r.verify(r.game.reset(origin.Start))
		} else {
			err = r.verify(r.game.begin(webassembly.Restore, r.game.instance.Fitting(origin.Snapshot), ErrLog))
		}
	}
	for err == nil && r.tick < tick {
		err = r.Step()
	}
	return err
}

func (r *Replay) verify(_ *Fault, err error) error {
	if err != nil {
		r.moves = -1
		return err
	}
	r.moves = r.game.moves
	var hash [32]byte
	if r.log.Hash(r.tick) != nil {
		hash, _ = r.game.Hash() // a game without one has a fault, which is compared first
	}
	if err := r.log.Verify(r.tick, hash[:], r.game.Finished(), r.game.instance.Fault()); err != nil {
		return fmt.Errorf("%w: %w", ErrMismatch, err)
	}
	return nil
}

// Close closes the game.
func (r *Replay) Close() error { return r.game.Close() }
