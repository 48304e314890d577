package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

// Todd Neller's worked game, from his ClueReasoner assignment.
func TestNellersGameSurvivesAKill(t *testing.T) {
	t.Parallel()
	cases := solvertest.Published(t)
	whole := cases[slices.IndexFunc(cases, func(c solvertest.Case) bool { return c.Name == "neller-whole" })]
	file, err := clue.ReadFile(whole.Game)
	if err != nil {
		t.Fatal(err)
	}
	playNight(t, file.View(), "Mrs. Peacock, Lead Pipe, Billiard Room")
}

func TestOurOwnGameSurvivesAKill(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(2, 0))
	p := solvertest.Play(rng, solvertest.Counted(solvertest.Setup(clue.Editions()[0].Deck, 4, clue.FirstAnswers)), 0)
	for turn := 0; ; turn++ {
		p.Suggest(rng, clue.Holder(turn%4))
		table, err := solver.Solve(t.Context(), p.View(0))
		if err != nil {
			t.Fatal(err)
		}
		if table.Held(clue.Envelope).Len() == 3 {
			break
		}
	}
	playNight(t, p.View(0), strings.Join(p.Game.Deck.Names(p.Deal[clue.Envelope]), ", "))
}

// playNight has the viewer type a whole game as slash commands, with a kill -9 halfway.
func playNight(t *testing.T, v clue.View, solution string) {
	s := serve(t)
	channel, scribe := s.discord.Channel(), s.discord.User(v.HolderName(v.Viewer))
	names := func(seats clue.HolderSet) string {
		var list []string
		for seat := range seats.All() {
			list = append(list, v.HolderName(seat))
		}
		if list == nil {
			return "nobody"
		}
		return strings.Join(list, ", ")
	}
	want(t, scribe.Run(channel, "clue new", chat.Options{"players": names(v.Seats())}), "New game")
	scribe.Run(channel, "clue notebook", chat.Options{"dm": "true"})
	channel.WaitForText("Clue board")
	scribe.DM().WaitForText("Your notebook")

	var last string
	for i, e := range v.Entries {
		if i == len(v.Entries)/2 {
			s.crashAndRestart()
		}
		cards := strings.Join(v.Deck.Names(e.Cards), ", ")
		switch e.Kind {
		case clue.Hand:
			want(t, scribe.Run(channel, "clue hand", chat.Options{"cards": cards}), "Noted privately")
		case clue.Suggestion:
			options := chat.Options{"cards": cards, "by": v.HolderName(e.Holder), "shown_by": names(e.Shows)}
			if i+1 < len(v.Entries) && v.Entries[i+1].Kind == clue.Shown {
				options["card"] = v.Deck.Name(v.Entries[i+1].Cards.First())
			}
			want(t, scribe.Run(channel, "clue suggest", options), "Recorded")
			last = v.HolderName(e.Holder) + ": " + strings.Join(render.ShortNames(v.Deck, e.Cards), ", ")
		}
	}

	if notebook := scribe.DM().WaitForText("The envelope holds **" + solution + "**"); notebook.Edits == 0 {
		t.Error("the notebook was not edited in place")
	}
	channel.WaitForText("Clue board", last)
	want(t, scribe.Run(channel, "clue odds", chat.Options{"public": "true"}), "Posting")
	channel.WaitForText("Public odds", "Likeliest solutions")
	if logs := s.logged(); !strings.Contains(logs, "oauth2/authorize") || strings.Contains(logs, "level=ERROR") {
		t.Errorf("want an invite link and no errors in the log:\n%s", logs)
	}
}

func TestCronEndsAStaleGame(t *testing.T) {
	t.Parallel()
	s := serve(t, "CLUEBOT_STALE_AFTER=1s", "CLUEBOT_CLEANUP_CRON=@every 1s")
	channel, ann := s.discord.Channel(), s.discord.User("Ann")
	ann.Run(channel, "clue new", chat.Options{"players": "me, Bo, Cy"})
	channel.WaitForText("quiet for too long")
	channel.WaitForText("Clue board", "has ended")
}

// cyHasRope is in the description of a notebook's picture.
const cyHasRope = "Cy holds Rope"

func TestAGameFileGoesOutAndComesBackAsAnAttachment(t *testing.T) {
	t.Parallel()
	s := serve(t)
	first, second, ann := s.discord.Channel(), s.discord.Channel(), s.discord.User("Ann")
	ann.Run(first, "clue new", chat.Options{"players": "me, Bo, Cy"})
	ann.Run(first, "clue suggest", chat.Options{"cards": "plum rope hall", "shown_by": "Cy", "card": "rope"})
	file := ann.Run(first, "clue export", nil).Files[0]

	want(t, ann.Run(second, "clue import",
		chat.Options{"file": s.discord.Upload("big.json", make([]byte, clue.MaxFileBytes+1))}), "1 MiB")
	want(t, ann.Run(second, "clue import", chat.Options{"file": s.discord.Upload(file.Name, file.Data)}),
		"Game imported")
	want(t, ann.Run(second, "clue notebook", nil), cyHasRope)
	board := second.WaitForText("Ann: Plum")
	if board.Has(cyHasRope) || board.Has("Cy showed Rope") || !board.Has("Weapon: Rope") {
		t.Errorf("the import made a shown card public:\n%s", board)
	}
}
