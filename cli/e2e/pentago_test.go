package e2e

import (
	"fmt"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestTwoPeoplePlayPentagoAcrossARestart(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	ann.Run(channel, "pentago play", chat.Options{"opponent": bo.Mention()})
	bo.Press(channel.WaitFor(func(m discordtest.Message) bool { return len(m.Ping) == 1 && m.Ping[0] == bo.ID }),
		"Accept")
	for _, column := range []string{"a", "b", "c", "d"} {
		want(t, ann.Run(channel, "pentago move", chat.Options{"move": column + "1 br cw"}), "**Bo** to move")
		want(t, ann.Run(channel, "pentago move", chat.Options{"move": "f6 br cw"}), "It is Bo's move")
		placed := bo.Choose(channel.WaitForText("Pentago", "played **"+column+"1"), "", column+"3")
		if column == "b" {
			s.crashAndRestart()
		}
		want(t, bo.Press(placed.Message, "↺ bottom left"), "**Ann** to move")
		channel.WaitForText("Bo played **" + column + "3")
	}
	want(t, ann.Run(channel, "pentago move", chat.Options{"move": "e1 tl cw"}), "**Ann** wins")
	if board := channel.WaitForText("Pentago", "**Ann** wins"); len(board.Files) != 1 ||
		!strings.Contains(board.Files[0].Alt, "last marble is on e1") {
		t.Errorf("the board's pictures are %v", board.Files)
	}
}

func TestAWholeGameAgainstTheEngineAcrossARestart(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel, ann := s.discord.Channel(), s.discord.User("Ann")
	ann.Run(channel, "pentago play", nil)
	on := channel.WaitFor(func(m discordtest.Message) bool { return m.Has("Pentago") })
	for moves := 0; on.Rows[0].Menu != nil; moves++ {
		if moves == 2 {
			s.crashAndRestart()
		}
		placed := ann.Choose(on, "", on.Rows[0].Menu.Choices[0].Label).Message
		if placed.Has("turn a quadrant") {
			ann.Press(placed, "↻ top left")
		}
		on = channel.WaitFor(func(m discordtest.Message) bool {
			return m.Has(fmt.Sprint(2*moves+2, " · Cluebot played")) || len(m.Rows) == 1
		})
	}
	end := channel.WaitFor(func(m discordtest.Message) bool { return m.Has("Pentago") && len(m.Rows) == 1 })
	if len(end.Rows[0].Buttons) != 1 || !end.Has("five in a row") && !end.Has("draw") {
		t.Errorf("the game ended as:\n%s", end)
	}
	s.crashAndRestart()
	want(t, ann.Press(end, "Rematch"), "**Ann** to move, as Black")
}
