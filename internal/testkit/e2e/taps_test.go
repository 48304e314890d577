package e2e

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/internal/testkit/discordtest"
	"cluebot/internal/testkit/positions"
)

// A thumb uses controls, each time on the latest reply, and counts the choices made.
type thumb struct {
	user    *discordtest.User
	on      discordtest.Message
	choices int
}

func (th *thumb) press(label string) *thumb {
	th.on, th.choices = th.user.Press(th.on, label).Message, th.choices+1
	return th
}

func (th *thumb) choose(labels ...string) *thumb {
	th.on, th.choices = th.user.Choose(th.on, "", labels...).Message, th.choices+1
	return th
}

func (th *thumb) sees(t *testing.T, pieces ...string) {
	t.Helper()
	if !th.on.Has(pieces...) || !th.on.Ephemeral {
		t.Fatalf("want a private reply with %q, got:\n%s", pieces, th.on)
	}
}

func TestFivePlayersTapFromLobbyToAccusation(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel := s.discord.Channel()
	setup := positions.Counted(positions.Setup(clue.Editions()[0].Deck, 5, clue.FirstAnswers))
	setup.Players[4].Name = "Red"
	rng := rand.New(rand.NewPCG(5, 0))
	truth := positions.Play(rng, setup, 0)
	var users []*discordtest.User
	for _, player := range setup.Players[:4] {
		users = append(users, s.discord.User(player.Name))
	}
	ann := users[0]

	ann.Run(channel, "clue new", nil)
	lobby := channel.WaitForText("Clue lobby")
	for _, late := range []int{3, 1, 2} {
		users[late].Press(lobby, "Join")
	}
	host := &thumb{user: ann, on: lobby}
	host.press("Guests").choose("Red").press("Seat order").choose("Ann").choose("Bo").choose("Cy").choose("Di")
	host.choose("Classic Clue").choose("Ann", "Bo", "Cy").press("Start").sees(t, "Ann 4, Bo 4, Cy 4, Di 3, Red 3")

	board := channel.WaitFor(func(m discordtest.Message) bool { return m.Has("Clue board") && m.Pinned })
	for seat, user := range users {
		hand := (&thumb{user: user, on: board}).press("My hand")
		for _, group := range setup.Deck.Groups() {
			if held := truth.Deal[seat] & group; held != 0 {
				hand.choose(setup.Deck.Names(held)...)
			}
		}
		hand.press("Save hand").press("DM me my notebook")
	}

	for turn := 0; !ann.Press(board, "Notebook").Has("Case solved"); turn++ {
		by := clue.Holder(turn % 5)
		truth.Suggest(rng, by)
		log := truth.View(clue.Nobody).Entries
		board = tapTurn(t, s, channel, users, truth, log[len(log)-1], turn == 6)
	}

	solution := setup.Deck.Names(truth.Deal[clue.Envelope])
	ann.DM().WaitForText("Case solved", strings.Join(solution, ", "))
	accuser := (&thumb{user: ann, on: board}).press("Record turn").press("Accusation")
	if !accuser.on.Has("**Ann**") {
		accuser.press("Other player").choose("Ann")
	}
	for _, card := range solution {
		accuser.choose(card)
	}
	accuser.choose("Right").press("Record").sees(t, "was right")
	channel.WaitForText("Clue board", "Ann solved the case")
}

// tapTurn has a scribe record a turn, and both witnesses note its card. It returns the board after it.
func tapTurn(t *testing.T, s *service, channel *discordtest.Channel, users []*discordtest.User, truth positions.Position, turn clue.Entry, crash bool) discordtest.Message {
	t.Helper()
	deck := truth.Game.Deck
	scribe := (&thumb{user: users[1], on: channel.WaitForText("Clue board")}).press("Record turn")
	for _, card := range deck.Names(turn.Cards) {
		scribe.choose(card)
	}
	if crash {
		s.crashAndRestart()
	}
	shower := "Nobody"
	if turn.Shows != 0 {
		shower = truth.Game.HolderName(turn.Shows.First())
	}
	sentence := "**" + turn.ID.String() + "** · " + truth.Game.HolderName(turn.Holder) + " suggested " + strings.Join(deck.Names(turn.Cards), ", ")
	scribe.choose(shower).press("Record").sees(t, "Recorded", sentence)
	if scribe.choices > 6 {
		t.Errorf("turn %s took %d choices", turn.ID, scribe.choices)
	}
	board := channel.WaitForText("Clue board", sentence)
	for seat, user := range users {
		for _, e := range truth.View(clue.Holder(seat)).Entries {
			if e.Kind == clue.Shown && e.After == turn.ID {
				(&thumb{user: user, on: board}).press("Card shown").press(deck.Name(e.Cards.First())).sees(t, "Noted privately")
			}
		}
	}
	return board
}

func TestTheConsolePressesButtonsAndSavesPictures(t *testing.T) {
	t.Parallel()
	script := `/clue new
press Guests
press Type names
fill names: Bo, Cy
press Start
press My hand
choose Suspect: green, white
choose Weapon: rope, wrench
choose Room: study, lounge
press Save hand
press Record turn
choose plum
choose knife
choose hall
choose Cy
press Record
press Knife
press Odds
`
	folder := t.TempDir()
	o := runIn(t, folder, script, nil, "console", "--pictures", "out")
	pictures, _ := filepath.Glob(filepath.Join(folder, "out", "*.png"))
	if o.status != 0 || !strings.Contains(o.out, "Cy has Knife") || len(pictures) != 2 {
		t.Errorf("status %d, pictures %q:\n%s%s", o.status, pictures, o.err, o.out)
	}
}
