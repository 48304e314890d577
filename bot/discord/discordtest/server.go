// Package discordtest is a Discord on the loopback interface, gateway and REST,
// with users who run commands and press buttons.
//
// It refuses what Discord refuses. A refusal that is the bot's own fault, such
// as a message over a limit or a late answer, also fails the test unless
// [Server.ExpectRefusal] announced it. One that the test brought about, such as
// a deleted channel or a rate limit, does not. When CLUEBOT_OUTSIDE_DATA names
// a folder with discord-openapi.json, bodies must fit those schemas as well.
//
// Everything is safe for concurrent use, but only the Try methods may fail
// outside the test's own goroutine: the others end the test with Fatal.
package discordtest

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// The one bot that the server knows.
const (
	Token = "loopback.bot.token"
	AppID = "100000000000000001"
)

// Options adjusts a server. The zero value behaves like Discord.
type Options struct {
	// Shards is how many the gateway recommends and demands; 1 by default.
	Shards int
	// Heartbeat is the interval that the gateway asks for.
	Heartbeat time.Duration
	// Deadline is the time allowed for a first answer; 3 seconds by default.
	Deadline time.Duration
	// Patience bounds every other wait; 30 seconds by default.
	Patience time.Duration
	// ClockSkew is how far Discord's clock is ahead of the bot's.
	ClockSkew time.Duration
	// Load skips the schemas, keeps no history and forgets old interactions.
	Load bool
}

// A Server is one Discord.
type Server struct {
	t       testing.TB
	options Options
	http    *httptest.Server
	schemas schemas
	lastID  atomic.Uint64
	skipped atomic.Int64 // by Skip

	mu           sync.Mutex
	changed      chan struct{} // closed at the next change; nil while nobody waits
	closed       bool
	users        map[ident.User]*User
	channels     map[ident.Channel]*Channel
	guilds       map[ident.Guild]*Guild
	uploads      map[string]chat.File
	commands     map[ident.Guild][]command // global ones under ""
	interactions map[string]*interaction   // by token
	finished     []string                  // tokens, oldest first
	// noAccountInstalls is a setting of the Developer Portal.
	noAccountInstalls bool
	gatewayState
	restState
}

// New starts a server, which stops when the test ends.
func New(t testing.TB, o Options) *Server {
	t.Helper()
	o.Shards = cmp.Or(o.Shards, 1)
	o.Heartbeat = cmp.Or(o.Heartbeat, 41250*time.Millisecond)
	o.Deadline = cmp.Or(o.Deadline, 3*time.Second)
	o.Patience = cmp.Or(o.Patience, 30*time.Second)
	s := &Server{
		t: t, options: o,
		users:        map[ident.User]*User{},
		channels:     map[ident.Channel]*Channel{},
		guilds:       map[ident.Guild]*Guild{},
		uploads:      map[string]chat.File{},
		commands:     map[ident.Guild][]command{},
		interactions: map[string]*interaction{},
		restState:    restState{registered: map[ident.Guild]json.RawMessage{}},
		gatewayState: gatewayState{
			sockets: map[*socket]bool{}, shards: make([]*session, o.Shards), identifiesLeft: identifyQuota,
		},
	}
	if !o.Load {
		var err error
		s.schemas, err = outsideSchemas()
		if err != nil {
			t.Fatalf("discordtest: %v", err)
		}
	}
	s.http = httptest.NewServer(s.routes())
	t.Cleanup(s.close)
	return s
}

// URL is the bot's API address.
func (s *Server) URL() string { return s.http.URL }

func (s *Server) close() {
	s.change(func() {
		s.closed = true
		for _, code := range s.expected {
			s.t.Errorf("discordtest: the expected refusal with code %d never came", code)
		}
	})
	s.Drop()
	s.http.CloseClientConnections()
	s.http.Close()
}

// newID returns a snowflake. Ids repeat from run to run, and spread over the shards.
func (s *Server) newID() string {
	return strconv.FormatUint((1<<36+s.lastID.Add(1))<<22, 10)
}

// now reads Discord's clock.
func (s *Server) now() time.Time {
	return time.Now().Add(s.options.ClockSkew + time.Duration(s.skipped.Load()))
}

// newTimedID returns a snowflake that holds the present time.
func (s *Server) newTimedID() string {
	const epoch = 1420070400000
	return strconv.FormatUint(uint64(s.now().UnixMilli()-epoch)<<22|s.lastID.Add(1)%(1<<22), 10)
}

// change runs f under the lock and wakes whoever waits.
func (s *Server) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

func read[T any](s *Server, f func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f()
}

// until reports whether done, which runs without the lock, came true in time.
func (s *Server) until(ctx context.Context, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, s.options.Patience)
	defer cancel()
	for {
		changed := read(s, func() chan struct{} {
			if s.changed == nil {
				s.changed = make(chan struct{})
			}
			return s.changed
		})
		if done() {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// OverlapWaits is for TestMain. Tests against a server mostly wait, so it
// runs more of them at once than there are cores, unless -parallel is given.
func OverlapWaits() { _ = flag.Set("test.parallel", "16") } // package testing defines the flag
