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
	answers := make([]Answer, 0, len(requests))
	err := c.Stream(ctx, requests, func(a Answer) { answers = append(answers, a) })
	return answers, err
}

// Stream is Exchange, but hands each answer over within a tenth of a second.
// The function that takes them must not use the client.
func (c *Client) Stream(ctx context.Context, requests []Request, take func(Answer)) error {
	if c.err != nil {
		return c.err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrived, done := make(chan Answer, len(requests)), make(chan error, 1)
	go func() { done <- c.transport.exchange(ctx, requests, arrived) }()
	handOver := func() (count int) {
		for count = 0; len(arrived) > 0; count++ {
			take(<-arrived)
		}
		return count
	}
	c.err = c.await(ctx, done, handOver)
	handOver()
	return c.err
}

// await looks for answers now and then, which costs less than waking for each.
func (c *Client) await(ctx context.Context, done chan error, handOver func() int) error {
	period := min(c.Patience/4, 100*time.Millisecond)
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for idle := time.Duration(0); idle < c.Patience; {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
			if idle += period; handOver() > 0 {
				idle = 0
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
