package discordtest

import (
	"context"
	"net/http"
	"sync"
	"time"
)

type throttle struct {
	wait   time.Duration
	global bool
	until  time.Time
	early  int
}

// Throttle answers 429 to every call that is not part of an interaction, until
// lift is called. That returns how many calls came before their wait was over.
func (s *Server) Throttle(wait time.Duration, global bool) (lift func() (early int)) {
	t := &throttle{wait: wait, global: global}
	s.change(func() { s.throttle = t })
	return func() int {
		s.change(func() { s.throttle = nil })
		return t.early
	}
}

func (t *throttle) refuse() *refusal {
	if t == nil {
		return nil
	}
	if time.Now().Before(t.until) {
		t.early++
	}
	t.until = time.Now().Add(t.wait)
	return Fault{Status: http.StatusTooManyRequests, RetryAfter: t.wait, Global: t.global}.refusal()
}

type heldDownload struct {
	begin    func()
	released chan struct{}
}

// HoldDownloads makes a command slow at no cost: attachments are not handed
// over until release is called. begun is closed when the bot first asks for one.
func (s *Server) HoldDownloads() (begun <-chan struct{}, release func()) {
	asked := make(chan struct{})
	held := &heldDownload{begin: sync.OnceFunc(func() { close(asked) }), released: make(chan struct{})}
	s.change(func() { s.download = held })
	return asked, func() { close(held.released) }
}

func (h *heldDownload) wait(ctx context.Context) {
	if h == nil {
		return
	}
	h.begin()
	select {
	case <-h.released:
	case <-ctx.Done():
	}
}
