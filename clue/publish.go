package clue

import "slices"

// Publish opens a seated user's private log, as it stands, to everybody. That
// is itself a public entry, and cannot be undone.
func (g *Game) Publish(user UserID) (EntryID, error) {
	seat := g.SeatOf(user)
	if _, done := g.published[user]; done || seat == Nobody {
		return 0, refuse("Only a seated player publishes a notebook, and only once.")
	}
	id, err := g.addPublic(len(g.public), Event{Kind: Published, Holder: seat})
	if err == nil {
		g.published[user] = slices.Clone(g.private[user])
	}
	return id, err
}

// PublishedView returns what the user in a seat knew, if they have published it.
func (g *Game) PublishedView(seat Holder) (View, bool) {
	log, published := g.published[g.Players[seat].User]
	return newView(g.Setup, seat, g.public, log), published
}
