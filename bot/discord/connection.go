package discord

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"cluebot/internal/pool"
)

var (
	errNotReady = errors.New("the gateway did not get ready in time")
	errStuck    = errors.New("the gateway session is stuck")
)

// An ending is how a connection ended.
type ending struct {
	cause   error
	greeted bool          // so an identify or a resume was sent
	served  time.Duration // since READY or RESUMED; 0 without either
	// identified says that READY came, which costs an identify.
	identified bool
}

// newSession makes a session that never reconnects by itself, since it would retry a bad token for ever.
func (s *shard) newSession() *discordgo.Session {
	session, _ := discordgo.New("Bot " + s.client.token) // it cannot fail
	session.Client, session.UserAgent = s.client.rest, userAgent
	session.ShardID, session.ShardCount = s.id, s.count
	session.Identify.Intents = discordgo.IntentGuilds
	session.ShouldReconnectOnError, session.ShouldRetryOnRateLimit, session.MaxRestRetries = false, false, 0
	session.StateEnabled, session.Compress = false, false
	session.SyncEvents = true                 // a kick and an invitation must keep their order
	session.LogLevel = discordgo.LogError - 1 // its log is global, and quotes payloads
	return session
}

// connect opens a session, which resumes if it was open before, and waits for that connection to end.
// It never takes the session's lock, because Open deadlocks on an early op 7 or op 11.
func (s *shard) connect(running context.Context, session *discordgo.Session) ending {
	c := s.client
	w := newWire(running, c.timing)
	defer w.cut(nil)
	live, closed := make(chan struct{}), make(chan ending, 1)
	go func() { closed <- s.hold(session, w, live) }()

	var served time.Duration
	select {
	case <-live:
		began := time.Now()
		c.log.Info("connected to Discord", "shard", s.id, "shards", s.count)
		s.events.shardUp()
		<-w.ctx.Done()
		s.events.shardDown(w.lastHeard())
		served = max(time.Since(began), 1)
	case <-time.After(c.timing.open):
		w.cut(errNotReady)
	case <-w.ctx.Done():
	}

	select {
	case e := <-closed:
		e.served = served
		return e
	case <-time.After(c.timing.close):
		return ending{cause: errStuck, greeted: true}
	case <-running.Done():
		return ending{cause: running.Err()}
	}
}

// hold keeps a session open until its wire is cut. It closes live at READY or RESUMED.
func (s *shard) hold(session *discordgo.Session, w *wire, live chan<- struct{}) (e ending) {
	defer func() {
		if cause := recover(); cause != nil {
			e = ending{cause: pool.PanicError(cause), greeted: true}
			w.cut(e.cause)
		}
	}()
	var identified, caughtUp atomic.Bool
	// discordgo cannot decode today's forms, so events are taken raw.
	defer session.AddHandler(func(_ *discordgo.Session, raw *discordgo.Event) {
		s.events.dispatch(event{shard: s.id, name: raw.Type, data: raw.RawData, replayed: !caughtUp.Load()})
		if raw.Type == eventReady {
			identified.Store(true)
		}
		if (raw.Type == eventReady || raw.Type == eventResumed) && !caughtUp.Swap(true) {
			close(live)
		}
	})()
	defer session.AddHandler(func(*discordgo.Session, *discordgo.Connect) { w.limitWrites() })()

	session.Lock()
	session.Dialer = &websocket.Dialer{Proxy: http.ProxyFromEnvironment, NetDial: w.dial}
	session.LastHeartbeatAck = time.Time{} // Open sets it on the gateway's hello
	session.Unlock()
	err := session.Open()
	if err != nil {
		w.cut(err)
	}
	<-w.ctx.Done()
	_ = session.Close() // this waits for any Close of discordgo's own

	session.RLock()
	defer session.RUnlock()
	e = ending{cause: context.Cause(w.ctx), greeted: !session.LastHeartbeatAck.IsZero(), identified: identified.Load()}
	if closeCode(err) != 0 {
		e.cause = err
	}
	return e
}

// closeCode returns the code with which the gateway refused an Open, or 0. discordgo hides
// the code of a later close, but one that matters comes again at the next Open.
func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code >= closeUnknown {
		return closed.Code
	}
	return 0
}
