package cluegame

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// askFate asks what becomes of a seat that was left in the middle of a game at a table.
func askFate(s ui.Screen, setup *clue.Setup, seat clue.Holder) chat.Reply {
	button := func(fate action.Fate, label i18n.Sentence) chat.Button {
		return s.Button(fateID(s, seat, fate, action.Picks{}), label)
	}
	return s.Notice(s.Say("{name} has left. Does a guest play on with the same cards, or is the seat out?",
		render.Words{Printer: s.Printer}.Holder(setup, seat)), ui.Rows(
		button(action.PlayedOn, "Plays on as a guest"), button(action.Out,
			"Out"), button(action.FaceUp, "Out, cards face up"))...)
}

func fateID(game ui.Aimer, seat clue.Holder, fate action.Fate, picks action.Picks) chat.ControlID {
	return action.Departure.WithSeats(game, action.DepartureArgs{Seat: seat, Fate: fate, Picks: picks})
}

// departure takes the answer, from a player or from whoever left.
func departure(c *Call, a action.DepartureArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	if err := mayDecideFate(c.Caller, c.Game, a.Seat); err != nil {
		return chat.Reply{}, err
	}
	name, cards := wordsFor(c).Holder(s, a.Seat), view.Picked(a.Values(), s.Deck.Cards())
	switch {
	case a.Fate == action.PlayedOn:
		return c.Notice(c.Say("{name}'s seat plays on as a guest's. A friend can ask for it with /clue join.",
			name)), nil
	case a.Fate == action.FaceUp && c.How != chat.Submit:
		// It starts blank even for the leaver, since a phone gets passed around.
		title := c.Say("{name}'s {size} cards", s.HolderName(a.Seat), wordsFor(c).HandSize(s, a.Seat))
		return view.Form(fateID(c, a.Seat, a.Fate, action.Picks{}), title,
			c.Label("Save hand"), view.CardFields(c.Screen, s.Deck, cards, true)...), nil
	}
	var id clue.EntryID
	err := c.Change(func(g *Game) (err error) {
		id, err = 0, mayDecideFate(c.Caller, g, a.Seat)
		if err == nil {
			id, err = g.Clue.Record(clue.Event{Kind: clue.Left, Holder: a.Seat})
		}
		if err == nil && a.Fate == action.FaceUp {
			id, err = g.Clue.Record(clue.Event{Kind: clue.Hand, Holder: a.Seat, Cards: cards})
		}
		return err
	})
	switch {
	case i18n.IsRefusal(err) && c.How == chat.Submit:
		return c.Retry(err,
			cmp.Or(fitting(fateID(c, a.Seat, a.Fate, a.Picks)), fateID(c, a.Seat, a.Fate, action.Picks{}))), nil
	case err != nil:
		return chat.Reply{}, err
	}
	p := ownPainter(c)
	return c.Game.Confirmed(p.Recorded("Recorded", ui.Say(p.EntryLine(id)), id, view.NextStep{}))
}

// fitting gives nothing for an id that is too long.
func fitting(id chat.ControlID) chat.ControlID {
	if len(id) > chat.MaxControlID {
		return ""
	}
	return id
}

func mayDecideFate(c engine.Caller, g *Game, seat clue.Holder) error {
	switch s := g.Setup(); {
	case !view.Unclaimed(s).Has(seat):
		return ui.ErrStale
	case g.Clue.PublicView().Departed().Has(seat):
		return i18n.ToHistory.Refuse("{name} is already out. To change that, void the entry in /clue history.",
			s.HolderName(seat))
	case slices.Contains(g.Names[c.User.ID], s.HolderName(seat)) && !g.WasRemoved(c.User.ID):
		return nil
	}
	return g.Admits(c.User.ID)
}

// lateGuest seats someone who is not on Discord, once the game has started.
func lateGuest(c *Call, a action.GuestArgs) (chat.Reply, error) {
	if c.How != chat.Submit {
		return view.Form(action.LateGuest.On(c), c.Say("Add a guest"), c.Label("Add a guest"),
			chat.Field{Name: "names", Label: c.Say("Name"), Required: true}), nil
	}
	err := c.Change(func(g *Game) error {
		return cmp.Or(engine.CheckPeople(a.Names), addSeats(g,
			append(g.Setup().Players, clue.Player{Name: clue.TidyName(a.Names), HandSize: clue.UnknownSize})))
	})
	if err != nil {
		return c.Retry(err, action.LateGuest.On(c)), nil
	}
	announceNewSeat(c)
	return newSeat(c.Screen, c.Game), nil
}

func announceNewSeat(c *Call) {
	c.Announce(func(s ui.Screen) chat.Reply { return newSeat(s, c.Game) })
}

func newSeat(s ui.Screen, g *Game) chat.Reply {
	setup := g.Setup()
	seat := clue.Holder(len(setup.Players) - 1)
	return s.Notice(s.Say("{name} joins after {last}, with {size} cards. The host can change that in the settings.",
		render.Words{Printer: s.Printer}.Holder(setup, seat), render.Words{Printer: s.Printer}.Holder(setup,
			seat-1), render.Words{Printer: s.Printer}.HandSize(setup, seat)),
		ui.Rows(s.Button(action.Seating.WithSeats(s, action.SeatingArgs{}), "Seat order"),
			s.Button(action.Sizes.WithSeats(s, action.SizeArgs{}), "Hand sizes"))...)
}
