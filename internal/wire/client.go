package wire

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// The ways in which a target fails to answer.
var (
	ErrHung    = errors.New("hung")
	ErrCrashed = errors.New("crashed")
)

// DefaultPatience is a new client's Patience.
const DefaultPatience = time.Minute

// Client drives one target. It is not for concurrent use.
type Client struct {
	// Patience is how long one answer may take before the target counts as hung.
	Patience time.Duration

	transport transport
	err       error // what broke the client, for good
}

type transport interface {
	// exchange sends an answer for each request, until one fails or ctx ends.
	// It may never return.
	exchange(ctx context.Context, requests []Request, answers chan<- Answer) error
	// close may be called while an exchange that was given up is still going on.
	close()
}

// Exchange sends all the requests without waiting for answers in between. With
// an error it gives the answers that came before it, and the client is broken.
func (c *Client) Exchange(ctx context.Context, requests ...Request) ([]Answer, error) {
	if c.err != nil {
		return nil, c.err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrived, done := make(chan Answer, len(requests)), make(chan error, 1)
	go func() { done <- c.transport.exchange(ctx, requests, arrived) }()
	c.err = c.await(ctx, arrived, done)
	answers := make([]Answer, len(arrived))
	for i := range answers {
		answers[i] = <-arrived
	}
	return answers, c.err
}

// await watches the number of answers, which costs less than waking for each.
func (c *Client) await(ctx context.Context, arrived chan Answer, done chan error) error {
	const looks = 4
	ticker := time.NewTicker(c.Patience / looks)
	defer ticker.Stop()
	for seen, idle := 0, 0; idle < looks; idle++ {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
			if n := len(arrived); n > seen {
				seen, idle = n, -1
			}
		}
	}
	return fmt.Errorf("%w: no answer in %v", ErrHung, c.Patience)
}

// Close ends the target without waiting for it.
func (c *Client) Close() {
	if c.err == nil {
		c.err = errors.New("the target was closed")
	}
	c.transport.close()
}
