package discord

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

var _ chat.Sender = (*Client)(nil)

// Post sends a new message, which notifies only the users in its Ping. If it
// fails, posting the same message again soon will not make two.
func (c *Client) Post(ctx context.Context, to ident.Channel, m chat.Message) (chat.MessageID, error) {
	var posted struct{ ID chat.MessageID }
	post := sendFunc(func(ctx context.Context, m chat.Message) error {
		body := encodeMessage(m)
		body.AllowedMentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Ping))) // Discord refuses a repeat
		digest := digestOf(to, body)
		nonce := c.nonces.of(digest)
		if m.Once != "" {
			nonce = fmt.Sprintf("%x", sha256.Sum256([]byte(m.Once+" "+string(to))))[:maxNonce]
		}
		err := c.paced(ctx, to, call{
			method: http.MethodPost, url: discordgo.EndpointChannelMessages(string(to)),
			body: postPayload{body, nonce, true}, files: m.Files, into: &posted,
		})
		if _, again := retryIn(err, 0); !again {
			c.nonces.settle(digest)
		}
		return err
	})
	err := post.orWithoutPictures(ctx, m)
	if refusalIn(err).Code == codeThreadArchived {
		// A post reopens an archived thread, unless it is locked.
		err = fmt.Errorf("%w (the thread is locked)", chat.ErrForbidden)
	}
	return posted.ID, err
}

// Edit replaces the whole of a message, files included, and notifies nobody.
func (c *Client) Edit(ctx context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	edit := sendFunc(func(ctx context.Context, m chat.Message) error {
		return c.paced(ctx, in, call{
			method: http.MethodPatch, url: discordgo.EndpointChannelMessage(string(in), string(id)),
			body: encodeMessage(m), files: m.Files,
		})
	})
	return edit.orWithoutPictures(ctx, m)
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

type sendFunc func(context.Context, chat.Message) error

// orWithoutPictures sends a message and, if Discord may have objected to its
// pictures, sends it again without them.
func (send sendFunc) orWithoutPictures(ctx context.Context, m chat.Message) error {
	err := send(ctx, m)
	illustrated := slices.ContainsFunc(m.Embeds, func(e chat.Embed) bool { return e.Image != "" })
	if illustrated && refusalIn(err).mayConcernFiles() {
		return send(ctx, withoutPictures(m))
	}
	return err
}

func (r refusal) mayConcernFiles() bool {
	switch r.Code {
	case discordgo.ErrCodeMissingPermissions, codeFileTooBig, codeUploadsRestricted:
		return true
	}
	return r.status == http.StatusRequestEntityTooLarge || r.Code == codeRequestTooBig
}

// withoutPictures puts each picture's description in its place, where there is room.
func withoutPictures(m chat.Message) chat.Message {
	embeds, room := m.Embeds, chat.MaxEmbedTotal
	for _, embed := range embeds {
		room -= chat.Length(embed.Title + embed.Description)
	}
	m.Embeds, m.Files = nil, slices.Clone(m.Files)
	for _, embed := range embeds {
		if i := slices.IndexFunc(m.Files, func(f chat.File) bool { return f.Name == embed.Image }); i >= 0 {
			alt := "\n\n" + chat.Escape(m.Files[i].Alt)
			if size := chat.Length(alt); size <= min(room, chat.MaxDescription-chat.Length(embed.Description)) {
				embed.Description, room = strings.TrimSpace(embed.Description+alt), room-size
			}
			m.Files = slices.Delete(m.Files, i, i+1)
		}
		embed.Image = ""
		if embed.Description != "" {
			m.Embeds = append(m.Embeds, embed)
		}
	}
	return m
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
