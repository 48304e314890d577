package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestADealtGameIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"dealt", "mansion"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := serve(t)
			channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
			bo.CloseDMs()
			opening := ann.Run(channel, "clue new",
				chat.Options{"mode": mode, "players": "me " + bo.Mention(), "computers": "1"})
			want(t, opening, "Your hand")
			board := channel.WaitForText("Clue board")
			seal := ann.Press(ann.Press(board, "More").Message, "Seal").Text()
			seal = regexp.MustCompile("[0-9a-f]{64}").FindString(seal)

			turns := 0
			for over := false; !over; turns++ {
				if turns == 2 {
					s.crashAndRestart()
				}
				if turns > 300 {
					t.Fatal("the game does not end")
				}
				players := []*discordtest.User{ann, bo}
				over = playTurn(t, channel, players[turns%2], players[1-turns%2], turns)
			}
			finale := channel.WaitForText("Who could have known")
			proof := bo.Press(finale, "Seal").Text()
			if !finale.Has("solved the case") || seal == "" ||
				!strings.Contains(proof, seal) || len(finale.Files) == 0 {
				t.Errorf("the end lacks a winner, the seal or a picture:\n%s", finale)
			}
			// Each round has three turns, and the start, the crash and the end cost a few requests of their own.
			counted := slices.DeleteFunc(s.discord.History(), func(c discordtest.Call) bool {
				return !strings.HasPrefix(c.Path, "/channels/")
			})
			if len(counted) > 4*(turns+turns/2)+8 {
				t.Errorf("%d turns by people took %d requests", turns, len(counted))
			}
			want(t, bo.Press(finale, "Rematch"), "Next to play: **Bo**")
		})
	}
}

// playTurn takes the first thing offered until the turn is over, and leaves the winning to the computer.
func playTurn(t *testing.T, channel *discordtest.Channel, own, other *discordtest.User, turn int) (over bool) {
	look := func(u *discordtest.User) discordtest.Reply { return u.Run(channel, "clue notebook", nil) }
	show := func(u *discordtest.User) bool {
		on := look(u)
		if label := on.Rows[0].Buttons[0].Label; strings.HasPrefix(label, "Show ") {
			return !u.Press(on.Message, label).Has("out of date")
		}
		return false
	}
	var on discordtest.Reply
	// Just after a restart, the computer may move a moment late.
	for tries := 0; tries < 5000 && (!on.Has("Next to play: **" + own.Name)); tries++ {
		if show(own) || show(other) {
			continue
		}
		on = look(own)
		if on.Has("solved the case") {
			return true
		}
	}
	for on.Form != nil || on.Has("**"+own.Name+"**") || on.Has("Where to?") || on.Has("to show "+own.Name) {
		switch {
		case on.Form != nil:
			picks := discordtest.Picks{}
			for _, field := range on.Form.Fields {
				picks[field.Label] = []string{field.Choices[turn%len(field.Choices)].Label}
			}
			on = own.Pick(on, picks)
		case on.Has("**" + other.Name + "** to show"):
			call := channel.WaitFor(func(m discordtest.Message) bool {
				return strings.Contains(m.String(), "[Show a card]")
			})
			if len(call.Ping) > 1 || !show(other) {
				t.Fatalf("%v are pinged, or nothing can be shown, for:\n%s", call.Ping, call)
			}
			on.Message = on.WaitForEdit("[End turn]")
		case on.Has("Where to?") && on.Rows[0].Menu != nil:
			own.Choose(on.Message, "Head toward a room", on.Rows[0].Menu.Choices[0].Label)
			return false
		case on.Rows[0].Buttons[0].Label == "End turn":
			own.Press(on.Message, "End turn")
			return false
		default:
			on = own.Press(on.Message, on.Rows[0].Buttons[0].Label)
		}
	}
	t.Fatalf("%s cannot go on from:\n%s", own.Name, on.Message)
	return true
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
	script := "/clue new mode:dealt players:me computers:2\n/clue " +
		"suggest cards:plum rope hall\npress End turn\n/clue leave\n"
	if o := runIn(t, t.TempDir(), script, nil, "console"); o.status != 0 ||
		!strings.Contains(o.out, "solved the case") {
		t.Errorf("status %d:\n%s%s", o.status, o.err, o.out)
	}
}
