package discord

import (
	"testing"

	"cluebot/bot/discord/discordtest"
	"cluebot/internal/ident"
)

func TestOnlyAServerThatRemovedTheBotWhileItWasOfflineHasLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{Shards: 2})
	removed, commandsAlone, unanswered := r.GuildWithoutBot(), r.GuildWithoutBot(), r.GuildWithoutBot()
	commandsAlone.AddCommandsAlone()
	r.FailNext(discordtest.Fault{Path: string(unanswered.ID), Status: 403, Page: "<html>"})
	r.known = []ident.Guild{"console", r.room.Guild().ID, r.Guild().ID, commandsAlone.ID, unanswered.ID, removed.ID}
	r.start(nil)
	same(t, <-r.left, removed.ID)
	r.eventually("every question", func() bool { return r.calls("GET", "/guilds/") == 3 })
	same(t, r.stop(), nil)
	same(t, len(r.left), 0)
}

func TestAServerWithTheCommandsAloneIsUninvitedUntilItAddsTheBot(t *testing.T) {
	t.Parallel()
	r, requests := record(t)
	guild := r.GuildWithoutBot()
	guild.AddCommandsAlone()
	r.ann.Run(guild.Channel(), "clue help", nil)
	got := <-requests
	same(t, []bool{got.Uninvited, got.RepliesOnly, r.told.has("joined " + string(guild.ID))}, []bool{true, false, true})
	same(t, got.Invite, inviteLink(discordtest.AppID))
	guild.InviteBot()
	r.ann.Run(guild.Channel(), "clue help", nil)
	same(t, (<-requests).Uninvited, false)
}
