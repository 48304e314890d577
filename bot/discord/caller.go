package discord

import (
	"context"
	"net/http"
)

// A caller makes a call that belongs to no channel. What says why, for the log.
type caller func(ctx context.Context, what string, k call) error

// attempt is the caller that tries once.
func (c *Client) attempt(ctx context.Context, _ string, k call) error { return c.paced(ctx, "", k) }

// persist repeats a call that is safe to repeat until Discord accepts or refuses it.
func (c *Client) persist(ctx context.Context, what string, k call) error {
	for pause := c.timing.firstBackoff; ; pause = min(2*pause, maxOutageBackoff) {
		err := c.paced(ctx, "", k)
		wait, again := retryIn(err, pause)
		if refusalIn(err).status == http.StatusUnauthorized {
			return errBadToken
		}
		if !again || ctx.Err() != nil {
			return err
		}
		c.log.Warn("could not "+what, "error", err, "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// insist is the caller that waits out a short rate limit or a fault, a few
// times. It asks again whatever was forbidden before.
func (c *Client) insist(ctx context.Context, _ string, k call) error {
	for attempt := 1; ; attempt++ {
		if err := c.pace.wait(ctx); err != nil {
			return err
		}
		_, err := c.do(ctx, k)
		wait, again := retryIn(err, c.timing.retryAfter)
		if !again || attempt == replyAttempts || wait > maxReplyPause || sleep(ctx, wait) != nil {
			return err
		}
	}
}
