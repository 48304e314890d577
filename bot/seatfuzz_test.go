package bot

import (
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/clue"
)

// The events of a random dealt game in which people come and go.

func (e *evening) leave() {
	who := e.anyone()
	question := e.do(who.command("clue leave", nil))
	if e.game().SeatOf(who.base.User.ID) != clue.Nobody {
		e.note("leave")
		e.do(who.using(question.has("[Leave]").buttons()[0].ID))
	}
	if !e.game().IsOver() && e.rng.IntN(2) == 0 {
		e.joinAs(who)
	}
}

func (e *evening) join() { e.joinAs(e.anyone()) }

// joinAs has someone ask for any seat, and be let in if they must be. Nobody may come to see a second hand.
func (e *evening) joinAs(who player) {
	before := e.game()
	user, seat := who.base.User.ID, clue.Holder(e.rng.IntN(len(before.Clue.Players)))
	known, hasSat := e.seats[user]
	if hasSat && e.rng.IntN(2) == 0 {
		seat = known
	}
	e.do(who.using(action.Join.WithSeats(before, action.SeatArgs{Chosen: &seat})))
	if !hasSat && e.game().SeatOf(user) != clue.Nobody {
		e.t.Fatalf("%s took a seat without being let in", user)
	}
	e.checkTraffic()
	host := e.player(string(before.Clue.Players[before.PeopleSeated().First()].User))
	e.do(host.using(action.LetIn.WithSeats(before, action.LetInArgs{User: user, Seat: seat})))

	switch now := e.game().SeatOf(user); {
	case now == before.SeatOf(user):
	case !hasSat:
		e.note("late friend")
		e.seats[user] = now
	case now == known:
		e.note("return")
	default:
		e.t.Fatalf("%s has seen the hands of seats %d and %d", user, known, now)
	}
}

func (e *evening) delegate() {
	choice := pick(e.rng, stored.ByHand, stored.Shows, stored.ShowsAndEnds)
	e.do(e.anyone().using(action.Delegate.On(e.game()), string(choice)))
	if e.game().Dealt.Delegated.Shows != 0 {
		e.note("delegated")
	}
}

func (e *evening) pause() {
	e.do(e.anyone().using(pick(e.rng, action.Pause, action.Resume, action.Resume).On(e.game())))
	if e.game().Dealt.OnHold {
		e.note("pause")
	}
}
