package e2e

import (
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/storage"
)

func TestAServerWithTheCommandsAloneIsGivenTheInviteAndKeepsItsData(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	guild, removed := s.discord.GuildWithoutBot(), openLiveTable(t, s).channel.Guild()
	guild.AddCommandsAlone()
	table := &liveTable{service: s, channel: guild.Channel(), ann: s.discord.User("Ann")}
	want(t, table.ann.Run(table.channel, "clue new", chat.Options{"players": "me, Bo, Cy"}),
		"not in this server", "client_id="+discordtest.AppID)
	table.awaitFailures(1)
	if reply := table.turn("Hall"); strings.Count(reply.Text(), "⚠️") != 1 {
		t.Errorf("want the invitation and no other warning:\n%s", reply.Message)
	}

	s.kill()
	removed.RemoveBot()
	s.start()
	eventually(t, "the removal is found", func() bool { return strings.Contains(s.logged(), "while it was offline") })
	s.kill()
	withDatabase(t, s.database(), func(tx *storage.Tx) error {
		if left := tx.Departures(); len(left) != 1 || left[0] != removed.ID {
			t.Errorf("%v have left, want only %s", left, removed.ID)
		}
		return nil
	})

	guild.InviteBot()
	s.start()
	if reply := table.turn("Study"); reply.Has("not in this server") {
		t.Errorf("after the invitation:\n%s", reply.Message)
	}
	table.boardShows("Hall", "Study")
}

func TestAPictureThatKeepsFailingHoldsNoWordsBack(t *testing.T) {
	t.Parallel()
	for _, fault := range []discordtest.Fault{{Status: 500}, {Status: 400, Code: 50035}} {
		table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{Patience: 10 * time.Second}))
		table.turn("Lounge") // which gives the odds a chart
		fault.EveryUpload = true
		table.discord.FailNext(fault)
		table.ann.Run(table.channel, "clue odds", chat.Options{"public": "true"})
		table.channel.WaitForText("Public odds")
		table.turn("Hall")
		table.boardShows("Hall")
		if table.refusals(fault.Status) == 0 {
			t.Error("no picture was refused")
		}
	}
}
