package discordtest

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"
)

// A Handshake is a way for a new gateway connection to go wrong.
type Handshake int

// The handshakes. Only AckBeforeReady goes on to READY.
const (
	NoHello Handshake = iota + 1
	ReconnectForHello
	NoReady
	ReconnectForReady
	InvalidSession
	AckBeforeReady
	HangUp
)

func (h Handshake) greet(k *socket, heartbeat time.Duration) {
	switch h {
	case NoHello:
	case HangUp:
		_ = k.conn.Close()
	case ReconnectForHello:
		k.send(`{"op":7}`)
	default:
		k.send(fmt.Sprintf(`{"op":10,"d":{"heartbeat_interval":%d}}`, heartbeat.Milliseconds()))
	}
}

// proceed answers an identify or a resume, and reports whether READY or RESUMED follows.
func (h Handshake) proceed(k *socket) bool {
	switch h {
	case ReconnectForReady:
		k.send(`{"op":7}`)
	case InvalidSession:
		k.send(`{"op":9,"d":false}`)
	case AckBeforeReady:
		k.send(`{"op":11}`)
	}
	return h == 0 || h == AckBeforeReady
}

// SpoilHandshakes makes the next gateway connections go wrong, one way each.
func (s *Server) SpoilHandshakes(ways ...Handshake) {
	s.change(func() { s.handshakes = append(s.handshakes, ways...) })
}

// WaitForBot waits until commands are registered and every shard is ready,
// with at least one connection newer than the last call. Call it once after each
// start, restart or lost connection.
func (s *Server) WaitForBot() {
	s.t.Helper()
	connected := s.until(context.Background(), func() bool {
		return read(s, func() bool {
			if len(s.commands) == 0 || s.sessions == s.awaited || slices.ContainsFunc(s.shards, (*session).away) {
				return false
			}
			s.awaited = s.sessions
			return true
		})
	})
	if !connected {
		s.t.Fatal("discordtest: the bot did not connect and register its commands")
	}
}

// WaitForDisconnect waits until the bot has no gateway connection.
func (s *Server) WaitForDisconnect() {
	s.t.Helper()
	if !s.until(context.Background(), func() bool { return len(s.openSockets()) == 0 }) {
		s.t.Fatal("discordtest: the bot stayed connected")
	}
}

// Identifies returns how often the bot has identified.
func (s *Server) Identifies() int { return read(s, func() int { return s.identifies }) }

// Resumes returns how often the bot has resumed a session.
func (s *Server) Resumes() int { return read(s, func() int { return s.resumes }) }

// EndSessions makes the present sessions impossible to resume, and cuts their connections.
func (s *Server) EndSessions() {
	s.change(func() { clear(s.shards) })
	s.Drop()
}

// Interrupt cuts every gateway connection, and keeps new ones waiting until
// restore is called. Events are kept for a resume meanwhile.
func (s *Server) Interrupt() (restore func()) {
	held := make(chan struct{})
	s.change(func() { s.held = held })
	s.Drop()
	return func() {
		s.change(func() { s.held = nil })
		close(held)
	}
}

// Skip moves Discord's clock forward or back.
func (s *Server) Skip(d time.Duration) { s.skipped.Add(int64(d)) }

// LimitIdentifies sets what is left of the day's quota.
func (s *Server) LimitIdentifies(left int) { s.change(func() { s.identifiesLeft = left }) }

func (s *Server) openSockets() []*socket {
	return read(s, func() []*socket { return slices.Collect(maps.Keys(s.sockets)) })
}

// Drop cuts every gateway connection without a word.
func (s *Server) Drop() {
	s.change(func() {
		for k := range s.sockets {
			s.forget(k)
			_ = k.conn.Close()
		}
	})
}

// CloseGateway closes every gateway connection with a code. 4007 and 4009 end its session too.
func (s *Server) CloseGateway(code int) {
	for _, k := range s.openSockets() {
		if code == 4007 || code == 4009 {
			s.change(func() { s.endSessionOn(k) })
		}
		k.closeWith(code)
	}
}

// RefuseBot closes every gateway connection with a code, and later ones too, as after a token is reset.
func (s *Server) RefuseBot(code int) {
	s.change(func() { s.refusing = code })
	s.CloseGateway(code)
}

// InvalidateSessions ends the present sessions with op 9, and leaves their connections open.
func (s *Server) InvalidateSessions() {
	for _, k := range s.openSockets() {
		s.change(func() { s.endSessionOn(k) })
		k.ready.Store(false)
		k.send(`{"op":9,"d":false}`)
	}
}

// SendFrame sends any text on every gateway connection, such as {"op":7}.
func (s *Server) SendFrame(frame string) {
	for _, k := range s.openSockets() {
		k.send(frame)
	}
}

// IgnoreHeartbeats stops answering the heartbeats of the present connections.
func (s *Server) IgnoreHeartbeats() {
	for _, k := range s.openSockets() {
		k.mute.Store(true)
	}
}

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
