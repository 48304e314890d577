package cluegame

import (
	"cmp"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// knockEvery keeps a spectator from filling the channel with requests.
const knockEvery = 10 * time.Minute

// join gives the caller a guest's seat, a computer's or a new one, or asks the table to.
func join(c *Call, a action.SeatArgs) (chat.Reply, error) {
	seats, hadSeat := len(c.Game.Setup().Players), c.Game.SeatOf(c.User.ID) != clue.Nobody
	var seat clue.Holder
	var asks bool
	err := c.Change(func(g *Game) (err error) {
		seat, err = seatWanted(c, g, a)
		if err != nil {
			return err
		}
		asks = mustAsk(c.Caller, g)
		if asks {
			return knock(g, c.User, seat)
		}
		return sit(g, c.User, seat)
	})
	switch {
	case err != nil:
		return chat.Reply{}, err
	case asks:
		c.Announce(func(s ui.Screen) chat.Reply { return knockNotice(s, c, seat) })
		return c.Notice(c.Say("You have asked to join. Anyone seated can let you in.")), nil
	case c.Game.Lobby != nil:
		return panel(c, c.Say("You are seated as {name}.", chat.Escape(c.Game.NameOf(c.User)))), nil
	case len(c.Game.Setup().Players) > seats && hasBegun(c.Game):
		announceNewSeat(c)
	case c.Game.IsDealt() && !hadSeat:
		c.Announce(func(s ui.Screen) chat.Reply {
			return s.Notice(s.Say("{who} takes over from a computer.", c.Signature(c.Game)))
		})
	}
	return welcome(c, "You are seated")
}

// mustAsk rests on public facts alone, so that no private entry changes who may come in.
func mustAsk(c engine.Caller, g *Game) bool {
	switch {
	case engine.Insider(c, g) == nil:
		return false
	case g.WasRemoved(c.User.ID):
		return true
	case g.IsDealt():
		return g.knownSeat(c.User.ID) == clue.Nobody
	}
	return hasBegun(g)
}

// seatWanted gives Nobody for a new seat, and asks when it could be any of several.
func seatWanted(c *Call, g *Game, a action.SeatArgs) (clue.Holder, error) {
	s := g.Setup()
	own, namesake := s.SeatOf(c.User.ID), turnline.Guest(s, c.User.Name)
	switch {
	case a.Chosen != nil:
		return *a.Chosen, nil
	case a.Seat != "":
		return turnline.Holder(c.Caller, s, a.Seat)
	case g.IsDealt():
		return dealtSeatWanted(c, g)
	case own != clue.Nobody:
		return own, nil
	case namesake != clue.Nobody, a.Sure, view.Unclaimed(s) == 0 && !hasBegun(g):
		return namesake, nil
	}
	q := engine.Ask(c.Say("Which seat is yours?"))
	for seat := range view.Unclaimed(s).All() {
		q.Offer(i18n.Name(s.HolderName(seat)), ui.Encode(action.SeatArgs{Chosen: &seat}))
	}
	if hasBegun(g) {
		q.Offer(c.Label("A new seat, with no cards"), ui.Encode(ui.Agreed))
	} else {
		q.Offer(c.Label("A new seat"), ui.Encode(ui.Agreed))
	}
	return 0, q
}

// sit gives a user a guest's or a computer's seat or, for Nobody, a new one.
func sit(g *Game, user chat.User, seat clue.Holder) error {
	g.Host = cmp.Or(g.Host, user.ID)
	g.Removed = slices.DeleteFunc(g.Removed, func(f engine.Fingerprint) bool {
		return f == engine.FingerprintOf(user.ID)
	})
	g.AnswerKnock(user.ID)
	g.TakePart(user.ID)
	if g.IsDealt() {
		return g.takeOver(seat, user)
	}
	if seat == clue.Nobody {
		return addSeats(g, engine.SeatUser(g.Printer(), g.Setup().Players, user))
	}
	return claim(g, seat, user)
}

func knock(g *Game, user chat.User, seat clue.Holder) error {
	var err error
	if g.IsDealt() {
		err = g.checkTakeover(seat, user.ID)
	} else if seat != clue.Nobody {
		err = checkFree(g.Setup(), seat, user.ID)
	}
	if err != nil {
		return err
	}
	from := engine.FingerprintOf(user.ID)
	isRecent := func(k Knock) bool { return k.From == from && g.Now().Sub(k.At) < knockEvery }
	if slices.ContainsFunc(g.Knocks, isRecent) {
		return i18n.Wait.Refuse(
			"You have just asked to join. Wait for a player to let you in, or ask again in {n} minutes.",
			int(knockEvery.Minutes()))
	}
	g.Knocks = slices.DeleteFunc(g.Knocks, func(k Knock) bool { return k.From == from })
	g.Knocks = append(g.Knocks, Knock{From: from, At: g.Now(), User: user.ID, Name: engine.NameOf(g.Printer(), user)})
	return nil
}

func knockNotice(s ui.Screen, c *Call, seat clue.Holder) chat.Reply {
	who := c.Signature(c.Game)
	line := s.Say("{who} asks to join, in a new seat.", who)
	if seat != clue.Nobody {
		line = s.Say("{who} asks to join, in {name}'s seat.", who,
			render.Words{Printer: s.Printer}.Holder(c.Game.Setup(), seat))
	}
	letIn := action.LetIn.WithSeats(s, action.LetInArgs{User: c.User.ID, Seat: seat})
	return s.Notice(line, ui.Rows(ui.Primary(s.Button(letIn, "Let in")))...)
}

// letIn seats a newcomer who has asked.
func letIn(c *Call, a action.LetInArgs) (chat.Reply, error) {
	newcomer := chat.User{ID: a.User}
	err := c.Change(func(g *Game) error {
		i := slices.IndexFunc(g.Knocks, func(k Knock) bool { return k.User == a.User })
		if i < 0 || a.User == "" {
			return i18n.Wait.Refuse("That request has been answered already.")
		}
		newcomer.Name = g.Knocks[i].Name
		return sit(g, newcomer, a.Seat)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s ui.Screen) chat.Reply {
		return s.Notice(s.Say("{who} let {name} in.", c.Signature(c.Game), chat.Escape(newcomer.Name)),
			ui.Rows(s.Button(action.Notebook.On(s), "Notebook"))...)
	})
	if a.Seat == clue.Nobody && hasBegun(c.Game) {
		return newSeat(c.Screen, c.Game), nil
	}
	return c.Notice(c.Say("{name} is seated.", chat.Escape(newcomer.Name))), nil
}
