package discord

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"sync"

	"cluebot/internal/plumbing/chat"
)

const (
	maxNonce      = 25
	maxUnanswered = 1 << 14
)

// nonces makes a post safe to repeat. Given a nonce that it saw in the last few
// minutes, Discord returns the earlier message and creates none.
type nonces struct {
	mu         sync.Mutex
	unanswered map[postDigest]string
}

type postDigest [sha256.Size]byte

func digestOf(to chat.ChannelID, body messagePayload) postDigest {
	text, _ := json.Marshal(body) // a body that cannot be encoded is never sent
	return sha256.Sum256(append(text, to...))
}

// of returns the same nonce for the same post until that is settled.
func (n *nonces) of(post postDigest) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.unanswered[post] == "" {
		if n.unanswered == nil || len(n.unanswered) == maxUnanswered {
			n.unanswered = map[postDigest]string{}
		}
		n.unanswered[post] = rand.Text()[:maxNonce]
	}
	return n.unanswered[post]
}

func (n *nonces) settle(post postDigest) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.unanswered, post)
}
