package export

import (
	"context"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

// Shot is the ticks from First to Last as one player sees them.
type Shot struct {
	First, Last int
	Viewer      int
}

// Film plays a run and records the shot, or gives the game's or the view's fault. The
// movie stops where the run does, which is also its one tick if that is before the first.
func (s Shot) Film(ctx context.Context, run *play.Run, show func(play.Frame)) (*model.Movie, *wire.Fault, error) {
	run.Seek(s.First)
	var r *recorder
	for tick := s.First; ; tick++ {
		frame, err := run.PlayTo(ctx, tick, show)
		if err != nil || frame.Fault != nil {
			return nil, frame.Fault, err
		}
		scene, fault, err := run.Scene(ctx, s.Viewer)
		if err != nil || fault != nil {
			return nil, fault, err
		}
		if r == nil {
			r = newRecorder(run.Form, frame.Tick)
		}
		if err := r.Add(scene); err != nil {
			return nil, nil, err
		}
		if frame.Finished || tick >= min(s.Last, run.End()) {
			return r.finish(), nil, nil
		}
	}
}
