// Package player is the server of `formc play`. It gives a browser the page of
// internal/web and a Form's bundle, and builds that again when a file changes.
// It answers from memory alone, so no request can name a file on disk.
// docs/play.md describes it for users. Start at [Open].
package player

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/ir"
)

// keptBuilds lets a page finish loading a build that has just been replaced.
const keptBuilds = 3

// Player serves one Form.
type Player struct {
	path    string
	rewards []checker.Condition
	id      string // tells a page that another formc has taken the port
	first   *ir.Form
	files   stamps // what the last build read; only the watcher uses it

	lock    sync.Mutex
	builds  []*build // the good ones, the latest last
	problem string   // why the files as they are now give no build
	changed chan struct{}
}

// Open builds the Form or the VGDL game at a path. Its error may be [Errors].
func Open(ctx context.Context, path string, rewards ...checker.Condition) (*Player, error) {
	p := &Player{path: path, rewards: rewards, id: rand.Text(), changed: make(chan struct{})}
	b, err := p.build(ctx)
	if err != nil {
		return nil, err
	}
	p.first, p.builds = b.form, []*build{b}
	return p, nil
}

// Form gives the Form as it was when it was opened.
func (p *Player) Form() *ir.Form { return p.first }

// Serve answers requests and watches the files until the context ends. It calls
// rebuilt after each change, with nil or with what keeps the Form from being built.
func (p *Player) Serve(ctx context.Context, listener net.Listener, start Start, rebuilt func(error)) error {
	handler, err := p.handler(start)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	ctx, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop()
	watcher.Go(func() {
		for p.files.awaitChange(ctx) {
			if err := p.rebuild(ctx); ctx.Err() == nil {
				rebuilt(err)
			}
		}
	})
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve gives the error that matters
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serving the game: %w", err)
	}
	return nil
}

func (p *Player) rebuild(ctx context.Context) error {
	b, err := p.build(ctx)
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.problem = ""; err != nil {
		p.problem = err.Error()
	} else {
		p.builds = append(p.builds[max(len(p.builds)+1-keptBuilds, 0):], b)
		p.builds = slices.Clone(p.builds) // lets go of the oldest
	}
	close(p.changed)
	p.changed = make(chan struct{})
	return err
}

// status is what a page is told after each change.
type status struct {
	Server  string `json:"server"`
	Version string `json:"version"` // of the last good build
	Problem string `json:"problem"`
}

// status also gives a channel that is closed when it no longer holds.
func (p *Player) status() (status, <-chan struct{}) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return status{p.id, p.builds[len(p.builds)-1].Version, p.problem}, p.changed
}

// find gives the latest build that suits, or nil.
func (p *Player) find(suits func(*build) bool) *build {
	p.lock.Lock()
	defer p.lock.Unlock()
	for _, b := range slices.Backward(p.builds) {
		if suits(b) {
			return b
		}
	}
	return nil
}
