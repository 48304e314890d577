package discord

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"cluebot/internal/pool"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// Gateway events.
const (
	eventReady       = "READY"
	eventResumed     = "RESUMED"
	eventGuildCreate = "GUILD_CREATE"
	eventInteraction = "INTERACTION_CREATE"
	eventGuildDelete = "GUILD_DELETE"
)

// Close codes.
const (
	// closeToResume keeps the session, which 1000 and 1001 forfeit.
	closeToResume    = 4000
	closeBadSequence = 4007
	closeTimedOut    = 4009
)

// ackPatience is the longest that the answer to a heartbeat may take.
const ackPatience = 10 * time.Second

var errSessionEnded = errors.New("the gateway ended the session")

// A screen stands between one discordgo session and the gateway, in memory.
//
// Left alone, discordgo deadlocks on op 7 or op 11 before READY, answers op 9
// with an immediate identify however often it comes, hides the code of a close,
// and panics in goroutines of its own on some malformed frames. None of that
// can be caught from outside, so those frames never reach it. It also forfeits
// a session as it closes, so each connection has a new one, which identifies
// and sends heartbeats. The screen turns the identify into a resume, and takes
// the events itself.
type screen struct {
	ctx     context.Context // the life of the connection
	end     context.CancelCauseFunc
	running context.Context // the life of the shard
	client  *Client
	outward websocket.Dialer
	deliver func(event)
	from    bookmark      // zero for a new session
	live    chan struct{} // closed at READY or RESUMED

	greeted atomic.Bool
	// opened is set once discordgo has had the event that lets its Open return.
	opened, caughtUp bool
	heartbeat        time.Duration

	mu    sync.Mutex
	mark  bookmark
	heard time.Time
}

func (s *screen) note(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *screen) bookmark() bookmark {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mark
}

func (s *screen) lastHeard() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.heard
}

// survive, when deferred, makes a panic end the connection only.
func (s *screen) survive() {
	if cause := recover(); cause != nil {
		s.end(pool.PanicError(cause))
	}
}

// dialer returns a dialer whose connection passes through the screen.
func (s *screen) dialer() *websocket.Dialer {
	dial := func(scheme string) func(context.Context, string, string) (net.Conn, error) {
		return func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			// The cause is set before the session can see its pipe close.
			context.AfterFunc(s.ctx, func() { _ = far.Close() })
			go func() {
				defer s.survive()
				s.end(s.relay(scheme, far))
			}()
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
	gateway, handshake, err := s.outward.DialContext(s.ctx,
		scheme+"://"+req.Host+req.RequestURI, nil) //nolint:bodyclose // gorilla closes it
	if err != nil {
		return err
	}
	if date, err := http.ParseTime(handshake.Header.Get("Date")); err == nil {
		s.client.clock.saw(date)
	}
	context.AfterFunc(s.ctx, func() {
		code := closeToResume
		if s.running.Err() != nil {
			code = websocket.CloseNormalClosure
		}
		goodbye := websocket.FormatCloseMessage(code, "")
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
		_ = gateway.WriteMessage(kind, s.from.inPlaceOfIdentify(frame, s.client.token))
	}
}

func (s *screen) carryIn(gateway, session *websocket.Conn) error {
	for {
		_, frame, err := gateway.ReadMessage()
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			return errors.New("the gateway stopped answering heartbeats")
		}
		if err == nil {
			s.note(func() { s.heard = time.Now() })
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
		s.client.log.Warn("ignored an unreadable gateway frame")
		return nil, nil //nolint:nilerr // one bad frame is not worth a new session
	}
	switch {
	case f.Op == opReconnect, f.Op == opInvalidSession && string(f.Data) == "true":
		return nil, errors.New("the gateway asked for a new connection")
	case f.Op == opInvalidSession:
		return nil, errSessionEnded
	case f.Op == opHello && !s.greeted.Load():
		return frame, s.greet(f.Data)
	case f.Op == opDispatch && s.greeted.Load() && (s.opened || s.from.session != "" || f.Event == eventReady):
		s.take(event{name: f.Event, data: f.Data}, f.Sequence)
		// Heartbeats quote the sequence number, and discordgo needs nothing else.
		frame = fmt.Appendf(nil, `{"op":%d,"s":%d}`, opDispatch, s.bookmark().sequence)
		if s.opened {
			return frame, nil
		}
		s.opened = true
		return frame, s.expectAck(gateway)
	case f.Op == opAck && s.opened:
		return frame, s.expectAck(gateway)
	case f.Op == opHeartbeat && s.opened:
		return frame, nil
	}
	return nil, nil
}

// take delivers an event and moves the bookmark past it.
func (s *screen) take(e event, sequence int64) {
	e.replayed = !s.caughtUp
	s.deliver(e)
	s.note(func() {
		if e.name == eventReady && !s.caughtUp {
			s.mark = newBookmark(e.data)
		}
		s.mark.sequence = max(s.mark.sequence, sequence)
	})
	if !s.caughtUp && (e.name == eventReady || e.name == eventResumed) {
		s.caughtUp = true
		close(s.live)
	}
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

// expectAck gives up on the connection if the next heartbeat goes
// unanswered. discordgo would wait for five.
func (s *screen) expectAck(gateway *websocket.Conn) error {
	return gateway.SetReadDeadline(time.Now().Add(s.heartbeat + min(s.heartbeat, ackPatience)))
}

// hijacked lets a bare connection be upgraded to a websocket.
type hijacked struct {
	net.Conn
	buffered *bufio.ReadWriter
}

func (h hijacked) Header() http.Header                          { return http.Header{} }
func (h hijacked) WriteHeader(int)                              {}
func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.Conn, h.buffered, nil }
