package cluegame

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// character gives the caller the character that they picked, and a seat if they have none.
func character(c *Call, _ ui.None) (chat.Reply, error) {
	var suspect clue.CardSet
	err := c.Change(func(g *Game) error {
		suspect = view.Picked(c.Picked, g.Lobby.Deck.Suspects())
		if suspect == 0 || !g.Plan().Mansion {
			return ui.ErrStale
		}
		if mustAsk(c.Caller, g) {
			return i18n.ToSeat.Refuse("You have no seat in this game.")
		}
		if g.SeatOf(c.User.ID) == clue.Nobody {
			if err := addSeats(g, engine.SeatUser(g.Printer(), g.Lobby.Players, c.User)); err != nil {
				return err
			}
		}
		return cast(g, c.User.ID, suspect.First())
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return panel(c, c.Say("You play {character}.", render.Cards(c.Game.Setup(), suspect))), nil
}

func cast(g *Game, user ident.User, suspect clue.Card) error {
	g.Dealt.Unpick(user)
	if seat := slices.Index(g.Dealt.Picks(g.Lobby.Players), suspect.Set()); seat >= 0 {
		return i18n.Refuse("{who} has picked {character}. Pick another.",
			g.Lobby.Players[seat].Name, g.Lobby.Deck.Nouns(suspect.Set()))
	}
	g.Dealt.Parts = append(g.Dealt.Parts, stored.Part{User: user, Suspect: suspect})
	return nil
}

// readCharacter reads the option character, which is the caller's.
func readCharacter(c *Call, g *Game, name string) error {
	if name == "" {
		return nil
	}
	deck := g.Lobby.Deck
	switch card, err := deck.ReadAmong(name, deck.Suspects()); {
	case err != nil:
		return err
	case !deck.Suspects().Has(card):
		return i18n.Refuse("{card} is not a character. Pick {characters}.",
			deck.Name(card), c.Or(deck.Names(deck.Suspects())))
	case g.SeatOf(c.User.ID) == clue.Nobody:
		return i18n.Refuse("Only a player can have a character. Add me to players, or leave character out.")
	default:
		return cast(g, c.User.ID, card)
	}
}

// offerQuickGame puts the same game, without the board, under a refusal. Other people are asked again in its lobby.
func offerQuickGame(c *Call, a action.NewArgs, refusal error) error {
	a.Mode, a.Character = stored.DealtMode, ""
	if len(c.Mentioned) > 0 {
		a.Players, a.Hands = "", ""
	}
	id := action.New.With(ui.NoGame, a)
	if len(id) > chat.MaxControlID {
		id = action.New.With(ui.NoGame, action.NewArgs{Mode: stored.DealtMode})
	}
	return engine.Leading(refusal, c.Button(id, "Play the quick game"))
}

// shuffle has the seats of a dealt game drawn by lot when it starts, or not.
func shuffle(c *Call, a action.ShuffleArgs) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if g.Dealt == nil {
			return ui.ErrStale
		}
		g.Dealt.Shuffle = a.On
		return nil
	})
	if a.On {
		return panel(c, c.Say("The seats will be shuffled when the game starts.")), err
	}
	return panel(c, c.Say("The seats stay in this order.")), err
}
