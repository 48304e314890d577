package discordtest

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

const (
	identifyQuota = 1000
	maxFrameBytes = 4096
	// privilegedIntents are members, presences and message content.
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

type gatewayState struct {
	sockets map[*socket]bool
	shards  []*session // nil where there is none to use or resume
	// held, while set, keeps new connections waiting until it is closed.
	held       chan struct{}
	handshakes []Handshake
	// refusing, if set, is the close code for every identify and resume.
	refusing int

	identifies, identifiesLeft, resumes int
	dispatched                          atomic.Int64
	// sessions counts the READYs and RESUMEDs sent, and awaited those that WaitForBot has seen.
	sessions, awaited int
}

// A socket is one gateway connection.
type socket struct {
	conn *websocket.Conn
	mute atomic.Bool
	// ready is set while the connection carries a session.
	ready atomic.Bool

	mu sync.Mutex // for writing
}

func (k *socket) send(frame string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	_ = k.conn.WriteMessage(websocket.TextMessage, []byte(frame)) // the reader notices a dead connection
}

func (k *socket) closeWith(code int) {
	_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

func (s *Server) getGateway(*request) (any, *refusal) {
	return object{
		"url":    s.socketURL("/socket"),
		"shards": s.options.Shards,
		"session_start_limit": object{
			"total": identifyQuota, "remaining": s.identifiesLeft,
			"reset_after": time.Hour.Milliseconds(), "max_concurrency": 16,
		},
	}, nil
}

func (s *Server) socketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.URL(), "http") + path
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if held := read(s, func() chan struct{} { return s.held }); held != nil {
		select {
		case <-held:
		case <-r.Context().Done():
		}
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, http.Header{"Date": {s.now().UTC().Format(http.TimeFormat)}})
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
	for {
		_, frame, err := conn.ReadMessage()
		if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			s.change(func() { s.endSessionOn(k) })
		}
		if err != nil {
			return
		}
		if code := s.receive(k, frame, handshake); code != 0 {
			k.closeWith(code)
			return
		}
	}
}

func (s *Server) forget(k *socket) {
	delete(s.sockets, k)
	for _, n := range s.shards {
		if n != nil && n.socket == k {
			n.socket = nil
		}
	}
}

// receive handles a frame, and returns a close code if it ends the connection.
func (s *Server) receive(k *socket, frame []byte, handshake Handshake) (closeCode int) {
	var f struct {
		Op int
		D  json.RawMessage
	}
	refusing := read(s, func() int { return s.refusing })
	switch {
	case json.Unmarshal(frame, &f) != nil || len(frame) > maxFrameBytes:
		return s.gatewayMistake(4002, "the frame is unreadable or too long")
	case f.Op == 1:
		if k.ready.Load() && !k.mute.Load() {
			k.send(`{"op":11}`)
		}
	case (f.Op == 2 || f.Op == 6) && k.ready.Load():
		return s.gatewayMistake(4005, "already authenticated")
	case (f.Op == 2 || f.Op == 6) && refusing != 0:
		return refusing
	case f.Op == 2:
		shard, code := s.identify(f.D)
		if code == 0 && handshake.proceed(k) {
			k.ready.Store(true)
			s.begin(k, shard)
		}
		return code
	case f.Op == 6:
		if handshake.proceed(k) {
			return s.resume(k, f.D)
		}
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
