package discordtest

import (
	"net/http"
	"slices"
	"strconv"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// PinMessages can be withheld like the permissions in package chat.
const PinMessages chat.Permission = "Pin Messages"

const manageChannelsBit = 1 << 4

// appPermissions returns the bot's permissions here, as Discord writes them.
func (c *Channel) appPermissions() string { return permissionsWithout(c.withheld) }

func permissionsWithout(withheld []chat.Permission) string {
	const readHistory = 1 << 16
	var set int64 = readHistory
	for _, p := range [...]struct {
		name chat.Permission
		bit  int
	}{
		{chat.ViewChannel, 10}, {chat.SendMessages, 11}, {chat.EmbedLinks, 14},
		{chat.AttachFiles, 15}, {chat.SendInThreads, 38}, {PinMessages, 51},
	} {
		if !slices.Contains(withheld, p.name) {
			set |= 1 << p.bit
		}
	}
	return strconv.FormatInt(set, 10)
}

// need refuses if a permission is withheld.
func (c *Channel) need(p chat.Permission) *refusal {
	if slices.Contains(c.withheld, p) {
		return circumstance(http.StatusForbidden, 50013, "Missing Permissions")
	}
	return nil
}

func (c *Channel) mayPost() *refusal {
	switch {
	case c.recipient != nil && c.recipient.dmsClosed:
		return circumstance(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case c.locked:
		return circumstance(http.StatusForbidden, 160005, "Thread is locked")
	case c.thread:
		return c.need(chat.SendInThreads)
	}
	return c.need(chat.SendMessages)
}

func (c *Channel) mayShow(b *messageBody, files []upload) *refusal {
	if len(files) > 0 && c.need(chat.AttachFiles) != nil {
		return c.need(chat.AttachFiles)
	}
	if len(files) > 0 && c.guild != nil && c.guild.uploadsRestricted {
		return circumstance(http.StatusForbidden, 400001, "Access to file uploads has been limited for this guild")
	}
	if len(b.Embeds) > 0 {
		return c.need(chat.EmbedLinks)
	}
	return nil
}

// reach finds a channel that the bot can see.
func (s *Server) reach(id string) (*Channel, *refusal) {
	c := s.channels[ident.Channel(id)]
	switch {
	case c == nil || c.deleted:
		return nil, circumstance(http.StatusNotFound, 10003, "Unknown Channel")
	case c.lacksBot(), c.private && !c.botAdded, c.need(chat.ViewChannel) != nil:
		return nil, circumstance(http.StatusForbidden, 50001, "Missing Access")
	}
	return c, nil
}
