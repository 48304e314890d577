package discord

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// Gateway events.
const (
	eventReady       = "READY"
	eventInteraction = "INTERACTION_CREATE"
	eventGuildDelete = "GUILD_DELETE"
)

// A screen stands between one discordgo session and the gateway, in memory.
//
// Left alone, discordgo deadlocks on op 7 or op 11 before READY, answers op 9
// with an immediate identify however often it comes, hides the code of a close,
// and panics in goroutines of its own on some malformed frames. None of that
// can be caught from outside, so those frames never reach it.
type screen struct {
	ctx     context.Context // the life of the connection
	end     context.CancelCauseFunc
	log     *slog.Logger
	outward websocket.Dialer

	greeted   atomic.Bool
	ready     bool
	heartbeat time.Duration
}

// dialer returns a dialer whose connection passes through the screen.
func (s *screen) dialer() *websocket.Dialer {
	dial := func(scheme string) func(context.Context, string, string) (net.Conn, error) {
		return func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			// The cause is set before the session can see its pipe close.
			context.AfterFunc(s.ctx, func() { _ = far.Close() })
			go func() { s.end(s.relay(scheme, far)) }()
			return near, nil
		}
	}
	return &websocket.Dialer{NetDialContext: dial("ws"), NetDialTLSContext: dial("wss")}
}

// relay makes the connection that the session asks for, and carries its frames.
func (s *screen) relay(scheme string, pipe net.Conn) error {
	buffered := bufio.NewReadWriter(bufio.NewReader(pipe), bufio.NewWriter(pipe))
	req, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return err
	}
	gateway, _, err := s.outward.DialContext(s.ctx, scheme+"://"+req.Host+req.RequestURI, nil) //nolint:bodyclose // gorilla closes it
	if err != nil {
		return err
	}
	context.AfterFunc(s.ctx, func() {
		goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
		_ = gateway.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second))
		_ = gateway.Close()
	})
	session, err := new(websocket.Upgrader).Upgrade(hijacked{pipe, buffered}, req, nil)
	if err != nil {
		return err
	}
	go s.carryOut(session, gateway)
	return s.carryIn(gateway, session)
}

func (s *screen) carryOut(session, gateway *websocket.Conn) {
	for {
		kind, frame, err := session.ReadMessage()
		if err != nil {
			s.end(err)
			return
		}
		// If this fails then so will reading, which also learns the close code.
		_ = gateway.WriteMessage(kind, frame)
	}
}

func (s *screen) carryIn(gateway, session *websocket.Conn) error {
	for {
		_, frame, err := gateway.ReadMessage()
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			return errors.New("the gateway stopped answering heartbeats")
		}
		if err == nil {
			frame, err = s.vet(frame, gateway)
		}
		if err == nil && frame != nil {
			err = session.WriteMessage(websocket.TextMessage, frame)
		}
		if err != nil {
			return err
		}
	}
}

// vet returns what the session should see of a frame, if anything, or why the connection must end.
func (s *screen) vet(frame []byte, gateway *websocket.Conn) ([]byte, error) {
	var f struct {
		Op       int             `json:"op"`
		Sequence int64           `json:"s"`
		Event    string          `json:"t"`
		Data     json.RawMessage `json:"d"`
	}
	if json.Unmarshal(frame, &f) != nil || f.Op == opDispatch && f.Event == "" {
		s.log.Warn("ignored an unreadable gateway frame")
		return nil, nil //nolint:nilerr // one bad frame is not worth a new session
	}
	switch {
	case f.Op == opReconnect:
		return nil, errors.New("the gateway asked for a new connection")
	case f.Op == opInvalidSession:
		return nil, errors.New("the gateway ended the session")
	case f.Op == opHello && !s.greeted.Load():
		return frame, s.greet(f.Data)
	case f.Op == opDispatch && f.Event == eventReady && !s.ready:
		s.ready = true
		return frame, s.expectAck(gateway)
	case !s.ready:
		return nil, nil
	case f.Op == opAck:
		return frame, s.expectAck(gateway)
	case f.Op == opHeartbeat, f.Op == opDispatch && (f.Event == eventInteraction || f.Event == eventGuildDelete):
		return frame, nil
	case f.Op == opDispatch:
		// Heartbeats quote the sequence number, and nothing else here is of use.
		return fmt.Appendf(nil, `{"op":%d,"s":%d}`, opDispatch, f.Sequence), nil
	}
	return nil, nil
}

func (s *screen) greet(data json.RawMessage) error {
	var hello struct {
		Interval int32 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Interval <= 0 {
		return errors.New("the gateway gave no heartbeat interval")
	}
	s.heartbeat = time.Duration(hello.Interval) * time.Millisecond
	s.greeted.Store(true)
	return nil
}

// expectAck gives up on the connection if the next heartbeat is still
// unanswered when the one after it is due. discordgo would wait for five.
func (s *screen) expectAck(gateway *websocket.Conn) error {
	return gateway.SetReadDeadline(time.Now().Add(2 * s.heartbeat))
}

// hijacked lets a bare connection be upgraded to a websocket.
type hijacked struct {
	net.Conn
	buffered *bufio.ReadWriter
}

func (h hijacked) Header() http.Header                          { return http.Header{} }
func (h hijacked) WriteHeader(int)                              {}
func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.Conn, h.buffered, nil }
