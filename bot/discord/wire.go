package discord

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// An open session writes only a heartbeat, about every 40 s. But discordgo
// answers each op 9 with an identify at once, which could spend the day's quota in a minute.
const (
	writeBurst = 4
	writeEvery = 20 * time.Second
)

// goodbye is the time that discordgo has to sign off when the bot stops.
const goodbye = 100 * time.Millisecond

var (
	errClosed  = errors.New("the gateway closed the connection, or asked for a new one")
	errSilent  = errors.New("the gateway stopped answering")
	errRefused = errors.New("the gateway keeps refusing the session")
)

// A wire is the TCP connection under a session. It lets the shard see that the
// connection is dead, and cut it, without the session's lock. It reads no frames.
type wire struct {
	net.Conn
	running  context.Context // the life of the shard
	ctx      context.Context // the life of the connection
	cut      context.CancelCauseFunc
	patience time.Duration

	mu       sync.Mutex
	heard    time.Time
	awaiting bool          // an answer to a write
	writes   *rate.Limiter // nil during the handshakes
}

func newWire(running context.Context, t timing) *wire {
	ctx, cut := context.WithCancelCause(running)
	return &wire{running: running, ctx: ctx, cut: cut, patience: t.answer}
}

func (w *wire) dial(network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(w.ctx, network, address)
	if err != nil {
		return nil, err
	}
	w.Conn = conn
	context.AfterFunc(w.ctx, func() {
		if w.running.Err() != nil {
			time.Sleep(goodbye)
		}
		_ = conn.Close()
	})
	return w, nil
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		w.cut(errSilent)
	case err != nil:
		w.cut(err)
	default:
		w.mu.Lock()
		defer w.mu.Unlock()
		w.heard, w.awaiting = time.Now(), false
		_ = w.SetReadDeadline(time.Time{}) // it fails only on a closed connection
	}
	return n, err
}

// Write expects an answer soon. discordgo would wait for five heartbeats, which is over three minutes.
func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	if w.writes != nil && !w.writes.Allow() {
		w.cut(errRefused)
	}
	if !w.awaiting {
		w.awaiting = true
		_ = w.SetReadDeadline(time.Now().Add(w.patience))
	}
	w.mu.Unlock()
	// discordgo signs off with code 1000, which would forfeit a session that is to be resumed.
	if w.ctx.Err() != nil && w.running.Err() == nil {
		return 0, net.ErrClosed
	}
	return w.Conn.Write(p)
}

func (w *wire) Close() error {
	w.cut(errClosed)
	return nil
}

func (w *wire) limitWrites() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes = rate.NewLimiter(rate.Every(writeEvery), writeBurst)
}

func (w *wire) lastHeard() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.heard
}
