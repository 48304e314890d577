package lobby

import (
	"cmp"
	"slices"
	"time"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// knockEvery keeps a spectator from filling the channel with requests.
const knockEvery = 10 * time.Minute

// Join gives the caller a guest's seat or a new one, or asks the table to.
func Join(c *state.Call, a action.SeatArgs) (chat.Reply, error) {
	seats := len(c.Game.Setup().Players)
	var seat clue.Holder
	var asks bool
	err := c.Change(func(g *state.Game) (err error) {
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
		c.Announce(func(s screen.Screen) chat.Reply { return knockNotice(s, c, seat) })
		return c.Notice(c.Say("You have asked to join. Anyone seated can let you in.")), nil
	case c.Game.Lobby != nil:
		return inLobby(c, c.Say("You are seated as {name}.", render.Escape(c.Game.NameOf(c.User)))), nil
	case len(c.Game.Setup().Players) > seats && hasBegun(c.Game):
		announceNewSeat(c)
	}
	return state.Welcome(c, "You are seated")
}

// mustAsk rests on public facts alone, so that no private entry changes who may come in.
func mustAsk(c host.Caller, g *state.Game) bool {
	return host.Insider(c, g) != nil && (hasBegun(g) || g.WasRemoved(c.User.ID))
}

// seatWanted gives Nobody for a new seat, and asks when it could be any of several.
func seatWanted(c *state.Call, g *state.Game, a action.SeatArgs) (clue.Holder, error) {
	s := g.Setup()
	own, namesake := s.SeatOf(c.User.ID), typed.Guest(s, c.User.Name)
	switch {
	case a.Chosen != nil:
		return *a.Chosen, nil
	case a.Seat != "":
		return typed.Holder(c.Caller, s, a.Seat)
	case own != clue.Nobody:
		return own, nil
	case namesake != clue.Nobody, a.Sure, scene.Unclaimed(s) == 0 && !hasBegun(g):
		return namesake, nil
	}
	q := host.Ask(c.Say("Which seat is yours?"))
	for seat := range scene.Unclaimed(s).All() {
		q.Offer(s.HolderName(seat), route.Encode(action.SeatArgs{Chosen: &seat}))
	}
	if hasBegun(g) {
		q.Offer(c.Say("A new seat, with no cards"), route.Encode(route.Agreed))
	} else {
		q.Offer(c.Say("A new seat"), route.Encode(route.Agreed))
	}
	return 0, q
}

// sit gives a user a guest's seat or, for Nobody, a new one.
func sit(g *state.Game, user chat.User, seat clue.Holder) error {
	g.Host = cmp.Or(g.Host, user.ID)
	g.Removed = slices.DeleteFunc(g.Removed, func(f host.Fingerprint) bool { return f == host.FingerprintOf(user.ID) })
	g.AnswerKnock(user.ID)
	g.TakePart(user.ID)
	if seat == clue.Nobody {
		return addSeats(g, roster.Seat(g.Printer(), g.Setup().Players, user))
	}
	return claim(g, seat, user)
}

func knock(g *state.Game, user chat.User, seat clue.Holder) error {
	if seat != clue.Nobody {
		if err := checkFree(g.Setup(), seat, user.ID); err != nil {
			return err
		}
	}
	from := host.FingerprintOf(user.ID)
	isRecent := func(k state.Knock) bool { return k.From == from && g.Now().Sub(k.At) < knockEvery }
	if slices.ContainsFunc(g.Knocks, isRecent) {
		return text.Refuse("You have just asked to join. Wait for a player to let you in, or ask again in {n} minutes.", int(knockEvery.Minutes()))
	}
	g.Knocks = slices.DeleteFunc(g.Knocks, func(k state.Knock) bool { return k.From == from })
	g.Knocks = append(g.Knocks, state.Knock{From: from, At: g.Now(), User: user.ID, Name: roster.Name(g.Printer(), user)})
	return nil
}

func knockNotice(s screen.Screen, c *state.Call, seat clue.Holder) chat.Reply {
	who := c.Signature(c.Game)
	line := s.Say("{who} asks to join, in a new seat.", who)
	if seat != clue.Nobody {
		line = s.Say("{who} asks to join, in {name}'s seat.", who, s.Holder(c.Game.Setup(), seat))
	}
	letIn := action.LetIn.WithSeats(s, action.LetInArgs{User: c.User.ID, Seat: seat})
	return s.Notice(line, screen.Rows(screen.Primary(s.Button(letIn, "Let in")))...)
}

// LetIn seats a newcomer who has asked.
func LetIn(c *state.Call, a action.LetInArgs) (chat.Reply, error) {
	newcomer := chat.User{ID: a.User}
	err := c.Change(func(g *state.Game) error {
		i := slices.IndexFunc(g.Knocks, func(k state.Knock) bool { return k.User == a.User })
		if i < 0 || a.User == "" {
			return text.Refuse("That request has been answered already.")
		}
		newcomer.Name = g.Knocks[i].Name
		return sit(g, newcomer, a.Seat)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s screen.Screen) chat.Reply {
		return s.Notice(s.Say("{who} let {name} in.", c.Signature(c.Game), render.Escape(newcomer.Name)),
			screen.Rows(s.Button(action.Notebook.On(s), "Notebook"))...)
	})
	if a.Seat == clue.Nobody && hasBegun(c.Game) {
		return newSeat(c.Screen, c.Game), nil
	}
	return c.Notice(c.Say("{name} is seated.", render.Escape(newcomer.Name))), nil
}
