package discord

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

var _ chat.Sender = (*Client)(nil)

// Post sends a new message, which notifies only the users in its Ping. If it
// fails, posting the same message again soon will not make two.
func (c *Client) Post(ctx context.Context, to ident.Channel, m chat.Message) (chat.MessageID, error) {
	// The text alone has the same nonce, in case the post with pictures arrived after all.
	digest := digestOf(to, encodeMessage(m))
	nonce := c.nonces.of(digest)
	if m.Once != "" {
		nonce = fmt.Sprintf("%x", sha256.Sum256([]byte(m.Once+" "+string(to))))[:maxNonce]
	}
	var posted struct{ ID chat.MessageID }
	err := c.sendOrDropPictures(ctx, m, func(ctx context.Context, m chat.Message) error {
		body := encodeMessage(m)
		body.AllowedMentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Ping))) // Discord refuses a repeat
		return c.upload(ctx, to, call{
			method: http.MethodPost, url: discordgo.EndpointChannelMessages(string(to)),
			body: postPayload{body, nonce, true}, files: m.Files, into: &posted,
		})
	})
	if _, again := retryIn(err, 0); !again {
		c.nonces.settle(digest)
	}
	if refusalIn(err).Code == codeThreadArchived {
		// A post reopens an archived thread, unless it is locked.
		err = fmt.Errorf("%w (the thread is locked)", chat.ErrForbidden)
	}
	return posted.ID, err
}

// Edit replaces the whole of a message, files included, and notifies nobody.
func (c *Client) Edit(ctx context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	return c.sendOrDropPictures(ctx, m, func(ctx context.Context, m chat.Message) error {
		return c.upload(ctx, in, call{
			method: http.MethodPatch, url: discordgo.EndpointChannelMessage(string(in), string(id)),
			body: encodeMessage(m), files: m.Files,
		})
	})
}

// upload gives a call with files a second attempt, so that one passing fault does not cost its pictures.
func (c *Client) upload(ctx context.Context, in ident.Channel, k call) error {
	err := c.paced(ctx, in, k)
	if len(k.files) > 0 && errors.Is(err, chat.ErrUnavailable) {
		return c.paced(ctx, in, k)
	}
	return err
}

// resetMenus edits a message without changing it. Until it is edited, a client
// keeps showing its user's pick, and sends nothing if they pick the same again.
func (c *Client) resetMenus(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return c.insist(ctx, "reset a menu", call{
		method: http.MethodPatch, url: discordgo.EndpointChannelMessage(string(in), string(id)),
		body: map[string]allowedMentions{"allowed_mentions": {}},
	})
}

// Delete removes a message.
func (c *Client) Delete(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return c.paced(ctx, in,
		call{method: http.MethodDelete, url: discordgo.EndpointChannelMessage(string(in), string(id))})
}

// Pin pins a message.
func (c *Client) Pin(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return c.paced(ctx, in, pinCall(http.MethodPut, in, id))
}

// Unpin unpins a message.
func (c *Client) Unpin(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return c.paced(ctx, in, pinCall(http.MethodDelete, in, id))
}

func pinCall(method string, in ident.Channel, id chat.MessageID) call {
	// discordgo knows only the deprecated route.
	return call{method: method, url: discordgo.EndpointChannelMessages(string(in)) + "/pins/" + string(id), pins: true}
}

// OpenDM returns the channel of direct messages with a user. That the user
// accepts none usually shows only when posting there.
func (c *Client) OpenDM(ctx context.Context, with ident.User) (ident.Channel, error) {
	var opened struct{ ID ident.Channel }
	err := c.paced(ctx, "", call{
		method: http.MethodPost, url: discordgo.EndpointUserChannels("@me"),
		body: map[string]ident.User{"recipient_id": with}, into: &opened,
	})
	return opened.ID, err
}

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

func digestOf(to ident.Channel, body messagePayload) postDigest {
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
