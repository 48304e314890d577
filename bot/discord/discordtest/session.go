package discordtest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cluebot/internal/ident"
)

const (
	resumePath = "/resume"
	// keptEvents is how far back a resume can reach.
	keptEvents = 256
)

// A session is one shard's numbered events. It outlives its connections.
type session struct {
	id     string
	socket *socket // under the server's lock; nil between connections

	mu       sync.Mutex // orders the events; taken before the server's lock
	sequence int
	kept     []string // the latest frames, oldest first
}

func (n *session) away() bool { return n == nil || n.socket == nil }

// emit needs the session's lock. The socket may be nil.
func (n *session) emit(k *socket, event string, data object) {
	n.sequence++
	frame, _ := json.Marshal(object{"op": 0, "s": n.sequence, "t": event, "d": data}) // it holds only plain values
	n.kept = append(n.kept[max(len(n.kept)+1-keptEvents, 0):], string(frame))
	if k != nil {
		k.send(string(frame))
	}
}

func (s *Server) shardOf(guild ident.Guild) int {
	id, _ := strconv.ParseUint(string(guild), 10, 64)
	return int(id >> 22 % uint64(s.options.Shards))
}

// dispatch sends an event to the shard of a server, or of DMs. During
// [Server.Interrupt] it only keeps it, which is no error.
func (s *Server) dispatch(guild ident.Guild, event string, data object) error {
	away := fmt.Errorf("%w: it is not connected", ErrNoAnswer)
	n := read(s, func() *session { return s.shards[s.shardOf(guild)] })
	if n == nil {
		return away
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	k := read(s, func() *socket { return n.socket })
	n.emit(k, event, data)
	if k == nil && read(s, func() bool { return s.held == nil }) {
		return away
	}
	s.dispatched.Add(1)
	return nil
}

// begin holds the session's lock throughout, so that no event can come before READY.
func (s *Server) begin(k *socket, shard int) {
	n := &session{socket: k}
	n.mu.Lock()
	defer n.mu.Unlock()
	guilds := []object{}
	s.change(func() {
		s.sessions++
		s.shards[shard], n.id = n, strconv.Itoa(s.sessions)
		for _, g := range s.joined() {
			if s.shardOf(g.ID) == shard {
				guilds = append(guilds, object{"id": g.ID, "unavailable": true})
			}
		}
	})
	n.emit(k, "READY", object{
		"v": 9, "session_id": n.id, "resume_gateway_url": s.socketURL(resumePath), "guilds": guilds,
		"user": object{"id": AppID, "username": "cluebot", "bot": true}, "application": object{"id": AppID},
	})
}

// resume replays what a session missed, or answers op 9. Like Discord, it does not insist on resume_gateway_url.
func (s *Server) resume(k *socket, data []byte) (closeCode int) {
	var d struct {
		Token   string
		Session string `json:"session_id"`
		Seq     int
	}
	switch err := json.Unmarshal(data, &d); {
	case err != nil:
		return s.gatewayMistake(4002, err.Error())
	case strings.TrimPrefix(d.Token, "Bot ") != Token:
		return 4004
	}
	n := read(s, func() *session {
		if i := slices.IndexFunc(s.shards, func(n *session) bool { return n != nil && n.id == d.Session }); i >= 0 {
			return s.shards[i]
		}
		return nil
	})
	if n == nil {
		k.send(`{"op":9,"d":false}`)
		return 0
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	missed := n.sequence - d.Seq
	if missed < 0 || d.Seq < 1 {
		return s.gatewayMistake(4007, "invalid sequence")
	}
	if missed > len(n.kept) {
		k.send(`{"op":9,"d":false}`)
		return 0
	}
	k.ready.Store(true)
	for _, frame := range n.kept[len(n.kept)-missed:] {
		k.send(frame)
	}
	n.emit(k, "RESUMED", object{})
	s.change(func() {
		s.sessions++
		s.resumes++
		n.socket = k
	})
	return 0
}

// endSessionOn forgets the session that a connection carries.
func (s *Server) endSessionOn(k *socket) {
	for i, n := range s.shards {
		if n != nil && n.socket == k {
			s.shards[i] = nil
		}
	}
}

// Dispatched returns how many events have been sent, or kept during [Server.Interrupt].
func (s *Server) Dispatched() int { return int(s.dispatched.Load()) }
