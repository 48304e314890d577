package host

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// users lists everyone of whom a game holds anything, which is how forgetting finds it.
func users(s State) []chat.UserID {
	g := s.game()
	all := slices.AppendSeq(append(s.OtherUsers(), g.Host), maps.Keys(g.Names))
	for user, p := range g.People {
		all = append(all, user)
		for _, q := range p.Questions {
			all = slices.AppendSeq(all, maps.Keys(q.Mentioned))
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(user chat.UserID) bool { return user == "" })
}

// FormerName stands in for a forgotten user's.
func (g *Game) FormerName() string { return g.Printer.Say("Former player") }

// Disown takes a name from those who sat under it, so that forgetting them leaves it alone.
func (g *Game) Disown(name string) {
	for user, names := range g.Names {
		g.Names[user] = slices.DeleteFunc(names, func(held string) bool { return held == name })
	}
}

// ForgetCaller deletes all that the bot keeps of the caller, in every game of every kind.
func (c *Call[G]) ForgetCaller() error {
	h, user := c.request.host, c.User.ID
	return h.transact(func(t *transaction) error {
		for _, id := range t.GamesOf(user) {
			g, err := h.read(t.Tx, id)
			switch {
			case errors.Is(err, storage.ErrUnreadable), err == nil && g.Place().Solo == user:
				err = t.Delete(id) // a damaged record cannot be edited
			case err == nil:
				err = t.change(g, func(g State) error {
					forget(g, user)
					return nil
				})
			}
			if err != nil {
				return err
			}
		}
		return errors.Join(t.ForgetDecks(user), t.ForgetVisits(user))
	})
}

// forget leaves nothing of a user in a game, and the game fit to go on or ended.
func forget(s State, user chat.UserID) {
	g := s.game()
	names := g.Names[user]
	if !s.Forget(user, names) {
		finish(s, ByHand)
	}
	delete(g.People, user)
	delete(g.Names, user)
	for _, name := range names {
		g.Disown(name)
	}
	for _, p := range g.People {
		p.Questions = slices.DeleteFunc(p.Questions, func(q storedQuestion) bool { return q.names(user, names) })
	}
	if g.Host == user {
		g.Host = ""
		for _, seat := range s.Seats() {
			g.Host = cmp.Or(g.Host, seat.User)
		}
	}
}

// names reports whether a stored question holds a user's id, or one of their names.
func (q storedQuestion) names(user chat.UserID, names []string) bool {
	_, found := q.Mentioned[user]
	for _, answer := range q.Answers {
		for _, value := range answer {
			found = found || slices.ContainsFunc(append(names, string(user)), func(name string) bool {
				return strings.Contains(strings.ToLower(value), strings.ToLower(name))
			})
		}
	}
	return found
}

// LeftGuild deletes everything kept for a server that has removed the bot.
func (h *Host) LeftGuild(guild chat.GuildID) {
	err := h.options.Store.Update(func(tx *storage.Tx) error {
		for _, id := range tx.GamesIn(guild) {
			if err := tx.Delete(id); err != nil {
				return err
			}
		}
		return tx.PutDecks(storage.GuildOwner(guild), nil)
	})
	if err != nil {
		h.options.Log.Error("could not delete a server's data", "error", err)
	}
}
