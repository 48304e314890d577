package console

import (
	"strings"

	"cluebot/internal/plumbing/chat"
)

// Owns reports whether a channel is the console's, since one database can hold Discord's games too.
func Owns(channel chat.ChannelID) bool {
	return strings.HasPrefix(string(channel), channelPrefix) || strings.HasPrefix(string(channel), dmPrefix)
}
