package discord

import (
	"encoding/json"
	"math/big"

	"github.com/bwmarrin/discordgo"

	"cluebot/internal/plumbing/chat"
)

// guildInstall is the key of authorizing_integration_owners that shows the bot is in the server.
const guildInstall = "0"

// allows reports whether a set of permissions, which may outgrow 64 bits, grants one.
func allows(set json.Number, permission int64) bool {
	bits, ok := new(big.Int).SetString(string(set), 10)
	return ok && bits.And(bits, big.NewInt(permission|discordgo.PermissionAdministrator)).Sign() != 0
}

// missing lists what the bot needs and lacks in a server's channel.
func (in *interaction) missing() []chat.Permission {
	if in.Guild == "" {
		return nil
	}
	if _, ok := in.InstalledBy[guildInstall]; !ok && len(in.InstalledBy) > 0 {
		return []chat.Permission{chat.SendMessages}
	}
	var missing []chat.Permission
	need := func(name chat.Permission, permission int64) {
		if in.AppPermissions != "" && !allows(in.AppPermissions, permission) {
			missing = append(missing, name)
		}
	}
	need(chat.ViewChannel, discordgo.PermissionViewChannel)
	if (&discordgo.Channel{Type: in.Channel.Type}).IsThread() {
		need(chat.SendInThreads, discordgo.PermissionSendMessagesInThreads)
	} else {
		need(chat.SendMessages, discordgo.PermissionSendMessages)
	}
	need(chat.EmbedLinks, discordgo.PermissionEmbedLinks)
	need(chat.AttachFiles, discordgo.PermissionAttachFiles)
	return missing
}
