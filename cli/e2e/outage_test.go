package e2e

import (
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestNobodyTimesOutWhileTheGatewayIsAway(t *testing.T) {
	t.Parallel()
	const timeout = 2 * time.Second
	s := serve(t, "CLUEBOT_TURN_TIMEOUT="+timeout.String())
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	ann.Run(channel, "clue new", chat.Options{"mode": "dealt", "players": "me " + bo.Mention()})
	bo.Run(channel, "clue join", nil)
	restore := s.discord.Interrupt()
	time.Sleep(timeout + 1500*time.Millisecond)
	for _, m := range channel.Messages() {
		if m.Has("Time ran out") {
			t.Errorf("during the outage:\n%s", m)
		}
	}
	restore()
	channel.WaitForText("Time ran out for Ann")
	if n := s.discord.Identifies(); n != 1 {
		t.Errorf("%d identifies", n)
	}
}

func TestACommandRepeatedAfterALostAnswerIsAskedAbout(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	turn := chat.Options{"cards": "plum rope hall", "shown_by": "Cy", "card": "rope"}
	table.discord.FailNext(discordtest.Fault{Path: "/callback", Status: 404, Code: 10062})
	if _, err := table.ann.TryRun(t.Context(), table.channel, "clue suggest", turn); err == nil {
		t.Fatal("the answer arrived")
	}
	if again := table.ann.Run(table.channel, "clue suggest", turn); again.Has("Recorded") {
		t.Errorf("no question was asked:\n%s", again.Message)
	}
	if history := table.ann.Run(table.channel, "clue history",
		nil); strings.Count(history.Text(), "Ann: Plum") != 1 {
		t.Errorf("want one turn in:\n%s", history.Message)
	}
}

func TestAPrivateThreadIsToldWhyItHasNoBoard(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	table := &liveTable{service: s, channel: s.discord.Guild().PrivateThread(), ann: s.discord.User("Ann")}
	table.ann.Run(table.channel, "clue new", chat.Options{"players": "me, Bo, Cy"})
	table.askUntil("clue history", "private thread")

	table.channel.AddBot()
	table.turn("Hall")
	table.boardShows("Hall")
	board := table.channel.WaitFor(func(m discordtest.Message) bool { return m.Pinned })
	table.channel.Guild().Promote(table.ann)
	want(t, table.ann.Run(table.channel, "clue end", nil), "The game has ended")
	table.channel.WaitFor(func(m discordtest.Message) bool { return m.ID == board.ID && !m.Pinned })
}
