package discord

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

type sendFunc func(context.Context, chat.Message) error

// sendOrDropPictures sends a message. If its pictures may be why that failed or
// is taking too long, it sends the words without them.
func (c *Client) sendOrDropPictures(ctx context.Context, m chat.Message, send sendFunc) error {
	if !slices.ContainsFunc(m.Files, isPicture) {
		return send(ctx, m)
	}
	limited, cancel := context.WithTimeout(ctx, c.timing.pictures)
	defer cancel()
	err := send(limited, m)
	if ctx.Err() != nil || !mayConcernPictures(err) {
		return err
	}
	c.log.Warn("sending a message without its pictures", "error", err)
	return send(ctx, withoutPictures(m))
}

func isPicture(f chat.File) bool { return strings.HasSuffix(f.Name, ".png") }

func mayConcernPictures(err error) bool {
	r := refusalIn(err)
	switch {
	case errors.Is(err, chat.ErrUnavailable):
		return true
	case r.Code == discordgo.ErrCodeMissingPermissions, r.Code == codeUploadsRestricted:
		return true
	case r.Unwrap() != nil, r.Code == codeAnswered:
		return false
	}
	return r.status == http.StatusBadRequest || r.status == http.StatusRequestEntityTooLarge
}

// withoutPictures puts each picture's words in its place, where there is room.
func withoutPictures(m chat.Message) chat.Message {
	m.Embeds = slices.Clone(m.Embeds)
	for _, f := range m.Files {
		i := slices.IndexFunc(m.Embeds, func(e chat.Embed) bool { return e.Image == f.Name })
		switch {
		case !isPicture(f):
		case i < 0:
			m.Content = withCaption(m.Content, f, chat.MaxContent-chat.Length(m.Content))
		default:
			e := &m.Embeds[i]
			room := min(chat.MaxEmbedTotal-chat.EmbedLength(m.Embeds...),
				chat.MaxDescription-chat.Length(e.Description))
			e.Description, e.Image = withCaption(e.Description, f, room), ""
		}
	}
	m.Files = slices.DeleteFunc(slices.Clone(m.Files), isPicture)
	m.Embeds = slices.DeleteFunc(m.Embeds, func(e chat.Embed) bool { return chat.EmbedLength(e) == 0 })
	return m
}

func withCaption(text string, picture chat.File, room int) string {
	for _, caption := range []string{picture.StandIn(), chat.Escape(picture.Alt)} {
		if chat.Length("\n\n"+caption) <= room {
			return strings.TrimSpace(text + "\n\n" + caption)
		}
	}
	return text
}
