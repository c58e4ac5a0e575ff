package formc

import (
	"io"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
)

// RecordOptions says what a log holds besides the inputs and host events.
type RecordOptions struct {
	KeyframeEvery int // how many ticks lie between snapshots, for seeking; 0 for none
	HashEvery     int // how many lie between hashes; 0 for 60
}

// Recorder writes the log of a game. It belongs to the game's goroutine.
type Recorder struct {
	game   *Game
	writer *gamelog.Writer
	ended  bool
	last   []byte // the snapshot with which it has ended
	err    error
}

// Record writes a log of all the game's further steps, which formc replay and
// [Form.Replay] play again. A game that has not been stepped or restored since
// its reset is logged by its seed and setup, and any other from a snapshot.
//
// A step is written within half a second, if need be from another goroutine, so
// out must not be used until the recording has ended, and should have no buffer of
// its own. It ends with [Recorder.Close], and when the game is reset, restored,
// recorded anew or closed.
func (g *Game) Record(out io.Writer, options RecordOptions) (*Recorder, error) {
	if g.shared {
		return nil, ErrShared
	}
	origin, err := g.origin()
	if err != nil {
		return nil, err
	}
	g.recorder.ending()()
	r := &Recorder{game: g}
	r.writer, err = gamelog.NewWriter(out, g.rules, origin, gamelog.Options{Save: r.save, Hashes: max(options.HashEvery, 0), Keyframes: max(options.KeyframeEvery, 0)})
	if err != nil {
		return nil, err
	}
	g.recorder = r
	return r, nil
}

func (g *Game) origin() (gamelog.Origin, error) {
	if g.start != nil {
		return gamelog.Origin{Start: *g.start}, g.instance.Err()
	}
	snapshot, err := g.Save(nil)
	if err != nil {
		return gamelog.Origin{}, err
	}
	s, err := state.FromSnapshot(g.rules, snapshot)
	if err != nil {
		return gamelog.Origin{}, err
	}
	return gamelog.Origin{Start: wire.Start{Setup: s.Setup}, Snapshot: snapshot}, nil
}

func (r *Recorder) save() []byte {
	if r.ended {
		return r.last
	}
	snapshot, _ := r.game.write(webassembly.Save) // a game that has a fault has none
	return snapshot
}

// ending gives the function that ends the log with the game as it is now, even
// if that has changed by then. The recorder may be nil.
func (r *Recorder) ending() func() {
	if r == nil || r.ended {
		return func() {}
	}
	last, _ := r.game.Save(nil) // as in save
	fault := r.game.instance.Fault()
	return func() {
		r.ended, r.last, r.game.recorder = true, last, nil
		r.err = r.writer.Close(fault)
	}
}

// Flush writes the steps that are waiting, and gives the first error that the output has had.
func (r *Recorder) Flush() error { return r.writer.Flush() }

// Close ends the log, unless it has ended already, and gives the first error
// that the output has had. It does not close the output.
func (r *Recorder) Close() error {
	r.ending()()
	return r.err
}
