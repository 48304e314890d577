package discord

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A sample is one kind of message that the bot sends.
type sample struct {
	kind    string
	needs   string // the permission
	message chat.Message
	pinned  bool
}

func samples() []sample {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))) // a buffer takes any write
	note, label := "This is a test, and will be deleted.", "Test"
	return []sample{
		{
			kind: "text", needs: "Send Messages (in a thread, Send Messages in Threads)",
			message: chat.Message{Content: note},
		},
		{kind: "embed", needs: string(chat.EmbedLinks), message: chat.Message{
			Embeds: []chat.Embed{{Title: label, Description: note}},
			Rows: []chat.Row{
				{Buttons: []chat.Button{{ID: "doctor-button", Label: label, Style: chat.Primary}}},
				{
					Menu: &chat.Menu{
						ID: "doctor-menu", Placeholder: label, Max: 1,
						Choices: []chat.Choice{{Label: label, Value: "test"}},
					},
				},
			},
		}},
		{kind: "picture", needs: "Attach Files and Embed Links", message: chat.Message{
			Embeds: []chat.Embed{{Description: note, Image: "test.png"}},
			Files:  []chat.File{{Name: "test.png", Alt: label, Data: picture.Bytes()}},
		}},
		{kind: "pin", needs: "Pin Messages", message: chat.Message{Content: note}, pinned: true},
	}
}

var errEmbedDropped = errors.New("it arrived without its embed")

// rehearse tries every kind of message in a channel, unless plain text already fails.
func (e examination) rehearse(ctx context.Context, in ident.Channel) {
	for i, s := range samples() {
		err := e.trySample(ctx, in, s)
		switch {
		case err == nil && s.pinned:
			e.pass(s.kind, "posted, edited, pinned, unpinned and deleted")
		case err == nil:
			e.pass(s.kind, "posted, edited and deleted")
		default:
			e.fail(s.kind, "%s: %v", s.remedy(err), err)
			if i == 0 {
				return
			}
		}
	}
}

// trySample goes around the Sender, which would hide a refused picture by sending the text alone.
func (e examination) trySample(ctx context.Context, in ident.Channel, s sample) (err error) {
	step := func(ctx context.Context, what string, k call) error {
		if err := e.client.insist(ctx, what, k); err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
		return nil
	}
	var posted struct {
		ID     chat.MessageID
		Embeds []struct{}
	}
	err = step(ctx, "posting", call{
		method: http.MethodPost, url: discordgo.EndpointChannelMessages(string(in)),
		body:  postPayload{encodeMessage(s.message), rand.Text()[:maxNonce], true},
		files: s.message.Files, into: &posted,
	})
	if err != nil {
		return err
	}
	url := discordgo.EndpointChannelMessage(string(in), string(posted.ID))
	defer func() {
		left := step(context.WithoutCancel(ctx), "deleting", call{method: http.MethodDelete, url: url})
		if left != nil && !errors.Is(left, chat.ErrMessageGone) {
			err = errors.Join(err, fmt.Errorf("message %s is left, to delete by hand: %w", posted.ID, left))
		}
	}()
	if len(posted.Embeds) < len(s.message.Embeds) {
		return errEmbedDropped
	}
	edited := s.message
	edited.Content = "This test message was edited."
	err = step(ctx, "editing",
		call{method: http.MethodPatch, url: url, body: encodeMessage(edited), files: edited.Files})
	if err == nil && s.pinned {
		err = step(ctx, "pinning", pinCall(http.MethodPut, in, posted.ID))
		if err == nil {
			err = step(ctx, "unpinning", pinCall(http.MethodDelete, in, posted.ID))
		}
	}
	return err
}

func (s sample) remedy(err error) string {
	switch refusalIn(err).Code {
	case discordgo.ErrCodeUnknownChannel:
		return "there is no such channel, so use Copy Channel ID in its menu"
	case discordgo.ErrCodeMissingAccess:
		return "invite the bot to that server and allow View Channel, " +
			"or mention the bot there if it is a private thread"
	case codeThreadLocked, codeThreadArchived:
		return "unlock the thread"
	case codeUploadsRestricted:
		return "Discord has limited uploads in that server, so ask its support"
	case discordgo.ErrCodeMaximumPinsReached:
		return "the channel has no room for a pin, so unpin a message"
	case codeAutoMod:
		return "exempt the bot's role from AutoMod"
	}
	switch _, passing := retryIn(err, 0); {
	case errors.Is(err, chat.ErrForbidden), errors.Is(err, errEmbedDropped):
		return "allow the bot " + s.needs + " in that channel"
	case passing:
		return "Discord is busy or out of reach, so try again"
	}
	return "try a plain text channel, and report this if it fails there too"
}
