package discord

import (
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"cluebot/internal/plumbing/chat"
)

var _ chat.Sender = (*Client)(nil)

// Post sends a new message, which notifies only the users in its Ping. If it
// fails, posting the same message again soon will not make two.
func (c *Client) Post(ctx context.Context, to chat.ChannelID, m chat.Message) (chat.MessageID, error) {
	var posted struct{ ID chat.MessageID }
	post := sendFunc(func(ctx context.Context, m chat.Message) error {
		body := encodeMessage(m)
		body.AllowedMentions.Users = slices.Compact(slices.Sorted(slices.Values(m.Ping))) // Discord refuses a repeat
		digest := digestOf(to, body)
		err := c.paced(ctx, to, call{
			method: http.MethodPost, url: discordgo.EndpointChannelMessages(string(to)),
			body: postPayload{body, c.nonces.of(digest), true}, files: m.Files, into: &posted,
		})
		if _, again := retryIn(err, 0); !again {
			c.nonces.settle(digest)
		}
		return err
	})
	err := post.orWithoutPictures(ctx, m)
	return posted.ID, err
}

// Edit replaces the whole of a message, files included, and notifies nobody.
func (c *Client) Edit(ctx context.Context, in chat.ChannelID, id chat.MessageID, m chat.Message) error {
	edit := sendFunc(func(ctx context.Context, m chat.Message) error {
		return c.paced(ctx, in, call{
			method: http.MethodPatch, url: discordgo.EndpointChannelMessage(string(in), string(id)),
			body: encodeMessage(m), files: m.Files,
		})
	})
	return edit.orWithoutPictures(ctx, m)
}

// Delete removes a message.
func (c *Client) Delete(ctx context.Context, in chat.ChannelID, id chat.MessageID) error {
	return c.paced(ctx, in, call{method: http.MethodDelete, url: discordgo.EndpointChannelMessage(string(in), string(id))})
}

// Pin pins a message.
func (c *Client) Pin(ctx context.Context, in chat.ChannelID, id chat.MessageID) error {
	// discordgo knows only the deprecated route.
	return c.paced(ctx, in, call{method: http.MethodPut, url: discordgo.EndpointChannelMessages(string(in)) + "/pins/" + string(id)})
}

// OpenDM returns the channel of direct messages with a user. That the user
// accepts none usually shows only when posting there.
func (c *Client) OpenDM(ctx context.Context, with chat.UserID) (chat.ChannelID, error) {
	var opened struct{ ID chat.ChannelID }
	err := c.paced(ctx, "", call{
		method: http.MethodPost, url: discordgo.EndpointUserChannels("@me"),
		body: map[string]chat.UserID{"recipient_id": with}, into: &opened,
	})
	return opened.ID, err
}
