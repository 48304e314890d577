// Package dealt takes people's moves in a game that the bot deals and referees.
package dealt

import (
	"cmp"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/dealer"
)

// Suggest is /clue suggest.
func Suggest(c *state.Call, a action.SuggestArgs) (chat.Reply, error) {
	return typedMove(c, dealer.Suggest, a.TurnArgs, route.Encode(a))
}

// Accuse is /clue accuse.
func Accuse(c *state.Call, a action.AccuseArgs) (chat.Reply, error) {
	return typedMove(c, dealer.Accuse, a.TurnArgs, route.Encode(a))
}

// mayMove rests on public facts alone.
func mayMove(c host.Caller, g *state.Game, m action.MoveArgs) error {
	return cmp.Or(g.Progress().Allows(g.Setup(), g.SeatOf(c.User.ID), m.Act), m.Check(g.Progress().Step))
}

func typedMove(c *state.Call, act dealer.Act, a action.TurnArgs, given chat.Options) (_ chat.Reply, err error) {
	for _, option := range []string{"by", "shown_by", "passed", "card", "correct"} {
		if given[option] != "" {
			return chat.Reply{}, text.Refuse("The bot referees this game, so leave out {option}. You move for yourself, and it deals with the answers.", option)
		}
	}
	m := action.MoveArgs{Act: act, Moment: a.Moment}
	if err := mayMove(c.Caller, c.Game, m); err != nil {
		return chat.Reply{}, err
	}
	if a.Cards.Text == "" {
		return form(c, act, 0), nil
	}
	// A question about a card must not carry the move over to a later turn.
	m.Moment = route.At(c.Game.Progress().Step)
	if m.Cards, err = typed.OneOfEach(c, a.Cards); err != nil {
		return chat.Reply{}, host.Carrying(err, m.Moment)
	}
	return submit(c, m)
}

// Move is any control of a turn.
func Move(c *state.Call, m action.MoveArgs) (chat.Reply, error) {
	if m.Act == "" {
		return chat.Reply{}, route.ErrStale
	}
	if err := mayMove(c.Caller, c.Game, m); err != nil {
		return chat.Reply{}, err
	}
	deck := c.Game.Clue.Deck
	switch m.Cards = m.Cards&deck.Cards() | menu.Picked(m.Values(), deck.Cards()); {
	case m.Act == dealer.Show && m.Cards == 0:
		return standing(c, "Show a card")
	case m.Act == dealer.Show, m.Act == dealer.EndTurn, m.Go:
		return submit(c, m)
	}
	return form(c, m.Act, menu.WithPicked(deck, m.Cards, c.Picked)), nil
}

// form picks the cards of a suggestion or an accusation.
func form(c *state.Call, act dealer.Act, cards clue.CardSet) chat.Reply {
	title, label := c.Say("Your suggestion"), c.Say("Make the suggestion")
	if act == dealer.Accuse {
		title, label = c.Say("Your accusation"), c.Say("Make the accusation")
	}
	id := c.Game.Referee().MoveID(c, action.MoveArgs{Act: act, Go: true})
	return menu.Form(id, title, label, menu.Fields(c.Game.Clue.Deck, cards, false)...)
}

func submit(c *state.Call, m action.MoveArgs) (chat.Reply, error) {
	if m.Act == dealer.Accuse && !m.Sure {
		return confirmAccusation(c, m.Cards)
	}
	err := c.Change(func(g *state.Game) error {
		if err := mayMove(c.Caller, g, m); err != nil {
			return err
		}
		g.Dealt.Mover, g.Dealt.Missed, g.Dealt.Late = c.User.ID, 0, 0
		return g.Play(dealer.Move{Act: m.Act, Seat: g.SeatOf(c.User.ID), Cards: m.Cards})
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Advance()
	return standing(c, "Your move is made")
}

func confirmAccusation(c *state.Call, cards clue.CardSet) (chat.Reply, error) {
	g := c.Game
	yes := g.Referee().MoveID(c, action.MoveArgs{Act: dealer.Accuse, Cards: cards, Go: true, Confirmed: route.Agreed})
	question := c.Say("Accuse **{cards}**? If that is wrong, you take no more turns. It cannot be undone.", render.Cards(g.Setup(), cards))
	reply := c.Notice(question, screen.Rows(screen.Danger(c.Button(yes, "Yes, accuse")), c.Button(action.Notebook.On(c), "Not yet"))...)
	return reply, g.Clue.CheckEvent(clue.Event{Kind: clue.Accusation, Holder: g.SeatOf(c.User.ID), Cards: cards})
}

func standing(c *state.Call, title text.Sentence) (chat.Reply, error) {
	return c.Game.Confirmed(state.Own(c).Standing(title))
}

// Resume restarts the timers of a game that paused itself.
func Resume(c *state.Call, _ route.None) (chat.Reply, error) {
	err := c.Change(func(g *state.Game) error {
		if !g.Dealt.Paused {
			return text.Refuse("The game is not paused, so nothing was changed.")
		}
		g.Dealt.Missed = 0
		g.SetTimer()
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return standing(c, "The game goes on")
}

// Rematch deals again to the same people, with the next one starting.
func Rematch(c *state.Call, _ route.None) (chat.Reply, error) {
	old := c.Game
	if !old.IsOver() || old.Superseded {
		return chat.Reply{}, text.Refuse("A game has been started here since, so that button is out of date. See it with /clue board.")
	}
	var people []clue.Player
	for seat := range old.PeopleSeated().All() {
		people = append(people, old.Clue.Players[seat])
	}
	if len(people) == 0 {
		return chat.Reply{}, text.Refuse("Everyone has left that table. Start another with /clue new.")
	}
	setup := old.Clue.Setup
	setup.Players = scene.WithComputers(old.Printer, append(people[1:], people[0]), len(setup.Players)-len(people))
	for seat, player := range old.Clue.Players {
		setup.Players[seat].HandSize = player.HandSize
	}
	g := c.NewGame()
	g.Channel, g.Guild, g.Host, g.Level = old.Channel, old.Guild, cmp.Or(old.Host, c.User.ID), old.Level
	g.Dealt = &state.Dealt{Strategy: old.Dealt.Strategy}
	if err := g.Deal(setup); err != nil {
		return chat.Reply{}, err
	}
	if err := c.Start(g); err != nil {
		return chat.Reply{}, err
	}
	return state.Own(c).Welcome("Rematch"), nil
}
