package discordtest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Handshake is a way for a new gateway connection to go wrong.
type Handshake int

// The handshakes. Only ZeroHeartbeat and AckBeforeReady go on to READY.
const (
	NoHello Handshake = iota + 1
	ReconnectForHello
	ZeroHeartbeat
	NoReady
	ReconnectForReady
	InvalidSession
	AckBeforeReady
)

func (h Handshake) greet(k *socket, heartbeat time.Duration) {
	switch h {
	case NoHello:
	case ReconnectForHello:
		k.send(`{"op":7}`)
	case ZeroHeartbeat:
		k.send(`{"op":10,"d":{"heartbeat_interval":0}}`)
	default:
		k.send(fmt.Sprintf(`{"op":10,"d":{"heartbeat_interval":%d}}`, heartbeat.Milliseconds()))
	}
}

// proceed answers an identify, and reports whether READY follows.
func (h Handshake) proceed(k *socket) bool {
	switch h {
	case ReconnectForReady:
		k.send(`{"op":7}`)
	case InvalidSession:
		k.send(`{"op":9,"d":false}`)
	case AckBeforeReady:
		k.send(`{"op":11}`)
	}
	return h == 0 || h == AckBeforeReady || h == ZeroHeartbeat
}

// SpoilHandshakes makes the next gateway connections go wrong, one way each.
func (s *Server) SpoilHandshakes(ways ...Handshake) {
	s.change(func() { s.handshakes = append(s.handshakes, ways...) })
}

// WaitForBot waits until commands are registered and every shard is ready,
// with at least one session newer than the last call. Call it once after each
// start, restart or lost connection.
func (s *Server) WaitForBot() {
	s.t.Helper()
	connected := s.until(context.Background(), func() bool {
		return read(s, func() bool {
			if len(s.commands) == 0 || s.sessions == s.awaited || slices.Contains(s.shards, nil) {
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

// CloseGateway closes every gateway connection with a code.
func (s *Server) CloseGateway(code int) {
	for _, k := range s.openSockets() {
		k.closeWith(code)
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
