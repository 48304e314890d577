package cluegame

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Sitter once had a seat in a dealt game. That outlasts forgetting them, since they cannot forget its hand.
type Sitter struct {
	Seat clue.Holder        `json:"seat"`
	Who  engine.Fingerprint `json:"who"`
}

// knownSeat is the one whose hand a user has seen, or Nobody.
func (g *Game) knownSeat(user ident.User) clue.Holder {
	for _, s := range g.Dealt.Sitters {
		if s.Who == engine.FingerprintOf(user) {
			return s.Seat
		}
	}
	return g.SeatOf(user)
}

// openSeats are the computers' that still take turns.
func (g *Game) openSeats() clue.HolderSet { return view.Unclaimed(g.Setup()) &^ g.Progress().Out }

// dealtSeatWanted is the caller's own seat, or else asks which computer's.
func dealtSeatWanted(c *Call, g *Game) (clue.Holder, error) {
	known := g.knownSeat(c.User.ID)
	if known != clue.Nobody {
		return known, nil
	}
	if g.openSeats() == 0 {
		return 0, i18n.ToBoard.Refuse("The cards are dealt, and no computer has a seat to give up. Join the next game.")
	}
	q := engine.Ask(c.Say("Take over from a computer, with its cards?"))
	for seat := range g.openSeats().All() {
		q.Offer(i18n.Name(g.Clue.HolderName(seat)), ui.Encode(action.SeatArgs{Chosen: &seat}))
	}
	return 0, q
}

// checkTakeover lets nobody see a second hand.
func (g *Game) checkTakeover(seat clue.Holder, user ident.User) error {
	known := g.knownSeat(user)
	switch err := checkFree(g.Setup(), seat, user); {
	case known != clue.Nobody && known != seat:
		return i18n.Wait.Refuse("You have seen the hand in {name}'s seat, so you can have no other.",
			g.Clue.HolderName(known))
	case err != nil:
		return err
	case known != seat && !g.openSeats().Has(seat):
		return i18n.Refuse("{name} has accused wrongly, and takes no more turns. Pick another seat.",
			g.Clue.HolderName(seat))
	}
	return nil
}

// takeOver gives a user a seat of a dealt game, under their own name. For a seat that is theirs, it accepts the game.
func (g *Game) takeOver(seat clue.Holder, user chat.User) error {
	err := g.checkTakeover(seat, user.ID)
	if err != nil {
		return err
	}
	player, wasComputer := &g.Clue.Players[seat], g.SeatOf(user.ID) != seat
	if wasComputer {
		others := slices.Delete(slices.Clone(g.Clue.Players), int(seat), int(seat)+1)
		player.Name, player.User = engine.SeatUser(g.Printer(), others, user)[len(others)].Name, user.ID
		g.Disown(player.Name)
		g.Quitters = slices.DeleteFunc(g.Quitters, func(q engine.Seat) bool { return q.User == user.ID })
	}
	if g.Wake.IsZero() || wasComputer && g.Progress().Awaited().Has(seat) {
		g.SetTimer()
	}
	return nil
}
