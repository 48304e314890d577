package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

// Three friends and a computer play with the defaults. One leaves and comes back, the bot crashes, and a late friend
// takes the computer's seat for a while.
func TestADealtGameIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"dealt", "mansion"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			const mostDeals = 10
			for range mostDeals {
				if playDealtNight(t, mode) {
					return
				}
			}
			t.Error("every game ended before everyone had come and gone")
		})
	}
}

// playDealtNight returns false if the deal, which nobody can choose, lets a computer win too soon for the script.
func playDealtNight(t *testing.T, mode string) bool {
	s := serve(t, "CLUEBOT_COMPUTER_PACE=1ms")
	channel := s.discord.Channel()
	ann, bo, cy, di := s.discord.User("Ann"), s.discord.User("Bo"), s.discord.User("Cy"), s.discord.User("Di")
	bo.CloseDMs()
	players := strings.Join([]string{"me", bo.Mention(), cy.Mention()}, " ")
	opening := ann.Run(channel, "clue new", chat.Options{"mode": mode, "players": players, "computers": "1"})
	want(t, opening, "Your hand")
	board := channel.WaitForText("you are invited")
	want(t, bo.Press(board, "Accept"), "Your hand")
	want(t, cy.Press(board, "Accept"), "Your hand")
	seal := ann.Press(ann.Press(board, "More").Message, "Seal").Text()
	seal = regexp.MustCompile("[0-9a-f]{64}").FindString(seal)

	n := &dealtNight{t: t, channel: channel}
	leave := func(u *discordtest.User) {
		want(t, u.Press(u.Run(channel, "clue leave", nil).Message, "Leave"), "A computer takes over")
	}
	if !n.play(4, ann, bo, cy) {
		return false
	}
	leave(bo)
	if !n.play(3, ann, cy) {
		return false
	}
	want(t, bo.Run(channel, "clue join", nil), "Your hand")
	s.crashAndRestart()
	want(t, di.Press(di.Run(channel, "clue join", nil).Message, "Byte"), "You have asked")
	want(t, cy.Press(channel.WaitForText("asks to join"), "Let in"), "Di is seated")
	if !n.play(6, ann, bo, cy, di) {
		return false
	}
	leave(di)
	n.play(1000, ann, bo, cy)

	finale := channel.WaitForText("Who could have known")
	proof := bo.Press(finale, "Seal").Text()
	if !finale.Has("solved the case") || seal == "" ||
		!strings.Contains(proof, seal) || len(finale.Files) == 0 {
		t.Errorf("the end lacks a winner, the seal or a picture:\n%s", finale)
	}
	// A round has three turns by people and one by the computer.
	counted := slices.DeleteFunc(s.discord.History(), func(c discordtest.Call) bool {
		return !strings.HasPrefix(c.Path, "/channels/")
	})
	turns := n.turns * 4 / 3
	t.Logf("%d turns took %d requests", turns, len(counted))
	if len(counted) > 6*turns {
		t.Error("that is more than six a turn")
	}
	want(t, bo.Press(finale, "Rematch"), "Your turn")
	return true
}

// At a dealtNight people take the first move that is offered, and leave the winning to the computer.
type dealtNight struct {
	t       *testing.T
	channel *discordtest.Channel
	turns   int
}

// play goes on for so many turns by people, and then until it is a person's turn. It returns false if the game ends.
func (n *dealtNight) play(turns int, people ...*discordtest.User) bool {
	for last, looks := n.turns+turns, 0; ; looks++ {
		u := people[looks%len(people)]
		on := u.Run(n.channel, "clue notebook", nil)
		if on.Has("solved the case") {
			return false
		}
		if n.turns >= last && on.Has("Your turn") {
			return true
		}
		if looks > 20_000 {
			n.t.Fatalf("the game does not end:\n%s", on.Message)
		}
		n.move(u, on)
	}
}

var moveLabel = regexp.MustCompile(`^(Your move|Roll|Passage to|Pick a room|Suggest|Show |End turn)`)

// move taps until the user has no move left to make.
func (n *dealtNight) move(u *discordtest.User, on discordtest.Reply) {
	for {
		if on.Form != nil {
			picks := discordtest.Picks{}
			for _, field := range on.Form.Fields {
				picks[field.Label] = []string{field.Choices[n.turns%len(field.Choices)].Label}
			}
			on = u.Pick(on, picks)
		}
		if on.Rows[0].Menu != nil { // no room is in reach
			u.Choose(on.Message, "Head toward a room", on.Rows[0].Menu.Choices[0].Label)
			n.turns++
			return
		}
		label := on.Rows[0].Buttons[0].Label
		if !moveLabel.MatchString(label) && !on.Has("Where to?") {
			return
		}
		on = u.Press(on.Message, label)
		if label == "End turn" {
			n.turns++
			return
		}
	}
}

func TestATimeoutOutlivesACrash(t *testing.T) {
	t.Parallel()
	s := serve(t, "CLUEBOT_TURN_TIMEOUT=2s")
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	ann.Run(channel, "clue new", chat.Options{"mode": "dealt", "players": "me " + bo.Mention()})
	bo.Run(channel, "clue join", nil)
	s.crashAndRestart()
	channel.WaitFor(func(m discordtest.Message) bool {
		return m.Has("Time ran out for Ann") && slices.Contains(m.Ping, bo.ID)
	})
}

func TestTheConsolePlaysTheComputer(t *testing.T) {
	t.Parallel()
	script := "/clue new mode:dealt players:me computers:2\n/clue " +
		"suggest cards:plum rope hall\n/clue leave\npress Leave\n"
	if o := runIn(t, t.TempDir(), script, nil, "console"); o.status != 0 ||
		!strings.Contains(o.out, "solved the case") {
		t.Errorf("status %d:\n%s%s", o.status, o.err, o.out)
	}
}
