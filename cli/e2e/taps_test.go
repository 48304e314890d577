package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// The seats of the party. Ann is the host, Bo the scribe, and Red a guest.
const (
	annSeat clue.Holder = iota
	boSeat
	cySeat
	diSeat
	redSeat
)

func TestFivePlayersTapFromLobbyToAccusation(t *testing.T) {
	t.Parallel()
	p := gather(t)
	everyone := map[clue.Holder]*discordtest.User{
		annSeat: p.users[annSeat], boSeat: p.users[boSeat], cySeat: p.users[cySeat], diSeat: p.users[diSeat],
	}
	for _, mishap := range []func(*party){
		makeNoSuggestion, missWhoShowed, crashWithTheFormOpen, fixAWrongRoom, insertAMissedTurn,
		takeTheGuestsSeat, leaveToAGuest, leaveCardsFaceUp, addALateGuest, accuseWrongly,
	} {
		p.playOn(2)
		mishap(p)
	}
	everyone[redSeat] = p.users[redSeat]
	for p.due != annSeat || !p.hasSolved(annSeat) {
		p.playOn(1)
	}

	solution := p.truth.Deal[clue.Envelope]
	p.users[annSeat].DM().
		WaitForText("The envelope holds **" + strings.Join(p.truth.Game.Deck.Names(solution), ", ") + "**")
	p.play(clue.Event{Kind: clue.Accusation, Holder: annSeat, Cards: solution, Correct: true})
	p.scribe.sees("was right")
	p.channel.WaitForText("Ann solved the case")
	p.kill()

	p.checkLogs(everyone)
	if p.spent != 2*p.turns+p.notes {
		t.Error("want two interactions a turn, and one for each card noted")
	}
	messages := p.checkContent()
	if messages < p.turns+p.notes {
		t.Error("not every message was checked for content")
	}
	t.Logf("%d ordinary turns and %d cards noted took %d interactions, of the night's %d; %d messages",
		p.turns, p.notes, p.spent, p.interactions(), messages)
}

// gather goes from an empty lobby to a board, with every hand entered.
func gather(t *testing.T) *party {
	s, rng := serve(t), rand.New(rand.NewPCG(5, 0))
	setup := solvertest.Counted(solvertest.Setup(clue.Editions()[0].Deck, 5, clue.FirstAnswers))
	setup.Players[redSeat].Name = "Red"
	p := &party{
		service: s, t: t, channel: s.discord.Channel(), rng: rng,
		truth: solvertest.Play(rng, setup, 0), users: make([]*discordtest.User, 5),
	}
	for seat := range redSeat {
		p.users[seat] = s.discord.User(p.name(seat))
	}

	p.users[annSeat].Run(p.channel, "clue new", nil)
	lobby := p.channel.WaitForText("Clue lobby")
	for _, seat := range []clue.Holder{diSeat, boSeat, cySeat} {
		p.users[seat].Press(lobby, "Join")
	}
	host := p.thumbOn(lobby, p.users[annSeat])
	host.press("Guests").choose("Red")
	host = p.thumbOn(lobby, p.users[annSeat])
	host.press("Seat order").choose("Ann").choose("Bo").choose("Cy").choose("Di")
	host.choose("Classic Clue").choose("Ann", "Bo", "Cy").sees("Ann 4, Bo 4, Cy 4, Di 3, Red 3").press("Start")

	p.board = p.channel.WaitFor(func(m discordtest.Message) bool { return m.Has("Clue board") && m.Pinned })
	for seat := range redSeat {
		p.takes(2, func() {
			if hand := p.enterHand(seat); seat == boSeat {
				p.scribe = hand
			}
		})
		p.atBoard(seat).press("More").press("DM me my notebook")
	}
	return p
}

func makeNoSuggestion(p *party) {
	p.takes(1, func() {
		p.entries++
		p.entered(p.atBoard(boSeat).press("No suggestion"), p.name(p.due)+" made no suggestion")
	})
	p.happens(clue.Event{Kind: clue.Skipped, Holder: p.due})
}

