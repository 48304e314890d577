package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/testkit/discordtest"
)

func TestADealtGameIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	bo.CloseDMs()
	want(t, ann.Run(channel, "clue new", chat.Options{"mode": "dealt", "players": "me " + bo.Mention(), "computers": "1"}), "Your hand")
	seal := regexp.MustCompile("[0-9a-f]{64}").FindString(channel.WaitForText("Clue board").Text())

	var prompt discordtest.Message
	for moves := 0; ; moves++ {
		prompt = channel.WaitFor(func(m discordtest.Message) bool { return m.ID > prompt.ID && !m.Has("Clue board") })
		if prompt.Has("Check the deal") {
			break
		}
		if moves == 4 {
			s.crashAndRestart()
		}
		if len(prompt.Ping) > 1 || moves > 300 {
			t.Fatalf("move %d pings %v:\n%s", moves, prompt.Ping, prompt)
		}
		for _, user := range []*discordtest.User{ann, bo} {
			if awaited := regexp.MustCompile(`(Next to play:|Waiting for) \*\*` + user.Name); awaited.MatchString(prompt.Text()) {
				if len(prompt.Ping) > 0 && !slices.Contains(prompt.Ping, user.ID) {
					t.Fatalf("%v is pinged by:\n%s", prompt.Ping, prompt)
				}
				followHints(user, channel, prompt)
			}
		}
	}
	if !prompt.Has("solved the case", seal, "Who could have known") || len(prompt.Files) == 0 {
		t.Errorf("the end lacks a winner, the seal or the review:\n%s", prompt)
	}
	want(t, bo.Press(prompt, "Rematch"), "Next to play: **Bo**")
}

// followHints makes the move that a prompt asks for. One that a crash has made stale is refused, and does no harm.
func followHints(user *discordtest.User, channel *discordtest.Channel, prompt discordtest.Message) {
	switch {
	case prompt.Has("to show"):
		if hand := user.Press(prompt, "Show a card"); hand.Has("Show a card") {
			user.Press(hand.Message, hand.Rows[0].Buttons[0].Label)
		}
	case prompt.Has("end the turn"):
		user.Press(prompt, "End turn")
	default:
		hint := user.Run(channel, "clue hint", nil)
		if controls := hint.String(); strings.Contains(controls, "Accuse them") {
			user.Press(user.Press(hint.Message, "Accuse them").Message, "Yes, accuse")
		} else if strings.Contains(controls, "Suggest that") {
			user.Press(hint.Message, "Suggest that")
		}
	}
}

func TestATimeoutOutlivesACrash(t *testing.T) {
	t.Parallel()
	s := serve(t, "CLUEBOT_TURN_TIMEOUT=2s")
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	ann.Run(channel, "clue new", chat.Options{"mode": "dealt", "players": "me " + bo.Mention()})
	s.crashAndRestart()
	channel.WaitFor(func(m discordtest.Message) bool {
		return m.Has("Time ran out for Ann") && slices.Contains(m.Ping, bo.ID)
	})
}

func TestTheConsolePlaysTheComputer(t *testing.T) {
	t.Parallel()
	script := "/clue new mode:dealt players:me computers:2\n/clue suggest cards:plum rope hall\npress End turn\n/clue leave\n"
	if o := runIn(t, t.TempDir(), script, nil, "console"); o.status != 0 || !strings.Contains(o.out, "solved the case") {
		t.Errorf("status %d:\n%s%s", o.status, o.err, o.out)
	}
}
