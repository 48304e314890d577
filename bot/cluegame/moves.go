package cluegame

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// suggestDealt is /clue suggest.
func suggestDealt(c *Call, a action.SuggestArgs) (chat.Reply, error) {
	return typedMove(c, dealer.Suggest, a.TurnArgs, ui.Encode(a))
}

// accuseDealt is /clue accuse.
func accuseDealt(c *Call, a action.AccuseArgs) (chat.Reply, error) {
	return typedMove(c, dealer.Accuse, a.TurnArgs, ui.Encode(a))
}

// mayMove rests on public facts alone.
func mayMove(c engine.Caller, g *Game, m action.MoveArgs) error {
	return cmp.Or(g.Progress().Allows(g.Setup(), g.SeatOf(c.User.ID), m.Act), m.Check(g.Progress().Step))
}

// leading puts the caller's moves under a refusal.
func leading(c *Call, refusal error) error {
	if c.Game.Progress().Awaited().Has(c.Game.SeatOf(c.User.ID)) {
		return engine.Leading(refusal, c.Button(action.Move.With(c, action.MoveArgs{Act: action.Look}), "Your move"))
	}
	return refusal
}

func typedMove(c *Call, act dealer.Act, a action.TurnArgs, given chat.Options) (_ chat.Reply, err error) {
	for _, option := range []string{"by", "shown_by", "passed", "card", "correct"} {
		if given[option] != "" {
			return chat.Reply{}, i18n.Refuse("The bot referees this game, so leave out {option}. "+
				"You move for yourself, and it deals with the answers.", option)
		}
	}
	m := action.MoveArgs{Act: act, Moment: a.Moment}
	if err := mayMove(c.Caller, c.Game, m); err != nil {
		return chat.Reply{}, leading(c, err)
	}
	if a.Cards.Text == "" {
		return form(c, act, 0), nil
	}
	// A question about a card must not carry the move over to a later turn.
	m.Moment = ui.At(c.Game.Progress().Step)
	if here := roomOf(c, act); here != 0 {
		m.Cards, err = readInRoom(c, a.Cards, here.First())
	} else {
		m.Cards, err = readOneOfEach(c, a.Cards)
	}
	if err != nil {
		return chat.Reply{}, engine.Carrying(err, m.Moment)
	}
	return submit(c, m)
}

// makeMove is any control of a turn.
func makeMove(c *Call, m action.MoveArgs) (chat.Reply, error) {
	p, deck := c.Game.Progress(), c.Game.Clue.Deck
	walks := m.Act == dealer.Roll || m.Act == dealer.Passage || m.Act == dealer.Walk
	// The board is not edited during a turn, and a form may be closed, so this turn's earlier buttons lead on.
	earlier := m.Step != nil && *m.Step >= p.Opened && *m.Step < p.Step && p.Turn == c.Game.SeatOf(c.User.ID)
	switch {
	case m.Act == "" || m.Act == dealer.Forfeit:
		return chat.Reply{}, ui.ErrStale
	case earlier && walks && p.Phase == dealer.Arrived:
		return form(c, dealer.Suggest, 0), nil
	case earlier && walks, m.Act == action.Look:
		return standing(c, "")
	case earlier && m.Act == dealer.Accuse && !m.Go:
		m.Moment = ui.At(p.Step)
	}
	if err := mayMove(c.Caller, c.Game, m); err != nil {
		return chat.Reply{}, leading(c, err)
	}
	m.Cards = m.Cards&deck.Cards() | view.Picked(m.Values(), deck.Cards())
	switch {
	case m.Act == dealer.Show && m.Cards == 0:
		return standing(c, "")
	case walks:
		m.Cards |= view.Picked(c.Picked, deck.Rooms())
		return submit(c, m)
	case m.Act == dealer.Show, m.Act == dealer.EndTurn, m.Go:
		return submit(c, m)
	}
	return form(c, m.Act, view.WithPicked(deck, m.Cards, c.Picked)), nil
}

