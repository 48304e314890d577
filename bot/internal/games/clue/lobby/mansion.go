package lobby

import (
	"slices"
	"time"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// Character gives the caller the character that they picked, and a seat if they have none.
func Character(c *state.Call, _ route.None) (chat.Reply, error) {
	var suspect clue.CardSet
	err := c.Change(func(g *state.Game) error {
		if suspect = menu.Picked(c.Picked, g.Lobby.Deck.Suspects()); suspect == 0 || !g.Plan().Mansion {
			return route.ErrStale
		}
		if mustAsk(c.Caller, g) {
			return text.Refuse("You have no seat in this game. Take one with /clue join.")
		}
		if g.SeatOf(c.User.ID) == clue.Nobody {
			if err := addSeats(g, roster.Seat(g.Printer(), g.Lobby.Players, c.User)); err != nil {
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

func cast(g *state.Game, user chat.UserID, suspect clue.Card) error {
	g.Dealt.Unpick(user)
	if seat := slices.Index(g.Dealt.Picks(g.Lobby.Players), suspect.Set()); seat >= 0 {
		return text.Refuse("{who} has picked {character}. Pick another.", g.Lobby.Players[seat].Name, g.Lobby.Deck.Name(suspect))
	}
	g.Dealt.Parts = append(g.Dealt.Parts, scene.Part{User: user, Suspect: suspect})
	return nil
}

// readCharacter reads the option character, which is the caller's.
func readCharacter(c *state.Call, g *state.Game, name string) error {
	if name == "" {
		return nil
	}
	deck := g.Lobby.Deck
	switch card, err := deck.ReadAmong(name, deck.Suspects()); {
	case err != nil:
		return err
	case !deck.Suspects().Has(card):
		return text.Refuse("{card} is not a character. Pick {characters}.", deck.Name(card), c.Or(deck.Names(deck.Suspects())))
	case g.SeatOf(c.User.ID) == clue.Nobody:
		return text.Refuse("Only a player can have a character. Add me to players, or leave character out.")
	default:
		return cast(g, c.User.ID, card)
	}
}

// offerQuickGame puts the same game, without the board, under a refusal. Other people are asked again in its lobby.
func offerQuickGame(c *state.Call, a action.NewArgs, refusal error) error {
	if a.Mode, a.Character = DealtMode, ""; len(c.Mentioned) > 0 {
		a.Players, a.Hands = "", ""
	}
	id := action.New.With(route.NoGame, a)
	if len(id) > chat.MaxControlID {
		id = action.New.With(route.NoGame, action.NewArgs{Mode: DealtMode})
	}
	return host.Leading(refusal, c.Button(id, "Play the quick game"))
}

// Shuffle has the seats of a dealt game drawn by lot when it starts, or not.
func Shuffle(c *state.Call, a action.ShuffleArgs) (chat.Reply, error) {
	err := c.Change(func(g *state.Game) error {
		if g.Dealt == nil {
			return route.ErrStale
		}
		g.Dealt.Shuffle = a.On
		return nil
	})
	if a.On {
		return panel(c, c.Say("The seats will be shuffled when the game starts.")), err
	}
	return panel(c, c.Say("The seats stay in this order.")), err
}

var timers = []time.Duration{
	time.Minute, 2 * time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 4 * time.Hour, 12 * time.Hour, 24 * time.Hour,
}

func timerChoices(c *state.Call) (choices []chat.Choice) {
	for _, d := range timers {
		choices = append(choices, chat.Choice{Label: c.Phrase(scene.TimerLine(d)), Value: d.String(), Selected: d == c.Game.MoveTime()})
	}
	return choices
}

func setTimer(g *state.Game, picked []string) error {
	i := slices.IndexFunc(timers, func(d time.Duration) bool { return slices.Equal(picked, []string{d.String()}) })
	if i < 0 || g.Dealt == nil {
		return route.ErrStale
	}
	if g.Dealt.Minutes = int(timers[i].Minutes()); g.IsDealt() {
		g.SetTimer()
	}
	return nil
}
