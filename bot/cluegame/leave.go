package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// leave frees a seat. It asks first if the seat is someone else's, or a computer would play it.
func leave(c *Call, a action.SeatArgs) (chat.Reply, error) {
	picked := view.Picked(c.Picked, c.Game.Setup().Seats())
	if picked != 0 {
		a.Chosen = new(picked.First())
	}
	var seat clue.Holder
	var name, remover string
	err := c.Change(func(g *Game) (err error) {
		seat, err = seatToFree(c.Caller, g, a)
		if err != nil {
			return err
		}
		name = wordsFor(c).Holder(g.Setup(), seat)
		user := g.Setup().Players[seat].User
		switch {
		case user == c.User.ID && g.IsDealt() && !a.Sure:
			return confirmLeaving(c, g)
		case user == "" || user == c.User.ID:
			g.Quit(seat)
		case !a.Sure:
			question := engine.Confirm(c.Say("Remove {name} from the game? The channel is told that you did.", name),
				c.Label("Remove"))
			return engine.Carrying(question, action.SeatArgs{Chosen: &seat})
		default:
			remover = c.Signature(g)
			g.Remove(seat)
		}
		if user != "" && user == g.Host && !g.IsSolo() {
			g.PassHost()
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if remover != "" {
		c.Announce(func(s ui.Screen) chat.Reply { return s.Notice(s.Say("{who} removed {name}.", remover, name)) })
	}
	switch {
	case c.Game.Lobby != nil:
		return panel(c, c.Say("{name} has left the table.", name)), nil
	case c.Game.IsDealt():
		takeover := func(s ui.Screen) chat.Reply {
			return s.Notice(s.Say("A computer takes over from {name}, with the same cards.", name))
		}
		c.Announce(takeover)
		c.Advance()
		return takeover(c.Screen), nil
	}
	ask := func(s ui.Screen) chat.Reply { return askFate(s, c.Game.Setup(), seat) }
	// Whoever picked the seat is there to answer, but a leaver may have gone.
	if a.Chosen == nil && hasBegun(c.Game) {
		c.Announce(ask)
	}
	return ask(c.Screen), nil
}

func confirmLeaving(c *Call, g *Game) error {
	question := c.Say("Leave the game? A computer plays your cards until you come back with /clue join.")
	if g.PeopleSeated()&^g.Progress().Out&^g.SeatOf(c.User.ID).Set() == 0 {
		question = c.Say("Leave the game? The computers then finish it at once.")
	}
	return engine.Confirm(question, c.Label("Leave"))
}

func seatToFree(c engine.Caller, g *Game, a action.SeatArgs) (seat clue.Holder, err error) {
	own := g.SeatOf(c.User.ID)
	switch {
	case a.Chosen != nil:
		seat = *a.Chosen
	case a.Seat != "":
		seat, err = turnline.Holder(c, g.Setup(), a.Seat)
	case own == clue.Nobody:
		err = i18n.Wait.Refuse("You have no seat in this game, so there is none to give up.")
	default:
		seat = own
	}
	switch {
	case err != nil:
		return 0, err
	case !g.Setup().Seats().Has(seat):
		return 0, errNotASeat
	case seat == own:
		return seat, nil
	case g.Clue == nil || g.PeopleSeated().Has(seat):
		return seat, engine.Manager(c, g)
	case g.IsDealt():
		return 0, i18n.Wait.Refuse("A computer already plays that seat.")
	}
	return seat, g.Admits(c.User.ID)
}
