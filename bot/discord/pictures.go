package discord

import (
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"cluebot/internal/plumbing/chat"
)

type sendFunc func(context.Context, chat.Message) error

// orWithoutPictures sends a message and, if Discord may have objected to its
// pictures, sends it again without them. The text tables say the same.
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

func withoutPictures(m chat.Message) chat.Message {
	embeds := m.Embeds
	m.Embeds, m.Files = nil, slices.Clone(m.Files)
	for _, embed := range embeds {
		m.Files = slices.DeleteFunc(m.Files, func(f chat.File) bool { return f.Name == embed.Image })
		if embed.Image = ""; embed.Description != "" {
			m.Embeds = append(m.Embeds, embed)
		}
	}
	return m
}
