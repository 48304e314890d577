package host

import (
	"cluebot/bot/internal/route"
	"cluebot/internal/presentation/text"
	"cluebot/storage"
)

// NewGame returns a game that the caller hosts here. It is not stored until [Call.Start].
func (c *Call[G]) NewGame() G {
	h := c.request.host
	g := h.blank(storage.Game{Kind: c.request.action.kind, Channel: c.In, Guild: c.Guild, Stage: storage.Live, Since: h.options.Now()})
	g.game().Host = c.User.ID
	return g.(G)
}

// Start makes a new game its channel's, and the call's. It asks before it ends a live one.
func (c *Call[G]) Start(fresh G) error {
	h, g := c.request.host, fresh.game()
	if err := h.checkRoom(c.User.ID, g); err != nil {
		return err
	}
	err := h.transact(func(t *transaction) error {
		if ids := t.GamesAt(g.Channel, g.Kind); len(ids) > 0 {
			// A damaged game must not block a new one.
			if old, err := h.read(t.Tx, ids[len(ids)-1]); err == nil && !old.game().IsOver() {
				if err := t.change(old, c.replace); err != nil {
					return err
				}
			}
		}
		if choice := t.Preference(c.User.ID); choice != "" {
			g.Person(c.User.ID).Preference = choice
		}
		if err := t.put(fresh, nil); err != nil {
			return err
		}
		return t.Visit(c.User.ID, g.ID)
	})
	if err == nil {
		c.follow(fresh)
	}
	return err
}

func (c *Call[G]) replace(old State) error {
	confirmed, _ := route.Decode[route.Confirmed](c.request.options) // a flag always reads
	agreed := confirmed.Sure && c.Aim().Game == old.game().ID
	c.follow(old)
	switch {
	case old.IsAbandoned():
	case !c.Manages(old):
		return text.Refuse("A game is going on here. Only its host, or someone with Manage Channels, may replace it. A thread can hold another.")
	case !agreed:
		return Confirm(c.Say("This game is still going. End it, and start the new one in its place?"), c.Say("End it and start anew"))
	}
	return closeByHand(old)
}
