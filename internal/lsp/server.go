// Package lsp is formc's language server.
//
// One goroutine takes the client's messages in order. An edit only marks the Forms that read its
// file; they are checked again when no message is waiting, or when a request needs them. All that
// is known about names comes from [checker.Analyze]. Start reading at [Serve].
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// ErrNoShutdown says that the client left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a `shutdown` request")

const (
	// diskInterval is how often an idle server looks whether the files that it has read have changed.
	diskInterval = time.Second
	// breath is the wait before a check. An editor sends an edit and asks for completion in one go,
	// and that should not have to wait for the diagnostics.
	breath = time.Millisecond
)

type phase uint8

const (
	starting phase = iota
	running
	closing
)

type server struct {
	*workspace
	stream       jsonrpc2.Stream
	version      string
	phase        phase
	encoding     encoding
	nestsOutline bool              // the client can
	published    map[string]string // by path: the last notification of its diagnostics
	failure      error             // of a write
}

// Serve answers a client until it exits, closes its end or ctx ends. The version is formc's.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stream := jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out})
	s := &server{workspace: newWorkspace(), stream: stream, version: version, published: map[string]string{}}
	inbox, idle := receive(ctx, stream), time.NewTicker(diskInterval)
	defer idle.Stop()
	var pause <-chan time.Time
	for s.failure == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-idle.C:
			if s.noticeChanges() {
				s.publish()
			}
		case <-pause:
			if len(inbox) == 0 {
				s.publish()
			}
		case m := <-inbox:
			if m.method == protocol.MethodExit || errors.Is(m.err, io.EOF) {
				return s.farewell()
			} else if m.isFatal() {
				return fmt.Errorf("cannot read from the editor: %w", m.err)
			}
			s.take(m)
			pause = time.After(breath)
		}
	}
	return fmt.Errorf("cannot write to the editor: %w", s.failure)
}

func (s *server) farewell() error {
	if s.phase != closing {
		return ErrNoShutdown
	}
	return nil
}

// message is a request, a notification, or why the next one could not be read.
type message struct {
	id     jsonrpc2.ID // not valid in a notification
	method string
	params []byte
	err    error
}

// isFatal reports whether the start of the next message is unknown. After bad JSON it is known.
func (m message) isFatal() bool { return m.err != nil && !errors.As(m.err, new(*jsonrpc2.Error)) }

// receive reads ahead, so that a burst of edits is checked once.
func receive(ctx context.Context, stream jsonrpc2.Stream) <-chan message {
	inbox := make(chan message, 256)
	go func() {
		for m := (message{}); !m.isFatal(); {
			read, _, err := stream.Read(ctx)
			switch m = (message{err: err}); read := read.(type) {
			case *jsonrpc2.Call:
				m.id, m.method, m.params = read.ID(), strings.Clone(read.Method()), slices.Clone(read.Params())
			case *jsonrpc2.Notification:
				m.method, m.params = strings.Clone(read.Method()), slices.Clone(read.Params())
			case *jsonrpc2.Response: // the server asks nothing
				continue
			}
			select {
			case inbox <- m:
			case <-ctx.Done():
				return
			}
		}
	}()
	return inbox
}

func (s *server) take(m message) {
	switch {
	case m.err != nil:
		s.write(jsonrpc2.NewResponse(m.id, nil, m.err))
	case m.id.IsValid():
		var result []byte
		err := guarded(func() (err error) {
			result, err = s.answer(m)
			return err
		})
		s.write(jsonrpc2.NewResponse(m.id, result, err))
	case s.phase == running && notifications[m.method] != nil:
		s.complain(m.method, guarded(func() error { return notifications[m.method](s, m.params) }))
	}
}

func (s *server) answer(m message) ([]byte, error) {
	switch initializes := m.method == protocol.MethodInitialize; {
	case s.phase == starting && !initializes:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "`initialize` comes first")
	case s.phase == running && initializes:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case s.phase == closing:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case m.method != protocol.MethodTextDocumentCompletion: // which is in a hurry, and checks another text
		s.publish()
	}
	if requests[m.method] == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "there is no method %q", m.method)
	}
	return requests[m.method](s, m.params)
}

// guarded turns a panic into an error, so that a fault of formc's costs one answer and no more.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "this is a fault in formc: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// complain puts an error, if there is one, in the client's log.
func (s *server) complain(task string, err error) {
	if err != nil {
		params, _ := protocol.Marshal(&protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: task + ": " + err.Error()}) // any text can be
		s.write(jsonrpc2.NewNotification(protocol.MethodWindowLogMessage, params))
	}
}

func (s *server) write(m jsonrpc2.Message) {
	if s.failure == nil {
		_, s.failure = s.stream.Write(context.Background(), m)
	}
}
