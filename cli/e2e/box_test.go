package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func TestFourPlayersWithTodaysBoxTapFromLobbyToRematch(t *testing.T) {
	t.Parallel()
	p := gatherWithTodaysBox(t)
	for _, clueCard := range []func(*party){
		nameAHeldCard, nameAHiddenCard, haveOneShowAll, haveAllShowAll, passCardsOn,
	} {
		p.playOn(2)
		clueCard(p)
	}
	p.checkSixTaps()
	for p.due != annSeat || !p.hasSolved(annSeat) {
		p.playOn(1)
	}
	p.play(clue.Event{Kind: clue.Accusation, Holder: annSeat, Cards: p.truth.Deal[clue.Envelope], Correct: true})
	if p.spent != 2*p.turns+p.notes {
		t.Error("want two interactions a turn, and one for each card noted")
	}
	end := p.channel.WaitForText("Ann solved the case", "It was")

	p.kill()
	p.checkLogs(map[clue.Holder]*discordtest.User{
		annSeat: p.users[annSeat], boSeat: p.users[boSeat], cySeat: p.users[cySeat], diSeat: p.users[diSeat],
	})
	p.start()
	p.thumbOn(end, p.users[boSeat]).press("Rematch").sees("Rematch", "My hand")
	p.channel.WaitForText("Next to play", "2023", "Ann 4 or 5, Bo 4 or 5, Cy 4 or 5, Di 4 or 5")
}

func gatherWithTodaysBox(t *testing.T) *party {
	s, rng := serve(t), rand.New(rand.NewPCG(6, 0))
	box, err := clue.FindEdition("2023")
	if err != nil {
		t.Fatal(err)
	}
	p := &party{
		service: s, t: t, channel: s.discord.Channel(), rng: rng,
		truth: solvertest.Play(rng, solvertest.Counted(solvertest.Setup(box.Deck, 4, clue.FirstAnswers)), 0),
	}
	for seat := range p.truth.Game.Seats().All() {
		p.users = append(p.users, s.discord.User(p.name(seat)))
	}
	p.users[annSeat].Run(p.channel, "clue new", nil)
	lobby := p.channel.WaitForText("Clue lobby")
	for _, user := range p.users[1:] {
		user.Press(lobby, "Join")
	}
	p.thumbOn(lobby, p.users[annSeat]).press("Edition and hands").choose(box.Name).
		press("Start").sees("Do you sit in this order?", "Ann → Bo → Cy → Di")
	p.board = p.channel.WaitFor(func(m discordtest.Message) bool { return m.Has("Clue board") && m.Pinned })
	for _, seat := range []clue.Holder{annSeat, cySeat, diSeat, boSeat} {
		p.scribe = p.enterHand(seat)
	}
	return p
}

// checkSixTaps counts a turn's: the button, one for each radio group that is not preset, and send.
func (p *party) checkSixTaps() {
	fields := p.atBoard(boSeat).press("Record turn").on.Form.Fields
	var form string
	for _, call := range p.discord.History() {
		if strings.Contains(call.Body, whoseTurn) {
			form = call.Body
		}
	}
	radios, preset := strings.Count(form, `"type":21`), strings.Count(form, `"default":true`)
	if taps := 2 + radios - preset; taps != 6 || radios != len(fields) {
		p.t.Errorf("a turn takes %d taps, in %d radio groups of %d fields", taps, radios, len(fields))
	}
}

// reveal has someone fill in the form for a card outside a suggestion.
func (p *party) reveal(by clue.Holder, holder string, card clue.CardSet, witness string) *thumb {
	picks := p.cardPicks(card)
	picks["Who has the card?"], picks["Who saw it?"] = []string{holder}, []string{witness}
	var reply *thumb
	p.takes(2, func() { reply = p.atBoard(by).press("Card revealed").pick(picks) })
	return reply
}

func (p *party) revealToAll(holder string, fact clue.Event) {
	p.entries++
	p.entered(p.reveal(boSeat, holder, fact.Cards, "Everyone"), "**"+p.entries.String()+"** · ")
	due := p.due
	p.happens(fact)
	p.due = due
}

func (p *party) showToAll(seat clue.Holder) {
	card := solvertest.Pick(p.rng, p.truth.Deal[seat]).Set()
	p.revealToAll(p.name(seat), clue.Event{Kind: clue.Has, Holder: seat, Cards: card})
}

func nameAHeldCard(p *party)  { p.showToAll(cySeat) }
func haveOneShowAll(p *party) { p.showToAll(annSeat) }

func nameAHiddenCard(p *party) {
	card, others := p.truth.Deal[clue.Envelope].First().Set(), p.truth.Game.Seats()&^annSeat.Set()
	p.revealToAll("Nobody", clue.Event{Kind: clue.Lacks, Holder: annSeat, Also: others, Cards: card})
}

func haveAllShowAll(p *party) {
	for seat := range p.truth.Game.Seats().All() {
		p.showToAll(seat)
	}
}

// passCardsOn has everyone show a card to the next player alone. Both of them note it.
func passCardsOn(p *party) {
	for from := range p.truth.Game.Seats().All() {
		to := p.truth.Game.NextInPlay(from, 0)
		fact := clue.Event{Kind: clue.Has, Holder: from, Cards: solvertest.Pick(p.rng, p.truth.Deal[from]).Set()}
		p.reveal(to, p.name(from), fact.Cards, "Only I").sees("Noted privately")
		p.learns(to, fact, 0)

		p.reveal(from, p.name(from), fact.Cards, "I showed it to "+p.name(to)).sees("Noted privately")
		fact.SeenBy = to.Set()
		p.learns(from, fact, 0)
	}
}
