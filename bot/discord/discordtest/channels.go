package discordtest

import (
	"cmp"
	"net/http"

	"cluebot/internal/ident"
)

const (
	maxPins  = 250
	maxNonce = 25
)

func (s *Server) postMessage(q *request) (any, *refusal) {
	c, r := s.reach(q.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	var b messageBody
	if r := cmp.Or(q.decode(&b), c.mayPost(), c.mayShow(&b, q.uploads)); r != nil {
		return nil, r
	}
	if len(b.Nonce) > maxNonce {
		return nil, invalid("the nonce has %d characters", len(b.Nonce))
	}
	for _, earlier := range c.messages {
		if b.EnforceNonce && b.Nonce != "" && earlier.nonce == b.Nonce {
			return earlier.wire(), nil
		}
	}
	m := s.newMessage(c, nil)
	m.nonce = b.Nonce
	if r := m.create(&b, q.uploads); r != nil {
		return nil, r
	}
	c.archived = false
	return m.wire(), nil
}

// target finds the message that a path names. Ephemeral ones are out of reach.
func (s *Server) target(q *request) (*stored, *refusal) {
	c, r := s.reach(q.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	for _, m := range c.messages {
		if string(m.ID) != q.PathValue("message") {
			continue
		}
		if c.archived && q.Method != http.MethodDelete {
			return nil, circumstance(http.StatusBadRequest, 50083, "Thread is archived")
		}
		return m, nil
	}
	return nil, circumstance(http.StatusNotFound, 10008, "Unknown Message")
}

func (s *Server) patchMessage(q *request) (any, *refusal) {
	m, r := s.target(q)
	if r != nil {
		return nil, r
	}
	var b messageBody
	if r := cmp.Or(q.decode(&b), m.channel.mayShow(&b, q.uploads)); r != nil {
		return nil, r
	}
	r = m.edit(&b, q.uploads)
	return m.wire(), r
}

func (s *Server) deleteMessage(q *request) (any, *refusal) {
	m, r := s.target(q)
	if r == nil {
		m.channel.remove(m.ID)
	}
	return nil, r
}

func (s *Server) pinMessage(q *request) (any, *refusal) {
	m, r := s.target(q)
	if r != nil {
		return nil, r
	}
	if r := m.channel.need(PinMessages); r != nil {
		return nil, r
	}
	pins := 0
	for _, other := range m.channel.messages {
		if other.Pinned && other != m {
			pins++
		}
	}
	if pins >= maxPins {
		return nil, circumstance(http.StatusBadRequest, 30003, "Maximum number of pins reached")
	}
	m.Pinned = true
	return nil, nil
}

func (s *Server) unpinMessage(q *request) (any, *refusal) {
	m, r := s.target(q)
	if r != nil {
		return nil, r
	}
	r = m.channel.need(PinMessages)
	if r == nil {
		m.Pinned = false
	}
	return nil, r
}

func (s *Server) openDM(q *request) (any, *refusal) {
	var b struct {
		Recipient ident.User `json:"recipient_id"`
	}
	if r := q.decode(&b); r != nil {
		return nil, r
	}
	u := s.users[b.Recipient]
	if u == nil {
		return nil, mistake(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	}
	return object{"id": u.dm.ID, "type": 1, "recipients": []object{u.wire()}}, nil
}
