package pentago

import (
	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// hasMovedSince reports whether a side has made the move of this number, or a later one.
func (m *Match) hasMovedSince(side Side, number int) bool {
	made := m.due() - number
	return made > 1 || made == 1 && side != m.mover()
}

// isOffering is true from a side's offer of a draw until its opponent moves. The engine answers at once.
func (m *Match) isOffering(side Side) bool {
	return m.Offers[side] != 0 && !m.hasEngine() && !m.hasMovedSince(side.Other(), m.Offers[side])
}

func (m *Match) mayOffer(side Side) error {
	switch {
	case m.isOffering(side):
		return i18n.Wait.Refuse("Your offer of a draw stands until {who} accepts it or moves.",
			m.Sides[side.Other()].Name)
	case m.Offers[side] != 0 && !m.hasMovedSince(side, m.Offers[side]):
		return i18n.ToBoard.Refuse("You have already offered a draw. Make a move before you offer another.")
	}
	return nil
}

// offerDraw accepts the opponent's offer, or makes one.
func offerDraw(c *call, _ ui.None) (chat.Reply, error) {
	side, _ := c.Game.Match.sideOf(c.User.ID)
	if c.Game.Match.hasEngine() {
		return offerEngine(c, side)
	}
	err := c.Change(func(g *Game) error {
		m := g.Match
		m.Agreed = m.isOffering(side.Other())
		if m.Agreed {
			return nil
		}
		err := m.mayOffer(side)
		m.Offers[side] = m.due()
		return err
	})
	b := c.Game.board()
	if err != nil || b.Agreed {
		return showAfter(c, err)
	}
	c.Announce(func(s ui.Screen) chat.Reply {
		return s.Notice(b.tellOffer(s, side), ui.Rows(b.agreeButton(s, side))...)
	})
	return c.Notice(c.Say("Your offer of a draw stands until {who} accepts it or moves.", b.name(side.Other()))), nil
}

func offerEngine(c *call, side Side) (chat.Reply, error) {
	read := c.Game.board()
	if err := read.mayOffer(side); err != nil {
		return chat.Reply{}, err
	}
	declines, err := standsBetter(c.Ctx, read.Position(), side.Other())
	if err != nil {
		return chat.Reply{}, err
	}
	err = c.Change(func(g *Game) error {
		m := g.Match
		if m.due() != read.due() {
			return i18n.ToBoard.Refuse("A move was made just now, so no draw was offered. Use /pentago draw again.")
		}
		err := m.mayOffer(side)
		m.Offers[side], m.Agreed = m.due(), !declines
		return err
	})
	if err != nil || !declines {
		return showAfter(c, err)
	}
	b := c.Game.board()
	return c.Notice(c.Say("{who} declines the draw. Play on.", b.name(side.Other())), b.panel(c.Screen)...), nil
}

// agree accepts the offer that its button was made for, and never makes one.
func agree(c *call, offer ui.Moment) (chat.Reply, error) {
	return showAfter(c, c.Change(func(g *Game) error {
		m := g.Match
		side, _ := m.sideOf(c.User.ID)
		switch {
		case m.isOffering(side):
			return m.mayOffer(side)
		case !m.isOffering(side.Other()) || offer.Check(m.Offers[side.Other()]) != nil:
			return i18n.ToBoard.Refuse(
				"That offer has lapsed. /pentago draw makes a new one, or accepts one that stands.")
		}
		m.Agreed = true
		return nil
	}))
}

// offer finds the side whose offer stands. There is at most one, since a second would have accepted it.
func (b boardModel) offer() (by Side, stands bool) {
	if b.isOffering(black) {
		by = black
	}
	return by, b.isOffering(by) && !b.Over
}

func (b boardModel) tellOffer(s ui.Screen, by Side) string {
	return s.Say("{who} offers a draw. It lapses when {whom} moves.", b.name(by), b.name(by.Other()))
}

func (b boardModel) agreeButton(s ui.Screen, by Side) chat.Button {
	return s.Button(agreeAction.With(b, ui.At(b.Offers[by])), "Accept draw")
}