func missWhoShowed(p *party) {
	e := p.answeredSuggestion()
	e.Passes, e.Shows = 0, 0
	p.play(e)
}

func crashWithTheFormOpen(p *party) {
	e := p.suggestion()
	p.takes(2, func() {
		p.scribe = p.atBoard(boSeat).press("Record turn")
		p.crashAndRestart()
		p.submit(e, p.turnPicks(e))
	})
	p.happens(e)
}

func fixAWrongRoom(p *party) {
	e := p.answeredSuggestion()
	slip, rooms := e, p.truth.Game.Deck.Groups()[2]
	slip.Cards = e.Cards&^rooms | (rooms &^ e.Cards).First().Set()
	p.scribe.press("Record turn")
	p.submit(slip, p.turnPicks(slip))
	p.happens(e)
	wrong := p.entries

	next := p.suggestion()
	p.scribe = p.atBoard(boSeat).press("Record turn")
	p.submit(next, p.turnPicks(next))
	p.happens(next)

	p.takes(5, func() {
		p.scribe = p.atBoard(boSeat).press("More").press("History").chooseEntry(wrong).press("Edit")
		p.entered(p.scribe.pick(p.cardPicks(e.Cards&rooms)), p.line(wrong, e))
	})
}

func insertAMissedTurn(p *party) {
	missed := p.suggestion()
	p.happens(missed)
	next := p.suggestion()
	p.happens(next)
	picks := p.turnPicks(next)
	picks[whoseTurn] = []string{p.name(next.Holder)}
	p.scribe.press("Record turn")
	p.submit(next, picks)

	p.takes(5, func() {
		p.scribe = p.atBoard(boSeat).press("More").press("History").chooseEntry(p.entries).press("Insert a turn before")
		p.submit(missed, p.turnPicks(missed))
	})
}

func takeTheGuestsSeat(p *party) {
	p.users[redSeat] = p.discord.User("Ed")
	p.takes(7, func() {
		p.atBoard(redSeat).press("More").press("Join").press("Red").sees("You have asked to join")
		request := p.channel.WaitForText("Ed asks to join")
		p.thumbOn(request, p.users[boSeat]).press("Let in").sees("Ed is seated")
		p.thumbOn(p.channel.WaitForText("Bo let Ed in"), p.users[redSeat]).press("Notebook").
			press("My hand").pick(p.cardPicks(p.truth.Deal[redSeat])).seesBriefly("Noted privately")
	})
}

func leaveToAGuest(p *party) {
	p.takes(3, func() {
		p.atBoard(cySeat).press("More").choose("Cy").press("Plays on as a guest").sees("Cy's seat plays on")
	})
	p.users[cySeat] = nil
}

func leaveCardsFaceUp(p *party) {
	hand := p.truth.Deal[diSeat]
	p.entries += 2
	p.takes(5, func() {
		host := p.atBoard(annSeat).press("More").choose("Di").press("Remove").press("Out, cards face up").
			pick(p.cardPicks(hand))
		p.entered(host, strings.Join(p.truth.Game.Deck.Names(hand), ", "))
	})
	p.happens(clue.Event{Kind: clue.Left, Holder: diSeat})
	p.happens(clue.Event{Kind: clue.Hand, Holder: diSeat, Cards: hand})
	p.users[diSeat], p.faceUp = nil, diSeat.Set()
}

func addALateGuest(p *party) {
	for p.due != boSeat { // so that the new seat is not the next to play
		p.playOn(1)
	}
	p.takes(3, func() {
		p.atBoard(annSeat).press("More").press("Add a guest").typeName("Flo").sees("Flo joins after Red")
	})
	p.truth.Game.Players, p.users = append(p.truth.Game.Players, clue.Player{Name: "Flo"}), append(p.users, nil)
}

func accuseWrongly(p *party) {
	for p.due != redSeat {
		p.playOn(1)
	}
	e := clue.Event{Kind: clue.Accusation, Holder: redSeat, Cards: p.truth.Deal[clue.Envelope]}
	for e.Cards == p.truth.Deal[clue.Envelope] {
		e.Cards = p.truth.Guess(p.rng)
	}
	p.play(e)
}
