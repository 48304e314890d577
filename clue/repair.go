package clue

import (
	"iter"
	"maps"
	"slices"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// find returns an entry of the public log or of this user's own.
func (g *Game) find(user ident.User, id EntryID) (*Entry, error) {
	log := g.public
	if id.IsPrivate() {
		log = g.private[user]
	}
	i := indexOf(log, id)
	if i < 0 {
		return nil, i18n.ToHistory.Refuse("There is no entry {entry}. The history lists them all.", id)
	}
	if log[i].Kind == Published {
		return nil, i18n.Wait.Refuse("A published notebook has been seen, so entry {entry} cannot be changed.", id)
	}
	return &log[i], nil
}

// Void takes an entry out of force. Voiding a turn sets aside the cards shown in it.
func (g *Game) Void(user ident.User, id EntryID) error {
	e, err := g.find(user, id)
	if err != nil {
		return err
	}
	if e.Void {
		return i18n.ToHistory.Refuse("Entry {entry} is already void.", id)
	}
	e.Void = true
	return nil
}

// Edit puts an entry in force with a new event, or with its old one to restore
// it. Changing a turn sets aside a card shown in it only if the turn no longer
// has that card, or anyone who can have shown it.
func (g *Game) Edit(user ident.User, id EntryID, event Event) error {
	e, err := g.find(user, id)
	if err != nil {
		return err
	}
	if (event.Kind == Shown) != (e.Kind == Shown) {
		return i18n.Refuse("A shown card and another kind of entry cannot replace each other.")
	}
	edited := *e
	edited.Event, edited.Void = event, false
	if err := g.tie(&edited); err != nil {
		return err
	}
	if id.IsPrivate() {
		voidSuperseded(g.private[user], edited)
	} else if event != e.Event {
		edited.Revision++
		g.carryShown(*e, edited)
	}
	*e = edited
	return nil
}

// ShowerIn is who showed this card if its turn went so. Whoever saw a card is sure of the card, so it follows
// a change of the one player who showed. It does not if they say that they showed it themselves.
func (e Entry) ShowerIn(turn Event) Holder {
	if turn.Shows.Len() != 1 || e.Holder == e.Seat || turn.Shows.Has(e.Seat) {
		return e.Holder
	}
	return turn.Shows.First()
}

// carryShown binds to an edited turn the shown cards that still suit it, in every log.
func (g *Game) carryShown(old, edited Entry) {
	for _, logs := range []iter.Seq[[]Entry]{maps.Values(g.private), maps.Values(g.published), maps.Values(g.dealt)} {
		for log := range logs {
			for i, e := range log {
				if e.Kind != Shown || e.After != old.ID || e.Revision != old.Revision {
					continue
				}
				if old.Shows.Len() == 1 {
					e.Holder = e.ShowerIn(edited.Event)
				}
				e.Revision = edited.Revision
				if g.checkShown(e.Event, edited.Event) == nil {
					log[i] = e
				}
			}
		}
	}
}

// Insert adds a public event just before another entry. It takes the next free number.
func (g *Game) Insert(before EntryID, e Event) (EntryID, error) {
	i := indexOf(g.public, before)
	if i < 0 {
		return 0, i18n.ToHistory.Refuse("There is no public entry {entry}. The history lists them all.", before)
	}
	return g.insertAt(i, e)
}

// Reseat rearranges the table: order lists the present seats in their new
// order. Entries follow their players, and keep the passes they recorded.
func (g *Game) Reseat(order []Holder) error {
	if !slices.Equal(slices.Sorted(slices.Values(order)), slices.Collect(g.Seats().All())) {
		return i18n.Refuse("A seating must name every player once.")
	}
	moved := func(h Holder) Holder {
		if !h.IsSeat() {
			return h
		}
		return Holder(slices.Index(order, h))
	}
	allMoved := func(seats HolderSet) (to HolderSet) {
		for seat := range seats.All() {
			to |= moved(seat).Set()
		}
		return to
	}
	follow := func(log []Entry) {
		for i := range log {
			e := &log[i]
			e.Holder, e.Passes, e.Shows = moved(e.Holder), allMoved(e.Passes), allMoved(e.Shows)
			e.Also, e.SeenBy = allMoved(e.Also), allMoved(e.SeenBy)
			if e.ID.IsPrivate() {
				e.Seat = moved(e.Seat)
			}
		}
	}
	follow(g.public)
	for _, log := range g.private {
		follow(log)
	}
	for _, log := range g.published {
		follow(log)
	}
	dealt := map[Holder][]Entry{}
	for seat, log := range g.dealt {
		follow(log)
		dealt[moved(seat)] = log
	}
	players := make([]Player, len(order))
	for to, from := range order {
		players[to] = g.Players[from]
	}
	g.Players, g.dealt = players, dealt
	return nil
}

// Forget deletes a user's private log, and any published copy of it.
func (g *Game) Forget(user ident.User) {
	delete(g.private, user)
	delete(g.published, user)
}
