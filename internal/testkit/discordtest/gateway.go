package discordtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"cluebot/internal/plumbing/chat"
)

const (
	identifyQuota = 1000
	maxFrameBytes = 4096
	// privilegedIntents are members, presences and message content.
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

type gatewayState struct {
	sockets    map[*socket]bool
	shards     []*socket // nil where no session is ready
	handshakes []Handshake

	identifies, identifiesLeft int
	// sessions counts the READYs sent, and awaited those that WaitForBot has seen.
	sessions, awaited int
}

// A socket is one gateway connection.
type socket struct {
	conn *websocket.Conn
	mute atomic.Bool

	mu       sync.Mutex // for writing
	sequence int
}

func (k *socket) send(frame string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	_ = k.conn.WriteMessage(websocket.TextMessage, []byte(frame)) // the reader notices a dead connection
}

// dispatch needs the write lock.
func (k *socket) dispatch(event string, data object) error {
	k.sequence++
	return k.conn.WriteJSON(object{"op": 0, "s": k.sequence, "t": event, "d": data})
}

func (k *socket) closeWith(code int) {
	_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

func (s *Server) getGateway(*request) (any, *refusal) {
	return object{
		"url":    "ws" + strings.TrimPrefix(s.URL(), "http") + "/socket",
		"shards": s.options.Shards,
		"session_start_limit": object{
			"total": identifyQuota, "remaining": s.identifiesLeft, "reset_after": time.Hour.Milliseconds(), "max_concurrency": 16,
		},
	}, nil
}

// dispatch sends an event to the shard of a server, or of DMs.
func (s *Server) dispatch(guild chat.GuildID, event string, data object) error {
	id, _ := strconv.ParseUint(string(guild), 10, 64)
	k := read(s, func() *socket { return s.shards[id>>22%uint64(len(s.shards))] })
	if k == nil {
		return fmt.Errorf("%w: it is not connected", ErrNoAnswer)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.dispatch(event, data); err != nil {
		return fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return nil
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	k := &socket{conn: conn}
	var handshake Handshake
	s.change(func() {
		s.sockets[k] = true
		if len(s.handshakes) > 0 {
			handshake, s.handshakes = s.handshakes[0], s.handshakes[1:]
		}
	})
	defer s.change(func() { s.forget(k) })
	defer func() { _ = conn.Close() }()

	handshake.greet(k, s.options.Heartbeat)
	for ready := false; ; {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			return
		}
		if code := s.receive(k, frame, handshake, &ready); code != 0 {
			k.closeWith(code)
			return
		}
	}
}

func (s *Server) forget(k *socket) {
	delete(s.sockets, k)
	for i := range s.shards {
		if s.shards[i] == k {
			s.shards[i] = nil
		}
	}
}

// receive handles a frame, and returns a close code if it ends the connection.
func (s *Server) receive(k *socket, frame []byte, handshake Handshake, ready *bool) (closeCode int) {
	var f struct {
		Op int
		D  json.RawMessage
	}
	switch {
	case json.Unmarshal(frame, &f) != nil || len(frame) > maxFrameBytes:
		return s.gatewayMistake(4002, "the frame is unreadable or too long")
	case f.Op == 1:
		if *ready && !k.mute.Load() {
			k.send(`{"op":11}`)
		}
	case f.Op == 2 && *ready:
		return s.gatewayMistake(4005, "already authenticated")
	case f.Op == 2:
		shard, code := s.identify(f.D)
		if *ready = code == 0 && handshake.proceed(k); *ready {
			s.begin(k, shard)
		}
		return code
	case f.Op == 6:
		k.send(`{"op":9,"d":false}`)
	default:
		return s.gatewayMistake(4001, "unknown opcode")
	}
	return 0
}

func (s *Server) gatewayMistake(code int, why string) int {
	s.change(func() { s.blame("a gateway frame", code, why) })
	return code
}

func (s *Server) identify(data []byte) (shard, closeCode int) {
	d := struct {
		Token   string
		Intents int
		Shard   [2]int
	}{Shard: [2]int{0, 1}}
	err := json.Unmarshal(data, &d)
	var left int
	s.change(func() {
		s.identifies++
		s.identifiesLeft--
		left = s.identifiesLeft
	})
	switch {
	case err != nil:
		return 0, s.gatewayMistake(4002, err.Error())
	case strings.TrimPrefix(d.Token, "Bot ") != Token:
		return 0, 4004
	case left < 0:
		return 0, s.gatewayMistake(4004, "the identify quota is spent")
	case d.Shard[1] == 1 && s.options.Shards > 1:
		return 0, s.gatewayMistake(4011, "sharding required")
	case d.Shard[1] != s.options.Shards || d.Shard[0] < 0 || d.Shard[0] >= d.Shard[1]:
		return 0, s.gatewayMistake(4010, "invalid shard")
	case d.Intents&privilegedIntents != 0:
		return 0, s.gatewayMistake(4014, "disallowed intents")
	}
	return d.Shard[0], 0
}

// begin holds the write lock throughout, so that no event can come before READY.
func (s *Server) begin(k *socket, shard int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	session := 0
	s.change(func() {
		s.sessions++
		s.shards[shard], session = k, s.sessions
	})
	_ = k.dispatch("READY", object{
		"v": 9, "session_id": strconv.Itoa(session), "guilds": []object{},
		"user": object{"id": AppID, "username": "cluebot", "bot": true}, "application": object{"id": AppID},
	})
}