// roomOf is the room that a move must name, if any.
func roomOf(c *Call, act dealer.Act) clue.CardSet {
	if p := c.Game.Progress(); act == dealer.Suggest && p.Board.Exists() {
		return p.Board.Here(p.Turn)
	}
	return 0
}

// form picks the cards of a suggestion or an accusation.
func form(c *Call, act dealer.Act, cards clue.CardSet) chat.Reply {
	title, label := c.Say("Your suggestion"), c.Label("Make the suggestion")
	if act == dealer.Accuse {
		title, label = c.Say("Your accusation"), c.Label("Make the accusation")
		cards = cmp.Or(cards, ownPainter(c).Proved())
	}
	deck := c.Game.Clue.Deck
	fields := view.CardFields(c.Screen, deck, cards, false)
	if here := roomOf(c, act); here != 0 {
		rooms := deck.CategoryOf(here.First())
		title = c.Say("Your suggestion in the {room}", deck.Nouns(here))
		fields = slices.Delete(fields, rooms, rooms+1)
	}
	return view.Form(c.Game.Referee().MoveID(c, action.MoveArgs{Act: act, Go: true}), title, label, fields...)
}

func submit(c *Call, m action.MoveArgs) (chat.Reply, error) {
	if m.Act == dealer.Accuse && !m.Sure {
		return confirmAccusation(c, m.Cards)
	}
	var lateness *int
	if m.Act == dealer.Accuse {
		lateness = c.Game.Lateness(c.Ctx, c.Game.SeatOf(c.User.ID))
	}
	err := c.Change(func(g *Game) error {
		if err := mayMove(c.Caller, g, m); err != nil {
			return err
		}
		g.Dealt.Mover, g.Dealt.Missed, g.Dealt.Late = c.User.ID, 0, 0
		err := g.Play(dealer.Move{Act: m.Act, Seat: g.SeatOf(c.User.ID), Cards: m.Cards})
		if g.Progress().Phase == dealer.Over && g.Clue.PublicView().Winner() != clue.Nobody {
			g.Dealt.Lateness = lateness
		}
		return err
	})
	if err != nil {
		return chat.Reply{}, leading(c, err)
	}
	if c.Game.Progress().Phase == dealer.Arrived {
		return form(c, dealer.Suggest, m.Then), nil
	}
	c.Advance()
	if p := c.Game.Progress(); m.Act == dealer.Suggest && p.Phase == dealer.Answering {
		c.ReviseWhen(
			func(g *Game) bool { return g.Progress().Step != p.Step },
			func(c *Call) (chat.Reply, error) { return standing(c, "") })
	}
	return standing(c, "Your move is made")
}

func confirmAccusation(c *Call, cards clue.CardSet) (chat.Reply, error) {
	g := c.Game
	yes := g.Referee().MoveID(c, action.MoveArgs{Act: dealer.Accuse, Cards: cards, Go: true, Confirmed: ui.Agreed})
	question := c.Say("Accuse **{cards}**? If that is wrong, you take no more turns. It cannot be undone.",
		wordsFor(c).ByRole(g.Setup(), cards))
	reply := c.Notice(question,
		ui.Rows(ui.Danger(c.Button(yes, "Yes, accuse")), c.Button(action.Notebook.On(c), "Not yet"))...)
	return reply, g.Clue.CheckEvent(clue.Event{Kind: clue.Accusation, Holder: g.SeatOf(c.User.ID), Cards: cards})
}

func standing(c *Call, title i18n.Sentence) (chat.Reply, error) {
	return c.Game.Confirmed(ownPainter(c).Standing(title))
}

// delegate takes the caller's choice of what the bot does for them.
func delegate(c *Call, _ ui.None) (chat.Reply, error) {
	choice, err := ui.Chosen[stored.Delegation](c.Picked, view.DelegationChoices(c.Screen))
	if err != nil {
		return chat.Reply{}, err
	}
	err = c.Change(func(g *Game) error {
		g.Dealt.Delegated.Set(g.SeatOf(c.User.ID), choice)
		if g.computersAwaited() != 0 || g.Wake.IsZero() {
			g.SetTimer()
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Advance()
	return showMore(c, ui.None{})
}
