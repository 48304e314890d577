package host

// StartSequel stores a new game in the channel of the call's, which has ended. If another has been
// started there since, it stores nothing. Either way the call turns to the channel's newest game.
func (c *Call[G]) StartSequel(fresh G) (started bool, err error) {
	h, old, g := c.request.host, c.Game.game(), fresh.game()
	g.Channel, g.Guild = old.Channel, old.Guild
	if err := h.checkRoom(c.User.ID, g); err != nil {
		return false, err
	}
	var newest State
	err = h.transact(func(t *transaction) error {
		record, err := t.Current(g.Channel, g.Kind)
		if err != nil {
			return err
		}
		if started = record.ID == old.ID; !started {
			newest, err = h.decode(t.Tx, record)
			return err
		}
		if choice := t.Preference(c.User.ID); choice != "" {
			g.Person(c.User.ID).Preference = choice
		}
		newest = fresh
		if err := t.put(fresh, nil); err != nil {
			return err
		}
		return t.Visit(c.User.ID, g.ID)
	})
	if err != nil {
		return false, err
	}
	c.follow(newest)
	return started, nil
}
